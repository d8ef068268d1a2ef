"""Carrying out one order, whole or not at all. Drafts are tried by this too, so legality is written once."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.text import code, count
from bot.games.campaign import orders
from bot.games.campaign.events import Stranded
from bot.games.campaign.rules import directed, economy, forces, losses, movement, production, retreat, squadrons
from bot.games.campaign.rules.capacity import destroy_surplus
from bot.games.campaign.rules.reaction import can_react
from bot.games.campaign.rules.turn import Turn


def _check_reaction(turn: Turn, order: orders.React) -> None:
    if not can_react(turn.table, turn.fleet(order.unit)):
        raise Illegal(f"CW-12: **{order.unit}** is too slow to react.")


_RULES: Mapping[type[Order], Callable[[Turn, Any], None]] = {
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


def try_out(turn: Turn, order: Order) -> Turn:
    """On a fork of the table, which is left as it was."""
    trial = Turn(turn.table.fork(), turn.step, turn.reactions, order.losing if isinstance(order, orders.Risk) else None)
    _RULES[type(order)](trial, order)
    if isinstance(order, orders.Risk):
        destroy_surplus(trial)
        _ask_first(trial, order)
    return trial


def carry_out(turn: Turn, order: Order) -> None:
    trial = try_out(turn, order)
    turn.table.take_from(trial.table)
    turn.happenings += trial.happenings


def _ask_first(trial: Turn, order: orders.Risk) -> None:
    """Losses left to habit strand only what cannot be saved."""
    lost = [each.event for each in trial.happenings if isinstance(each.event, Stranded)]
    if lost and not order.anyway and not (isinstance(order, orders.Take) and not order.first):
        totals = {each.squadron: sum(one.number for one in lost if one.squadron == each.squadron) for each in lost}
        nouns = {each.squadron: squadrons.NOUNS[each.craft] for each in lost}
        what = " and ".join(f"{count(number, nouns[tag])} of **{tag}**" for tag, number in totals.items())
        raise Illegal(
            f"5H.24: that would destroy {what}, for want of ships to carry them. If you mean it, send"
            f" {code(str(replace(order, anyway=True)))}."
        )
