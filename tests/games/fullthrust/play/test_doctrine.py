"""Each answer does what its text says."""

import pytest

from bot.games.fullthrust.state import Interception
from tests.games.fullthrust.play.driver import GAME
from tests.games.fullthrust.play.positions import group, lines, orders, position, salvo, ship

FAR = ship("R1", (90, 0))


def four_targets(stage):
    return position(
        stage,
        ship("B1", (0, 0), "fcs", "beam3 all"),
        ship("R1", (5, 0), hull=40),
        ship("R2", (14, 0), hull=3, mass=4, thrust=0),
        ship("R3", (11, 1), hull=200, mass=400),
        ship("R4", (11, -1), hull=8, mass=150),
    )


TARGETS = [("nearest", "R1"), ("weakest", "R2"), ("biggest", "R3"), ("best", "R4")]


@pytest.mark.parametrize(("answer", "target"), TARGETS)
def test_whom_a_ship_shoots(answer, target):
    assert lines(four_targets("activation"), target=answer) == [f"B1 fire {target} beam3-a"]


@pytest.mark.parametrize(("answer", "target"), TARGETS)
def test_whom_fighters_fly_at(answer, target):
    state = four_targets("missions")
    group(state, "BF1", (0, 0), velocity=6)
    assert lines(state, target=answer) == [f"BF1 standoff {target} 2"]


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("threats", "B1 pd RS1 pds-a"),
        ("salvoes", "B1 pd RS1 pds-a"),
        ("fighters", "B1 pd RF1 pds-a"),
        ("hold", "B1 hold"),
    ],
)
def test_point_defence(answer, line):
    state = position("defence", ship("B1", (0, 0), "pds"), FAR)
    group(state, "RF1", (2, 0), "B1")
    salvo(state, "RS1", (0, 2), "B1")
    assert lines(state, pd=answer) == [line]


@pytest.mark.parametrize(("answer", "target"), [("threats", "RF1"), ("salvoes", "RS1")])
def test_attacking_fighters_are_a_greater_threat_than_idle_ones_or_a_salvo_at_long_range(answer, target):
    state = position("defence", ship("B1", (0, 0), "pds", "3 adfc"), ship("B2", (20, 0)), FAR)
    group(state, "RF1", (2, 0), "B1")
    group(state, "RF2", (1, 0))
    salvo(state, "RS1", (20, 2), "B2")
    assert lines(state, pd=answer) == [f"B1 pd {target} pds-a"]


@pytest.mark.parametrize(
    ("answer", "attacking", "expected"),
    [
        ("auto", None, ["B1 pd RF1 pds-a"]),
        ("auto", "B2", ["B1 pd RF1 pds-a"]),
        ("escort", None, ["B1 hold"]),
        ("escort", "B2", ["B1 pd RF1 pds-a"]),
        ("area", "B2", ["B1 adfc area adfc-a", "B1 pd RF1 pds-a"]),
    ],
)
def test_adfc_mode(answer, attacking, expected):
    state = position("defence", ship("B1", (0, 0), "pds", "adfc"), ship("B2", (5, 0)), FAR)
    group(state, "RF1", (8, 0), attacking)
    assert lines(state, adfc=answer) == expected


@pytest.mark.parametrize(
    ("answer", "enemy_range", "defends"),
    [("idle", 10, False), ("idle", 13, True), ("pd", 10, True), ("ships", 13, False)],
)
def test_class_one_beams(answer, enemy_range, defends):
    state = position("defence", ship("B1", (0, 0), "fcs", "beam1"), ship("R1", (enemy_range, 0)))
    group(state, "RF1", (2, 0), "B1")
    assert lines(state, beam1=answer) == ["B1 pd RF1 beam1-a" if defends else "B1 hold"]


@pytest.mark.parametrize(
    ("answer", "escorts", "line"),
    [
        ("best", 6, "BF1 intercept RF1 pursue"),
        ("best", 2, "BF1 intercept RF1 drive-off"),
        ("pursue", 2, "BF1 intercept RF1 pursue"),
        ("drive-off", 6, "BF1 intercept RF1 drive-off"),
        ("never", 6, "BF1 hold"),
    ],
)
def test_escorts(answer, escorts, line):
    state = position("intercepts", ship("B1", (0, 0)), FAR)
    group(state, "BF1", (0, 0), charge="B1", strength=escorts)
    group(state, "RF1", (0, 0), "B1", "close", strength=4)
    assert lines(state, intercept=answer) == [line]


@pytest.mark.parametrize(
    ("answer", "role", "escorts", "reply"),
    [
        ("best", "attack", 6, "fight"),
        ("best", "attack", 1, "continue"),
        ("best", "interceptor", 6, "continue"),
        ("continue", "attack", 6, "continue"),
        ("fight", "interceptor", 6, "fight"),
    ],
)
def test_when_intercepted(answer, role, escorts, reply):
    state = position("responses", ship("B1", (0, 0)), FAR)
    group(state, "BF1", (90, 0), "R1", "close")
    group(state, "RF1", (90, 0), charge="R1", role=role, strength=escorts)
    state.table.interceptions = [Interception(escort="RF1", group="BF1")]
    assert lines(state, intercepted=answer) == [f"BF1 {reply}"]


@pytest.mark.parametrize(
    ("answer", "damaged", "first"),
    [
        ("best", "fcs-a drive screen-a beam5-a", "fcs-a"),
        ("best", "drive screen-a beam5-a", "drive"),
        ("best", "screen-a beam5-a", "screen-a"),
        ("best", "pds-a beam5-a", "beam5-a"),
        ("drive", "fcs-a drive", "drive"),
        ("weapons", "drive screen-a beam5-a", "beam5-a"),
        ("defences", "fcs-a drive pds-a", "pds-a"),
    ],
)
def test_repair_first(answer, damaged, first):
    state = position("repairs", ship("B1", (0, 0), "fcs", "screen", "pds", "beam5"), FAR)
    for label in damaged.split():
        state.table.ships["B1"].system(label).hits = 1
    assert orders(state, repair=answer)[0].system == first


def test_every_stage_after_the_movement_orders_has_a_standing_rule():
    settled = {stage for topic in GAME.topics for stage in topic.stages}
    assert settled == {stage.name for stage in GAME.stages} - {"deploy", "orders"}


@pytest.mark.parametrize(
    ("answer", "escorts", "line"),
    [
        ("best", 2, "BF1 dogfight RF1"),
        ("best", 6, "BF1 hold"),
        ("continue", 2, "BF1 hold"),
        ("fight", 6, "BF1 dogfight RF1"),
    ],
)
def test_when_driven_off(answer, escorts, line):
    state = position("retaliation", ship("B1", (0, 0)), FAR)
    group(state, "BF1", (90, 0), strength=4)
    group(state, "RF1", (90, 0), charge="R1", strength=escorts)
    state.table.driven_off = [Interception(escort="RF1", group="BF1")]
    assert lines(state, intercepted=answer) == [line]


@pytest.mark.parametrize(("stage", "verb"), [("parting", "attack"), ("furballs", "dogfight")])
@pytest.mark.parametrize(("answer", "target"), [("best", "RF1"), ("weakest", "RF2")])
def test_whom_a_group_in_a_furball_shoots(stage, verb, answer, target):
    state = position(stage, ship("B1", (0, 0)), FAR)
    for tag, strength in (("BF1", 6), ("RF1", 6), ("RF2", 1)):
        group(state, tag, (40, 0), strength=strength, dogfight="furball")
    state.table.leavers = ["RF1", "RF2"] if stage == "parting" else []
    assert lines(state, target=answer) == [f"BF1 {verb} {target}"]


@pytest.mark.parametrize(("answer", "line"), [("keep", "B1 repair reactor"), ("dump", "B1 dump")])
def test_a_broken_reactor(answer, line):
    state = position("repairs", ship("B1", (0, 0)), FAR, options={"core_systems": True})
    state.table.ships["B1"].system("reactor").hits = 1
    assert lines(state, reactor=answer)[0].startswith(line)
