import pytest

from bot.core.errors import Illegal
from bot.games.starfighter.events import Fired
from tests.games.starfighter.dogfight import GAME, Dogfight, craft


def duel(dice=None, at=(5, 8), options=None, **blue):
    return Dogfight(craft("B1", 5, 5, **blue), craft("R1", *at, "S"), dice=dice, options=options or {})


def damaged(faces, hits="6 1"):
    return duel({"fire B1": hits, "damage B1": faces}).shoot("B1 fire R1")


@pytest.mark.rule("SF-9")
@pytest.mark.parametrize(
    ("at", "arc"), [((5, 6), "line"), ((5, 11), "line"), ((6, 6), "cone"), ((2, 9), "cone"), ((5, 11), "cone")]
)
def test_what_is_in_the_line_of_fire(at, arc):
    assert len(duel({"fire B1": "1 1"}, at=at, options={"arc": arc}).shoot("B1 fire R1").events(Fired)) == 1


@pytest.mark.rule("SF-9")
@pytest.mark.parametrize(
    ("at", "arc", "why"),
    [
        ((5, 12), "line", "7 hexes away"),
        ((5, 5), "line", "0 hexes away"),
        ((5, 4), "line", "not directly ahead"),
        ((6, 9), "line", "not directly ahead"),
        ((6, 5), "cone", "not directly ahead"),
        ((7, 7), "cone", "not directly ahead"),
        ((6, 11), "cone", "7 hexes away"),
    ],
)
def test_what_is_not(at, arc, why):
    with pytest.raises(Illegal, match=why):
        duel(at=at, options={"arc": arc}).shoot("B1 fire R1")


@pytest.mark.rule("SF-9")
def test_nothing_blocks_a_shot_and_a_craft_has_one_target():
    fight = Dogfight(
        craft("B1", 5, 1),
        craft("B2", 5, 2),
        craft("R1", 5, 3),
        craft("R2", 5, 7),
        craft("R3", 9, 9),
        dice={"fire B1": "1 1"},
    )
    fight.shoot("B1 fire R3 else R2 else R1")
    assert [(shot.target, shot.range) for shot in fight.events(Fired)] == [("R2", 6)]


def test_only_a_choice_of_targets_is_a_question():
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 5, 3), craft("R2", 5, 7), craft("B2", 5, 10)).until("fire")
    assert {each.unit: each.forced for each in GAME.rules.decisions(fight.table)} == {"B1": False, "R2": True}


@pytest.mark.rule("SF-4", "SF-10")
@pytest.mark.parametrize(
    ("own", "its", "star", "hull_lost", "needs"),
    [
        ("high", "high", False, 0, 4),
        ("low", "high", False, 0, 3),
        ("high", "low", False, 0, 3),
        ("ab", "high", False, 0, 5),
        ("ab", "ab", False, 0, 6),
        ("high", "high", True, 0, 3),
        ("high", "high", False, 2, 2),
        ("low", "low", True, 0, 1),
    ],
)
def test_the_roll_to_hit(own, its, star, hull_lost, needs):
    for face in range(1, 7):
        damage = "1 1" if face >= needs else ""
        fight = duel({"fire B1": f"{face} {face}", "damage B1": damage}, star=star)
        fight["R1"].hull_lost = hull_lost
        [shot] = fight.shoot("B1 fire R1", B1=own, R1=its).events(Fired)
        assert shot.roll.score == (2 if face >= needs else 0)


@pytest.mark.rule("SF-10")
def test_a_die_for_each_working_cannon_with_every_modifier_shown():
    fight = duel({"fire B1": "2", "damage B1": "1"}, star=True)
    fight["B1"].cannon_lost = fight["R1"].hull_lost = 1
    told = fight.shoot("B1 fire R1", B1="low", R1="ab").told()
    assert "1 die needs 2+ (+1 own throttle, -1 its throttle, +1 Star, +1 its hull damage) [2] 1 hit" in told


@pytest.mark.rule("SF-11", "SF-14")
@pytest.mark.parametrize(
    ("face", "lost"), [(1, (1, 0, 0)), (2, (1, 0, 0)), (3, (0, 1, 0)), (4, (0, 0, 1)), (5, (2, 0, 0))]
)
def test_the_damage_table(face, lost):
    target = damaged(f"{face}")["R1"]
    assert (target.hull_lost, target.engine_lost, target.cannon_lost, target.status) == (*lost, "flying")


@pytest.mark.rule("SF-11", "SF-14")
@pytest.mark.parametrize(("faces", "kills"), [("3 6", 1), ("6 6", 1), ("5 1", 1), ("5 5", 1), ("1 2", 0)])
def test_a_six_or_the_third_hull_point_destroys(faces, kills):
    fight = damaged(faces, hits="6 6")
    assert (fight["B1"].kills, fight["R1"].status) == (kills, "destroyed" if kills else "flying")


@pytest.mark.rule("SF-11")
def test_a_hit_on_a_dead_system_does_nothing():
    fight = duel({"fire B1": "6 6 6 6 6 6", "damage B1": "3 3 3 4 4 4"}, cannon=6).shoot("B1 fire R1")
    assert (fight["R1"].hull_lost, fight["R1"].engine_lost, fight["R1"].cannon_lost) == (0, 2, 2)
    assert "2 hits on systems already dead" in fight.told()


@pytest.mark.rule("SF-12")
def test_a_stopped_craft_stays_put_and_shoots_as_at_low_throttle():
    fight = duel({"fire B1": "6 6", "damage B1": "3 3", "fire R1": "3 2", "damage R1": "1"}, at=(5, 11)).shoot(
        "B1 fire R1", R1="ab"
    )
    assert fight.until("throttle").asked() == ["B1"]
    fight.until("fire").close("R1 fire B1")
    assert fight["R1"].at == (5, 11)
    assert fight.events(Fired)[-1].roll.score == 1


@pytest.mark.rule("SF-13")
def test_a_doomed_craft_fires_with_all_its_cannon():
    dice = {"fire B1": "6 6", "damage B1": "4 6", "fire R1": "4 4", "damage R1": "5 1"}
    fight = duel(dice).shoot("B1 fire R1", "R1 fire B1")
    assert (fight["B1"].status, fight["R1"].status) == ("destroyed", "destroyed")


@pytest.mark.rule("SF-13")
def test_hull_damage_helps_only_from_the_next_turn():
    dice = {"fire B1": "4 1", "damage B1": "1", "fire B2": "3 3", "damage B2": "1 1"}
    fight = Dogfight(craft("B1", 5, 5), craft("B2", 5, 4), craft("R1", 5, 8), dice=dice)
    fight.shoot("B1 fire R1", "B2 fire R1").shoot("B2 fire R1")
    assert [shot.roll.score for shot in fight.events(Fired)] == [1, 0, 2]
