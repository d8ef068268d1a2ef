"""The menus for step 3B."""

from collections.abc import Iterator, Sequence

from bot.core.orders import Choice, Order
from bot.games.fullthrust.legality.common import nearest, own
from bot.games.fullthrust.orders import Defend, Hold, SetAdfc
from bot.games.fullthrust.rules import point_defence as rules
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Group, Ship, SmallCraft


def choices(table: Table, unit: Ship | Group, draft: Sequence[Order]) -> Iterator[Choice]:
    targets = [table.craft(each.tag) for each in nearest(unit, rules.pd_targets(table, unit))]
    if isinstance(unit, Group):
        yield from (Choice(Defend(unit.tag, target.tag), "Point defence") for target in targets)
        yield Choice(Hold(unit.tag, by_ship=False), "Point defence")
        return
    for target in targets:
        yield from (Choice(order, "Point defence") for order in _by_family(table, unit, target))
    yield Choice(Hold(unit.tag, by_ship=True), "Point defence")
    mounts = rules.pd_mounts(unit)
    drafted = {line.target: line.mounts for line in own(draft, unit) if isinstance(line, Defend)}
    for target in targets if len(mounts) > 1 else ():
        # A mount joins those that are already on the target, so that any split can be built up.
        there = drafted.get(target.tag, ())
        for mount in _able(table, unit, target):
            labels = (mount.label,) if mount.label in there else (*there, mount.label)
            yield Choice(Defend(unit.tag, target.tag, labels), "One mount")
    if rules.adfcs(unit):
        wards = [ship.tag for ship in table.fleet(unit.side) if rules.can_ward(unit, ship)]
        yield from (Choice(SetAdfc(unit.tag, ward), "ADFC") for ward in [*wards, None])


def _able(table: Table, ship: Ship, craft: SmallCraft) -> list[System]:
    """The mounts that could engage it."""
    modes = rules.modes_to_cover(table, ship, [craft]) or []
    return [mount for mount in rules.pd_mounts(ship) if rules.mount_pool(ship, mount, craft, modes)]


def _by_family(table: Table, ship: Ship, craft: SmallCraft) -> list[Defend]:
    """Its best kind of mount, and every kind. With no name, a line fires just one scattergun."""
    families = tuple(dict.fromkeys(mount.family for mount in _able(table, ship, craft)))
    options = [(), families[:1], families] if "scattergun" in families else [families[:1], families]
    return [Defend(ship.tag, craft.tag, names) for names in dict.fromkeys(options)]
