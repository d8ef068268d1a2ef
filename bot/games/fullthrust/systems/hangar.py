"""The hangar, which holds one fighter group, and the Sa'Vasku womb, which grows one."""

from dataclasses import dataclass
from typing import Self

from bot.core.errors import Illegal
from bot.core.events import EventText
from bot.core.words import called
from bot.games.fullthrust.ai.system_orders import Situation
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.fleets.readers.managed_models import Loadout, ManagedSystem
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.orders.systems import Switch
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.rules.flight import free_hangars
from bot.games.fullthrust.rules.power import affords
from bot.games.fullthrust.rules.setup import full_factors
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship
from bot.games.fullthrust.units.systems import System

QUIET_RANGE = 24  # beyond this gunfire costs so much power that drones are the better use of it


class Hangar(Spec):
    name = "hangar"
    aliases = ("hangars",)
    builder_names = manager_names = ("hangar",)
    mass = 9
    has_loadout = True
    job = HANGARS
    glyph = "craft"

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        return f"{system.bays} hangar"

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return next((group.tag for group in table.aboard(ship) if group.hangar == system.label), "empty")


@dataclass(frozen=True, slots=True)
class Grown(SystemEvent):
    ship: str
    group: str

    def narrate(self) -> EventText:
        return EventText(f"**{self.ship}** grows drone group {self.group}.")


@dataclass(frozen=True, slots=True)
class Grow(Switch):
    """Grow that many groups of drones."""

    kind = verb = "grow"
    counted = True

    @classmethod
    def is_open_to(cls, table: Table, ship: Ship) -> bool:
        return most_growable(table, ship) > 0

    @classmethod
    def options(cls, table: Table, ship: Ship) -> list[Self]:
        return [cls(ship.tag, number) for number in range(most_growable(table, ship) + 1)]

    def check(self, table: Table, ship: Ship) -> None:
        if self.number > (most := most_growable(table, ship)):
            cost = f"an empty womb, and {GROUP_SIZE} biomass to spare"
            raise Illegal(f"{called(ship)} can grow {most} now: each group needs {cost}.")

    def power_needed(self, ship: Ship) -> dict[str, int]:
        return {"repair": GROUP_SIZE * self.number}

    @property
    def outcome(self) -> str:
        return f"costs {GROUP_SIZE * self.number} biomass and power; they may launch next turn"

    def apply(self, log: EventLog, ship: Ship) -> None:
        for _ in range(self.number):
            log.tell(Grown(ship.tag, _grow(log.table, ship).tag))

    @classmethod
    def suggest(cls, situation: Situation) -> Self | None:
        """Grow while they will have time to fight, and no more than a third of its biomass goes on them."""
        table, ship = situation.table, situation.me.ship
        if situation.gap <= QUIET_RANGE or table.turn + 2 >= table.last_turn:
            return None
        most = min(most_growable(table, ship), (ship.hull_left - 2 * ship.hull // 3) // GROUP_SIZE)
        wanted = (cls(ship.tag, groups) for groups in range(most, 0, -1))
        return next((order for order in wanted if affords(ship, [*situation.lines, order])), None)


def most_growable(table: Table, ship: Ship) -> int:
    """Each group of drones needs an empty womb and 6 biomass."""
    if not ship.traits.grows_drones:
        return 0
    return min(len(free_hangars(table, ship)), (ship.hull_left - 1) // GROUP_SIZE)


def _grow(table: Table, ship: Ship) -> Group:
    ship.consumed += GROUP_SIZE
    ship.power.repair -= GROUP_SIZE
    number = 1 + sum(group.side == ship.side for group in table.groups.values())
    tag, womb = f"{table.sides[ship.side].letter}F{number}", free_hangars(table, ship)[0].label
    group = table.groups[tag] = Group(tag=tag, side=ship.side, carrier=ship.tag, hangar=womb, ready_turn=table.turn + 1)
    group.factors = full_factors(group, table.options)
    return group


class Womb(Spec):
    name = "womb"
    stands_in_for = "hangar"
    manager_names = ("drone_womb",)
    on_crewed_ships, on_living_ships = False, True
    mass = 3
    glyph = "craft"
    orders = (Grow,)

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return HANGARS[self.kind].note(table, ship, system)


SPECS = [Hangar(), Womb()]
