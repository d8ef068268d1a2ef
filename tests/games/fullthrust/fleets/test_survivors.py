import tomllib

import pytest

from bot.core.errors import BadFile
from tests.games.fullthrust.editing import edit
from tests.games.fullthrust.ship_files import WORN
from tests.games.fullthrust.skirmish import GAME, Skirmish, organism, ship


def next_battle(text):
    state = GAME.fleets.open(2, None, 6)
    GAME.fleets.add(state, "Blue", text.encode(), None)
    return state


def carried_over(battle):
    text, lines = GAME.fleets.export(battle.state, "Blue")
    return next_battle(text).table, lines


def test_the_documented_file_is_read_and_written_back():
    state = next_battle(WORN)
    jackal, table = state.table.ships["B1"], state.table
    assert (jackal.hull_left, jackal.layers, jackal.thrust, jackal.system("magazine-a").loads) == (12, [0], 2, 1)
    assert [each.label for each in jackal.systems if not each.working] == ["fcs-a", "beam2-b", "rack-a"]
    assert [(group.tag, group.strength) for group in table.groups.values()] == [("BF1", 4)]
    # 80 mass + 2 x (20 hull + 4 armour + 16 drive) + 8 fcs + 3 x (4 beam + 3 + 8 + 4 salvoes + 18 hangar) = 279
    assert jackal.points == 279 - 279 // 4
    assert tomllib.loads(GAME.fleets.export(state, "Blue")[0])["ships"] == tomllib.loads(WORN)["ships"]


def test_a_worn_ship_keeps_its_wear_through_a_load_out_and_a_change_of_options():
    state = next_battle(WORN)
    GAME.fleets.change_loadout(state, "BF1", "heavy")
    GAME.setup.configure(state, "core_systems", "on")
    assert (state.table.ships["B1"].hull_lost, state.table.groups["BF1"].strength) == (8, 4)


def test_fired_stores_stay_spent():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "salvo", "magazine 2 + 1 er", "rack"), ship("R1", (0, 20)))
    battle.do("orders", "B1 salvo 0,10 salvo-a", "B1 salvo 0,10 rack-a")
    arsenal = carried_over(battle)[0].ships["B1"]
    assert (arsenal.system("magazine-a").salvoes, arsenal.system("rack-a").working) == ("1 + 1 er", False)


def test_orphaned_groups_take_empty_hangars_or_are_named():
    battle = Skirmish(
        ship("B1", (0, 0), "2 hangar", fighters=["heavy", "fast"]), ship("B2", (0, 0), "hangar", fighters=["attack"])
    )
    edit(battle, "BF1 at 5,5 strength 2", "BF2 at 5,5", "destroy BF3", "destroy B1", "remove B2")
    table, lines = carried_over(battle)
    assert [(group.type, group.strength) for group in table.groups.values()] == [("heavy", 2)]
    assert lines[1:] == ["Left out as destroyed: B1.", "Left out for want of a hangar: BF2."]


def test_a_split_group_is_exported_whole(raid):
    battle = raid().do("intercepts", "BF1 intercept RF1 pursue").do("responses", "RF1 continue")
    assert next_battle(GAME.fleets.export(battle.state, "Red")[0]).table.groups["BF1"].strength == 6


def test_spent_biomass_stays_spent_but_for_the_drones_that_are_left():
    battle = Skirmish(organism("B1", (0, 0), "womb")).do("orders", "B1 grow 1")
    edit(battle, "BF1 strength 4", "B1 hull -30")
    mother = carried_over(battle)[0].ships["B1"]
    assert (mother.consumed, mother.hull_lost, mother.generated) == (2, 30, 15)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("hull_lost = 8", "hull_lost = 20", "ship 1, Jackal: it has lost 20 of its 20"),
        ("hull_lost = 8", "hull_lost = -1", "greater than or equal to 0"),
        ("hull_lost", "hull_left", "no such key"),
        ("hull_lost", "biomass_spent", "only a Sa'Vasku"),
        ("[4]", "[5]", "its armour is"),
        ('"beam2-b"', '"beam3-a"', "no system 'beam3-a'"),
        ('"beam2-b"', '"fcs-a"', "fcs-a is listed 2 times"),
        ('"rack-a"', '"fcs-b"', "no one-shot weapon"),
        ('"1"', '"5"', "holds 8"),
        ("hangar-a = 4", "hangar-a = 7", "less than or equal to 6"),
        ("hangar-a", "hangar-c", "no hangar 'hangar-c'"),
    ],
)
def test_impossible_wear_is_refused(old, new, why):
    with pytest.raises(BadFile, match=why):
        next_battle(WORN.replace(old, new))
