"""Reports and panels say what happened, in words that cannot be taken another way."""

import re

from tests.chat.harness import buttons
from tests.chat.test_starfighter import mission
from tests.chat.wars import play, war
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


def told(battle, kind):
    (event,) = [each.event for each in battle.logged_events if type(each.event).__name__ == kind]
    return GAME.display.narrate(battle.view(), event)


def test_kills_beyond_a_groups_strength_are_wasted():
    """At DL 0 a 6 kills two, and at a class-1 beam's DL 2 it kills one."""
    units = ship("B1", (0, 0), "2 pds", "beam1 all"), group("RF1", (0, 3), strength=3)
    battle = Skirmish(*units, dice={"fire B1": "6"}).do("attacks", "RF1 attack B1")
    working = told(battle.do("defence", "B1 pd RF1 pds beam1"), "CraftHit").working
    assert [line.rpartition("` ")[2] for line in working] == ["3 killed, 1 wasted", "0 killed, 1 wasted"]


def test_an_attack_that_takes_two_hull_rows_names_both():
    """Two 6s do 4 damage, to rows of 2 boxes."""
    units = ship("B1", (0, 0), "fcs", "beam2 all"), ship("R1", (0, 3), hull=8)
    battle = Skirmish(*units, dice={"fire B1": "6 6"}).do("activation", "B1 fire R1")
    telling = told(battle, "ThresholdChecked")
    assert "loses hull rows 1 to 2" in telling.outcome


async def test_the_button_that_sends_early_lines_shows_only_the_lines(server):
    await server.begin("first-contact", pace="live")
    refused = await server.blue.slash("activate", text="B1 fire R1; B2 fire R1")
    assert buttons(refused) == ["Send B1 fire R1; B2 fire R1"]


async def test_a_dogfights_reports_mark_each_turn_and_say_whom_a_damage_roll_is_against(server):
    await server.begin(mission(turns=3, Blue=["B1 5 2 N"], Red=["R1 5 14 S"]), pace="standard")
    await server.play_until("The game is over")
    story = "\n".join(post.content for post in server.posts())
    last = (await server.export())["turn"]
    assert re.findall(r"\*\*Turn (\d)\*\*, order of movement", story) == list("123"[:last])
    hits = re.findall(r"\*\*(\w+)\*\* hits (\w+)\.", story)
    assert hits
    assert re.findall(r"(\w+) → (\w+), damage", story) == hits


async def test_the_draft_says_what_outgunned_means(server):
    await server.begin(war(["0204 3xCA"], ["0206 3xCA"]), pace="standard")
    await server.red.slash("doctrine", topic="react", answer="never")
    await play(server.blue, "all hold; B1 move 0206")
    panel = await server.blue.say("turn")
    assert "outgunned` only if it falls below two thirds of their ComPot; now 24 against 24" in panel


def test_a_draft_says_when_it_expects_more_kills_than_the_target_has():
    """A die at DL 0 kills 0.8 on average."""
    for strength, ending in ((1, "≈1.6 kills, but it has only 1"), (2, "≈1.6 kills")):
        battle = Skirmish(ship("B1", (0, 0), "2 pds"), group("RF1", (0, 2), strength=strength))
        (order,) = battle.do("attacks", "RF1 attack B1").draft("defence", "B1 pd RF1")
        assert GAME.orders.describe_order(battle.view("Blue"), order).endswith(ending)
