"""A GM who plays needs a yes to take a seat, shorten the clock, or run a draft that its player could not change."""

import pytest

from tests.chat.harness import buttons
from tests.chat.records import back_up
from tests.chat.scenarios import BROADSIDES

ASKED = "needs a yes from"


async def join(server):
    await server.open(BROADSIDES)
    await server.gm.slash("gm deadline", hours=1)
    await server.gm.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")


@pytest.fixture
async def game(server):
    """The GM plays Blue. Red has a sealed order."""
    await join(server)
    await server.gm.slash("game start")
    await server.red.slash("orders", text="R1 +2")
    return server


def request(server):
    return next(post for post in reversed(server.posts()) if buttons(post) == ["Yes", "No"])


def told(server):
    return "\n".join(post.content for post in server.posts())


async def confirmed(player, command, /, **options):
    """The answer to a command, after its own question if it has one."""
    reply = await player.slash(command, **options)
    return (await player.click(reply, buttons(reply)[0]) if buttons(reply) else reply).content


async def miss_two_deadlines(game):
    while "Replace them?" not in told(game):
        if game.gm in game.awaited():
            await game.gm.slash("ready")
        else:
            await game.wait(hours=1.1)


async def forget(player):
    question = await player.click(await player.slash("privacy"), "Forget me")
    await player.click(question, "Yes, forget me")


async def test_rewinding_a_wait_that_closed_at_its_deadline_needs_a_yes_which_is_told_once(game):
    await game.gm.slash("ready")
    await game.wait(hours=1.1)
    assert ASKED in await game.gm.say("gm rewind")
    await game.red.click(request(game), "Yes")
    assert told(game).count(f"has said yes to {game.gm.mention}'s request to rewind to turn 1") == 1
    assert "R1 +2" in await game.red.say("turn")


async def test_a_rewound_wait_is_forced_only_with_the_late_opponents_yes(game):
    await game.ready_all()
    assert "Rewound" in await game.gm.say("gm rewind")
    assert ASKED in await confirmed(game.gm, "gm force")
    assert game.red in game.awaited()
    await game.red.click(request(game), "Yes")
    assert "The GM has run the drafts of" in told(game)


async def test_a_rewound_wait_still_closes_at_its_deadline(game):
    await game.ready_all()
    await game.gm.slash("gm rewind")
    await game.wait(hours=1.1)
    assert "The deadline has passed" in told(game)


async def test_an_edit_and_its_undoing_need_no_yes(game):
    await game.gm.slash("gm edit", text="destroy R2", reason="a ruling")
    assert "Rewound" in await game.gm.say("gm rewind")
    notice = game.posts()[-1].content
    assert "has undone the edit" in notice and "Your draft is unchanged" in notice and "seen" not in notice


@pytest.mark.parametrize(
    ("command", "options"),
    [("gm replace", {"side": "Red"}), ("game computer", {"side": "Red"}), ("game computer", {"units": "R1"})],
)
async def test_giving_an_opponents_ships_to_the_computer_needs_their_yes(game, command, options):
    assert f"{ASKED} {game.red.mention}." in await confirmed(game.gm, command, **options)
    assert "the computer" not in game.board().content
    await game.red.click(request(game), "Yes")
    await confirmed(game.gm, command, **options)
    assert "the computer" in game.board().content


async def test_a_step_that_closed_by_giving_a_seat_away_is_rewound_only_with_a_yes(game):
    await game.gm.slash("ready")
    await confirmed(game.gm, "gm replace", side="Red")
    await game.red.click(request(game), "Yes")
    await confirmed(game.gm, "gm replace", side="Red")
    assert f"{ASKED} {game.red.mention}." in await game.gm.say("gm rewind")


async def test_only_a_shorter_clock_needs_a_yes(game):
    assert "48 hours" in await game.gm.say("gm deadline", hours=48)
    assert ASKED in await game.gm.say("gm deadline", hours=0.25)
    await game.wait(hours=1)
    assert "The deadline has passed" not in told(game)
    await game.red.click(request(game), "Yes")
    assert "each wait now has 15 minutes" in game.posts()[-1].content


async def test_a_clock_that_was_shortened_after_an_opponent_joined_needs_their_yes_to_start(server):
    await server.open(BROADSIDES)
    await server.red.slash("game join", side="Red")
    await server.gm.slash("gm deadline", hours=0.05)
    await server.gm.slash("game join", side="Blue")
    assert ASKED in await server.gm.say("game start")
    await server.red.click(request(server), "Yes")
    await server.gm.slash("game start")
    assert "Turn 1" in server.board().content


async def test_with_deadlines_off_a_weeks_clock_needs_no_yes(game):
    await game.gm.slash("gm deadline", hours=0)
    assert ASKED in await game.gm.say("gm deadline", hours=24)
    assert "168 hours" in await game.gm.say("gm deadline", hours=168)


async def test_an_absent_opponent_is_not_asked_but_their_substitute_is(game):
    await miss_two_deadlines(game)
    assert "The computer has the seat" in await confirmed(game.gm, "gm replace", side="Red")
    assert "### Red" in await game.gm.say("gm peek")
    await confirmed(game.gm, "gm replace", side="Red", substitute=game.spectator.actor)
    assert f"{ASKED} {game.spectator.mention}." in await game.gm.say("gm peek")


async def test_a_player_who_comes_back_is_no_longer_absent(game):
    await miss_two_deadlines(game)
    while game.red not in game.awaited():
        await game.gm.slash("ready")
    await game.red.slash("ready")
    assert ASKED in await confirmed(game.gm, "gm replace", side="Red")


async def test_a_gm_who_does_not_play_asks_nobody(server):
    await server.begin(BROADSIDES)
    assert "15 minutes" in await server.gm.say("gm deadline", hours=0.25)
    for command in ("gm force", "gm rewind", "gm force"):
        assert ASKED not in await confirmed(server.gm, command)
    assert "has taken its seat" in await confirmed(server.gm, "game computer", side="Red")
    posts = len(server.posts())
    assert "already has Red" in await server.gm.say("game computer", side="Red")
    assert len(server.posts()) == posts


async def test_a_refused_restore_is_held_again_when_the_opponent_is_seated_again(game):
    await game.gm.slash("gm backup")
    await game.red.click(request(game), "Yes")
    file = await back_up(game)
    await game.gm.confirm("gm end")
    await game.gm.slash("gm restore", file=file)
    await game.red.click(request(game), "No")
    assert "The restore was refused. `/gm end` closes this copy." in game.board().content
    await confirmed(game.gm, "gm replace", side="Red")
    assert "Due <t:" in game.board().content
    await confirmed(game.gm, "gm replace", side="Red", substitute=game.red.actor)
    assert ASKED in await confirmed(game.gm, "gm force")
    await game.wait(hours=2)
    assert (await game.export())["rolls"] == []
    await game.red.click(request(game), "Yes")
    await game.ready_all()
    assert (await game.export())["rolls"]


async def test_a_forgotten_opponents_draft_stays_sealed_while_their_seat_is_open(game):
    await forget(game.red)
    assert "A player has left **Red**" in told(game)
    refusal = await game.gm.say("gm peek")
    assert "R1" not in refusal and "Fill the seat" in refusal
    await game.red.slash("game join", side="Red")
    assert ASKED in await game.gm.say("gm peek")


async def test_a_forgotten_gms_leaving_is_told_once_and_the_log_keeps_its_capitals(game):
    await game.gm.slash("gm transfer", to=game.spectator.actor)
    await game.spectator.slash("gm transfer", to=game.gm.actor)
    await forget(game.gm)
    assert told(game).count("The GM has left") == 1
    log = await game.red.say("log")
    assert "A former player has made" in log and "has made a former player" in log


async def test_passing_the_game_to_a_friend_is_no_way_to_delete_it(game):
    await game.gm.slash("gm transfer", to=game.spectator.actor)
    assert "is kept until" in (await game.spectator.confirm("game delete")).content
    assert "is deleted" in (await game.red.confirm("game delete")).content


async def test_a_player_who_has_left_is_told_why_they_cannot_join_the_enemy(server):
    await server.begin(BROADSIDES)
    await server.blue.confirm("game leave")
    assert "You have played Blue, so you cannot join its enemy." in await server.blue.say("game join", side="Red")


async def test_a_forgotten_id_does_not_return_with_a_channels_earlier_game(server):
    await server.begin(BROADSIDES)
    await server.gm.confirm("gm end")
    await server.open(BROADSIDES)
    await forget(server.red)
    await server.gm.confirm("game delete")
    assert "Rewound" in await server.gm.say("gm rewind")
    assert "0 games" in await server.red.say("privacy")


async def test_a_deleted_channels_backup_does_not_send_its_gm_to_that_channel(server):
    await server.begin(BROADSIDES)
    doomed, server.channel = server.channel, server.guild.create_text_channel("new")
    server.env.backend.delete_channel(doomed.id)
    await server.env.settle()
    reply = await server.gm.click(await server.gm.slash("gm recover"), "Back it up")
    assert "use **Move it here** instead" in reply.content and "/gm end" not in reply.content
