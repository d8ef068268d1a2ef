"""The table for players' own fleets: its zones, and where ships stand until they are deployed."""

import math
from itertools import batched

from bot.core.pictures import Point
from bot.games.fullthrust.fleets.models import FleetList, FleetShip, PlayerFleets
from bot.games.fullthrust.fleets.placing import place_ship
from bot.games.fullthrust.geometry import bearing, travel, turned
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.state import Battle, Sealed, Side, Table

# No initial is a letter that a helm order starts with.
SIDES = ("Blue", "Red", "Green", "Yellow", "Violet", "White")
DUEL_TABLE, DUEL_ZONES = (120, 80), (((4, 8), (28, 72)), ((92, 8), (116, 72)))
MELEE_TABLE, MELEE_RADIUS, MELEE_ZONE = (160, 160), 60, 30
BLOCK = 21  # a square of this size fits any zone, whichever way it faces
SPACING = 4  # close enough for an ADFC to cover a neighbour
RANK = 5
VELOCITY = 6


def open_battle(sides: int, limit: int | None, turns: int) -> Battle:
    """A battle with a deployment zone for each side, and no ships yet."""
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
    player_fleets = PlayerFleets(limit=limit, by_side={name: FleetList() for name in names})
    return Battle(table=table, sealed={name: Sealed() for name in names}, player_fleets=player_fleets)


def _middle(low: Point, high: Point) -> Point:
    return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2


def _zone(angle: float) -> tuple[Point, Point]:
    """A square zone at this bearing from the middle of a table for three or more sides."""
    x, y = map(round, travel(_middle((0, 0), MELEE_TABLE), angle, MELEE_RADIUS))
    half = MELEE_ZONE / 2
    return (x - half, y - half), (x + half, y + half)


def line_up(table: Table, player_fleets: PlayerFleets) -> None:
    """Rebuild every ship and group from the fleet lists, in ranks that face the middle of the table."""
    table.ships, table.groups = {}, {}
    for side in table.sides.values():
        assert side.zone and table.size
        fleet_ships, centre = player_fleets.by_side[side.name].ships, _middle(*side.zone)
        course = turned(12, round(bearing(centre, _middle((0, 0), table.size)) / 30))
        places = in_ranks(fleet_ships, centre, course * 30)
        for fleet_ship in fleet_ships:
            velocity = VELOCITY if fleet_ship.design.thrust or fleet_ship.design.traits.uses_power else 0
            place_ship(table, fleet_ship, side.name, places[fleet_ship.tag], course, velocity)
    apply_options(table)


def in_ranks(ships: list[FleetShip], centre: Point, facing: float) -> dict[str, Point]:
    """A place for each ship: in ranks abreast, with the heaviest in the middle, and carriers and merchants behind."""
    width = max(RANK, math.ceil(math.sqrt(len(ships))))
    gap = min(SPACING, BLOCK / width)
    heaviest_first = sorted(ships, key=lambda ship: -ship.design.mass)
    front = [ship for ship in heaviest_first if not _keeps_back(ship)]
    rear = [ship for ship in heaviest_first if _keeps_back(ship)]
    ranks = [*batched(front, width, strict=False), *batched(rear, width, strict=False)]
    places = {}
    for depth, rank in enumerate(ranks):
        middle = travel(centre, facing, gap * ((len(ranks) - 1) / 2 - depth))
        for place, ship in enumerate(rank):
            # From the middle outwards, to port and to starboard by turns.
            offset = gap * math.ceil(place / 2)
            x, y = travel(middle, facing + 90, -offset if place % 2 else offset)
            places[ship.tag] = round(x, 1), round(y, 1)
    return places


def _keeps_back(fleet_ship: FleetShip) -> bool:
    return fleet_ship.design.merchant or fleet_ship.design.count(HANGARS) > 1
