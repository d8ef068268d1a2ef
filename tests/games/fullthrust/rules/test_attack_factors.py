import pytest

from tests.games.fullthrust.skirmish import Skirmish, group, ship

pytestmark = pytest.mark.rule("ATK-10")


@pytest.mark.other_dice_show_1
def test_attacks_are_unlimited_by_default():
    battle = Skirmish(group("BF1", (0, 0)), ship("R1", (1, 0)))
    for _ in range(10):
        battle.do("attacks", "BF1 attack R1").end_turn()
    assert battle.thrown("fire BF1") == 60


@pytest.mark.parametrize(
    ("line", "left"),
    [("attack R2", 2), ("attack R3", 2), ("attack RF1", 2), ("dogfight RF1", 2), ("attack RS1", 2), ("hold", 3)],
)
@pytest.mark.other_dice_show_1
def test_every_kind_of_attack_spends_one(inbound, line, left):
    units = ship("B1", (0, -1)), group("BF1", (0, 0)), group("RF1", (0, 0)), ship("R2", (0, 0)), ship("R3", (3, 0))
    battle = inbound((0, 2), *units, options={"attack_factors": 3})
    assert battle.do("attacks", f"BF1 {line}").end_turn()["BF1"].factors == left


def test_long_range_fighters_get_half_as_many_again():
    assert Skirmish(group("BF1", (0, 0), type="long-range"), options={"attack_factors": 6})["BF1"].factors == 9


@pytest.fixture
def spent():
    units = ship("B1", (0, 0), "hangar"), group("BF1", (0, 0), escorts="B1"), group("RF1", (0, 0)), ship("R1", (1, 0))
    return Skirmish(*units, options={"attack_factors": 1}).do("attacks", "BF1 attack R1").end_turn()


@pytest.mark.other_dice_show_1
def test_an_exhausted_group_cannot_attack_intercept_or_defend(spent):
    assert "no attack factors left" in spent.refusal("attacks", "BF1 attack R1")
    assert "no attack factors left" in spent.do("attacks", "RF1 attack B1").refusal(
        "intercepts", "BF1 intercept pursue"
    )
    assert "no attack factors left" in spent.refusal("defence", "BF1 pd RF1")


@pytest.mark.other_dice_show_1
def test_in_a_dogfight_it_kills_one_on_a_six_only(spent):
    spent.script.load({"fire BF1": "4 5 6>6?"})
    spent.do("attacks", "RF1 dogfight BF1").end_turn()
    assert (spent["RF1"].strength, spent["BF1"].factors) == (5, 0)


@pytest.mark.other_dice_show_1
def test_landing_refills(spent):
    assert spent.fly("BF1 land B1").end_turn()["BF1"].factors == 1
