"""The bases of the orders that ship systems define."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from bot.core.errors import Illegal
from bot.core.orders import Choice, Doctrine, Order
from bot.core.words import called
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.orders.base import LAUNCH_MENU, UnitOrder, line_of
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.registry import SYSTEM_ORDERS
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.conditions import Activity

if TYPE_CHECKING:
    from bot.games.fullthrust.ai.system_orders import Situation

_COUNT = re.compile(r"(\d{1,3})(?![\d.])")
_OFF = ("none", "off", "down")
_ON = ("on", "up", "drones")


@dataclass(frozen=True, slots=True)
class SystemOrder(UnitOrder[Ship]):
    """An order that a system lists in its `orders`. `answers` gives its stage: "orders", "defence" or "repairs"."""

    verb: ClassVar[str]
    menu: ClassVar[str]

    @classmethod
    def is_open_to(cls, table: Table, ship: Ship) -> bool:
        """Whether the ship has what the order needs."""
        raise NotImplementedError

    @classmethod
    def options(cls, table: Table, ship: Ship) -> list[Self]:
        """The orders for its menu, for a ship that it is open to."""
        return [cls(ship.tag)]

    @classmethod
    def choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Choice]:
        return [Choice(order, cls.menu) for order in cls.options(table, ship)]

    @classmethod
    def by_doctrine(cls, doctrine: Doctrine, ship: Ship) -> list[Self]:
        """The lines that doctrine gives in 3B or 5A, for a ship that it is open to."""
        return []

    @property
    def outcome(self) -> str:
        """What it would do, if it is not idle."""
        return ""

    def describe(self, table: Table) -> str:
        return "" if self.is_idle else self.outcome

    def __str__(self) -> str:
        return f"{self.unit} {self.verb}"


@dataclass(frozen=True, slots=True)
class Switch(SystemOrder):
    """Something that a ship is told in step 1A to do this turn, or with 0 not to."""

    number: int = 1
    answers = ("orders",)
    menu = LAUNCH_MENU
    irreversible: ClassVar[bool] = False  # it comes last in its menu, and `hold` does not spell it out
    needs: ClassVar[str] = ""  # the kind of system that must be working
    counted: ClassVar[bool] = False  # a line may give a number above 1
    bars: ClassVar[tuple[Activity, ...]] = ()  # what the ship cannot also be ordered to do
    while_on: ClassVar[str] = ""  # ends the refusal of such an order, after "can fire nothing"

    @classmethod
    def read(cls, ship: Ship, words: Words, verb: str) -> Self:
        if cls.counted and (number := words.match(_COUNT)):
            return cls(ship.tag, int(number[1]))
        return cls(ship.tag, 0 if words.keyword(*_OFF, *_ON) in _OFF else 1)

    @classmethod
    def is_open_to(cls, table: Table, ship: Ship) -> bool:
        return bool(ship.working({cls.needs}))

    @classmethod
    def options(cls, table: Table, ship: Ship) -> list[Self]:
        return [cls(ship.tag), cls(ship.tag, 0)]

    @classmethod
    def choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Choice]:
        return [] if cls.irreversible else super().choices(table, stage, ship, draft)

    @classmethod
    def last_choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Choice]:
        """What cannot be undone is offered only to a ship that has been hurt or is drafted to coast."""
        if cls.irreversible and (ship.hull_lost or Move(ship.tag) in draft):
            return super().choices(table, stage, ship, draft)
        return []

    @classmethod
    def suggest(cls, situation: Situation) -> Self | None:
        """The computer's order, for a ship that it is open to."""
        return None

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        if self.number:
            if condition := ship.barred_from("system orders"):
                raise Illegal(f"{called(ship)} {condition.reason}.")
            self.check(table, ship)
        return with_order(draft, self)

    def check(self, table: Table, ship: Ship) -> None:
        """Raise `Illegal` if the ship cannot do it."""
        if not self.is_open_to(table, ship):
            raise Illegal(f"{called(ship)} has no working {self.needs}.")

    def power_needed(self, ship: Ship) -> dict[str, int]:
        """What a ship that uses power must pay for it, by pool."""
        return {}

    def apply(self, log: EventLog, ship: Ship) -> None:
        """Carry it out, as orders are revealed."""
        raise NotImplementedError

    @property
    def is_idle(self) -> bool:
        return not self.number

    def __str__(self) -> str:
        return line_of(self.unit, self.verb, {0: "none", 1: ""}.get(self.number, self.number))


@dataclass(frozen=True, slots=True)
class SetCover(SystemOrder):
    """The mode of one area defence (DEF-7)."""

    ward: str | None = None  # the ship that it escorts; None is area mode
    mount: str | None = None
    answers = ("defence",)

    @property
    def slot(self) -> Hashable:
        return self.mount or object()

    def __str__(self) -> str:
        return line_of(self.unit, self.verb, f"escort {self.ward}" if self.ward else "area", self.mount)


def open_orders(table: Table, ship: Ship, stage: str) -> list[type[SystemOrder]]:
    """The orders of its systems that a ship could be given at a stage."""
    return [order for order in SYSTEM_ORDERS.values() if stage in order.answers and order.is_open_to(table, ship)]


def open_switches(table: Table, ship: Ship) -> list[type[Switch]]:
    return [order for order in open_orders(table, ship, "orders") if issubclass(order, Switch)]


def switched_on(lines: Sequence[Order], barring: Activity) -> Switch | None:
    """The line among these that bars an activity, if any does."""
    return next((line for line in lines if isinstance(line, Switch) and line.number and barring in line.bars), None)
