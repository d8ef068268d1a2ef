"""Before the first turn: ships deploy, and pilots are rated."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.fullthrust.events import Deployed, PilotsRated
from bot.games.fullthrust.rules.context import EventLog, StepContext
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.units.craft import Quality
lazy from bot.games.fullthrust.orders.deploy import Deploy

ACE_ROLL, TURKEY_ROLL = 6, 1


def deploy(log: EventLog, orders: Sequence[Order]) -> None:
    for order in orders:
        if isinstance(order, Deploy):
            ship = log.table.ships[order.unit]
            ship.at, ship.course = order.at, order.course or ship.course
            ship.velocity = ship.velocity if order.velocity is None else order.velocity
            ship.drift = None if ship.drift is None else ship.course * 30 % 360
            log.tell(Deployed(ship.tag, ship.at, ship.course, ship.velocity))


def rate_pilots(context: StepContext) -> None:
    """Roll a d6 for each group, if aces are in play: a 6 has an ace, and a 1 is a turkey."""
    groups = list(context.table.groups.values())
    if not context.table.options.aces or not groups:
        return
    rolls = [context.roll(D6, "pilots", group.tag) for group in groups]
    qualities: dict[int, Quality] = {ACE_ROLL: "ace", TURKEY_ROLL: "turkey"}
    for group, roll in zip(groups, rolls, strict=True):
        group.quality = qualities.get(roll.score, "average")
    context.tell(PilotsRated(tuple(rolls), tuple((group.tag, group.quality) for group in groups)))
