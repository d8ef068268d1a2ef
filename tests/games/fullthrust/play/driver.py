"""Plays Full Thrust a stage at a time, straight on the game's protocol, so that nothing illegal is quietly dropped."""

import random

from bot.core.dice import Dice, face
from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.core.viewers import PUBLIC
from bot.games import GAMES
from bot.referee.offline import random_pilot
from bot.referee.scenarios import open_match

GAME = GAMES["fullthrust"]


def opening(scenario):
    return open_match(scenario, 0, 0, 0)[0].state


def questions(state, doctrine=None):
    """What each side with a decision is asked now."""
    units = {}
    for decision in GAME.rules.decisions(state):
        units.setdefault(decision.side, []).append(decision.unit)
    stage = GAME.rules.status(state).stage.name
    return [
        Question(GAME.view(state, {side} if side else PUBLIC), stage, tags, [], doctrine or Doctrine())
        for side, tags in units.items()
    ]


def answer(question, pilot):
    """The pilot's orders, settled by `add_order`, which raises if one is illegal."""
    draft = []
    for order in pilot(question):
        draft = GAME.orders.add_order(question.view, question.stage, draft, order)
        if question.stage == "activation":
            break
    return draft


class Playthrough:
    def __init__(self, scenario, seed, pilot="random", **pilots):
        self.state, self.seed = opening(scenario), seed
        known = {**GAME.pilots, "random": random_pilot(GAME, random.Random(seed))}
        self.pilots = {side: known[pilots.get(side, pilot)] for side in self.state.table.sides}
        self.logged_events, self.rolls = [], []

    def dice(self):
        return Dice(lambda identity, die, depth: face(str(self.seed), identity, die, depth))

    def stages(self):
        """Yields each stage's orders before they are carried out."""
        while not self.state.table.over:
            orders = [order for each in questions(self.state) for order in answer(each, self.pilots[each.view.side])]
            yield orders
            dice = self.dice()
            self.logged_events += GAME.rules.resolve(self.state, orders, dice)
            self.rolls += dice.rolls

    def finish(self):
        for _ in self.stages():
            pass
        return self

    def events(self, kind):
        return [each.event for each in self.logged_events if isinstance(each.event, kind)]
