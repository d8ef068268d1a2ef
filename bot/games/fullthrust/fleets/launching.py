"""From designs to the ships and fighter groups on the table."""

from collections.abc import Iterable, Iterator
from itertools import count

from bot.core.pictures import Point
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.flights import Flight
from bot.games.fullthrust.fleets.muster import Berth
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship

MOST_UNITS = 500
TOO_MANY = f"A battle may have up to {MOST_UNITS} ships and groups."


def units_in(designs: Iterable[Design]) -> int:
    return sum(1 + len(design.fighters) for design in designs)


def free_tags(prefix: str, taken: Iterable[str]) -> Iterator[str]:
    used = set(taken)
    return (tag for number in count(1) if (tag := f"{prefix}{number}") not in used)


def launch(table: Table, berth: Berth, side: str, at: Point, course: int, velocity: int) -> Ship:
    """Put a ship on the table, with its wear and its fighters."""
    design, wear = berth.design, berth.wear
    ship = table.ships[berth.tag] = Ship(
        tag=berth.tag,
        name=berth.name,
        side=side,
        design=berth.blueprint.name,
        mass=design.mass,
        points=wear.worth(design),
        hull=design.hull,
        shell=[boxes for boxes in design.armour if boxes],
        rated_thrust=design.thrust or 0,
        advanced=design.advanced_drive,
        generators=design.generators,
        crew=design.crew,
        systems=design.fit_out(),
        at=at,
        course=course,
        velocity=velocity,
    )
    wear.put_on(ship)
    for hangar, flight in zip(ship.named("hangar"), design.fighters, strict=False):
        if flight.role and hangar.working and (strength := wear.fighters_left.get(hangar.label, GROUP_SIZE)):
            embark(table, ship, design, hangar.label, flight).strength = strength
    return ship


def embark(table: Table, ship: Ship, design: Design, hangar: str, flight: Flight) -> Group:
    tag = next(free_tags(f"{table.sides[ship.side].letter}F", table.groups))
    group = table.groups[tag] = flight.group(tag, ship.side, ship.tag, hangar)
    group.kinetic |= design.race == "kravak"
    return group
