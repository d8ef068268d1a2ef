import pytest

from bot.core.errors import Refusal
from tests.games.fullthrust.editing import edit
from tests.games.fullthrust.skirmish import Skirmish, group, ship


@pytest.mark.other_dice_show_1
def test_a_hull_row_that_is_given_back_is_checked_with_new_dice():
    guns = (ship(tag, (0, -3), "fcs", "beam1") for tag in ("B1", "B2"))
    battle = Skirmish(*guns, ship("R1", (0, 0), "pds", hull=8), dice={"fire B1": "6>1", "fire B2": "6>1"})
    battle.do("activation", "B1 fire R1")
    edit(battle, "R1 hull 8")
    battle.do("activation", "B2 fire R1")
    first, second = battle.rolls("threshold R1 pds-a")
    assert first.identity != second.identity


def test_an_interception_lapses_with_the_escorts_charge(raid):
    battle = raid().do("intercepts", "BF1 intercept RF1 pursue")
    assert edit(battle, "remove B1").splitlines()[1:] == [
        "RF1's attack on B1 lapses.",
        "BF1's interception of RF1 lapses.",
    ]
    assert battle.asked("responses") == [] and battle.state.sealed["Blue"].stances == {}


def test_escorts_go_with_their_charge_and_a_close_attack_is_left_behind(raid):
    battle = raid()
    edit(battle, "B1 at 2,0")
    assert (battle["BF1"].at, battle["BF1"].charge, battle["RF1"].attack) == ((2, 0), "B1", None)


def test_a_salvo_loses_a_target_that_is_moved_out_of_reach(inbound):
    battle = inbound((0, 1), ship("B1", (0, 0), "pds")).reach("defence")
    assert "loses" not in edit(battle, "B1 at 0,7")
    assert "RS1 loses its target" in edit(battle, "B1 at 0,7.1")
    assert battle.end_turn().damage("B1") == (0, 0)


def test_the_activation_passes_on_when_its_side_has_nothing_left_to_fire():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "beam1"), ship("R1", (0, 3), "fcs", "beam1", course=6))
    assert battle.asked("activation") == ["B1"]
    edit(battle, "B1 damage fcs")
    assert battle.asked("activation") == ["R1"]


def test_only_destroying_scores_and_groups_go_with_their_carrier(fleet):
    worth = fleet["B1"].points + 6 * 3 + 6 * 5  # standard and heavy fighters
    edit(fleet, "remove R1", "BF1 strength 6", "destroy B1")
    assert [side.score for side in fleet.table.sides.values()] == [0, worth]
    assert [fleet[tag].status for tag in ("RF1", "BF2")] == ["withdrawn", "destroyed"]
    assert "RF1, RF2 aboard" in edit(fleet, "Iron Duke return")


def test_armour_is_lost_from_the_outside_and_regained_from_the_inside():
    battle = Skirmish(ship("B1", (0, 0), armour=[2, 6]))
    assert "2/6 → 0/3" in edit(battle, "B1 armour −5")
    assert "0/3 → 1/6" in edit(battle, "b1 ARMOR +4")


def test_under_vector_movement_facing_and_course_are_apart():
    battle = Skirmish(ship("B1", (0, 0)), options={"movement": "vector"})
    edit(battle, "B1 facing 6, course 3 and velocity 5")
    assert battle.end_turn()["B1"].at == (5, 0) and battle["B1"].course == 6


def test_reinforcements_take_free_tags_and_the_battles_options(fleet):
    fleet.table.options.attack_factors = 2
    edit(fleet, "remove R3", 'add red carrier at 0,60 named "Late, Again"', "add Red 2 R2 at 30,60 velocity 4")
    assert (fleet["R4"].name, fleet["R4"].course, fleet["RF3"].carrier, fleet["RF6"].factors) == (
        "Late, Again",
        6,
        "R4",
        2,
    )
    assert fleet["R5"].at != fleet["R6"].at and (fleet["R6"].points, fleet["R6"].velocity) == (fleet["R2"].points, 4)


def test_a_split_group_cannot_be_made_stronger_than_six(raid):
    battle = raid().do("intercepts", "BF1 intercept RF1 pursue").do("responses", "RF1 continue")
    with pytest.raises(Refusal, match="from 1 to 2"):
        edit(battle, "RF1 strength 3")


def test_the_last_group_in_a_dogfight_is_freed():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 0))).do("attacks", "BF1 dogfight RF1")
    assert "leaving its dogfight" in edit(battle, "BF1 at 9,9")
    assert battle["RF1"].dogfight is None


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("B1", "nothing to change"),
        ("B1 hul 3", "`hul 3` is not an edit"),
        ("B1 hull 2.5", "whole number"),
        ("B1 hull 101", "from 1 to 100"),
        ("B1 hull -100", "`destroy B1`"),
        ("B1 armour 1", "no armour"),
        ("B1 course 13", "from 1 to 12"),
        ("B1 at 99999,0", "within"),
        ("B1 damage hangar-a", "BF1"),
        ("B1 damage cloak", "no working system"),
        ("B1 magazine 4", "holds 6"),
        ("B1 embark heavy", "no empty hangar"),
        ("B1 return", "already"),
        ("B1 remove hull 3", "left over"),
        ("BS1 remove", "no \\*\\*BS1"),
        ("BF1 aboard R1", "friendly"),
        ("add Green destroyer at 0,0", "must start with a side"),
        ("add Red destroyer", "and where"),
        ("add Red at 0,0", "attach"),
        ("add Red 500 destroyer at 0,0", "up to 500"),
        ("add Red 2 destroyer at 0,0 named Twin", "one ship"),
        ("score Blue -1", "from 0"),
        ("turns 0", "from 1 to 200"),
    ],
)
def test_a_bad_edit_says_why(fleet, line, why):
    with pytest.raises(Refusal, match=why):
        edit(fleet, line)
