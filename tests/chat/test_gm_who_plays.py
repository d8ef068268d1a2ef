"""A GM who has played against a person needs their yes for a peek or for new dice."""

import pytest

from tests.chat.harness import buttons
from tests.chat.records import back_up
from tests.chat.scenarios import BROADSIDES

ASKED = "needs a yes from"


@pytest.fixture
async def game(server):
    """The GM and a team-mate play Blue. Red has a sealed order."""
    await server.open(BROADSIDES)
    await server.gm.slash("game join", side="Blue")
    await server.gm.slash("game assign", player=server.blue.actor, units="B2")
    await server.red.slash("game join", side="Red")
    await server.gm.slash("game start")
    await server.red.slash("orders", text="R1 +2")
    return server


def request(server, channel=None):
    return next(post for post in reversed(server.posts(channel)) if buttons(post) == ["Yes", "No"])


async def confirmed(player, command, /, **options):
    """The answer to a command, after its own question if it has one."""
    reply = await player.slash(command, **options)
    return (await player.click(reply, buttons(reply)[0]) if buttons(reply) else reply).content


async def agreed_backup(game):
    assert ASKED in await game.gm.say("gm backup")
    await game.red.click(request(game), "Yes")
    return await back_up(game)


async def test_a_yes_comes_only_from_an_opponent_and_gives_one_peek_at_what_was_asked(game):
    assert ASKED in await game.gm.say("gm peek", side="Red")
    asked = request(game)
    assert game.pinged(asked) == {game.red.id}
    for other in (game.gm, game.blue, game.spectator):
        assert f"Only {game.red.mention}" in (await other.click(asked, "Yes")).content
    await game.restart()
    assert "R1" not in (await game.red.click(asked, "Yes")).content
    assert game.pinged(game.posts()[-1]) == {game.gm.id}
    assert "R1 +2" in await game.gm.say("gm peek", side="Red")
    assert "did nothing" in (await game.red.click(asked, "Yes")).content
    assert ASKED in await game.gm.say("gm peek", side="Red")
    await game.red.click(request(game), "Yes")
    assert ASKED in await game.gm.say("gm peek")


async def test_a_request_ends_with_a_no_and_a_yes_lapses_with_its_wait(game):
    await game.gm.slash("gm peek")
    await game.gm.slash("gm peek")
    assert game.pinged(request(game)) == set()
    assert "Only" in (await game.spectator.click(request(game), "No")).content
    await game.red.click(request(game), "No")
    assert "did nothing" in (await game.red.click(request(game), "Yes")).content
    await game.gm.slash("gm peek")
    await game.red.click(request(game), "Yes")
    await game.gm.slash("gm backup")
    await game.ready_all()
    assert "did nothing" in (await game.red.click(request(game), "Yes")).content
    assert ASKED in await game.gm.say("gm peek")


async def test_ending_and_rewinding_draws_no_dice_without_a_yes(game):
    await game.gm.confirm("gm end")
    assert ASKED in await game.gm.say("gm rewind")
    assert "draws new dice" in request(game).content
    record = await game.export()
    assert (record["over"], len(record["dice"])) == (True, 1)
    await game.red.click(request(game), "Yes")
    record = await game.export()
    assert (record["over"], len(record["dice"])) == (False, 2)


async def test_a_rewind_with_the_same_dice_needs_a_yes_only_if_it_undoes_a_force(game):
    await game.ready_all()
    assert "Rewound" in await game.gm.say("gm rewind")
    await game.gm.confirm("gm force")
    await game.red.click(request(game), "Yes")
    assert ASKED in await game.gm.say("gm rewind")


@pytest.mark.parametrize("heir", ["blue", "spectator"])
async def test_the_next_gm_needs_the_same_yes(game, heir):
    heir = getattr(game, heir)
    await game.gm.slash("gm transfer", to=heir.actor)
    assert f"{ASKED} {game.red.mention}." in await heir.say("gm peek")


async def test_emptying_the_seats_does_not_free_the_gm(game):
    await confirmed(game.gm, "gm replace", player=game.red.actor)
    await confirmed(game.gm, "game leave")
    assert f"{ASKED} {game.red.mention}." in await game.gm.say("gm peek")
    assert ASKED in await confirmed(game.gm, "gm replace", side="Red", substitute=game.spectator.actor)


@pytest.mark.parametrize("who", ["gm", "spectator"])
async def test_seating_anyone_on_the_enemys_side_needs_a_yes(game, who):
    who = getattr(game, who)
    assert ASKED in await confirmed(game.gm, "gm replace", player=game.red.actor, substitute=who.actor)
    assert ASKED in await confirmed(game.gm, "game assign", player=who.actor, units="R1")
    assert "R1 +2" not in await who.say("turn")
    await game.red.click(request(game), "Yes")
    await confirmed(game.gm, "game assign", player=who.actor, units="R1")
    assert any(line.count(who.mention) and "Red" in line for line in game.board().content.splitlines())


async def test_an_opponent_who_keeps_missing_deadlines_can_be_replaced(game):
    while "Replace them?" not in "".join(post.content for post in game.posts()):
        for player in set(game.awaited()) - {game.red}:
            await player.slash("ready")
        if game.awaited() == [game.red]:
            await game.wait(hours=24.1)
    await confirmed(game.gm, "gm replace", player=game.red.actor, substitute=game.spectator.actor)
    assert game.spectator.mention in game.board().content


async def test_a_gm_who_plays_only_the_computer_asks_nobody(server):
    await server.open(BROADSIDES)
    await server.gm.slash("game join", side="Blue")
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    assert "### Red" in await server.gm.say("gm peek")
    await server.gm.confirm("gm end")
    assert "Rewound" in await server.gm.say("gm rewind")


@pytest.mark.parametrize("second_account", [False, True])
async def test_a_restored_game_stands_still_until_an_opponent_agrees(game, second_account):
    file = await agreed_backup(game)
    await game.gm.confirm("gm end")
    gm = game.member("friend", game.gm_role) if second_account else game.gm
    await gm.slash("gm restore", file=file)
    asked = request(game)
    assert game.pinged(asked) == {game.red.id}
    assert ASKED in (await gm.confirm("gm force")).content
    await game.wait(hours=72)
    assert (await game.export())["rolls"] == []
    await game.red.click(asked, "Yes")
    assert f"<t:{game.env.now().timestamp() + 24 * 3600:.0f}:R>" in game.board().content
    await game.ready_all()
    assert (await game.export())["rolls"]


async def test_a_finished_games_backup_needs_one_yes_to_be_rewound(game):
    await game.gm.confirm("gm end")
    await game.gm.slash("gm restore", file=await agreed_backup(game))
    assert ASKED in await game.gm.say("gm rewind")
    await game.red.click(request(game), "Yes")
    assert not (await game.export())["over"]


async def test_a_deleted_channels_game_must_be_moved_before_a_backup_can_be_agreed(game):
    doomed, game.channel = game.channel, game.guild.create_text_channel("new")
    game.env.backend.delete_channel(doomed.id)
    await game.env.settle()
    refused = await game.gm.click(await game.gm.slash("gm recover"), "Back it up")
    assert ("Move it first" in refused.content, refused.attachments) == (True, [])
    await game.gm.click(await game.gm.slash("gm recover"), "Move it here")
    assert (await agreed_backup(game))[0] == "airboss-backup.jsonl.gz"
