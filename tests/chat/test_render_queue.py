"""A busy bot answers first, and draws only what was asked for."""

import asyncio
import threading

import pytest

from bot.chat import render_queue


@pytest.mark.usefixtures("real_threads")
async def test_orders_are_answered_without_a_preview_while_pictures_queue(server):
    await server.begin()
    release = threading.Event()
    queue = [asyncio.create_task(render_queue.render(release.wait)) for _ in range(render_queue.MOST_WAITING + 1)]
    try:
        reply = await server.blue.slash("orders", text="B1 +1")
    finally:
        release.set()
    await asyncio.gather(*queue)
    assert "✏️ `B1 +1`" in reply.content
    assert not reply.attachments
    assert (await server.blue.slash("turn")).attachments


@pytest.mark.usefixtures("real_threads")
async def test_a_map_that_was_asked_for_is_drawn_however_busy_the_bot_is(server, monkeypatch):
    await server.begin()
    monkeypatch.setattr(render_queue, "MOST_WAITING", -1)
    assert not (await server.blue.slash("turn")).attachments
    assert (await server.blue.slash("map")).attachments
