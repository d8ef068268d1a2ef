import random

import pytest

from tests.chat.conftest import seeded_dice, server  # noqa: F401
from tests.fuzz.mutations import SEED
from tests.fuzz.onlooker import undrawn


@pytest.fixture
def rng(request):
    return random.Random(f"{SEED} {request.node.name}")


def check_for_errors(self):
    assert (self.wire.faults, self.errors.seen) == ([], [])
    self.env.raise_errors()


@pytest.fixture
def no_painting(monkeypatch):
    monkeypatch.setattr("bot.chat.files.draw", undrawn)
    monkeypatch.setattr("bot.referee.records.report.game_report.replay", lambda *_: b"")
    monkeypatch.setattr("bot.referee.records.report.game_report.page", lambda *_: b"")
    # The harness measures the whole command tree after each action, which other tests have seen to.
    monkeypatch.setattr("tests.chat.harness.Server.check", check_for_errors)
