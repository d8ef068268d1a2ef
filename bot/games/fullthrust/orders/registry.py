"""Every order, listed once, and the calls that hand an order to its class. Help and menus follow this list."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.core.errors import Illegal
from bot.core.orders import Choice, Clear, Order
from bot.core.text import code
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.base import UnitOrder
from bot.games.fullthrust.orders.checks import on_table
from bot.games.fullthrust.orders.clashes import check_together
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.deploy import Deploy
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of, without_unit
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireBolt, FireMissile, FireSalvo
from bot.games.fullthrust.orders.power import SetPower
from bot.games.fullthrust.orders.repair import Repair
from bot.games.fullthrust.orders.respond import Respond, Retaliate
from bot.games.fullthrust.orders.systems import open_orders
from bot.games.fullthrust.stages import BY_NAME
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Marker, Ship

ORDERS: tuple[type[UnitOrder[Any]], ...] = (
    Deploy,
    Move,
    Fly,
    Launch,
    FireSalvo,
    FireBolt,
    FireMissile,
    SetPower,
    Dogfight,
    Strike,
    Intercept,
    Respond,
    Retaliate,
    Defend,
    Fire,
    Repair,
    Hold,
)
_MARKER_STAGES = ("missions", "attacks", "activation")


def add_order(table: Table, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    """The draft with the order in it, or raise `Illegal`."""
    if isinstance(order, Clear):
        return without_unit(draft, order.unit)
    if stage not in order.stages:  # SEQ-1
        right, wrong = BY_NAME[order.stages[0]], BY_NAME[stage]
        raise Illegal(f"{code(str(order))} belongs to {right.title} ({right.step}), not {wrong.title} ({wrong.step}).")
    unit = on_table(table, order.unit)
    if isinstance(unit, Marker) and stage not in _MARKER_STAGES:
        raise Illegal(f"**{unit.tag}** has no part in {BY_NAME[stage].title}.")
    assert isinstance(order, UnitOrder)  # a break has no unit, and so is refused above
    changed = order.add_order(table, stage, unit, draft)
    if stage == "orders" and isinstance(unit, Ship):
        check_together(unit, lines_of(changed, unit))
    return changed


def choices(table: Table, stage: str, tag: str, draft: Sequence[Order]) -> Iterator[Choice]:
    """The orders worth offering a unit, in menus and autocomplete."""
    unit = table[tag]
    offered = [order for order in ORDERS if stage in order.answers and type(unit) in order.verbs]
    if isinstance(unit, Ship):
        offered += open_orders(table, unit, stage)
    for order in offered:
        yield from order.choices(table, stage, unit, draft)
    for order in offered:
        yield from order.last_choices(table, stage, unit, draft)
    for order in offered:
        yield from map(Choice, order.completions(unit))


def describe_order(table: Table, order: Order) -> str:
    return order.describe(table) if isinstance(order, UnitOrder) else ""


def warnings(table: Table, stage: str, draft: Sequence[Order]) -> list[str]:
    return [warning for order in ORDERS if stage in order.answers for warning in order.warnings(table, draft)]
