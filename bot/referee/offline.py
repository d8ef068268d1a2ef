"""A game with no Discord and no database, for `airboss play`."""

import json
import math
import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from bot.core import headless
from bot.core.copying import copy_state
from bot.core.dice import dice_from, seeded_secret
from bot.core.errors import Refusal
from bot.core.game import AnyGame, GameStatus, Pilot, Question
from bot.core.orders import Order
from bot.core.text import code, listed
from bot.referee.action_context import ActionContext
from bot.referee.drafting.writing import write
from bot.referee.play import flow
from bot.referee.records.export import export
from bot.referee.scenarios import open_match
from bot.storage.history import Past

_TURN_HEADING = re.compile(r"^[ \t#\[]*turn[ \t]*(\d{1,4})[ \t:\]]*$", re.IGNORECASE | re.MULTILINE)


def by_turn(orders: str) -> dict[int, str]:
    """Lines under `turn N` headings; those before any heading are turn 1's."""
    first, *rest = _TURN_HEADING.split(orders.replace("\r\n", "\n").replace("\r", "\n"))
    turns = {1: first}
    for number, lines in zip(rest[::2], rest[1::2], strict=True):
        turns[int(number)] = turns.get(int(number), "") + lines
    return {turn: lines for turn, lines in turns.items() if re.sub(r"(?m)^[ \t]*#.*", "", lines).strip()}


def random_pilot(game: AnyGame, chance: random.Random) -> Pilot[Any]:
    """Picks among the legal choices, with no judgement at all."""

    def pilot(question: Question[Any]) -> Iterator[Order]:
        draft = list(question.written)
        for unit in chance.sample(question.units, len(question.units)):
            orders = list(
                dict.fromkeys(choice.order for choice in game.orders.choices(question.view, question.stage, unit, ()))
            )
            kinds = list(dict.fromkeys(order.kind for order in orders))
            for kind in chance.sample(kinds, len(kinds)):
                options = [order for order in orders if order.kind == kind]
                for order in chance.sample(options, len(options)):
                    with suppress(Refusal):
                        draft = game.orders.add_order(question.view, question.stage, draft, order)
                        yield order
                        break

    return pilot


class OfflineGame:
    """The computer holds every seat, and follows any lines that it is given. One seed always gives one game."""

    def __init__(self, scenario: bytes, seed: int, pilots: Mapping[str, str], orders: Mapping[int, str]) -> None:
        self.match, self.notes = open_match(scenario, 0, 0, 0)
        match, self._orders = self.match, orders
        for turn in orders:
            if not 1 <= turn <= match.status.last_turn:
                raise Refusal(f"There are orders for turn {turn}, and the turns are 1 to {match.status.last_turn}.")
        chosen = {match.side_named(side): self._pilot(name, f"{seed}|{side}") for side, name in pilots.items()}
        # Missions that a person gave must stand, so their sides are flown as a player's doctrine would.
        usual = dict.fromkeys(match.status.sides, match.game.pilots["doctrine"]) if orders else {}
        self.context = ActionContext(match, 0, partial(seeded_secret, seed), usual | chosen)
        for seat in match.info.seats:
            seat.computer = True
        match.info.phase = "playing"
        self.context.commit_to_dice()

    def _pilot(self, name: str, seed: str) -> Pilot[Any]:
        pilots = {**self.match.game.pilots, "random": random_pilot(self.match.game, random.Random(seed))}
        if name.lower() not in pilots:
            raise Refusal(f"There is no pilot called {code(name)}. The pilots are {listed(pilots)}.")
        return pilots[name.lower()]

    def play_turn(self) -> None:
        turn = self.match.status.turn
        if turn in self._orders:
            receipt = write(self.match, self.match.info.seats, self._orders[turn], None)
            if receipt.refusals:
                raise Refusal("\n".join([f"In the orders for turn {turn}:", *receipt.refusals]))
        flow.play_through(self.context, turn)

    def play(self, turns: int | None = None) -> Iterator[int]:
        """Yields each turn's number once it has been played."""
        while not self.match.status.over and (turns is None or self.match.status.turn <= turns):
            turn = self.match.status.turn
            self.play_turn()
            yield turn

    def result(self, turns: int | None = None) -> GameStatus:
        """How the game comes out. Unless there are lines to follow, it is played headless, which keeps no log."""
        if self._orders:
            list(self.play(turns))
            return self.match.status
        game, state = self.match.game, copy_state(self.match.state)
        dice = dice_from(self.context.draw_secret)
        headless.play(game, state, self.context.pilots, dice, math.inf if turns is None else turns)
        return game.rules.status(state)

    def export(self) -> dict[str, Any]:
        events = [(0, False, entry) for entry in self.context.entries]
        rolls = [(0, False, json.dumps(roll)) for roll in self.context.rolls]
        return export(self.match, Past(events, rolls, self.context.secrets))
