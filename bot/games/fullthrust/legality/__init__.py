"""What may be ordered at each stage, why not, and what it would do."""

from collections.abc import Callable, Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Clear, Order
from bot.core.text import code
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
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.checks import on_table
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.deploy import Deploy as Deploy
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.fire.volley import Volley as Volley
from bot.games.fullthrust.orders.hold import Hold as Hold
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireBolt as FireBolt
from bot.games.fullthrust.orders.ordnance import FireMissile as FireMissile
from bot.games.fullthrust.orders.ordnance import FireOrdnance
from bot.games.fullthrust.orders.ordnance import FireSalvo as FireSalvo
from bot.games.fullthrust.orders.power import SetPower
from bot.games.fullthrust.orders.repair import Repair
from bot.games.fullthrust.orders.respond import Respond, Retaliate
from bot.games.fullthrust.orders.systems import SetCover as SetCover
from bot.games.fullthrust.orders.systems import Switch as Switch
from bot.games.fullthrust.orders.systems import SystemOrder
from bot.games.fullthrust.stages import BY_NAME
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Marker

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
    if isinstance(unit, Marker) and stage != "activation":
        if stage not in ("missions", "attacks"):
            raise Illegal(f"**{unit.tag}** has no part in {BY_NAME[stage].title}.")
        return ordnance.amend_missile(table, unit, draft, order)
    return _STAGES[stage][0](table, unit, draft, order)


def choices(table: Table, stage: str, unit: str, draft: Sequence[Order]) -> Iterator[Choice]:
    if unit in table.markers and stage != "activation":
        return ordnance.missile_choices(table, stage, table.markers[unit])
    return _STAGES[stage][1](table, table[unit], draft)


def warnings(table: Table, stage: str, draft: Sequence[Order]) -> list[str]:
    return missions.warnings(table, draft) if stage == "missions" else []


def describe_order(table: Table, order: Order) -> str:
    tag = order.unit
    match order:
        case Fly() | Strike() if tag in table.markers:
            return ordnance.foretell_missile(table, table.markers[tag], order)
        case FireOrdnance():
            return ordnance.describe_order(table, order)
        case SystemOrder():
            return "" if order.is_idle else order.describe()
        case SetPower():
            return power.describe_order(table.ships[tag], order)
        case Move() | Launch():
            return helm.describe_order(table, table.ships[tag], order)
        case Fly():
            return missions.describe_order(table, table.groups[tag], order.mission)
        case Strike() | Dogfight():
            return attacks.describe_order(table, table.groups[tag], order)
        case Intercept() | Respond() | Retaliate():
            return interception.describe_order(table, table.groups[tag], order)
        case Defend():
            return defence.describe_order(table, table.ships.get(tag) or table.groups[tag], order)
        case Fire():
            return activation.describe_order(table, table[tag], order)
        case Repair():
            return repairs.describe_order(table.ships[tag], order)
    return ""
