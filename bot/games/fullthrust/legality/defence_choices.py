"""The menus for step 3B."""

from collections.abc import Iterator, Sequence

from bot.core.orders import Choice, Order
from bot.games.fullthrust.orders.checks import nearest
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.systems import open_orders
from bot.games.fullthrust.rules import point_defence as rules
from bot.games.fullthrust.rules.area_defence import modes_to_cover
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship, SmallCraft
from bot.games.fullthrust.units.systems import System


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
    drafted = {line.target: line.mounts for line in lines_of(draft, unit) if isinstance(line, Defend)}
    for target in targets if len(mounts) > 1 else ():
        # A mount joins those that are already on the target, so that any split can be built up.
        there = drafted.get(target.tag, ())
        for mount in _able(table, unit, target):
            labels = (mount.label,) if mount.label in there else (*there, mount.label)
            yield Choice(Defend(unit.tag, target.tag, labels), "One mount")
    for order in open_orders(table, unit, "defence"):
        yield from (Choice(line, order.menu) for line in order.choices(table, unit, draft))


def _able(table: Table, ship: Ship, craft: SmallCraft) -> list[System]:
    """The mounts that could engage it."""
    modes = modes_to_cover(table, ship, [craft]) or []
    return [mount for mount in rules.pd_mounts(ship) if rules.mount_pool(table, ship, mount, craft, modes)]


def _by_family(table: Table, ship: Ship, craft: SmallCraft) -> list[Defend]:
    """Its best kind of mount, and every kind. With no name, a line fires just one one-shot mount."""
    able = _able(table, ship, craft)
    families = tuple(dict.fromkeys(mount.family for mount in able))
    options = [(), families[:1], families] if any(mount.spec.one_shot for mount in able) else [families[:1], families]
    return [Defend(ship.tag, craft.tag, names) for names in dict.fromkeys(options)]
