"""Playing a game with pilots and rules alone: no seats, drafts, narration or log.

It changes the state that it is given. To look ahead, give it a `copy_state` of what `Game.known_to` leaves.
"""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.events import LoggedEvent
from bot.core.game import AnyGame, Pilot, Question
from bot.core.orders import Doctrine, Order, Stage

type Pilots = Mapping[str, Pilot[Any]]
"""By side. A side that has none is flown by the computer."""


def play(game: AnyGame, state: Any, pilots: Pilots, dice: Dice, last_turn: float = math.inf) -> list[LoggedEvent]:
    """Play to the end of the game, or of `last_turn`."""
    logged_events = []
    while not (status := game.rules.status(state)).over and status.turn <= last_turn:
        logged_events += game.rules.resolve(state, stage_orders(game, state, pilots), dice)
    return logged_events


def stage_orders(game: AnyGame, state: Any, pilots: Pilots) -> list[Order]:
    """The orders that close the current stage. Each side's pilot chooses from that side's own view."""
    stage = game.rules.status(state).stage
    units: dict[str, list[str]] = {}
    for decision in game.rules.decisions(state):
        units.setdefault(decision.side, []).append(decision.unit)
    orders = []
    for side, own in units.items():
        view = game.view(state, {side})
        pilot = pilots.get(side) or game.pilots["computer"]
        orders += _legal(game, view, stage, pilot(Question(view, stage.name, own, [], Doctrine())))
    return orders


def _legal(game: AnyGame, view: Any, stage: Stage, wanted: Iterable[Order]) -> list[Order]:
    """Those that are legal together or, where orders run one at a time, the first that is legal."""
    draft: list[Order] = []
    for order in wanted:
        with suppress(Refusal):
            draft = game.orders.add_order(view, stage.name, draft, order)
        if stage.alternating and draft:
            return draft[-1:]
    if stage.alternating:
        raise RuntimeError(f"the pilot has no legal order at {stage.name}")
    return draft
