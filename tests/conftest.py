"""What keeps every test from depending on luck or load."""

from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.chat.conftest import real_dice, seeded_dice  # noqa: F401

# The same examples on every run, with no limit on how long one may take. `--hypothesis-profile=default` tries new ones.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def seeded_console(monkeypatch):
    """For `airboss play` with no `--seed`."""
    monkeypatch.setattr("bot.console.play.secrets", SimpleNamespace(randbelow=lambda _: 1))
