"""Fitting the table to its options, before play begins."""

from collections.abc import Iterable

from bot.games.fullthrust.options import Options
from bot.games.fullthrust.registry import SPECS
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship
from bot.games.fullthrust.units.stores import RACKS, rack_for


def apply_options(table: Table) -> None:
    """Fit the table to its options. Run it again whenever an option or a fleet changes."""
    options = table.options
    fit_to_options(options, table.ships.values(), table.groups.values())
    table.stage = "deploy" if options.aces or any(side.zone for side in table.sides.values()) else "orders"


def fit_to_options(options: Options, ships: Iterable[Ship], groups: Iterable[Group]) -> None:
    for ship in ships:
        ship.drift = ship.course * 30 % 360 if options.movement == "vector" else None
        for spec in SPECS.values():
            spec.fit_to_options(options, ship)
    for group in groups:
        group.factors = full_factors(group, options)
        group.rack_points = dict(zip(RACKS, options.rack_points, strict=True)).get(rack_for(group.load) or 0, 0)


def full_factors(group: Group, options: Options) -> int | None:
    """A group's attack factors when armed. Long-range fighters carry half as many again (ATK-10)."""
    factors = options.attack_factors
    return factors + factors // 2 if factors and group.long_range else factors
