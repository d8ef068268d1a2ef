"""Checkpoints are stored as differences, and read back whole."""

import hashlib

import pytest

from bot.referee.service import Referee
from bot.storage import chains, history, user_ids
from bot.storage.database import open_database
from tests.referee.started import start

DESIGNS = hashlib.shake_128(b"designs").hexdigest(5000)  # 5000 bytes, however they are compressed
USER = 123456789012345678


@pytest.fixture
async def database(monkeypatch):
    monkeypatch.setattr(chains, "CHAIN_LENGTH", 4)
    async with open_database(":memory:") as database:
        for channel in (1, 2):
            await start(Referee(database, lambda: 0), channel)
        yield database


def snapshots(waits, note=""):
    return {wait: f"{DESIGNS} at wait {wait} {note}" for wait in waits}


async def add(database, texts, game=1):
    packed = [((wait, 1, "a step"), chains.pack(text.encode())) for wait, text in texts.items()]
    await database.transaction(lambda sql: chains.add(sql, game, packed))


async def read(database, since=0, game=1):
    found = await history.checkpoints(database, game, since)
    return {wait.number: chains.unpack(snapshot).decode() for wait, snapshot in found}


async def test_any_wait_can_be_read_with_those_after_it_newest_first(database):
    for wait in range(2, 22, 2):
        await add(database, snapshots([wait]))
        await add(database, snapshots([wait], "of the other game"), game=2)
    for since in range(23):
        wanted = snapshots(wait for wait in range(20, 0, -2) if wait >= since)
        assert list((await read(database, since)).items()) == list(wanted.items())


@pytest.mark.parametrize("together", [True, False], ids=["restored", "played"])
async def test_what_never_changes_is_stored_once_in_each_chain(database, together):
    for waits in [range(1, 11)] if together else [[wait] for wait in range(1, 11)]:
        await add(database, snapshots(waits))
    sizes = await database.rows("SELECT wait, length(snapshot) FROM checkpoints ORDER BY wait")
    assert len(sizes) == 10
    assert [wait for wait, size in sizes if size > 100] == [1, 5, 9]


@pytest.mark.parametrize("rewound_to", range(1, 8))
async def test_play_goes_on_after_a_rewind_to_any_place_in_a_chain(database, rewound_to):
    await add(database, snapshots(range(1, 8)))
    await database.rows("DELETE FROM checkpoints WHERE wait >= ?", rewound_to)
    await add(database, snapshots(range(9, 15), "again"))
    assert await read(database) == snapshots(range(1, rewound_to)) | snapshots(range(9, 15), "again")


async def test_a_forgotten_id_is_in_no_checkpoint_though_later_ones_only_referred_to_it(database):
    await add(database, snapshots([1]) | snapshots(range(2, 7), f"by {USER}") | snapshots([7]))
    await user_ids.remove_from_game(database, USER, 1, None)
    assert await read(database) == snapshots([1, 7]) | snapshots(range(2, 7), f"by {user_ids.ANONYMOUS}")
