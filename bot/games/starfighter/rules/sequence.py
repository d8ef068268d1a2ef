"""The turn, as a table of steps (SF-1). Play runs them all, and a preview those that it can foresee."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from bot.core.dice import Dice
from bot.core.events import LoggedEvent
from bot.core.orders import Order
from bot.games.starfighter.rules import initiative, movement, shooting, victory
from bot.games.starfighter.rules.context import RuleOrder, TurnContext
from bot.games.starfighter.stages import BY_NAME, STAGES
from bot.games.starfighter.state import Table


class Step(NamedTuple):
    stage: str
    run: Callable[[TurnContext], None]
    previewed: bool = False  # it needs no dice and no other side's orders


def _apply_orders(turn: TurnContext) -> None:
    for order in turn.given(RuleOrder):
        order.apply(turn)


TURN = (
    Step("initiative", victory.bring_in_waves),
    Step("initiative", initiative.roll_initiative),
    Step("throttle", _apply_orders, previewed=True),
    Step("throttle", movement.set_chosen_throttles, previewed=True),
    Step("throttle", movement.reveal_throttles),
    Step("move", _apply_orders, previewed=True),
    Step("move", movement.call_next_to_move),
    Step("move", movement.move, previewed=True),
    Step("move", victory.check_escape),
    Step("fire", _apply_orders),
    Step("fire", shooting.shoot),
    Step("fire", victory.check_last_side),
    Step("fire", victory.next_turn),
)
_STAGE_NAMES = [stage.name for stage in STAGES]


def resolve(table: Table, orders: Sequence[Order], dice: Dice) -> list[LoggedEvent]:
    """Run the steps of the current stage, and go on to the next. Moves repeat until every craft has made one."""
    turn = TurnContext(table, BY_NAME[table.stage].step, orders, dice)
    for step in TURN:
        if step.stage == table.stage:
            step.run(turn)
            if table.over:
                return turn.logged_events
    if table.stage != "move" or not table.to_move:
        table.stage = _STAGE_NAMES[(_STAGE_NAMES.index(table.stage) + 1) % len(STAGES)]
    return turn.logged_events


def run_ahead(table: Table, stage: str, orders: Sequence[Order]) -> None:
    """Run the steps that can be previewed, from the table's stage up to a later one."""
    for passed in _STAGE_NAMES[_STAGE_NAMES.index(table.stage) : _STAGE_NAMES.index(stage)]:
        given = [order for order in orders if passed in order.stages]
        turn = TurnContext(table, BY_NAME[passed].step, given, Dice(_refuse_to_throw))
        for step in TURN:
            if step.previewed and step.stage == passed:
                step.run(turn)


def _refuse_to_throw(*_: object) -> NoReturn:
    raise RuntimeError("a step that rolls dice cannot be previewed")
