"""One alliance's turn, as a table of steps (CW-1). Play runs them all, and a preview those that it can foresee."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, NoReturn

from bot.core.dice import Dice
from bot.core.events import LoggedEvent
from bot.core.orders import Order
from bot.games.campaign.rules import battles, economy, fire, hits, losses, production, retreat, squadrons, victory
from bot.games.campaign.rules.context import StageContext, TurnContext
from bot.games.campaign.rules.order import follow_orders
from bot.games.campaign.stages import BY_NAME, ROUND, STAGES
from bot.games.campaign.state import CampaignState, Table


class Step(NamedTuple):
    stage: str
    run: Callable[[StageContext], None]
    previewed: bool = False  # it needs no dice and no other side's orders


def _attackers_first(turn: StageContext) -> None:
    table = turn.table
    turn.orders = sorted(turn.orders, key=lambda order: table.combatants[order.unit].alliance != table.mover)


def _defenders_first(turn: StageContext) -> None:
    table = turn.table
    turn.orders = sorted(turn.orders, key=lambda order: table.combatants[order.unit].alliance == table.mover)


def _end_round(turn: TurnContext) -> None:
    table = turn.table
    last = table.round >= table.combat.rounds
    if last:
        retreat.withdraw_attackers(turn)
    battles.close_battles(turn, out_of_time=last)
    table.combatants = {
        lead: replace(combatant, force=(), squadrons=(), wrecks=()) for lead, combatant in table.combatants.items()
    }
    table.round += 1


def _end_turn(turn: TurnContext) -> None:
    victory.check_end(turn, turn_over=True)
    if not turn.table.over:
        turn.table.turn += 1


TURN = (
    Step("income", squadrons.remove_counters_not_in_play),
    Step("income", economy.collect),
    Step("income", economy.check_supply),
    Step("production", follow_orders),
    Step("production", production.refill, previewed=True),
    Step("movement", follow_orders),
    Step("movement", battles.open_battles, previewed=True),
    Step("forces", follow_orders),
    Step("forces", fire.fight_round),
    Step("directed", _attackers_first),
    Step("directed", follow_orders),
    Step("losses", _defenders_first),
    Step("losses", follow_orders),
    Step("losses", losses.take_unallocated),
    Step("losses", fire.roll_for_captures),
    Step("losses", battles.close_battles),
    Step("losses", hits.draw_on_reserves),
    Step("transfers", follow_orders),
    Step("retreat", _defenders_first),
    Step("retreat", follow_orders),
    Step("retreat", _end_round),
    Step("retrograde", follow_orders),
    Step("retrograde", production.refill),
    Step("retrograde", _end_turn),
)
_STAGE_NAMES = [stage.name for stage in STAGES]


def resolve(state: CampaignState, orders: Sequence[Order], dice: Dice) -> list[LoggedEvent]:
    """Run the steps of the current stage, and go on to the next."""
    table, stage = state.table, state.table.stage
    turn = StageContext(table, BY_NAME[stage].step, orders=orders, dice=dice, standing_reactions=state.reactions)
    for step in TURN:
        if step.stage == stage:
            step.run(turn)
    if not table.over:
        table.stage = _next_stage(table)
        if table.stage == "retrograde":  # the turn's fighting is over, at whichever stage that came about
            victory.occupy(turn)
            victory.check_end(turn, turn_over=False)
    return turn.logged_events


def _next_stage(table: Table) -> str:
    """The stage after the current one. Rounds repeat for as long as any battle lasts."""
    if table.stage == ROUND[-1]:
        following = ROUND[0]
    else:
        following = _STAGE_NAMES[(_STAGE_NAMES.index(table.stage) + 1) % len(STAGES)]
    return "retrograde" if following in ROUND and not table.combatants else following


def stages_between(start: str, end: str) -> list[str]:
    """The stages from `start`, up to but not including `end`."""
    return _STAGE_NAMES[_STAGE_NAMES.index(start) : _STAGE_NAMES.index(end)]


def run_ahead(table: Table, stage: str) -> None:
    """Run the steps that can be previewed, from the table's stage up to a later one."""
    passed = stages_between(table.stage, stage)
    turn = StageContext(table, "", orders=(), dice=Dice(_refuse_to_throw), standing_reactions={})
    for step in TURN:
        if step.previewed and step.stage in passed:
            step.run(turn)
    table.stage = stage


def _refuse_to_throw(*_: object) -> NoReturn:
    raise RuntimeError("a step that rolls dice cannot be previewed")
