"""The table for players' own fleets: its zones, and where ships stand until they are deployed."""

import math

from bot.core.pictures import Point
from bot.games.fullthrust.fleets.launching import launch
from bot.games.fullthrust.fleets.muster import Berth, Force, Muster
from bot.games.fullthrust.geometry import bearing, travel, turned
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.state import Battle, Options, Sealed, Side, Table

# No initial is a letter that a helm order starts with.
SIDES = ("Blue", "Red", "Green", "Yellow", "Violet", "White")
DUEL_TABLE, DUEL_ZONES = (120, 80), (((4, 8), (28, 72)), ((92, 8), (116, 72)))
MELEE_TABLE, MELEE_RADIUS, MELEE_ZONE = (160, 160), 60, 30
BLOCK = 21  # a square of this size fits any zone, whichever way it faces
SPACING = 4  # close enough for an ADFC to cover a neighbour
RANK = 5
VELOCITY = 6


def open_battle(sides: int, limit: int | None, turns: int) -> Battle:
    names = SIDES[:sides]
    zones = DUEL_ZONES if sides == 2 else [_zone(270 + 360 * place / sides) for place in range(sides)]
    table = Table(
        name="Fleet action",
        last_turn=turns,
        size=DUEL_TABLE if sides == 2 else MELEE_TABLE,
        options=Options(),
        sides={name: Side(name=name, letter=name[0], zone=zone) for name, zone in zip(names, zones, strict=True)},
        ships={},
        groups={},
    )
    apply_options(table)
    muster = Muster(limit=limit, forces={name: Force() for name in names})
    return Battle(table=table, sealed={name: Sealed() for name in names}, muster=muster)


def _middle(low: Point, high: Point) -> Point:
    return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2


def _zone(angle: float) -> tuple[Point, Point]:
    x, y = map(round, travel(_middle((0, 0), MELEE_TABLE), angle, MELEE_RADIUS))
    half = MELEE_ZONE / 2
    return (x - half, y - half), (x + half, y + half)


def line_up(table: Table, muster: Muster) -> None:
    """Rebuild every ship and group from the muster."""
    table.ships, table.groups = {}, {}
    for side in table.sides.values():
        assert side.zone and table.size
        berths, centre = muster.forces[side.name].berths, _middle(*side.zone)
        course = turned(12, round(bearing(centre, _middle((0, 0), table.size)) / 30))
        places = in_ranks(berths, centre, course * 30)
        for berth in berths:
            velocity = VELOCITY if berth.design.thrust or berth.design.traits.uses_power else 0
            launch(table, berth, side.name, places[berth.tag], course, velocity)
    apply_options(table)


def in_ranks(berths: list[Berth], centre: Point, facing: float) -> dict[str, Point]:
    """Ranks abreast, with the heaviest ships in the middle, and carriers and merchants behind."""
    width = max(RANK, math.ceil(math.sqrt(len(berths))))
    gap = min(SPACING, BLOCK / width)
    order = sorted(berths, key=lambda berth: (_keeps_back(berth), -berth.design.mass))
    fighting = sum(not _keeps_back(berth) for berth in berths)
    ranks = [
        line[at : at + width] for line in (order[:fighting], order[fighting:]) for at in range(0, len(line), width)
    ]
    places = {}
    for depth, rank in enumerate(ranks):
        middle = travel(centre, facing, gap * ((len(ranks) - 1) / 2 - depth))
        for place, berth in enumerate(rank):
            x, y = travel(middle, facing + 90, gap * ((place + 1) // 2) * (-1) ** place)
            places[berth.tag] = round(x, 1), round(y, 1)
    return places


def _keeps_back(berth: Berth) -> bool:
    return berth.design.merchant or berth.design.count(HANGARS) > 1
