"""In every game, a change of seat asks before it removes anyone, and no orders run unseen."""

from typing import NamedTuple

import pytest

from tests.chat.harness import buttons
from tests.chat.scenarios import BROADSIDES, scenario
from tests.chat.test_starfighter import mission
from tests.chat.wars import war

THIRD_RACE = """
[[races]]
name = "Green"
worlds = [{ name = "Verdant", at = "0105", rank = "capital" }]
fleets = [{ at = "0105", ships = "CA" }]
"""


class Game(NamedTuple):
    two_sides: str
    three_sides: str
    line: str  # for B2, at the first wait


CRAFT = {"Blue": ["B1 5 5 N", "B2 6 5 N"], "Red": ["R1 5 20 S"]}
WAR = war(["0201 CA", "0202 FF"], ["0209 FF"])
GAMES = {
    "fullthrust": Game(
        BROADSIDES, scenario(Blue=[("gunboat", 0, 0)], Red=[("gunboat", 8, 0)], Green=[("gunboat", 4, 7)]), "B2 +2"
    ),
    "starfighter": Game(mission(**CRAFT), mission(**CRAFT, Green=["G1 12 12 N"]), "B2 throttle ab"),
    "campaign": Game(WAR, WAR + THIRD_RACE, "B2 move 0203"),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


async def lobby(server, text, pace="standard"):
    await server.open(text, pace)
    await server.blue.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")


async def team(server, game):
    """Blue's player, with a team-mate who commands B2."""
    await lobby(server, game.two_sides)
    await server.gm.slash("game assign", player=server.spectator.actor, units="B2")
    await server.gm.slash("game start")
    return server.spectator


async def ready_but(server, last):
    for player in server.awaited():
        if player is not last:
            await player.slash("ready")
    assert server.awaited() == [last]


async def test_a_team_mate_who_leaves_keeps_the_step_open_and_the_seat_for_another(server, game):
    mate = await team(server, game)
    await mate.slash("plan", text=game.line)
    await ready_but(server, mate)
    before = await server.export()
    question = await mate.slash("game leave")
    assert server.blue.mention in question.content
    assert server.awaited() == [mate]
    await mate.click(question, "Leave")
    assert "⏳ **Blue**: an empty seat (B2)" in server.board().content
    assert (await server.export())["events"] == before["events"]
    newcomer = server.member("newcomer")
    await newcomer.slash("game join")
    assert f"⏳ **Blue**: {newcomer.mention}" in server.board().content
    assert f"✏️ `{game.line}`" in await newcomer.say("turn")


async def test_replacing_a_side_fills_its_empty_seat_and_spares_whoever_stayed(server, game):
    mate = await team(server, game)
    await server.blue.confirm("game leave")
    substitute = server.member("substitute")
    assert "has the seat" in await server.gm.say("gm replace", side="Blue", substitute=substitute.actor)
    assert all(f"**Blue**: {each.mention}" in server.board().content for each in (mate, substitute))


async def test_an_empty_seat_goes_once_its_units_are_given_to_whoever_stayed(server, game):
    mate = await team(server, game)
    await mate.confirm("game leave")
    await server.blue.slash("ready")
    await server.gm.slash("game assign", player=server.blue.actor, units="B2")
    assert "empty" not in server.board().content
    assert server.blue in server.awaited()


async def test_leaving_a_computer_wingman_does_not_hand_it_the_game(server, game):
    await server.open(game.two_sides, "standard")
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game computer")
    question = await server.gm.slash("game computer", units="B2")
    assert f"take B2 from {server.blue.mention}" in question.content
    await server.gm.click(question, "Hand over")
    await server.gm.slash("game start")
    await server.blue.confirm("game leave")
    assert (await server.export())["waiting_for"] == ["Blue"]

    question = await server.gm.slash("game computer")
    assert "play the game to its end" in question.content
    assert not (await server.export())["over"]
    await server.gm.click(question, "Hand over")
    assert (await server.export())["over"]


async def test_whatever_removes_someone_names_them_and_waits_for_its_button(server, game):
    mate = await team(server, game)
    board, substitute = server.board().content, server.member("substitute")
    for command, options, named in [
        ("game computer", {"side": "blue"}, [server.blue, mate]),
        ("game computer", {"units": "B2"}, [mate]),
        ("game assign", {"player": mate.actor, "side": "Blue"}, [server.blue]),
        ("game assign", {"player": server.blue.actor, "units": "B2"}, [mate]),
        ("gm replace", {"side": "Red"}, [server.red]),
        ("gm replace", {"player": mate.actor, "substitute": substitute.actor}, [mate, substitute]),
    ]:
        question = await server.gm.slash(command, **options)
        assert all(player.mention in question.content for player in named), question.content
        assert buttons(question) == ["Hand over"]
        assert server.board().content == board
    await server.restart()
    await server.gm.click(question, "Hand over")
    assert f"{substitute.mention} (standard, B2)" in server.board().content


async def test_a_question_is_asked_again_if_it_would_now_close_the_step(server, game):
    mate = await team(server, game)
    question = await server.gm.slash("gm replace", player=mate.actor)
    assert "will close" not in question.content
    await ready_but(server, mate)
    again = await server.gm.click(question, "Hand over")
    assert "this step will close" in again.content
    assert server.awaited() == [mate]
    await server.gm.click(again, "Hand over")
    assert mate.mention not in server.board().content
    assert server.awaited()


async def test_a_question_about_a_seat_lapses_with_its_step(server):
    await server.begin(BROADSIDES)
    question = await server.gm.slash("gm replace", side="Red")
    await server.ready_all()
    assert "did nothing" in (await server.gm.click(question, "Hand over")).content
    assert server.red.mention in server.board().content


@pytest.mark.parametrize("pace", ["live", "standard", "express"])
async def test_whoever_is_given_a_unit_that_has_a_line_is_asked(server, game, pace):
    await lobby(server, game.two_sides, pace)
    await server.gm.slash("game start")
    await server.blue.slash("plan", text=game.line)
    await server.gm.slash("game assign", player=server.spectator.actor, units="B2")
    assert server.spectator.id in server.pinged(server.posts()[-1])
    await ready_but(server, server.spectator)
    assert f"✏️ `{game.line}`" in await server.spectator.say("turn")
    await server.spectator.slash("ready")


async def test_a_substitute_is_asked_about_lines_that_were_written_for_a_later_step(server):
    await server.begin(BROADSIDES)
    await server.ready_all()
    [first] = server.awaited()
    other, line = (server.red, "R1 fire B1") if first is server.blue else (server.blue, "B1 fire R1")
    await other.slash("plan", text=line)
    await server.gm.confirm("gm replace", player=other.actor, substitute=server.spectator.actor)
    await ready_but(server, server.spectator)
    assert f"✏️ `{line[:7]}" in await server.spectator.say("turn")
    assert not any(roll["purpose"] == "fire" for roll in (await server.export())["rolls"])


async def test_the_first_person_of_a_team_concedes_when_its_first_seat_is_not_a_persons(server, game):
    await server.open(game.two_sides, "standard")
    await server.gm.slash("game computer", side="Blue")
    await server.gm.slash("game assign", player=server.blue.actor, units="B2")
    await server.red.slash("game join")
    await server.gm.slash("game start")
    await server.blue.confirm("game concede")
    assert (await server.export())["winner"] == "Red"


async def test_a_side_concedes_only_once(server, game):
    await lobby(server, game.three_sides)
    await server.spectator.slash("game join")
    await server.gm.slash("game start")
    await server.red.confirm("game concede")
    panel = await server.blue.slash("turn")
    again = await server.red.slash("game concede")
    assert (again.content, buttons(again)) == ("Red has already conceded.", [])
    assert "did nothing" not in (await server.blue.click(panel, "Ready")).content


@pytest.mark.parametrize("who", ["blue", "gm"])
async def test_joining_a_taken_side_needs_a_yes_from_its_player_or_the_gm(server, game, who):
    await lobby(server, game.two_sides)
    await server.red.confirm("game leave")
    assert f"{server.red.mention} has left **Red**" in server.posts()[-1].content
    assert "needs a yes" in (await server.red.click(server.board(), "Join Blue")).content
    asking = server.posts()[-1]
    assert server.pinged(asking) == {server.blue.id, server.gm.id}
    assert "can answer that" in (await server.red.click(asking, "Yes")).content
    assert server.red.mention not in server.board().content
    await getattr(server, who).click(asking, "Yes")
    assert f"**Blue**: {server.red.mention}" in server.board().content


async def test_a_gm_who_plays_needs_the_enemys_yes_to_join_them(server):
    await server.open(BROADSIDES)
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game join", side="Red")
    assert f"needs a yes from {server.blue.mention}." in await server.gm.say("game join", side="Blue")


async def test_an_old_offer_to_replace_a_player_does_not_remove_their_substitute(server):
    async def red_misses_a_deadline():
        await server.blue.slash("ready")
        await server.wait(hours=24.1)

    await server.begin(scenario(turns=8, Blue=[("gunboat", 0, 0)], Red=[("gunboat", 90, 0)]), "standard")
    await red_misses_a_deadline()
    await red_misses_a_deadline()
    offer = next(post for post in server.posts() if "Replace them?" in post.content)
    await server.gm.confirm("gm replace", side="Red", substitute=server.spectator.actor)
    await red_misses_a_deadline()
    assert "no longer missing" in (await server.gm.click(offer, "Give it to the computer")).content
    assert server.spectator.mention in server.board().content
