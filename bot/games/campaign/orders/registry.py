"""Every order, listed once. Help and menus list them in this order."""

from collections.abc import Iterator, Sequence

from bot.core.orders import Choice, Order
from bot.games.campaign.names import unit_kind
from bot.games.campaign.orders.assign import Assign
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.build import Build
from bot.games.campaign.orders.buy import Buy
from bot.games.campaign.orders.direct import Direct
from bot.games.campaign.orders.draft import tried_after
from bot.games.campaign.orders.force import Force
from bot.games.campaign.orders.hold import Hold
from bot.games.campaign.orders.intensity import Intensity
from bot.games.campaign.orders.join import Join
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.move import Move
from bot.games.campaign.orders.react import React
from bot.games.campaign.orders.repair import Repair
from bot.games.campaign.orders.retreat import Retreat
from bot.games.campaign.orders.retrograde import Retrograde
from bot.games.campaign.orders.split import Split
from bot.games.campaign.orders.support import Support
from bot.games.campaign.orders.take import Take
from bot.games.campaign.orders.transfer import Transfer
from bot.games.campaign.state import View

ORDERS: tuple[type[CampaignOrder], ...] = (
    Build,
    Move,
    Split,
    Join,
    React,
    Repair,
    Assign,
    Buy,
    Transfer,
    Support,
    Force,
    Intensity,
    Direct,
    Take,
    Retreat,
    Retrograde,
    Hold,
)
BY_VERB = {verb: order for order in ORDERS for verb in order.verbs}
SYNONYMS = {word: verb for order in ORDERS for word, verb in order.synonyms.items()}


def choices(view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterator[Choice]:
    """The orders worth offering a unit, in menus and autocomplete.

    A list of ships is put together by menu one ship at a time: each choice is the drafted line with one more.
    """
    menu, kind = MenuContext(view, stage, unit, draft), unit_kind(view.table, unit)
    offered = [order for order in ORDERS if kind in order.given_to and stage in order.answers]
    for order in offered:
        yield from order.choices(menu)
    for order in offered:
        yield from order.last_choices(menu)


def describe_order(view: View, order: Order) -> str:
    if not isinstance(order, CampaignOrder):
        return ""
    if order.untried_after is not None:
        order = tried_after(view, order.untried_after, order)
    return order.describe(view.table)
