"""A suggestion leaves possible what the player has written for a later step."""

import pytest

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.fire import Fire
from bot.referee.scenarios import read_bundled
from tests.games.fullthrust.play.driver import GAME, Playthrough, answer, questions
from tests.games.fullthrust.play.positions import group, position, ship, suggested


def attacked(*systems):
    state = position("defence", ship("B1", (0, 0), "fcs", *systems), ship("R1", (10, 0)), ship("R2", (40, 0)))
    group(state, "RF1", (2, 0), "B1")
    return state


@pytest.mark.rule("SEQ-15")
@pytest.mark.parametrize(
    ("later", "mounts"),
    [
        ("B1 hold", "pds-a beam1-a beam1-b"),
        ("B1 fire R1 beam1-a", "pds-a beam1-b"),
        ("B1 fire R1 beam1", "pds-a"),
        ("B1 fire R1 beam2", "pds-a beam1-a beam1-b"),
        ("B1 fire R1", "pds-a beam1-a beam1-b"),
        ("B1 fire R2 beam2 else R1 beam1-b", "pds-a beam1-a"),
    ],
)
def test_point_defence_leaves_the_mounts_that_a_fire_line_names(later, mounts):
    assert suggested(attacked("pds", "2 beam1", "beam2 all"), later=[later], beam1="pd") == [f"B1 pd RF1 {mounts}"]


def test_a_fire_line_that_names_no_mount_is_left_a_gun():
    assert suggested(attacked("2 beam1"), later=["B1 fire R1"], beam1="pd") == ["B1 pd RF1 beam1-b"]


@pytest.mark.parametrize(("later", "spicules"), [("B1 hold", 3), ("B1 fire R1", 2), ("B1 fire R1 power 2", 1)])
def test_spicules_leave_the_power_that_a_fire_line_needs(later, spicules):
    entry, design = ship("B1", (0, 0), "cortex", "stinger FP F FS", "3 spicule", thrust=0)
    state = position("defence", (entry, design | {"race": "savasku", "power": 3}), ship("R1", (10, 0)))
    state.table["B1"].power.attack = 3
    group(state, "RF1", (2, 0), "B1")
    (line,) = suggested(state, later=[later])
    assert len(line.split()[3:]) == spicules


@pytest.mark.rule("SEQ-15")
@pytest.mark.parametrize("name", ["carrier-strike", "iron-rain"])
def test_suggested_point_defence_and_the_suggested_plan_never_share_a_mount(name):
    game, doctrine, pilot = (
        Playthrough(read_bundled(name), 0, "computer"),
        Doctrine({"": {"beam1": "pd"}}),
        GAME.pilots["doctrine"],
    )
    dual_mode = 0
    for _ in game.stages():
        for question in questions(game.state, doctrine) if game.state.table.stage == "defence" else []:
            defence = answer(question, pilot)
            defending = {(line.unit, mount) for line in defence if isinstance(line, Defend) for mount in line.mounts}
            view = GAME.orders.preview(question.view, "activation", defence)
            units = [decision.unit for decision in GAME.orders.decisions_at(view, "activation")]
            plan = [
                GAME.orders.add_order(view, "activation", [], line)[-1]
                for line in pilot(Question(view, "activation", units, [], doctrine))
            ]
            volleys = [(line.unit, volley) for line in plan if isinstance(line, Fire) for volley in line.volleys]
            assert defending.isdisjoint((unit, gun) for unit, volley in volleys for gun in volley.weapons)
            dual_mode += sum(not mount.startswith("pds") for _, mount in defending)
    assert dual_mode


def escorting(stage):
    state = position(stage, ship("B1", (0, 0)), ship("R1", (9, 0)))
    group(state, "BF1", (0, 0), "R1" if stage != "attacks" else None, charge="B1")
    group(state, "RF1", (0, 0), None if stage == "attacks" else "B1", "close")
    return state


@pytest.mark.rule("DEF-11")
@pytest.mark.parametrize(("stage", "verb"), [("intercepts", "intercept"), ("defence", "pd")])
def test_an_escort_keeps_the_attack_that_the_battle_plan_has(stage, verb):
    assert suggested(escorting(stage))[0].startswith(f"BF1 {verb} RF1")
    assert suggested(escorting(stage), later=["BF1 fire"]) == ["BF1 hold"]


@pytest.mark.rule("DEF-11")
def test_an_escort_that_will_be_needed_declares_no_attack():
    assert suggested(escorting("attacks")) == ["BF1 hold"]


@pytest.mark.parametrize(
    ("later", "mission"), [("BF1 attack R2", "BF1 standoff R2 2"), ("BF1 attack R2 close", "BF1 close R2")]
)
def test_a_group_flies_to_the_attack_that_is_written_for_it(later, mission):
    state = position("missions", ship("B1", (-40, 0)), ship("R1", (20, 4), hull=4), ship("R2", (20, -4), hull=90))
    group(state, "BF1", (0, 0), velocity=18)
    assert suggested(state) == ["BF1 standoff R1 2"]
    assert suggested(state, later=[later]) == [mission]
