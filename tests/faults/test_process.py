"""`airboss run` starting, stopping and logging, as its host sees it."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import open_database
from tests.faults.host import BLUE, RED, Host
from tests.faults.mishaps import accept, invalid, refuse
from tests.faults.stub import TOKEN

SYNC = r"PUT /applications/\d+/commands"


async def test_sigterm_finishes_the_work_in_hand_and_takes_no_more(stub, host):
    await host.start()
    await host.begin(1)
    await host.sent_all()
    reached, released = asyncio.Event(), asyncio.Event()

    async def slow(_request, handle):
        reached.set()
        await released.wait()
        return handle()

    stub.inject("POST /channels/1/messages", slow)
    await stub.slash(1, BLUE, "gm pause")
    await reached.wait()
    host.process.terminate()
    await stub.until(lambda: "Stopping" in host.log)
    assert "is stopping, so nothing was changed" in await stub.slash(1, RED, "ready")
    released.set()
    assert await host.exit_code() == 0
    assert host.log.endswith("Stopped.\n")
    assert "Traceback" not in host.log
    assert not host.path.with_name("games.db-wal").exists()
    assert "paused" in stub.posts(1)[-1]
    assert host.rows("SELECT * FROM outbox") == host.rows("SELECT * FROM actions WHERE what = 'ready'") == []


async def test_a_second_bot_is_refused_but_a_reader_is_not(stub, host, tmp_path):
    await host.start()
    (tmp_path / "alias.db").symlink_to(host.path)
    async with Host.of(stub, tmp_path / "alias.db") as second:
        await second.launch()
        assert await second.exit_code() == 1
    assert "Another Airboss is already running" in second.log
    assert stub.identified == 1
    await host.begin(1)
    async with open_database(host.path) as database:
        assert await database.rows("SELECT channel FROM games") == [(1,)]


async def test_a_newer_releases_database_is_refused_and_left_alone(stub, host):
    with closing(sqlite3.connect(host.path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = host.path.read_bytes()
    await host.launch()
    assert await host.exit_code() == 1
    assert host.log == f"{host.path} was written by a newer release of Airboss. Upgrade to open it.\n"
    assert (host.path.read_bytes(), stub.requests) == (before, [])


@pytest.mark.parametrize(
    ("route", "fault", "environment", "says"),
    [
        ("GET /users/@me", refuse(401), {}, "Discord refused DISCORD_TOKEN"),
        ("GET /users/@me", refuse(503), {}, "Discord cannot be reached"),
        ("GET /gateway/bot", refuse(503), {}, "Discord cannot be reached"),
        ("GET /gateway/bot", refuse(403, 40333), {}, "Discord refused the bot's start: 403"),
        (SYNC, refuse(503), {}, "Discord cannot be reached"),
        (SYNC, refuse(403, 50001), {}, "Discord refused the bot's commands.\n403 Forbidden (error code: 50001)"),
        (SYNC, invalid("0", "description"), {}, "description: This value is not allowed."),
        ("", None, {"AIRBOSS_LOG_LEVEL": "loud"}, "AIRBOSS_LOG_LEVEL must be one of: debug, info"),
    ],
)
async def test_a_failed_start_says_why(stub, host, route, fault, environment, says):
    stub.inject(route, fault)
    await host.launch(**environment)
    assert await host.exit_code() == 1
    assert says in host.log
    assert "Traceback" not in host.log


async def test_a_crash_loop_cannot_use_up_the_days_identifies(stub, host):
    # 100 are kept back, so the other 10 are spread over the 5,000 seconds that are left.
    stub.identifies_left, stub.resets_in = 110, 5000
    await host.launch()
    await stub.until(lambda: "waits 500 s" in host.log)
    host.process.terminate()
    assert (await host.exit_code(), stub.identified) == (0, 0)


async def test_it_runs_as_many_shards_as_discord_asks_for(stub, host):
    stub.shards = 2
    await host.start()
    await host.begin(1)
    await host.sent_all()
    assert (sorted(stub.sockets), len(stub.posts(1))) == ([0, 1], 1)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.parametrize("last_sent", ["a report", "a new board"])
async def test_a_disk_that_takes_no_writes_changes_nothing_and_repeats_no_post(stub, host, last_sent):
    def limit_files_to(size):
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async def fill_the_disk(_request, handle):
        limit_files_to(0)
        return handle()

    await host.start()
    await host.begin(1)
    await stub.slash(1, BLUE, "ready")
    await host.sent_all()
    if last_sent == "a new board":
        stub.messages[1].clear()
        stub.inject("POST /channels/1/messages", accept)
    stub.inject("POST /channels/1/messages", fill_the_disk)
    await stub.slash(1, BLUE, "gm pause")
    await stub.until(lambda: "Nothing can be saved" in host.log)
    sends, games = stub.requests.count("POST /channels/1/messages"), host.rows("SELECT * FROM games")
    assert "disk is full, read-only or failing, so nothing was changed" in await stub.slash(1, RED, "ready")
    assert (host.rows("SELECT * FROM games"), host.rows("SELECT * FROM rolls")) == (games, [])
    limit_files_to(resource.RLIM_INFINITY)
    await host.sent_all()
    assert stub.requests.count("POST /channels/1/messages") == sends
    assert "Your draft is in" in await stub.slash(1, RED, "ready")
    assert host.rows("PRAGMA integrity_check") == [("ok",)]


async def test_even_the_fullest_log_of_an_error_holds_no_secret(stub, host):
    await host.start(AIRBOSS_LOG_LEVEL=" Debug")
    await host.begin(1)
    await stub.slash(1, BLUE, "orders", text="B1 P1+2")
    await host.sent_all()
    await host.kill()
    # Pydantic's own message would quote the draft that it cannot read.
    host.rows("UPDATE games SET info = json_set(info, '$.turn_state.drafts.lines.Blue', json_array('B1 P1+2'))")
    await host.start(AIRBOSS_LOG_LEVEL="debug")
    failed = stub.interaction(1, BLUE, "orders", text="B2 S1+1")
    assert f"(reference {failed['id']}). The game is as it was." in (await stub.deliver(failed))["content"]
    await host.kill()
    assert f"ERROR bot.chat.replies.answering: Interaction {failed['id']} (/orders in channel 1) failed." in host.log
    assert "ValidationError in MatchInfo: dict_type at turn_state.drafts.lines.Blue" in host.log
    assert "was answered in" in host.log
    [(dice,)] = host.rows("SELECT secret FROM secrets")
    assert [secret for secret in (TOKEN, "interaction-", dice, "P1+2", "S1+1") if secret in host.log] == []


async def test_the_log_names_the_field_that_discord_refused_and_does_not_quote_it(stub, host):
    await host.start()
    stub.inject("POST /channels/1/messages", invalid("components", "0", "label"))
    await host.begin(1)
    await stub.until(lambda: "code 50035, at components.0.label" in host.log)
    assert "This value" not in host.log


async def test_a_new_database_does_not_repeat_an_old_ones_nonces(stub, tmp_path):
    for place, name in enumerate(("old.db", "new.db"), 1):
        async with Host.of(stub, tmp_path / name) as host:
            await host.start()
            await host.begin(place)
            await host.sent_all()
        await stub.until(lambda: not stub.sockets)
        assert (len(stub.posts(place)), len(stub.boards(place))) == (1, 1)


async def test_a_server_with_the_commands_and_not_the_bot_is_told_to_invite_it(stub, host):
    await host.start()
    opening = stub.interaction(1, BLUE, "game new", scenario="patrol") | {"guild_id": "77"}
    assert "invite me" in (await stub.deliver(opening))["content"]
    assert host.rows("SELECT * FROM games") == []
