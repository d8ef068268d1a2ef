"""What may be ordered at each stage, why not, and what it would do."""

from collections.abc import Callable, Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Clear, Order
from bot.core.text import code
from bot.games.fullthrust import orders
from bot.games.fullthrust.legality import activation, attacks, defence, helm, interception, missions, repairs
from bot.games.fullthrust.legality.common import on_table
from bot.games.fullthrust.stages import BY_NAME
from bot.games.fullthrust.state import Table

_STAGES: dict[str, tuple[Callable[..., list[Order]], Callable[..., Iterator[Choice]]]] = {
    "orders": (helm.amend, helm.choices),
    "missions": (missions.amend, missions.choices),
    "parting": (attacks.amend_parting, attacks.parting_choices),
    "attacks": (attacks.amend, attacks.choices),
    "intercepts": (interception.amend, interception.choices),
    "responses": (interception.amend_response, interception.response_choices),
    "retaliation": (interception.amend_retaliation, interception.retaliation_choices),
    "furballs": (attacks.amend_furball, attacks.furball_choices),
    "defence": (defence.amend, defence.choices),
    "activation": (activation.amend, activation.choices),
    "repairs": (repairs.amend, repairs.choices),
}


def amend(table: Table, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, Clear):
        return [line for line in draft if line.unit != order.unit]
    if stage not in order.stages:  # SEQ-1
        right, wrong = BY_NAME[order.stages[0]], BY_NAME[stage]
        raise Illegal(f"{code(str(order))} belongs to {right.title} ({right.step}), not {wrong.title} ({wrong.step}).")
    return _STAGES[stage][0](table, on_table(table, order.unit), draft, order)


def choices(table: Table, stage: str, unit: str, draft: Sequence[Order]) -> Iterator[Choice]:
    return _STAGES[stage][1](table, table[unit], draft)


def foretell(table: Table, order: Order) -> str:
    tag = order.unit
    match order:
        case orders.Move() | orders.Launch() | orders.FireSalvo():
            return helm.foretell(table, table.ships[tag], order)
        case orders.Fly():
            return missions.foretell(table, table.groups[tag], order.mission)
        case orders.Strike() | orders.Dogfight():
            return attacks.foretell(table, table.groups[tag], order)
        case orders.Intercept() | orders.Respond():
            return interception.foretell(table, table.groups[tag], order)
        case orders.Defend():
            return defence.foretell(table, table.ships.get(tag) or table.groups[tag], order)
        case orders.Fire():
            return activation.foretell(table, table[tag], order)
        case orders.Repair():
            return repairs.foretell(order)
    return ""
