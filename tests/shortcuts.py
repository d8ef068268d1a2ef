"""Fixtures that skip work which most tests never look at. A folder takes one up by importing it in its conftest."""

import asyncio
import sqlite3
from contextvars import copy_context
from functools import partial

import aiosqlite
import pytest


def undrawn(picture):
    """In place of the painter: quicker, and it shows what a pixel might hide."""
    return picture.model_dump_json().encode()


@pytest.fixture(autouse=True)
def stand_in_pictures(request, monkeypatch):
    """Each picture is still described by its game, but is not painted. Ask for `real_pictures` to have it painted."""
    if "real_pictures" in request.fixturenames:
        return
    monkeypatch.setattr("bot.referee.pictures.draw", undrawn)
    monkeypatch.setattr("bot.referee.records.report.page.draw", undrawn)
    monkeypatch.setattr("bot.referee.records.report.page.compress", lambda data, _: ("application/json", data))
    monkeypatch.setattr("bot.referee.records.report.game_report.replay", lambda *_: b"not a GIF")


class UnsyncedConnection(sqlite3.Connection):
    """Does not wait for the disk, which matters only in a power cut."""

    def executescript(self, script):
        return super().executescript(script.replace("synchronous=FULL", "synchronous=OFF"))


async def to_this_thread(work, /, *arguments, **options):
    """Other tasks still get their turn."""
    await asyncio.sleep(0)
    return copy_context().run(work, *arguments, **options)


@pytest.fixture(autouse=True)
def one_thread(request, monkeypatch):
    """Handing work to threads takes a third of a test's time. Ask for `real_threads` to test races and blocking."""
    if "real_threads" in request.fixturenames:
        return
    connect = partial(aiosqlite.connect, check_same_thread=False, factory=UnsyncedConnection)
    monkeypatch.setattr(aiosqlite, "connect", connect)
    monkeypatch.setattr(aiosqlite.Connection, "_execute", lambda _, *job, **options: to_this_thread(*job, **options))
    monkeypatch.setattr(asyncio, "to_thread", to_this_thread)
