"""An escort attacks when its charge is activated, and a dogfight is one unit (SEQ-11)."""

import pytest

from bot.games.fullthrust.events import ShipHit
from tests.games.fullthrust.skirmish import Skirmish, group, ship

pytestmark = pytest.mark.rule("SEQ-10", "SEQ-11")


@pytest.mark.parametrize(
    ("line", "dice", "firers"),
    [
        ("BF1 fire", {}, ["BF2", "RF2"]),
        ("RF1 fire", {"initiative Red": "6"}, ["RF2", "BF2"]),
        ("BF1 fire", {"fire RF1": "6 6 6"}, ["BF2", "RF2"]),  # BF1 dies in it
    ],
)
@pytest.mark.other_dice_show_1
def test_both_sides_escorts_attack_when_the_dogfight_of_their_charges_is_activated(line, dice, firers):
    blue = group("BF1", (0, 0)), group("BF2", (0, 0), escorts="BF1"), ship("B1", (0, 3))
    red = group("RF1", (0, 0)), group("RF2", (0, 0), escorts="RF1"), ship("R1", (0, -3))
    battle = Skirmish(*blue, *red, dice=dice).do("attacks", "BF1 dogfight RF1", "BF2 attack R1", "RF2 attack B1")
    battle.do("activation", line)
    assert [hit.firer for hit in battle.told(ShipHit)] == firers
    assert battle.table.stage == "repairs"
