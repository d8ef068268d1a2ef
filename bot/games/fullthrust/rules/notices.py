"""Telling a side that the rules have set aside one of its orders."""

from bot.core.events import NotFollowed
from bot.core.orders import Order
from bot.core.viewers import only
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.units import Attack
lazy from bot.games.fullthrust.orders.attack import Strike
lazy from bot.games.fullthrust.orders.dogfight import Dogfight


def not_followed(log: EventLog, order: Order, reason: str) -> None:
    log.tell(NotFollowed(order.unit, str(order), reason, audience=only(log.table[order.unit].side)))


def declaration(tag: str, attack: Attack) -> Order:
    """The order that declared the attack."""
    if attack.manner == "dogfight":
        return Dogfight(tag, (attack.target,))
    aims_close = attack.system is not None and not attack.ace
    return Strike(tag, attack.target, aims_close, attack.system, attack.store, attack.ace)
