"""One line of a draft: its order, where that came from, and whether it can be followed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from more_itertools import map_reduce, repeat_last

from bot.core.orders import Order

Origin = Literal["written", "accepted", "suggested"]


@dataclass(frozen=True, slots=True)
class Unread(Order):
    """A stored line that can no longer be read, because something that it names has left the game."""

    text: str
    reason: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class DraftLine:
    """One line of a filled draft."""

    source: Order  # as it is stored, or as the pilot gave it
    order: Order  # with every detail settled, unless it has a fault
    origin: Origin
    fault: str | None = None  # why a written line cannot be followed as things stand
    shown_as_source: bool = False  # it is shown unsettled, since its details are settled only when it runs

    @property
    def written(self) -> bool:
        return self.origin == "written"

    @property
    def text(self) -> str:
        return str(self.source if self.shown_as_source or self.order.omitted else self.order)


def added_order(before: Sequence[Order], after: Sequence[Order]) -> Order:
    """The order that `Orders.add_order` added, with its details settled."""
    kept = set(map(id, before))
    fresh = [order for order in after if id(order) not in kept]
    return next((order for order in reversed(fresh) if order not in before), fresh[-1])


def by_place(lines: Sequence[DraftLine], places: Sequence[str]) -> Sequence[DraftLine]:
    """The lines in the order of `places`, which names a unit once for each of its lines. Other units' go last."""
    numbers = map_reduce(range(len(places)), places.__getitem__)
    free = {unit: repeat_last(its_numbers) for unit, its_numbers in numbers.items()}

    def place(line: DraftLine) -> int:
        return next(free[line.order.unit]) if line.order.unit in free else len(places)

    return sorted(lines, key=place)


def altered_line(lines: Sequence[DraftLine], order: Order, new: Order) -> DraftLine | None:
    """The earlier line that this order is, if `add_order` has only altered it to make room for the new one."""
    if order is new or not order.same_subject(new):
        return None
    same = (line for line in lines if (line.order.unit, line.order.kind) == (order.unit, order.kind))
    return next((replace(line, order=order) for line in same if line.order.slot == order.slot), None)
