"""A preview is left out only when a newer one for the same player replaces it."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.replies.pictures import picture_files
from bot.chat.replies.reply import Reply
from bot.referee import pictures


@pytest.fixture
def release(monkeypatch):
    """No picture is finished until this is set. Each is named after what it was drawn from."""
    release = asyncio.Event()

    async def drawing(_server, source):
        await release.wait()
        return pictures.Drawing(source, b"", "")

    monkeypatch.setattr(pictures, "drawing", drawing)
    return release


async def test_only_the_same_players_newer_preview_replaces_one(release):
    client = SimpleNamespace(previews={})

    def ask(name, channel=1, user=1, is_panel=True):
        interaction = SimpleNamespace(client=client, guild_id=1, channel_id=channel, user=SimpleNamespace(id=user))
        return asyncio.create_task(picture_files(interaction, Reply(picture=name, is_panel=is_panel)))

    asked = [ask("map", is_panel=False), ask("old"), ask("mate", user=2), ask("elsewhere", channel=2), ask("new")]
    asked += [ask(f"crowd{user}", user=user) for user in range(3, 50)]
    assert await asked[1] == []
    release.set()
    names = [file.filename for files in await asyncio.gather(*asked) for file in files]
    assert names == ["map", "mate", "elsewhere", "new", *(f"crowd{user}" for user in range(3, 50))]
    assert client.previews == {}


async def test_each_order_that_is_not_overtaken_has_its_preview(server):
    await server.begin()
    for text in ("B1 +1", "B1 +2"):
        assert [file.filename for file in (await server.blue.slash("orders", text=text)).attachments] == ["map.png"]
