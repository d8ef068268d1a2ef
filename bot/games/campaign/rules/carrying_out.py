"""Carrying out one order, whole or not at all. Drafts are tried by this too, so legality is written once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.games.campaign import orders
from bot.games.campaign.events import Stranded
from bot.games.campaign.rules import directed, economy, forces, losses, movement, production, retreat, squadrons
from bot.games.campaign.rules.capacity import destroy_surplus, refuse_stranding
from bot.games.campaign.rules.reaction import can_react
from bot.games.campaign.rules.turn import TurnContext


def _check_reaction(turn: TurnContext, order: orders.React) -> None:
    if not can_react(turn.table, turn.fleet(order.unit)):
        raise Illegal(f"CW-12: **{order.unit}** is too slow to react.")


_RULES: Mapping[type[Order], Callable[[TurnContext, Any], None]] = {
    orders.Hold: lambda _turn, _order: None,
    orders.Build: production.build,
    orders.Repair: production.repair,
    orders.Support: economy.support,
    orders.Assign: squadrons.assign,
    orders.Buy: squadrons.buy,
    orders.Transfer: squadrons.transfer,
    orders.Move: movement.move,
    orders.Join: movement.join,
    orders.Split: movement.split,
    orders.React: _check_reaction,
    orders.Force: forces.choose,
    orders.Intensity: forces.set_intensity,
    orders.Direct: directed.direct,
    orders.Take: losses.take,
    orders.Retreat: retreat.retreat,
    orders.Retrograde: movement.retrograde,
}


def try_out(turn: TurnContext, order: Order, shown_tags: Sequence[str] = ()) -> TurnContext:
    """On a fork of the table, which is left as it was."""
    trial = TurnContext(
        turn.table.working_copy(), turn.step, turn.reactions, order.losing if isinstance(order, orders.Risk) else None
    )
    trial.shown_tags = list(shown_tags)
    _RULES[type(order)](trial, order)
    if isinstance(order, orders.Risk):
        destroy_surplus(trial)
    if isinstance(order, orders.Join | orders.Split):
        refuse_stranding(order, [each.event for each in trial.logged_events if isinstance(each.event, Stranded)])
    return trial


def carry_out(turn: TurnContext, order: Order) -> None:
    trial = try_out(turn, order, order.new_tags if isinstance(order, orders.Line) else ())
    turn.table.take_from(trial.table)
    turn.logged_events += trial.logged_events
