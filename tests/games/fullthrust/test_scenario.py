import pytest

from bot.core.errors import BadFile
from bot.core.files import read_toml
from bot.core.text import plain
from tests.games.fullthrust.skirmish import GAME

SAMPLE = """
game = "fullthrust"
name = "Toll gate"
turns = 5
table = [100, 60]

[options]
launch_distance = 3

[designs.cutter]
mass = 24
hull = 7
armour = 1
thrust = 6
systems = ["fcs", "2 pds", "beam2 FP F FS"]

[designs.barge]
mass = 60
hull = 15
thrust = 2
ftl = true
systems = ["fcs", "screen", "2 hangar"]
fighters = ["standard", "fast interceptor"]

[[sides]]
name = "Blue"
ships = [{ tag = "B1", name = "Tern", design = "cutter", at = [10, 30], course = 3, velocity = 9 }]

[[sides]]
name = "Red"
ships = [{ tag = "r1", name = "Old Toll", design = "Barge", at = [80, 30.5], course = 9 }]
"""


def set_up(old="", new=""):
    assert old in SAMPLE
    return GAME.setup.load(read_toml(SAMPLE.replace(old, new, 1).encode()))


def test_a_file_gives_the_opening_position():
    state, notes = set_up()
    standing, table = GAME.rules.status(state), state.table
    assert (standing.name, standing.sides, standing.turn, standing.last_turn) == ("Toll gate", ["Blue", "Red"], 1, 5)
    assert (table.size, table.options.launch_distance, notes) == ((100, 60), 3, [])
    assert [(each.tag, each.at, each.course, each.velocity) for each in table.flying_ships()] == [
        ("B1", (10, 30), 3, 9),
        ("R1", (80, 30.5), 9, 0),
    ]
    assert [(each.tag, each.type, each.strength) for each in table.aboard(table["R1"])] == [
        ("RF1", "standard", 6),
        ("RF2", "fast interceptor", 6),
    ]


@pytest.mark.parametrize(
    ("old", "new", "tag"),
    [('"Red"', '"Black"', "BLF1"), ('"Red"', '"赤"', "XF1"), ('"B1"', '"RF1"', "REF1")],
)
def test_groups_get_tags_that_nothing_else_has(old, new, tag):
    assert next(iter(set_up(old, new)[0].table.groups)) == tag


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("turns = 5", "turns = 0", "turns: Input should be greater than or equal to 1"),
        ("turns = 5", "trns = 5", "trns: there is no such key"),
        ("turns = 5", "turns = ", "not valid TOML"),
        ("launch_distance = 3", "launch_distance = 2", "options.launch_distance"),
        ("launch_distance = 3", 'fighter_movement = "warp"', "options.fighter_movement"),
        ("hull = 7\n", "", "designs.cutter.hull: this is missing"),
        ("hull = 7", "hull = 0", "designs.cutter.hull"),
        ('"2 pds"', '"2 lasers"', "designs.cutter.systems.2: '2 lasers' is not a system"),
        ('"2 pds"', "7", "is not a system"),
        ('"2 pds"', '"beam"', "needs a number after it"),
        ('"2 pds"', '"beam9"', "no more than 6"),
        ('"2 pds"', '"screen 3"', "no more than 2"),
        ('"2 pds"', '"pds F"', "only weapons have arcs"),
        ('"2 pds"', '"beam2 up"', "F FS AS A AP FP"),
        ('"2 pds"', '"needle F FS"', "at most 1 arc"),
        ('"2 pds"', '"torpedo all"', "at most 3 arcs"),
        ('"2 pds"', '"salvo all", "magazine 2"', "at most 3 arcs"),
        ('"2 pds"', '"salvo"', "needs a magazine"),
        ('"2 pds"', '"999 pds"', "up to 300 systems"),
        ('"2 hangar"', '"hangar"', "2 fighter groups and 1 hangar"),
        ('"standard"', '"bomber"', "'bomber' is not a fighter type"),
        ('"standard"', '"attack interceptor"', "is not a fighter type"),
        ('design = "cutter"', 'design = "sloop"', "B1 has the design 'sloop', but the designs are: cutter, barge"),
        ('"B1"', '"R1"', "the tag R1 is used 2 times"),
        ('"B1"', '"Tern"', "up to four letters and then a number"),
        ('"Red"', '"blue"', "the side BLUE is used 2 times"),
        ("[10, 30]", "[10, 61]", "B1 starts off the table"),
        ("[10, 30]", "[10]", "sides.1.ships.1.at"),
        ("[10, 30]", "[nan, 30]", "sides.1.ships.1.at"),
        ("course = 3", "course = 13", "sides.1.ships.1.course"),
        ("velocity = 9", "velocity = -1", "sides.1.ships.1.velocity"),
        (SAMPLE[SAMPLE.rindex("[[sides]]") :], "", "sides: List should have at least 2"),
    ],
)
def test_a_fault_is_named_and_placed(old, new, why):
    with pytest.raises(BadFile) as refused:
        set_up(old, new)
    assert why in plain(str(refused.value))
