"""From designs to the ships and fighter groups on the table."""

from collections.abc import Iterable

from bot.core.pictures import Point
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.state import Side
from bot.games.fullthrust.units import Group, Ship

MOST_UNITS = 500


def units_in(designs: Iterable[Design]) -> int:
    return sum(1 + len(design.fighters) for design in designs)


def build_ship(
    plan: Design, *, tag: str, name: str, side: str, design: str, at: Point, course: int, velocity: int
) -> Ship:
    return Ship(
        tag=tag,
        name=name,
        side=side,
        design=design,
        mass=plan.mass,
        points=plan.points,
        hull=plan.hull,
        shell=[boxes for boxes in plan.armour if boxes],
        rated_thrust=plan.thrust or 0,
        advanced=plan.advanced_drive,
        generators=plan.generators,
        crew=plan.crew,
        systems=plan.fit_out(),
        at=at,
        course=course,
        velocity=velocity,
    )


def embark(side: Side, ships: Iterable[tuple[Ship, Design]]) -> dict[str, Group]:
    """The side's groups, numbered through its ships in order."""
    groups: dict[str, Group] = {}
    for ship, design in ships:
        for hangar, flight in zip(ship.working("hangar"), design.fighters, strict=False):
            if flight.role:
                tag = f"{side.letter}F{len(groups) + 1}"
                groups[tag] = flight.group(tag, side.name, ship.tag, hangar.label)
                groups[tag].kinetic |= design.race == "kravak"
    return groups
