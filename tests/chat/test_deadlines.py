from bot.chat.client import Airboss
from bot.storage.database import open_database
from tests.chat.clocks import APART, due_in
from tests.chat.harness import buttons
from tests.chat.scenarios import scenario


def offers(server):
    return [post for post in server.posts() if "Give it to the computer" in buttons(post)]


async def test_a_written_order_runs_at_the_deadline_and_is_no_miss(server):
    await server.begin(APART)
    for turn in (1, 2, 3):
        await server.blue.slash("orders", text="B1 +1")
        await server.red.slash("ready")
        await server.wait(hours=23.9)
        assert f"Turn {turn} " in server.board().content
        await server.wait(hours=0.1)
        assert (await server.unit("B1"))["velocity"] == turn
    assert offers(server) == []


async def test_ready_with_every_ship_coasting_counts_as_submitted(server):
    await server.begin(APART)
    for _ in range(2):
        await server.blue.slash("orders", text="all -")
        await server.blue.slash("ready")
        await server.wait(hours=24)
    [offer] = offers(server)
    assert server.red.mention in offer.content
    assert server.pinged(offer) == {server.gm.id}


async def miss_two(server):
    await server.begin(APART)
    for _ in range(2):
        await server.blue.slash("ready")
        await server.wait(hours=24)
    return offers(server)[0]


async def test_after_two_misses_the_gm_may_seat_the_computer(server):
    offer = await miss_two(server)
    assert "Only this game's GM" in (await server.blue.click(offer, "Give it to the computer")).content
    await server.gm.click(offer, "Give it to the computer")
    await server.blue.slash("ready")
    assert "Turn 4" in server.board().content
    assert "no longer" in (await server.gm.click(offer, "Give it to the computer")).content


async def test_a_substitute_gets_the_sealed_draft_and_the_old_player_loses_it(server):
    offer = await miss_two(server)
    old_panel = await server.red.slash("orders", text="R1 P1")
    assert "only the GM may play two sides" in (await server.gm.select(offer, "substitute", server.blue.actor)).content
    await server.gm.select(offer, "substitute", server.spectator.actor)
    assert server.pinged(server.posts()[-1]) == {server.spectator.id}
    assert "✏️ `R1 P1`" in await server.spectator.say("turn")
    assert "✏️ `R1 S1`" in await server.spectator.say("orders", text="R1 S1")
    assert "no seat" in (await server.red.click(old_panel, "Ready")).content
    assert "no seat" in (await server.red.click(old_panel, "Edit as text")).content


async def test_the_game_pauses_when_nobody_is_answering(server):
    await server.begin(APART)
    await server.wait(hours=24 * 4)
    assert "Turn 2 " in server.board().content
    assert "paused" in server.board().content
    assert "Nobody is answering" in server.posts()[-1].content
    await server.gm.slash("gm resume")
    assert due_in(server) == 24


async def test_the_gm_changes_pauses_resumes_and_turns_off_the_clock(server):
    await server.begin(APART)
    await server.gm.slash("gm deadline", hours=10)
    await server.wait(hours=4)
    await server.gm.slash("gm pause")
    await server.wait(hours=30)
    await server.gm.slash("gm resume")
    assert due_in(server) == 6
    await server.gm.slash("gm deadline", hours=0)
    await server.wait(hours=30)
    assert "Turn 1 " in server.board().content
    assert "No deadline" in server.board().content


async def test_a_deadline_survives_a_restart(server):
    await server.begin(APART)
    await server.wait(hours=12)
    await server.restart()
    await server.wait(hours=12)
    assert "Turn 2 " in server.board().content


async def test_an_outage_extends_the_deadline_by_its_length(server, tmp_path):
    await server.begin(APART)
    await server.wait(hours=6)
    async with open_database(tmp_path / "elsewhere.db") as elsewhere:
        await server.env.restart_bot(Airboss(elsewhere))
        await server.wait(hours=30)
        await server.restart()
    assert "Turn 1 " in server.board().content
    assert 18 <= due_in(server) <= 18.2  # the heartbeat is every ten minutes


async def test_only_those_who_still_owe_are_reminded(server):
    await server.begin(APART)
    await server.blue.slash("ready")
    await server.wait(hours=23)
    _, reminder = server.posts()
    assert server.pinged(reminder) == {server.red.id}
    assert buttons(reminder) == ["Take my turn"]


async def test_reminders_keep_out_of_quiet_hours_and_direct_messages_are_opt_in(server):
    # The game starts at midnight UTC, so the usual reminder at 20:00 is 05:00 in Tokyo.
    assert server.env.now().hour == 0
    assert "not one time zone" in await server.red.say("notify", zone="Mars")
    assert "Asia/Tokyo" in await server.red.say("notify", zone="tokyo", dm=True)
    await server.blue.slash("notify", reminders=False)
    await server.begin(APART)
    await server.wait(hours=23.9)
    _, reminder = server.posts()
    assert server.pinged(reminder) == {server.red.id}
    assert reminder.created_at.hour == 12  # 21:00 there
    assert len(server.red.actor.user.dm_channel.history()) == 2
    assert server.blue.actor.user.dm_channel.history() == []


async def test_a_ping_in_everyones_quiet_hours_is_silent(server):
    for player in (server.blue, server.red):
        await player.slash("notify", zone="Europe/London")
    await server.begin(APART)
    assert server.posts()[0].flags.silent


async def test_the_gm_is_still_offered_a_substitute_after_a_pause(server):
    await server.begin(APART)
    await server.wait(hours=48)
    await server.gm.slash("gm resume")
    for _ in range(2):
        await server.blue.slash("ready")
        await server.wait(hours=24)
    assert len(offers(server)) == 1


async def test_a_side_that_has_conceded_does_not_keep_the_clock_running(server):
    sides = {name: [("gunboat", 3000 * number, 0)] for number, name in enumerate(["Blue", "Red", "Green"])}
    await server.open(scenario(turns=12, **sides))
    for player in (server.blue, server.red, server.spectator):
        await player.slash("game join")
    await server.gm.slash("game start")
    await server.spectator.confirm("game concede")
    await server.wait(hours=72)
    assert "paused" in server.board().content
