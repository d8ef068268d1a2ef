"""A game under the real referee, with a person on every side."""

import random

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.referee.action_context import ActionContext
from bot.referee.offline import random_pilot
from bot.referee.play import player_actions
from bot.referee.scenarios import open_match
from bot.referee.seating import lobby, seats
from tests.games.fullthrust.play.driver import GAME, answer

GM = 99


def seated(scenario, seed, pace):
    match, _ = open_match(scenario, 0, 0, GM)
    context = ActionContext(match, 0, lambda turn: f"{seed}|{turn}")
    for user, side in enumerate(match.status.sides, 1):
        seats.join(context, user, side)
        player_actions.set_pace(context, user, pace)
    lobby.start(context, GM)
    return context


def play_live(context, seed, pilot=None):
    """Answers each wait, at random unless a pilot is given. Yields the turn, the user, the stage and their orders."""
    match = context.match
    pilot = pilot or random_pilot(GAME, random.Random(seed))
    while match.awaited:
        seat, turn, stage = match.awaited[0], match.status.turn, match.status.stage
        units = [each.unit for each in GAME.rules.decisions(match.state) if each.side == seat.side and not each.forced]
        orders = answer(Question(match.view({seat.side}), stage.name, units, [], Doctrine()), pilot)
        yield turn, seat.user, stage.name, orders
        if orders:
            text = f"{stage.name}: {'; '.join(map(str, orders))}"
            assert player_actions.send(context, seat.user, text, stage.command).refusals == []
        # At live pace an activation fires at once.
        if not (stage.alternating and seat.pace == "live"):
            player_actions.ready(context, seat.user)
