"""From designs to the ships and fighter groups on the table, and how many a battle may have."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from bot.core.pictures import Point
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.flights import Flight
from bot.games.fullthrust.fleets.muster import Berth
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship

MOST_UNITS = 500
TOO_MANY = f"A battle may have up to {MOST_UNITS} ships and groups."
MOST_SYSTEMS_IN_ALL = 10_000  # the largest ships in the books have about 30 each
TOO_MANY_SYSTEMS = f"A battle's ships may have up to {MOST_SYSTEMS_IN_ALL:,} systems in all."


def units_in(designs: Iterable[Design]) -> int:
    return sum(1 + len(design.fighters) for design in designs)


def systems_in(designs: Iterable[Design]) -> int:
    """Each line of a design counts, even one that fits nothing, since every ship keeps a copy of it."""
    return sum(len(each.unsupported) + sum(entry.number or 1 for entry in each.systems) for each in designs)


def too_big(designs: Sequence[Design]) -> str | None:
    """Why one battle cannot hold a ship of each of these designs, if it cannot."""
    if units_in(designs) > MOST_UNITS:
        return TOO_MANY
    return TOO_MANY_SYSTEMS if systems_in(designs) > MOST_SYSTEMS_IN_ALL else None


def as_brought(battle: Battle, side: str | None = None) -> dict[str, Berth]:
    """Each ship as it came to the battle, with the wear that it brought."""
    berths, worn = battle.berths(side), battle.yard.worn
    return {tag: each.model_copy(update={"wear": worn[tag]}) if tag in worn else each for tag, each in berths.items()}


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
        traits=design.traits,
        crew=design.crew,
        systems=design.fit_out(),
        at=at,
        course=course,
        velocity=velocity,
    )
    wear.put_on(ship)
    for hangar, flight in zip(ship.fitted(HANGARS), design.fighters, strict=False):
        if flight.role and hangar.working and (strength := wear.fighters_left.get(hangar.label, GROUP_SIZE)):
            embark(table, ship, design, hangar.label, flight).strength = strength
    return ship


def embark(table: Table, ship: Ship, design: Design, hangar: str, flight: Flight) -> Group:
    tag = next(free_tags(f"{table.sides[ship.side].letter}F", table.groups))
    group = table.groups[tag] = flight.group(tag, ship.side, ship.tag, hangar)
    group.kinetic |= design.kinetic_fighters
    return group
