"""`launch`: which of a carrier's fighter groups leave it in step 2A."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.notation import Words, groups
from bot.games.fullthrust.orders.base import LAUNCH_MENU, UnitOrder, line_of
from bot.games.fullthrust.orders.draft import first_line, with_order
from bot.games.fullthrust.orders.omissions import Unavailable, legal_parts, omission
from bot.games.fullthrust.orders.ordnance import read_named_ordnance
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import tallied
from bot.games.fullthrust.units import Ship


@dataclass(frozen=True, slots=True)
class Launch(UnitOrder[Ship]):
    groups: tuple[str, ...]
    kind = "launch"
    answers = ("orders",)
    verbs = {Ship: ("launch",)}

    @classmethod
    def read(cls, ship: Ship, words: Words, verb: str) -> Order:
        if words.keyword("none"):
            return cls(ship.tag, ())
        if ordnance := read_named_ordnance(ship, words):
            return ordnance
        everything = words.keyword("all")
        words.keyword("fighter groups", "fighters", "groups")
        if words and not everything:
            return cls(ship.tag, groups(words, ship, friend=True))
        ready = ready_groups(words.table, ship)
        if not ready:
            raise Illegal(f"{called(ship)} has no fighters aboard that are ready to launch.")
        return cls(ship.tag, tuple(group.tag for group in ready))

    @property
    def is_idle(self) -> bool:
        return not self.groups

    def merged_with(self, earlier: Order) -> Self:
        if isinstance(earlier, Launch) and earlier.unit == self.unit and self.groups:
            return replace(self, groups=tuple(dict.fromkeys(earlier.groups + self.groups)))
        return self

    def __str__(self) -> str:
        return line_of(self.unit, "launch", " ".join(self.groups) or "none")

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        return with_order(draft, _as_many_as_possible(table, ship, self))

    def describe(self, table: Table) -> str:
        return tallied(" with ".join([table.groups[tag].type, *table.groups[tag].stores]) for tag in self.groups)

    @classmethod
    def choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
        """All, one or none, and the draft's launch with one group more."""
        ready = tuple(group.tag for group in ready_groups(table, ship))
        if not ready:
            return
        drafted = first_line(draft, ship, Launch) or Launch(ship.tag, ())
        each_alone = [(tag,) for tag in ready]
        one_more = [tuple(tag for tag in ready if tag == added or tag in drafted.groups) for added in ready]
        for tags in dict.fromkeys([ready, *each_alone, *one_more, ()]):
            yield Choice(cls(ship.tag, tags), LAUNCH_MENU)


def launches(lines: Sequence[Order]) -> bool:
    return any(isinstance(line, Launch) and line.groups for line in lines)


def _as_many_as_possible(table: Table, ship: Ship, order: Launch) -> Launch:
    try:
        _check_launch(table, ship, order.groups)
    except Unavailable:
        kept, reasons = legal_parts(order.groups, partial(_check_launch, table, ship))
        if not kept:
            raise
        return Launch(ship.tag, tuple(kept), omitted=omission(reasons.items()))
    return order


def _check_launch(table: Table, ship: Ship, tags: Sequence[str]) -> None:
    ready = [group.tag for group in ready_groups(table, ship)]
    for tag in tags:
        group = table.groups.get(tag)
        if tag in ready:
            continue
        if group is None or group not in table.aboard(ship):
            why = "it is not aboard"
        elif condition := ship.barred_from("launch"):
            why = f"the ship {condition.reason}"
        else:
            why = f"it is re-arming until turn {group.ready_turn}" if group.ready_turn else "it cannot be re-armed"
        raise Unavailable(
            f"{called(ship)} can't launch **{tag}**: {why}.", lambda: f"Ready to launch: {listed(ready) or 'nothing'}."
        )
