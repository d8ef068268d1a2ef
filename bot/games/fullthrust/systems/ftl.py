"""The FTL drive. A jump is announced in one turn, and made half-way through the next turn's move."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from bot.core.dice import Pool, Roll
from bot.core.errors import Illegal
from bot.core.events import EventText
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.events import WeaponRoll
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.orders.systems import Switch
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.context import EventLog, StepContext
from bot.games.fullthrust.rules.damage import destroy_craft, destroy_ship, hit_ship
from bot.games.fullthrust.rules.dogfights import dissolve
from bot.games.fullthrust.rules.movement import coasting, withdraw, withdraw_if_off_table
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.conditions import Condition

DANGER: Mu = 6  # to other units, from a jump
OUTCOMES = {"left": "leaves by FTL", "failed": "fails to leave by FTL", "exploded": "blows up as it jumps"}


def _departure(ship: Ship, turn: int) -> str:
    return "by FTL" if ship.jump_turn == turn and ship.working({"ftl"}) else ""


LEAVING = Condition(
    holds=attrgetter("jump_turn"),
    on_sheet=lambda ship: f"leaving by FTL on turn {ship.jump_turn}",
    reason="is leaving by FTL",
    bars=("thrust", "attack", "area defence", "system orders"),
    departure=_departure,
)


@dataclass(frozen=True, slots=True)
class JumpAnnounced(SystemEvent):
    ship: str

    def narrate(self) -> EventText:
        return EventText(f"**{self.ship}** will leave by FTL next turn.")


@dataclass(frozen=True, slots=True)
class Jumped(SystemEvent):
    ship: str
    outcome: Literal["left", "failed", "exploded"]
    roll: Roll | None

    def narrate(self) -> EventText:
        working = (f"{self.ship} jumps near another ship `{self.roll}`",) if self.roll else ()
        return EventText(f"**{self.ship}** {OUTCOMES[self.outcome]}.", working)


@dataclass(frozen=True, slots=True)
class Jump(Switch):
    kind = verb = needs = "ftl"
    bars = LEAVING.bars
    while_on = "while it leaves by FTL"
    irreversible = True

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        if self.number and ship.barred_from("system orders") is LEAVING:
            raise Illegal(f"{called(ship)} is already leaving by FTL.")
        return Switch.add_order(self, table, stage, ship, draft)

    def power_needed(self, ship: Ship) -> dict[str, int]:
        return {"move": sum(drive.mass for drive in ship.working({self.needs}))}

    @property
    def outcome(self) -> str:
        return "no thrust or attack; it LEAVES THE BATTLE next turn"

    def apply(self, log: EventLog, ship: Ship) -> None:
        ship.jump_turn = log.table.turn + 1
        log.tell(JumpAnnounced(ship.tag))


class FtlDrive(Spec):
    name = "ftl"
    builder_names = ("ftl",)
    listed = False
    glyph = "jump"
    orders = (Jump,)
    conditions = (LEAVING,)

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        parts.frame["ftl"] = True
        return None

    def after_movement(self, context: StepContext) -> None:
        for ship in context.table.flying_ships():
            if ship.status == "flying" and ship.jump_turn == context.table.turn:
                if ship.working({self.kind}):
                    _jump(context, ship)
                else:
                    context.tell(Jumped(ship.tag, "failed", None))
                ship.jump_turn = None


def _jump(context: StepContext, ship: Ship) -> None:
    """Make the jump.

    With another ship near: on a 1 it fails, on 2 to 4 it is hurt as it goes, and on 5 or 6 it blows up.
    """
    near = [unit for unit in context.table.flying() if unit is not ship and distance(ship.at, unit.at) <= DANGER]
    roll = context.roll(D6, "jump", ship.tag) if any(isinstance(unit, Ship) for unit in near) else None
    if roll and roll.score == 1:
        context.tell(Jumped(ship.tag, "failed", roll))
        ship.at = coasting(ship, ship.velocity / 2)
        ship.wake.append(ship.at)
        withdraw_if_off_table(context, ship)
    elif roll and roll.score >= 5:
        context.tell(Jumped(ship.tag, "exploded", roll))
        destroy_ship(context, ship.side, ship)
        for unit in near:
            if isinstance(unit, Ship):
                _shock(context, ship, unit, 2)
            else:
                destroy_craft(context, ship.side, unit)
        dissolve(context.table)
    else:
        context.tell(Jumped(ship.tag, "left", roll))
        if roll:
            _shock(context, ship, ship, 1)
        if ship.status == "flying":
            withdraw(context.table, ship)


def _shock(context: StepContext, jumper: Ship, ship: Ship, dice: int) -> None:
    shock = WeaponRoll("ftl", context.roll(Pool(dice, why="of shock"), "shock", jumper.tag, ship.tag))
    hit_ship(context, jumper, ship, distance(jumper.at, ship.at), Damage().add(shock, "bypass"))


SPECS = [FtlDrive()]
