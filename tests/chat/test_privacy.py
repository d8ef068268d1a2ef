"""`/privacy`, and being forgotten."""

import json

import pytest

from bot.storage.compressing import compress
from tests.chat.members import manager
from tests.chat.scenarios import BROADSIDES
from tests.chat.stored import places_with, tables


async def forget(player):
    question = await player.confirm("privacy")
    answer = await player.click(question, "Yes, forget me")
    assert "You are forgotten" in answer.content


async def test_it_shows_a_person_their_own_games_and_settings_and_changes_nothing_until_confirmed(server):
    await server.begin(BROADSIDES)
    await server.blue.slash("notify", zone="Europe/London")
    told = await server.blue.say("privacy")
    assert f"1 game:\n- <#{server.channel.id}>" in told
    assert "Europe/London" in told
    assert "0 games.\nYour `/notify` settings: none" in await server.spectator.say("privacy")
    assert "cannot be undone" in (await server.blue.confirm("privacy")).content
    assert server.blue in server.awaited()


async def test_a_forgotten_player_is_nowhere_in_the_database_and_their_games_go_on(server):
    blue, other = server.blue, server.neighbour(shard=0)
    await blue.slash("notify", zone="Europe/London", dm=True)
    await server.begin(BROADSIDES)
    await server.ready_all()
    await server.gm.confirm("gm end")
    await server.begin(BROADSIDES)
    await blue.slash("roll", dice="2d6")
    await server.play_until("Turn 2")
    await blue.slash("turn")
    await other.open(BROADSIDES)
    await other.guild.add_member(blue.actor.user).slash(other.channel, "game join")
    before = await server.export()
    assert places_with(server, blue.id) >= {"games", "actions", "events", "awaited", "timers", "visits", "settings"}

    await forget(blue)
    assert places_with(server, blue.id) == set()
    assert blue.mention not in server.board().content + other.board().content
    after = await server.export()
    assert (after["units"], after["rolls"]) == (before["units"], before["rolls"])
    assert "a former player rolls 2d6" in json.dumps(after)
    assert "Blue" in await server.spectator.say("game join")
    await server.play_until("Turn 3")
    await server.gm.slash("gm rewind")
    assert places_with(server, blue.id) == set()


async def test_posts_that_are_still_queued_lose_the_id_and_a_direct_message_is_never_sent(server):
    await server.blue.slash("notify", dm=True)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.begin(BROADSIDES)
    assert "outbox" in places_with(server, server.blue.id)
    await forget(server.blue)
    assert places_with(server, server.blue.id) == set()
    assert "direct_to" not in str(tables(server)["outbox"])
    server.env.backend.faults.clear()
    await server.wait(hours=2)
    assert any("a former player (Blue)" in post.content for post in server.posts())


async def test_a_table_or_field_that_is_added_later_is_cleared_too(server):
    await server.begin(BROADSIDES)
    user, rows = server.spectator.id, server.env.bot.referee.database.rows
    await rows("CREATE TABLE notes (game INTEGER REFERENCES games, author INTEGER NOT NULL, packed BLOB)")
    await rows("INSERT INTO notes VALUES (1, ?, ?)", user, compress(json.dumps({"by": user})))
    await rows("CREATE TABLE ratings (user INTEGER PRIMARY KEY, points INTEGER)")
    await rows("INSERT INTO ratings VALUES (?, 5), (?, 7)", user, server.red.id)
    await forget(server.spectator)
    assert places_with(server, user) == set()
    assert len(tables(server)["notes"]) == 1
    assert tables(server)["ratings"] == [(server.red.id, 7)]


async def test_a_forgotten_gms_game_plays_on_and_can_be_taken_over(server):
    await server.begin(BROADSIDES)
    await server.gm.slash("gm peek")
    await server.gm.slash("gm backup")
    await forget(server.gm)
    assert places_with(server, server.gm.id) == set()
    assert any("`/gm takeover`" in post.content for post in server.posts())
    assert "Only this game's GM" in await server.gm.say("gm pause")
    await server.play_until("Turn 2")
    heir = manager(server)
    await heir.slash("gm takeover")
    assert "paused" in await heir.say("gm pause")


async def test_being_forgotten_is_no_way_to_change_sides(server):
    await server.begin(BROADSIDES)
    await forget(server.red)
    await forget(server.blue)
    await server.restart()
    refusal = "has seen the sealed orders of Red"
    assert refusal in await server.red.say("game join", side="Blue")
    assert refusal in await server.gm.say("game assign", player=server.red.actor, side="Blue")
    assert "You play **Blue**" in await server.spectator.say("game join", side="Blue")
    assert "You play **Red**" in await server.red.say("game join", side="Red")


async def test_the_checksum_goes_when_the_game_ends(server):
    def players_kept():
        [game] = tables(server)["games"]
        return json.loads(next(cell for cell in game if "sides_played" in str(cell)))["sides_played"]

    await server.begin(BROADSIDES)
    await forget(server.red)
    assert len(players_kept()) == 2
    await server.gm.confirm("gm end")
    assert list(players_kept()) == [str(server.blue.id)]


async def test_a_game_can_be_backed_up_and_restored_after_a_player_is_forgotten(server):
    await server.begin(BROADSIDES)
    await server.ready_all()
    await forget(server.red)
    data = await (await server.gm.slash("gm backup")).attachments[0].read()
    other = server.guild.create_text_channel("other")
    assert "Restored" in await server.gm.say("gm restore", channel=other, file=("backup.gz", data))
    assert places_with(server, server.red.id) == set()


@pytest.mark.parametrize("state", ["compress('[]')", "substr(state, 1, 50)"])
async def test_a_game_that_cannot_be_read_does_not_stop_the_forgetting(server, state):
    await server.begin(BROADSIDES)
    await server.env.bot.referee.database.rows(f"UPDATE games SET state = {state}")
    await server.restart()
    await forget(server.red)
    await server.env.bot.referee.database.rows("UPDATE games SET state = compress('')")  # so that it can be searched
    assert places_with(server, server.red.id) == set()


async def test_a_forgotten_player_who_manages_the_channel_still_cannot_delete_the_game_alone(server):
    player = manager(server)
    await server.open(BROADSIDES)
    await player.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")
    await server.gm.slash("game start")
    await forget(player)
    assert "is kept" in (await player.confirm("game delete")).content
