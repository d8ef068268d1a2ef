"""`pd`: point defence in step 3B, by a ship's mounts or by an escort."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.words import called
from bot.games.fullthrust.notation import Words, other_unit, system_of
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import describe_shot, nearest, open_target, why_not_on_guard
from bot.games.fullthrust.orders.defend.mounts import (
    able_mounts,
    cannot_engage,
    check_can_engage,
    default_mounts,
    describe_mounts,
    named_mounts,
    usual_mounts,
)
from bot.games.fullthrust.orders.draft import lines_of, with_order, without_unit
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.omissions import Unavailable, legal_parts, omission
from bot.games.fullthrust.orders.power import why_too_little_power
from bot.games.fullthrust.rules.area_defence import PD_RADIUS
from bot.games.fullthrust.rules.point_defence import escort_pool, is_pd_mount, pd_mounts, pd_targets
from bot.games.fullthrust.rules.power import can_afford, shots_cost
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit

_MENU = "Point defence"


@dataclass(frozen=True, slots=True)
class Defend(UnitOrder[Ship | Group]):
    target: str
    mounts: tuple[str, ...] = ()
    kind = "pd"
    answers = ("defence",)
    verbs = {Ship: ("pd",), Group: ("pd",)}
    synonyms = {"point defence": "pd", "point defense": "pd"}

    @classmethod
    def read(cls, unit: Ship | Group, words: Words, verb: str) -> Order:
        kinds: tuple[type[Unit], ...] = (Group, Marker)
        target = other_unit(words, unit, *kinds, friend=False)
        mounts = []
        if isinstance(unit, Ship):
            fitted = [system for system in unit.systems if is_pd_mount(system)]
            while words.keyword(",", "with", "and") or words:
                mounts.append(system_of(words, unit, fitted, "point defence"))
        return cls(unit.tag, target.tag, tuple(mounts))

    @property
    def slot(self) -> Hashable:
        return self.target

    def merged_with(self, earlier: Order) -> Self:
        if self.mounts and isinstance(earlier, Defend) and (earlier.unit, earlier.target) == (self.unit, self.target):
            return replace(self, mounts=(earlier.mounts or ("pds",)) + self.mounts)
        return self

    def __str__(self) -> str:
        return line_of(self.unit, "pd", self.target, *self.mounts)

    def add_order(self, table: Table, stage: str, unit: Ship | Group, draft: Sequence[Order]) -> list[Order]:
        craft = table.craft(open_target(table, self.target).tag)
        if isinstance(unit, Ship):
            return _as_many_mounts_as_possible(table, unit, draft, self, craft)
        if why := why_not_on_guard(unit):
            raise Illegal(f"{called(unit)} can't fire as point defence: it {why}.")
        if escort_pool(table, unit, craft) is None:
            why = f"an escort needs dice at that range, at a target within {PD_RADIUS} or attacking its charge"
            raise cannot_engage(table, unit, craft, why)
        return [*without_unit(draft, unit.tag), self]

    def describe(self, table: Table) -> str:
        craft = table.craft(self.target)
        if escort := table.groups.get(self.unit):
            pool = escort_pool(table, escort, craft)
            shot = describe_shot(escort, craft, [pool] if pool else [])
            return f"{shot}, in place of its attack" if escort.attack else shot
        return describe_mounts(table, table.ships[self.unit], self.mounts, craft)

    @classmethod
    def choices(cls, table: Table, stage: str, unit: Ship | Group, draft: Sequence[Order]) -> Iterator[Choice]:
        targets = [table.craft(each.tag) for each in nearest(unit, pd_targets(table, unit))]
        for target in targets:
            options = usual_mounts(table, unit, target) if isinstance(unit, Ship) else [()]
            yield from (Choice(cls(unit.tag, target.tag, names), _MENU) for names in options)
        yield Choice(Hold(unit.tag, by_ship=isinstance(unit, Ship)), _MENU)
        if isinstance(unit, Group) or len(pd_mounts(unit)) < 2:
            return
        drafted = {line.target: line.mounts for line in lines_of(draft, unit) if isinstance(line, Defend)}
        for target in targets:
            # A mount joins those that are already on the target, so that any split can be built up.
            already = drafted.get(target.tag, ())
            for mount in able_mounts(table, unit, target):
                labels = (mount.label,) if mount.label in already else (*already, mount.label)
                yield Choice(cls(unit.tag, target.tag, labels), "One mount")


def _as_many_mounts_as_possible(
    table: Table, ship: Ship, draft: Sequence[Order], order: Defend, craft: SmallCraft
) -> list[Order]:
    def allot(names: Sequence[str], omitted: str = "") -> list[Order]:
        return _allot_mounts(table, ship, draft, replace(order, mounts=tuple(names), omitted=omitted), craft)

    try:
        return allot(order.mounts)
    except Unavailable:
        kept, reasons = legal_parts(order.mounts, allot)
        if not kept:
            raise
    return allot(kept, omission(reasons.items()))


def _allot_mounts(table: Table, ship: Ship, draft: Sequence[Order], order: Defend, craft: SmallCraft) -> list[Order]:
    """The draft with the order in it and each of its mounts named. Those mounts leave any earlier line."""
    if condition := ship.barred_from("point defence"):
        raise Illegal(f"{called(ship)} can't fire: it {condition.reason}.")
    rest = with_order(draft, order)[:-1]
    if order.mounts:
        mounts = named_mounts(ship, order.mounts, craft)
    else:
        mounts = default_mounts(ship, set(_drafted_mounts(rest, ship)), craft)
    labels = tuple(mount.label for mount in mounts)
    changed: list[Order] = []
    for line in rest:
        if not (isinstance(line, Defend) and line.unit == ship.tag):
            changed.append(line)
        elif kept := tuple(label for label in line.mounts if label not in labels):
            changed.append(replace(line, mounts=kept))
    changed.append(replace(order, mounts=labels))
    firing = [ship.system(label) for label in _drafted_mounts(changed, ship)]
    if not can_afford(ship, firing):
        raise Illegal(why_too_little_power(ship, shots_cost(firing)))
    check_can_engage(table, ship, mounts, craft, changed)
    return changed


def _drafted_mounts(draft: Sequence[Order], ship: Ship) -> list[str]:
    return [label for line in lines_of(draft, ship) if isinstance(line, Defend) for label in line.mounts]
