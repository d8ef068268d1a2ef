"""The battles that these tests play."""

from bot.referee.scenarios import read_bundled

_DESIGNS = """
[designs.carrier]
mass = 130
hull = 30
thrust = 4
systems = ["2 fcs", "2 pds", "adfc", "beam1", "needle F", "salvo", "magazine 3", "4 hangar"]
fighters = ["standard", "heavy long-range", "attack", "fast interceptor"]

[designs.picket]
mass = 50
hull = 9
armour = 2
thrust = 6
systems = ["2 fcs", "pds", "2 adfc", "screen", "beam1", "beam2 all", "torpedo F", "hangar"]
fighters = ["kinetic"]
"""


def _side(name, course, *places):
    ships = ", ".join(
        f'{{ tag = "{name[0]}{number}", design = "{design}", at = {place}, course = {course}, velocity = 3 }}'
        for number, (design, place) in enumerate(zip(("carrier", "picket"), places, strict=True), 1)
    )
    return f'[[sides]]\nname = "{name}"\nships = [{ships}]\n'


def _dense(name, table, options, *sides):
    head = f'game = "fullthrust"\nname = "{name}"\nturns = 6\n{table}\n[options]\n{options}\n'
    return (head + _DESIGNS + "".join(sides)).encode()


_BLUE, _RED = _side("Blue", 3, [8, 14], [9, 10]), _side("Red", 9, [28, 14], [27, 10])
SCENARIOS = {
    "carrier-strike": read_bundled("carrier-strike"),
    "three-sides": _dense(
        "Three sides",
        "table = [36, 36]",
        "attack_factors = 2\nlaunch_distance = 3",
        _BLUE,
        _RED,
        _side("Green", 6, [18, 28], [21, 27]),
    ),
    "fixed-movement": _dense("Fixed movement", "", 'fighter_movement = "fixed"', _BLUE, _RED),
}

_RACES = """
[designs.human]
mass = 150
hull = 36
armour = 4
thrust = 4
ftl = true
systems = [
  "2 fcs", "2 pds", "adfc", "screen", "2 beam2", "needle", "2 submunition", "salvo", "magazine 1 + 1 er", "rack er",
  "2 missile", "3 hangar",
]
fighters = ["torpedo", "long-range with 2 missile + torpedo-er + salvo-mini", "attack with 2 salvo-half-er"]

[designs.kravak]
race = "kravak"
mass = 110
hull = 36
thrust = 5
ftl = true
systems = ["2 fcs", "2 kgun4", "kgun2 F FS", "2 kgun1", "2 mkp", "5 scattergun", "hangar"]
fighters = ["heavy"]

[designs.phalon]
race = "phalon"
mass = 110
hull = 22
armour = [4, 6, 8]
thrust = 4
ftl = true
systems = ["3 fcs", "adfc", "2 pulser C all", "pulser M FP F FS", "pulser M F", "plasma3", "shroud", "hangar"]
fighters = ["interceptor"]

[designs.savasku]
race = "savasku"
mass = 110
hull = 40
armour = 6
power = 26
ftl = true
systems = ["2 cortex", "stinger AP FP F", "stinger F FS AS", "2 pod", "3 spicule", "node", "womb"]
"""
RACES = ("human", "kravak", "phalon", "savasku")
OPTIONS = {
    "vector": 'movement = "vector"',
    "core-systems": "core_systems = true",
    "aft-fire": "aft_fire = true",
    "sheltered-dogfights": "sheltered_dogfights = true",
    "morale": "morale = true",
    "aces": "aces = true",
}


def races(blue, red, *, gap=30, turns=6, options=""):
    """A line of ships a side, one for each race named."""

    def side(name, designs, x, course):
        ships = ", ".join(
            f'{{ tag = "{name[0]}{n}", design = "{race}", at = [{x}, {40 + 4 * n}], course = {course}, velocity = 6 }}'
            for n, race in enumerate(designs, 1)
        )
        return f'[[sides]]\nname = "{name}"\nships = [{ships}]\n'

    head = f'game = "fullthrust"\nname = "Races"\nturns = {turns}\ntable = [160, 100]\n[options]\n{options}\n'
    return (head + _RACES + side("Blue", blue, 80 - gap / 2, 3) + side("Red", red, 80 + gap / 2, 9)).encode()


SCENARIOS["every-system"] = races(RACES, RACES[::-1])
SCENARIOS["every-option"] = races(RACES, RACES[::-1], options="\n".join([*OPTIONS.values(), "attack_factors = 2"]))
ONE_OPTION = {name: races(RACES, RACES[::-1], options=line) for name, line in OPTIONS.items()}
