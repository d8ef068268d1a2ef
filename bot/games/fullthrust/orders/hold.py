"""`hold`: do nothing at this stage. Each stage's own order puts it in the menus."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.orders.base import UnitOrder
from bot.games.fullthrust.orders.checks import check_can_activate, check_driven_off
from bot.games.fullthrust.orders.deploy import Deploy
from bot.games.fullthrust.orders.draft import with_order, without_unit
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import ORDNANCE_ORDERS, FireSalvo
from bot.games.fullthrust.orders.systems import open_switches
from bot.games.fullthrust.rules.flight import STAY
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit


@dataclass(frozen=True, slots=True)
class Hold(UnitOrder[Unit]):
    by_ship: bool
    verbs = {Ship: ("hold",), Group: ("hold",), Marker: ("hold",)}

    @classmethod
    def read(cls, unit: Unit, words: Words, verb: str) -> Order:
        if isinstance(unit, Marker) and unit.type != "missile":
            raise Unreadable(f"{called(unit)} cannot be held back. It takes `fire`.")
        words.keyword("fire")
        return cls(unit.tag, by_ship=isinstance(unit, Ship))

    @property
    def stages(self) -> tuple[str, ...]:
        if self.by_ship:
            return ("activation", "orders", "defence", "repairs", "deploy")
        return ("attacks", "missions", "parting", "intercepts", "retaliation", "defence", "orders", "activation")

    @property
    def is_idle(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"{self.unit} hold"

    def add_order(self, table: Table, stage: str, unit: Unit, draft: Sequence[Order]) -> list[Order]:
        """At some stages a hold is spelt out as other orders, so that a later line changes only its own part."""
        match stage, unit:
            case "deploy", Ship() as ship:
                return with_order(draft, Deploy(ship.tag, ship.at, ship.course, ship.velocity))
            case "orders", Ship() as ship:
                return [*without_unit(draft, ship.tag), *_idle_orders(table, ship)]
            case "orders", Group() as group:
                if not FireSalvo.is_ready(table, group):
                    raise Illegal(f"{called(group)} has no salvo to hold back, so `{self}` belongs to a later step.")
                return [*without_unit(draft, group.tag), FireSalvo(group.tag, None)]
            case "missions", Group():
                return with_order(draft, Fly(unit.tag, STAY))
            case "retaliation", Group() as group if table.stage == "retaliation":
                check_driven_off(table, group)
            case "activation", _:
                check_can_activate(table, unit)
                if not isinstance(unit, Ship):
                    raise Illegal(f"{called(unit)} {_why_must_fire(unit)}. Write `{unit.tag} fire`.")
        return with_order(draft, self)


def _idle_orders(table: Table, ship: Ship) -> list[Order]:
    """An order not to do it, for each thing that the ship could do in step 1A."""
    idle: list[Order] = [order(ship.tag, None) for order in ORDNANCE_ORDERS if order.is_ready(table, ship)]
    if ready_groups(table, ship):
        idle.append(Launch(ship.tag, ()))
    idle += [switch(ship.tag, 0) for switch in open_switches(table, ship) if not switch.irreversible]
    return [*idle, Move(ship.tag)]


def _why_must_fire(craft: Group | Marker) -> str:
    """Why a craft that can activate cannot hold its fire."""
    if isinstance(craft, Group) and craft.dogfight:
        return "must fight out its dogfight"
    if isinstance(craft, Group) and not craft.attack:
        return "must activate, so that its escorts make the attacks that they declared"
    return "must make the attack that it declared"
