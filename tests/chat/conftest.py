import itertools
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
import simcord

from bot.referee import action_context
from bot.sandbox import sandbox
from tests.chat.harness import Server
from tests.shortcuts import one_thread, stand_in_pictures  # noqa: F401


@pytest.fixture
def real_dice():
    """Asked for by a test that needs the secrets that a real game would draw."""


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """Returns a function that starts the sequence of dice secrets again."""

    def reseed():
        numbers = itertools.count()
        monkeypatch.setattr(
            action_context, "secrets", SimpleNamespace(token_hex=lambda size: f"{next(numbers):0{2 * size}x}")
        )

    if "real_dice" not in request.fixturenames:
        reseed()
    return reseed


@pytest.fixture(autouse=True)
def quick_settling(monkeypatch):
    """After each action simcord looks for idleness every 50 ms, which would be most of a test's time."""
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda _: 0.002))


@pytest.fixture
async def server(tmp_path, quick_settling):
    async with AsyncExitStack() as stack:
        path = tmp_path / "games.db"
        server = Server(await stack.enter_async_context(sandbox(path)), path, stack)
        yield server
        assert server.wire.faults == []
