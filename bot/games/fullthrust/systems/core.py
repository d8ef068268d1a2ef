"""The optional core systems: the bridge, the reactor and life support."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from bot.core.dice import Roll
from bot.core.errors import Illegal
from bot.core.events import EventText
from bot.core.orders import Doctrine, Order
from bot.core.words import called
from bot.games.fullthrust.ai.topics import REACTOR
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.systems import SystemOrder
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.damage import destroy_ship
from bot.games.fullthrust.rules.movement import withdraw
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.conditions import Condition
from bot.games.fullthrust.units.systems import System

REACTOR_EXPLODES = 5  # or more

OUT_OF_CONTROL = Condition(
    holds=attrgetter("adrift_until"),
    on_sheet=lambda ship: f"out of control until turn {ship.adrift_until} ends",
    reason="is out of control",
    bars=("thrust", "attack", "point defence", "launch", "system orders"),
)
LOSING_AIR = Condition(attrgetter("air_until"), lambda ship: f"out of air when turn {ship.air_until} ends")


@dataclass(frozen=True, slots=True)
class CoreFailed(SystemEvent):
    ship: str
    system: str
    roll: Roll
    until: int

    def narrate(self) -> EventText:
        fate = "is out of control until" if self.system == "bridge" else "has air until"
        working = f"{self.ship} {self.system} `{self.roll}`"
        return EventText(f"**{self.ship}** {fate} the end of turn {self.until}.", (working,))


@dataclass(frozen=True, slots=True)
class CoreLost(SystemEvent):
    ship: str
    system: str
    roll: Roll | None
    fatal: bool

    def narrate(self) -> EventText:
        if self.roll is None:
            return EventText(
                f"**{self.ship}** {'dumps its reactor' if self.system == 'reactor' else 'runs out of air'}."
            )
        working = f"{self.ship} reactor, explodes on {REACTOR_EXPLODES}+: `{self.roll}`"
        return EventText(f"**{self.ship}**'s reactor {'explodes' if self.fatal else 'holds'}.", (working,))


def reactor_broken(ship: Ship) -> bool:
    return any(not system.working for system in ship.fitted({"core"}) if system.label == "reactor")


@dataclass(frozen=True, slots=True)
class Dump(SystemOrder):
    """Eject a broken reactor, and drift out of the battle."""

    verb = "dump"
    answers = ("repairs",)
    menu = "Repair"

    @classmethod
    def is_open_to(cls, table: Table, ship: Ship) -> bool:
        return reactor_broken(ship)

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        if not reactor_broken(ship):
            raise Illegal(f"{called(ship)} has no broken reactor to dump.")
        return with_order(draft, self)

    @classmethod
    def by_doctrine(cls, doctrine: Doctrine, ship: Ship) -> list[Self]:
        return [cls(ship.tag)] if doctrine.on(REACTOR, ship.tag) == "dump" else []

    @property
    def outcome(self) -> str:
        return "it LEAVES THE BATTLE, and scores nothing for the enemy"


class CoreSystem(Spec):
    stands_in_for = "core"
    listed = False
    glyph = "core"
    on_surface = False
    threshold_bonus = 1
    repair_priority = 12

    def fit_to_options(self, options: Options, ship: Ship) -> None:
        ship.systems = [system for system in ship.systems if system.label != self.name]
        if options.core_systems and not ship.traits.has_biomass:
            ship.systems.append(self.sample())


class Bridge(CoreSystem):
    name = "bridge"
    has_deadline = True
    conditions = (OUT_OF_CONTROL,)

    def fail_threshold(self, context: StepContext, ship: Ship, occurrence: int) -> None:
        """The ship is out of control for a d6 of turns, or on a 6 for good."""
        roll = context.roll(D6, "core", ship.tag, self.name, occurrence)
        until = context.table.last_turn if roll.score == 6 else context.table.turn + roll.score
        self.set_deadline(ship, until)
        context.tell(CoreFailed(ship.tag, self.name, roll, until))

    def set_deadline(self, ship: Ship, turn: int) -> None:
        ship.adrift_until = turn

    def mended(self, ship: Ship, system: System) -> None:
        ship.adrift_until = None

    def after_repairs(self, context: StepContext, ship: Ship) -> None:
        if ship.adrift_until is not None and ship.adrift_until <= context.table.turn:
            ship.adrift_until = None


class LifeSupport(CoreSystem):
    name = "lifesupport"
    has_deadline = True
    conditions = (LOSING_AIR,)

    def fail_threshold(self, context: StepContext, ship: Ship, occurrence: int) -> None:
        """The air lasts for a d6 of turns."""
        roll = context.roll(D6, "core", ship.tag, self.name, occurrence)
        until = context.table.turn + roll.score
        self.set_deadline(ship, until)
        context.tell(CoreFailed(ship.tag, self.name, roll, until))

    def set_deadline(self, ship: Ship, turn: int) -> None:
        ship.air_until = turn

    def mended(self, ship: Ship, system: System) -> None:
        ship.air_until = None


class Reactor(CoreSystem):
    name = "reactor"
    orders = (Dump,)

    def after_repairs(self, context: StepContext, ship: Ship) -> None:
        """A broken reactor explodes on a 5 or 6, unless it is dumped. Only then can the air run out."""
        if reactor_broken(ship) and Dump(ship.tag) in context.orders:
            context.tell(CoreLost(ship.tag, self.name, None, fatal=False))
            withdraw(context.table, ship)
        elif reactor_broken(ship):
            roll = context.roll(D6, "reactor", ship.tag)
            _lose(context, ship, CoreLost(ship.tag, self.name, roll, fatal=roll.score >= REACTOR_EXPLODES))
        if ship.status == "flying" and ship.air_until is not None and ship.air_until <= context.table.turn:
            _lose(context, ship, CoreLost(ship.tag, LifeSupport.name, None, fatal=True))


def _lose(context: StepContext, ship: Ship, loss: CoreLost) -> None:
    context.tell(loss)
    if loss.fatal:
        destroy_ship(context, ship.side, ship)


SPECS = [Bridge(), LifeSupport(), Reactor()]
