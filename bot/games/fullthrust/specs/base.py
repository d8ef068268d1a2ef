"""The base class of a system in play: its card on the sheet, damage and repair, orders, and hooks into the turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.core.dice import Pool
from bot.core.pictures import Glyph, SystemCard
from bot.games.fullthrust.geometry import Arc, Mu, span
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.orders.systems import SystemOrder
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.gun_pools import times
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, pd_pool
from bot.games.fullthrust.specs.design import DesignSpec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.conditions import Condition
from bot.games.fullthrust.units.systems import System

RepairGroup = Literal["drive", "weapons", "defences"]


@dataclass(frozen=True, slots=True)
class OddsRow:
    """One weapon that `/odds` knows."""

    name: str
    about: str
    dice: Callable[[Unit, Mu, int], Pool | None]  # from the target, the range and the count
    note: str = ""
    flown: bool = False  # its count is a group's fighters


class Spec(DesignSpec):
    """All that the game knows of one type of system. A `System` is one of that type, on a ship."""

    title = ""  # for `/odds`, if its name with a capital will not do
    job: dict[str, Any] | None = None  # the registry's table for what it does, such as `HANGARS`
    glyph: Glyph | None = None  # its picture on the sheet, if it has no arcs to show
    point_defence: PointDefenceMode | None = None
    orders: tuple[type[SystemOrder], ...] = ()
    conditions: tuple[Condition, ...] = ()

    one_shot = False
    power_cost = 0  # of a shot, from the attack pool
    biomass_cost = 0  # of a shot

    on_surface = True  # fire can be aimed at it (ATK-6)
    threshold_bonus = 0  # added to the roll on which it fails
    has_deadline = False  # its loss lasts, or is borne, until a turn: see `set_deadline`
    repairable = True
    once_repaired = "repaired"  # what the GM is told of it
    repair_priority = 0.0  # the computer mends the highest first. A big gun has 4, and the drive 6.
    repair_group: RepairGroup | None = None  # the doctrine that puts it first

    def need_of_repair(self, ship: Ship, system: System) -> float:
        return self.repair_priority

    def odds_rows(self) -> Iterator[OddsRow]:
        yield from ()

    def point_defence_row(self, name: str, about: str) -> OddsRow:
        """The odds of its point defence mode."""
        mount = self.sample()

        def dice(target: Unit, length: Mu, number: int) -> Pool | None:
            return None if isinstance(target, Ship) else times(pd_pool(mount, target, length), number)

        return OddsRow(name, about, dice)

    def sample(self, rating: int = 1) -> System:
        """A mount that belongs to no ship."""
        return System(label=self.name, kind=self.kind, rating=rating)

    def card(self, table: Table, ship: Ship, system: System) -> SystemCard:
        """How the damage sheet shows it."""
        if not system.working:
            card = SystemCard(label=system.label, condition="lost", note="spent" if system.spent else "")
            if system.wrecked:
                card.note = "wrecked"
        else:
            card = SystemCard(label=system.label, condition="impaired" if system.hits else "working")
            card.note = self.note(table, ship, system)
        card.arcs = [span(arc) for arc in self.shown_arcs(table, system)]
        card.glyph = self.glyph
        return card

    def shown_arcs(self, table: Table, system: System) -> Sequence[Arc]:
        return [arc for arc in system.arcs if arc != "A"] if self.most_arcs else []

    def note(self, table: Table, ship: Ship, system: System) -> str:
        """A few words on its card, while it works."""
        return "fired" if system.used else ""

    # Hooks for one system.

    def connect(self, system: System, systems: Sequence[System]) -> None:
        """Link it to the other systems of a ship that is being built."""

    def fail_threshold(self, context: StepContext, ship: Ship, occurrence: int) -> None:
        """It has just been lost at a threshold check. `occurrence` tells its dice from those of other checks."""

    def set_deadline(self, ship: Ship, turn: int) -> None:
        """Its loss runs until the end of that turn."""

    def mended(self, ship: Ship, system: System) -> None:
        """One hit on it has just been repaired."""

    # Hooks into the turn. They are called whether or not a ship has the system, in the registry's order.

    def fit_to_options(self, options: Options, ship: Ship) -> None:
        """Adjust a ship to the game's options, before play and whenever one changes."""

    def after_movement(self, context: StepContext) -> None:
        """Step 2B, once every ship has moved."""

    def before_point_defence(self, context: StepContext) -> None:
        """Step 3C, before any of it is rolled."""

    def after_repairs(self, context: StepContext, ship: Ship) -> None:
        """Step 5A, for each ship that is flying: what follows from damage that has not been mended."""

    def end_turn(self, table: Table) -> None:
        """Step 5B."""
