"""What keeps every test quick, and from depending on luck or load."""

import gc
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.chat.conftest import real_dice, seeded_dice  # noqa: F401
from tests.inline_workers import inline_workers, inline_workers_for_wider_fixtures  # noqa: F401

# The same examples on every run, with no limit on how long one may take. `--hypothesis-profile=default` tries new ones.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def pytest_collection_finish():
    """Or the garbage collector would walk every module and every test, over and over."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def real_pictures():
    """Asked for by a test that looks at a picture, or that checks that real positions can be drawn."""


@pytest.fixture
def real_threads():
    """Asked for by a test of what happens while a thread is busy."""


@pytest.fixture
def real_workers():
    """Asked for by a test that needs worker processes. They see none of its patches, and draw real dice secrets."""


@pytest.fixture(autouse=True)
def seeded_console(monkeypatch):
    """For `airboss play` with no `--seed`."""
    monkeypatch.setattr("bot.console.play.secrets", SimpleNamespace(randbelow=lambda _: 1))
