import pytest

from bot.core.errors import Refusal
from bot.games.fullthrust.geometry import arcs_to
from bot.games.fullthrust.options import Options
from tests.games.fullthrust.skirmish import GAME


@pytest.mark.parametrize("sides", range(2, 7))
@pytest.mark.parametrize("picks", ["destroyer", "3 carrier, 27 destroyer", "2 carrier, 70 destroyer"])
def test_every_ship_starts_apart_in_its_zone_and_facing_the_centre(sides, picks):
    state = GAME.fleets.open(sides, None, 8)
    table = state.table
    for side in table.sides:
        GAME.fleets.add(state, side, None, picks)
    centre = table.size[0] / 2, table.size[1] / 2
    assert len({ship.at for ship in table.flying_ships()}) == len(table.ships)
    for ship in table.flying_ships():
        low, high = table.sides[ship.side].zone
        assert table.contains(low) and table.contains(high)
        assert all(low[axis] <= ship.at[axis] <= high[axis] for axis in (0, 1))
        assert "F" in arcs_to(ship.at, ship.course, centre)


def test_a_battle_has_a_limit_on_units():
    with pytest.raises(Refusal, match="up to 500"):
        GAME.fleets.add(GAME.fleets.open(2, None, 8), "Blue", None, "999 destroyer")


def test_every_option_can_be_set_to_each_of_its_examples():
    state = GAME.fleets.open(2, None, 8)
    settings = GAME.setup.settings(state)
    assert {each.name for each in settings} == {*Options.model_fields, "turns", "points_limit"}
    for setting in settings:
        assert setting.examples
        for example in setting.examples:
            assert GAME.setup.configure(state, setting.name, example).value == example
