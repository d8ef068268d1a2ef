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
