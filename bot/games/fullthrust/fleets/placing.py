"""Making the ships and fighter groups on the table from a fleet list."""

from collections.abc import Iterable, Iterator
from itertools import count

from bot.core.pictures import Point
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.fighter_loadouts import FighterLoadout
from bot.games.fullthrust.fleets.models import FleetShip
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship


def ships_as_brought(battle: Battle, side: str | None = None) -> dict[str, FleetShip]:
    """Each ship as it came to the battle, with the wear that it brought."""
    ships = battle.fleet_ships(side)
    for tag, wear in battle.library.wear.items():
        if tag in ships:
            ships[tag] = ships[tag].model_copy(update={"wear": wear})
    return ships


def free_tags(prefix: str, taken: Iterable[str]) -> Iterator[str]:
    """The tags with this prefix that are not taken, lowest number first."""
    used = set(taken)
    return (tag for number in count(1) if (tag := f"{prefix}{number}") not in used)


def place_ship(table: Table, fleet_ship: FleetShip, side: str, at: Point, course: int, velocity: int) -> Ship:
    """Put a ship on the table, with its wear and its fighters."""
    design, wear = fleet_ship.design, fleet_ship.wear
    ship = table.ships[fleet_ship.tag] = Ship(
        tag=fleet_ship.tag,
        name=fleet_ship.name,
        side=side,
        design=fleet_ship.ship_class.name,
        mass=design.mass,
        points=wear.worth(design),
        hull=design.hull,
        shell=[boxes for boxes in design.armour if boxes],
        rated_thrust=design.thrust or 0,
        advanced=design.advanced_drive,
        generators=design.generators,
        traits=design.traits,
        crew=design.crew,
        systems=design.fit_out(),
        at=at,
        course=course,
        velocity=velocity,
    )
    wear.apply_to(ship)
    for hangar, loadout in zip(ship.fitted(HANGARS), design.fighters, strict=False):
        strength = wear.fighters_left.get(hangar.label, GROUP_SIZE)
        if loadout.role and hangar.working and strength:
            group = embark(table, ship, design, hangar.label, loadout)
            group.strength = strength
    return ship


def embark(table: Table, ship: Ship, design: Design, hangar: str, loadout: FighterLoadout) -> Group:
    """Put a new fighter group in one of a ship's hangars."""
    tag = next(free_tags(f"{table.sides[ship.side].letter}F", table.groups))
    group = table.groups[tag] = loadout.group(tag, ship.side, ship.tag, hangar)
    group.kinetic |= design.kinetic_fighters
    return group
