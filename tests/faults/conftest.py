import pytest

from tests.chat.conftest import quick_settling, seeded_dice, server  # noqa: F401
from tests.faults.host import Host
from tests.faults.stub import Stub
from tests.shortcuts import stand_in_pictures  # noqa: F401


@pytest.fixture
async def stub():
    async with Stub.serving() as stub:
        yield stub


@pytest.fixture
async def host(stub, tmp_path):
    """Not yet started."""
    async with Host.of(stub, tmp_path / "games.db") as host:
        yield host
