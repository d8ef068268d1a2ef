"""One alliance's turn: economics, production, movement, rounds of combat, and retrograde (CW-1)."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.dice import Dice
from bot.core.errors import Illegal
from bot.core.events import LoggedEvent
from bot.core.orders import Order
from bot.games.campaign.events import Moved, Mustered
from bot.games.campaign.hexes import numbered
from bot.games.campaign.orders import Line, React, Take
from bot.games.campaign.rules import battles, economy, fire, hits, production, retreat, squadrons, victory
from bot.games.campaign.rules.carrying_out import carry_out
from bot.games.campaign.rules.turn import TurnContext
from bot.games.campaign.stages import BY_NAME, ROUND, STAGES
from bot.games.campaign.state import CampaignState, Reaction, Table


def resolve(state: CampaignState, orders: Sequence[Order], dice: Dice) -> list[LoggedEvent]:
    table = state.table
    turn = TurnContext(table, BY_NAME[table.stage].step, _reactions(state, orders))
    _reserve_tags(table, orders)
    for order in _in_turn(table, orders):
        _follow(turn, order)
    # The round's report shows both forces together.
    turn.logged_events = [each for each in turn.logged_events if not isinstance(each.event, Mustered)]
    _finish(turn, dice)
    return turn.logged_events


def _reserve_tags(table: Table, orders: Sequence[Order]) -> None:
    """Keep the tags that the drafts showed for new fleets, so that no unforeseen rearguard takes one."""
    for order in orders:
        for tag in order.new_tags if isinstance(order, Line) else ():
            race = table.race_of(tag)
            table.races[race.name] = replace(race, fleets=max(race.fleets, int(tag[1:])))


def _follow(turn: TurnContext, order: Order) -> None:
    """Carry out an order. An enemy's reaction, or an ally's order, may have changed what its draft foresaw."""
    start = len(turn.logged_events)
    try:
        carry_out(turn, order)
    except Illegal as refusal:
        turn.not_followed(order, f"{refusal} {order.instead if isinstance(order, Line) else ''}")
        return
    predictable = order.effects if isinstance(order, Line) else ()
    pinned_as_shown = [event.path for event in predictable if isinstance(event, Moved) and event.pinned]
    for event in [each.event for each in turn.logged_events[start:]]:
        if isinstance(event, Moved) and event.pinned and event.path not in pinned_as_shown:
            turn.not_followed(order, f"CW-11: **{event.fleet}** was pinned at {numbered(event.path[-1])}, and stopped.")


def _reactions(state: CampaignState, orders: Sequence[Order]) -> dict[str, Reaction]:
    table = state.table
    given = [order for order in orders if isinstance(order, React)]
    for order in (each for each in given if not each.once):
        standing = state.reactions.setdefault(table.race_of(order.unit).name, {})
        standing.pop(order.unit, None)
        standing |= {order.unit: order.when} if order.when else {}
    stand = {tag: when for standing in state.reactions.values() for tag, when in standing.items()}
    return stand | {order.unit: order.when for order in given if order.once and order.when}


def _in_turn(table: Table, orders: Sequence[Order]) -> Sequence[Order]:
    """The mover directs damage first. The defender takes its losses first, and has the first chance to retreat."""
    if table.stage not in ("directed", "losses", "retreat"):
        return orders
    first = table.stage == "directed"
    return sorted(orders, key=lambda order: (table.camps[order.unit].alliance == table.mover) != first)


def _finish(turn: TurnContext, dice: Dice) -> None:
    """All that the stage does without orders, and which comes next."""
    table, stage = turn.table, turn.table.stage
    following = STAGES[(STAGES.index(BY_NAME[stage]) + 1) % len(STAGES)].name
    if stage == "income":
        table.squadrons = {tag: each for tag, each in table.squadrons.items() if squadrons.in_play(table, each.craft)}
        economy.collect(turn)
        economy.check_supply(turn)
    elif stage == "production":
        production.refill(turn)
    elif stage == "movement":
        battles.open_battles(turn)
    elif stage == "forces":
        fire.fight_round(turn, dice)
    elif stage == "losses":
        for lead in [lead for lead, combatant in table.camps.items() if combatant.owed is not None]:
            carry_out(turn, Take(lead))
        fire.roll_for_captures(turn, dice)
        battles.close_battles(turn)
        hits.draw_on_reserves(turn)
    elif stage == "retreat":
        following = "forces"
        _end_round(turn)
    elif stage == "retrograde":
        _end_turn(turn)
    if following in ROUND and not table.camps:
        following = "retrograde"
    table.stage = stage if table.over else following
    if stage != following == "retrograde":
        victory.occupy(turn)
        victory.check_end(turn, turn_over=False)


def _end_round(turn: TurnContext) -> None:
    table = turn.table
    last = table.round >= table.combat.rounds
    if last:
        retreat.withdraw_attackers(turn)
    battles.close_battles(turn, out_of_time=last)
    table.camps = {
        lead: replace(combatant, force=(), squadrons=(), wrecks=()) for lead, combatant in table.camps.items()
    }
    table.round += 1


def _end_turn(turn: TurnContext) -> None:
    production.refill(turn)
    victory.check_end(turn, turn_over=True)
    if not turn.table.over:
        turn.table.turn += 1
