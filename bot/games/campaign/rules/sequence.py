"""One alliance's turn: economics, production, movement, rounds of combat, and retrograde (CW-1)."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.dice import Dice
from bot.core.errors import Illegal
from bot.core.events import Happening
from bot.core.orders import Order
from bot.games.campaign.events import Moved, Mustered
from bot.games.campaign.grid import numbered
from bot.games.campaign.orders import BY_NAME, ROUND, STAGES, Line, React, Take
from bot.games.campaign.rules import battles, economy, fire, hits, production, retreat, squadrons, victory
from bot.games.campaign.rules.carrying_out import carry_out
from bot.games.campaign.rules.turn import Turn
from bot.games.campaign.state import Reaction, Table, War


def resolve(war: War, orders: Sequence[Order], dice: Dice) -> list[Happening]:
    table = war.table
    turn = Turn(table, BY_NAME[table.stage].step, _reactions(war, orders))
    _reserve_tags(table, orders)
    for order in _in_turn(table, orders):
        _follow(turn, order)
    # The round's report shows both forces together.
    turn.happenings = [each for each in turn.happenings if not isinstance(each.event, Mustered)]
    _finish(turn, dice)
    return turn.happenings


def _reserve_tags(table: Table, orders: Sequence[Order]) -> None:
    """Keep the tags that the drafts showed for new fleets, so that no unforeseen rearguard takes one."""
    for order in orders:
        for tag in order.new_tags if isinstance(order, Line) else ():
            race = table.race_of(tag)
            table.races[race.name] = replace(race, fleets=max(race.fleets, int(tag[1:])))


def _follow(turn: Turn, order: Order) -> None:
    """Carry out an order. An enemy's reaction, or an ally's order, may have changed what its draft foresaw."""
    start = len(turn.happenings)
    try:
        carry_out(turn, order)
    except Illegal as refusal:
        turn.not_followed(order, f"{refusal} {order.instead if isinstance(order, Line) else ''}")
        return
    foreseen = order.effects if isinstance(order, Line) else ()
    pinned_as_shown = [event.path for event in foreseen if isinstance(event, Moved) and event.pinned]
    for event in [each.event for each in turn.happenings[start:]]:
        if isinstance(event, Moved) and event.pinned and event.path not in pinned_as_shown:
            turn.not_followed(order, f"CW-11: **{event.fleet}** was pinned at {numbered(event.path[-1])}, and stopped.")


def _reactions(war: War, orders: Sequence[Order]) -> dict[str, Reaction]:
    table = war.table
    given = [order for order in orders if isinstance(order, React)]
    for order in (each for each in given if not each.once):
        standing = war.reactions.setdefault(table.race_of(order.unit).name, {})
        standing.pop(order.unit, None)
        standing |= {order.unit: order.when} if order.when else {}
    stand = {tag: when for standing in war.reactions.values() for tag, when in standing.items()}
    return stand | {order.unit: order.when for order in given if order.once and order.when}


def _in_turn(table: Table, orders: Sequence[Order]) -> Sequence[Order]:
    """The mover directs damage first. The defender takes its losses first, and has the first chance to retreat."""
    if table.stage not in ("directed", "losses", "retreat"):
        return orders
    first = table.stage == "directed"
    return sorted(orders, key=lambda order: (table.camps[order.unit].alliance == table.mover) != first)


def _finish(turn: Turn, dice: Dice) -> None:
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
        for lead in [lead for lead, camp in table.camps.items() if camp.owed is not None]:
            carry_out(turn, Take(lead))
        fire.take_prizes(turn, dice)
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


def _end_round(turn: Turn) -> None:
    table = turn.table
    last = table.round >= table.combat.rounds
    if last:
        retreat.break_off(turn)
    battles.close_battles(turn, out_of_time=last)
    table.camps = {lead: replace(camp, force=(), squadrons=(), wrecks=()) for lead, camp in table.camps.items()}
    table.round += 1


def _end_turn(turn: Turn) -> None:
    production.refill(turn)
    victory.check_end(turn, turn_over=True)
    if not turn.table.over:
        turn.table.turn += 1
