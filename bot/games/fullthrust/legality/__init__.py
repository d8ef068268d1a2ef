"""What may be ordered at each stage, why not, and what it would do."""

from collections.abc import Callable, Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Clear, Order
from bot.core.text import code
from bot.games.fullthrust import orders
from bot.games.fullthrust.legality import (
    activation,
    attacks,
    defence,
    defence_choices,
    deployment,
    helm,
    interception,
    missions,
    ordnance,
    power,
    repairs,
)
from bot.games.fullthrust.legality.common import on_table
from bot.games.fullthrust.stages import BY_NAME
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Salvo

_STAGES: dict[str, tuple[Callable[..., list[Order]], Callable[..., Iterator[Choice]]]] = {
    "deploy": (deployment.add_order, deployment.choices),
    "orders": (helm.add_order, helm.choices),
    "missions": (missions.add_order, missions.choices),
    "parting": (attacks.amend_parting, attacks.parting_choices),
    "attacks": (attacks.add_order, attacks.choices),
    "intercepts": (interception.add_order, interception.choices),
    "responses": (interception.amend_response, interception.response_choices),
    "retaliation": (interception.amend_retaliation, interception.retaliation_choices),
    "furballs": (attacks.amend_furball, attacks.furball_choices),
    "defence": (defence.add_order, defence_choices.choices),
    "activation": (activation.add_order, activation.choices),
    "repairs": (repairs.add_order, repairs.choices),
}


def add_order(table: Table, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, Clear):
        return [line for line in draft if line.unit != order.unit]
    if stage not in order.stages:  # SEQ-1
        right, wrong = BY_NAME[order.stages[0]], BY_NAME[stage]
        raise Illegal(f"{code(str(order))} belongs to {right.title} ({right.step}), not {wrong.title} ({wrong.step}).")
    unit = on_table(table, order.unit)
    if isinstance(unit, Salvo) and stage != "activation":
        if stage not in ("missions", "attacks"):
            raise Illegal(f"**{unit.tag}** has no part in {BY_NAME[stage].title}.")
        return ordnance.amend_missile(table, unit, draft, order)
    return _STAGES[stage][0](table, unit, draft, order)


def choices(table: Table, stage: str, unit: str, draft: Sequence[Order]) -> Iterator[Choice]:
    if unit in table.salvoes and stage != "activation":
        return ordnance.missile_choices(table, stage, table.salvoes[unit])
    return _STAGES[stage][1](table, table[unit], draft)


def warnings(table: Table, stage: str, draft: Sequence[Order]) -> list[str]:
    return missions.warnings(table, draft) if stage == "missions" else []


def describe_order(table: Table, order: Order) -> str:
    tag = order.unit
    match order:
        case orders.Fly() | orders.Strike() if tag in table.salvoes:
            return ordnance.foretell_missile(table, table.salvoes[tag], order)
        case orders.FireSalvo():
            return ordnance.describe_order(table, order)
        case orders.SystemOrder():
            return "" if order.is_idle else order.describe()
        case orders.SetPower():
            return power.describe_order(table.ships[tag], order)
        case orders.Move() | orders.Launch():
            return helm.describe_order(table, table.ships[tag], order)
        case orders.Fly():
            return missions.describe_order(table, table.groups[tag], order.mission)
        case orders.Strike() | orders.Dogfight():
            return attacks.describe_order(table, table.groups[tag], order)
        case orders.Intercept() | orders.Respond() | orders.Retaliate():
            return interception.describe_order(table, table.groups[tag], order)
        case orders.Defend():
            return defence.describe_order(table, table.ships.get(tag) or table.groups[tag], order)
        case orders.Fire():
            return activation.describe_order(table, table[tag], order)
        case orders.Repair():
            return repairs.describe_order(table.ships[tag], order)
    return ""
