"""Whom a craft shoots, and who may know it."""

import pytest

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.core.viewers import PUBLIC
from tests.games.starfighter.dogfight import GAME, Dogfight, craft

pytestmark = pytest.mark.rule("SF-9")


def in_line():
    """B1 is to move, and the enemies are adrift ahead of it. R2 is both the nearer and the easier to hit."""
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 5, 10, cannon=1), craft("R2", 5, 8, cannon=1))
    fight["R1"].engine_lost = fight["R2"].engine_lost = 2
    fight["R2"].hull_lost = 1
    fight.table.to_move = ["B1"]
    return fight.close()


@pytest.mark.parametrize("doctrine", ["best", "nearest"])
@pytest.mark.parametrize(("line", "target"), [("B1 chase R1", "R1"), ("B1 tail R1", "R1"), ("B1 FFFF", "R2")])
def test_a_craft_shoots_the_one_that_it_was_sent_after(line, target, doctrine):
    assert in_line().close(line).suggested("B1", target=doctrine) == f"B1 fire {target}"


def test_the_preview_of_a_chase_names_that_target_alone():
    fight = in_line()
    order = fight.order("B1 chase R1")
    assert "may shoot R1 (≈" in (told := GAME.orders.describe_order(fight.view, order))
    assert "R2" not in told
    question = Question(GAME.orders.preview(fight.view, "fire", [order]), "fire", ["B1"], [], Doctrine())
    assert [str(each) for each in GAME.pilots["doctrine"](question)] == ["B1 fire R1"]


@pytest.mark.parametrize("side", ["Red", None])
def test_nobody_else_can_tell_a_chase_from_the_same_path(side):
    chased, flown = in_line().close("B1 chase R1"), in_line().close("B1 FFFF")
    assert GAME.view(chased.table, {side} if side else PUBLIC) == GAME.view(flown.table, {side} if side else PUBLIC)
    assert chased.logged_events == flown.logged_events


def test_a_chase_ends_with_the_turn():
    fight = in_line().close("B1 chase R1").close("B1 hold fire")
    assert fight.view.table.quarries == {}


def test_before_the_moves_only_enemies_that_could_come_into_range_are_offered():
    # Two craft on afterburner close by 10 hexes, and cannon reach 6.
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 5, 17, "S"), craft("R2", 5, 18, "S"))
    offered = [str(choice.order) for choice in GAME.orders.choices(fight.view, "fire", "B1", [])]
    assert offered == ["B1 fire R1", "B1 hold fire"]


def test_a_moves_preview_says_what_may_happen_and_who_has_yet_to_move():
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 5, 9, "S")).close()
    told = GAME.orders.describe_order(fight.view, fight.order("B1 FFFF"))
    assert told == "to 5,5 facing N; may shoot R1 (≈1 hit); R1 may shoot back; R1 yet to move"
