"""Step 1A: choosing each ship's move and launches, and then its ordnance and its systems' orders."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import ShipEstimate, estimates_in
from bot.games.fullthrust.ai.formation import Formation
from bot.games.fullthrust.ai.manoeuvre import best_move, overshoot
from bot.games.fullthrust.ai.ordnance import aim_fighter_salvo
from bot.games.fullthrust.ai.ordnance_forecast import OrdnanceForecast
from bot.games.fullthrust.ai.system_orders import system_orders
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.launch import Launch, launches
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireSalvo
from bot.games.fullthrust.orders.systems import switched_on
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.state import View


def order_ships(question: Question[View], *, manoeuvre: bool = True) -> Iterator[Order]:
    """The lines for each ship, and for each group that could fire a salvo."""
    view, table = question.view, question.view.table
    estimates = estimates_in(view)
    foes = [each for each in estimates if each.ship.side != view.side]
    formation = Formation.of([each for each in estimates if each.ship.side == view.side])
    for line in question.written:
        if isinstance(line, Move):
            formation.set_move(line)
    missions = view.sealed.missions.items()
    recovering = {mission.target for tag, mission in missions if mission.task == "land" and table.live(tag)}
    orders: dict[str, list[Order]] = {}
    for tag in sorted((tag for tag in question.units if tag in table.ships), key=formation.moving_order):
        me = formation.ships[tag]
        orders[tag] = _launch_and_move(question, formation, me, foes if manoeuvre else None, tag in recovering)
    # A bolt must keep clear of where the whole fleet will be, so ordnance is aimed last.
    forecast = OrdnanceForecast(view, foes, question.written)
    for tag in question.units:
        written, later = lines_of(question.written, table[tag]), lines_of(question.later, table[tag])
        if tag in orders:
            yield from orders[tag]
            yield from system_orders(forecast, formation.ships[tag], [*written, *orders[tag]], later, formation.ends)
        elif any(isinstance(line, Strike | Dogfight) for line in later):
            yield FireSalvo(tag, None)  # a salvo would be its attack for the turn (ORD-8)
        elif not written:
            yield aim_fighter_salvo(forecast, table.groups[tag])


def _launch_and_move(
    question: Question[View],
    formation: Formation,
    me: ShipEstimate,
    foes: Sequence[ShipEstimate] | None,
    is_recovering: bool,
) -> list[Order]:
    """A ship's move, and its launch if it can coast for one. `foes` is None for a pilot that never manoeuvres."""
    table, tag = question.view.table, me.ship.tag
    written = lines_of(question.written, me.ship)
    move = next((line for line in written if isinstance(line, Move)), None)
    may_coast = foes is None or not me.thrust or not overshoot(table, me, me.coasts_to, me.motion)
    ready = tuple(group.tag for group in ready_groups(table, me.ship))
    launching = ready and may_coast and not any(isinstance(line, Launch) for line in written)
    orders: list[Order] = [Launch(tag, ready)] if launching and not (move and move.thrust) else []
    coasts_for_fighters = launching or launches(written) or (may_coast and is_recovering)
    if move is None and foes and not coasts_for_fighters and not switched_on(written, barring="thrust"):
        given = formation.station(me), written
        move = question.view.cache.get_or_compute(("move", tag), given, partial(best_move, table, me, foes, *given))
    move = move or Move(tag)
    formation.set_move(move)
    return [*orders, move]
