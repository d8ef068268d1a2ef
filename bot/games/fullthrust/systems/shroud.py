"""The Phalon vapour shroud: raised for a turn, it is as good as screen 2, but the ship can fire nothing."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from bot.core.events import EventText
from bot.games.fullthrust.ai.firepower import mean_damage
from bot.games.fullthrust.ai.system_orders import Situation
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.fleets.entries import SystemEntry, share
from bot.games.fullthrust.orders.systems import Switch
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.rules.gun_pools import reach
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import BEST_SCREEN, Ship
from bot.games.fullthrust.units.conditions import Condition
from bot.games.fullthrust.units.systems import System

SHROUDED = Condition(
    holds=attrgetter("shrouded"),
    on_sheet=lambda _: "shrouded",
    reason="is under its shroud",
    bars=("attack", "point defence"),
    screen=BEST_SCREEN,
)


@dataclass(frozen=True, slots=True)
class Shrouded(SystemEvent):
    ship: str

    def narrate(self) -> EventText:
        return EventText(f"**{self.ship}** raises its shroud.")


@dataclass(frozen=True, slots=True)
class RaiseShroud(Switch):
    kind = verb = needs = "shroud"
    bars = SHROUDED.bars
    while_on = "from under its shroud"

    @property
    def outcome(self) -> str:
        return f"screen {SHROUDED.screen}, and no fire at all this turn"

    def apply(self, log: EventLog, ship: Ship) -> None:
        ship.shrouded = True
        log.tell(Shrouded(ship.tag))

    @classmethod
    def suggest(cls, situation: Situation) -> Self | None:
        """Raise it if the ship will be under fire with no answer, and has no use for its point defence."""
        table, me, foes = situation.table, situation.me, situation.foes
        ship = me.ship
        if me.armed and any(group.side != ship.side for group in table.flying_groups()):
            return None
        if me.armed and any(foe.launchers for foe in foes):
            return None
        furthest = max(map(reach, ship.working(GUNS)), default=0) if ship.can_attack else 0
        closing = max((foe.thrust for foe in foes), default=0)
        threatened = any(mean_damage(foe.firepower, (situation.end - foe.coasts_to) / foe.heading) for foe in foes)
        outranged = not furthest or situation.gap > furthest + closing
        return cls(ship.tag) if outranged and (threatened or not me.armed) else None


class Shroud(Spec):
    name = "shroud"
    builder_names = ("shroud",)
    manager_names = ("vapour_shroud",)
    builder_race = "phalon"
    glyph = "screen"
    orders = (RaiseShroud,)
    conditions = (SHROUDED,)

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return share(ship_mass, 5)

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return "raised" if ship.shrouded else ""

    def end_turn(self, table: Table) -> None:
        for ship in table.ships.values():
            ship.shrouded = False


SPECS = [Shroud()]
