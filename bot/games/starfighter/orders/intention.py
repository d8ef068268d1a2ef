"""`B1 tail R2`, `chase`, `evade` and `run`: a move that is worked out when the craft's turn comes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast, get_args

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.words import Words, called
from bot.games.starfighter.forecasts import Forecasts, forecasts_in
from bot.games.starfighter.intentions import Aim, Goal, PathRater
from bot.games.starfighter.orders.base import CraftOrder, on_board, read_enemy
from bot.games.starfighter.orders.move import Move, check_yet_to_move
from bot.games.starfighter.rules.context import TurnContext
from bot.games.starfighter.rules.movement import movement_points, paths, withdraws
from bot.games.starfighter.state import Craft, Table, View


@dataclass(frozen=True, slots=True)
class Intention(CraftOrder):
    aim: Aim
    target: str | None = None
    kind = "move"
    verbs = get_args(Aim)
    answers = ("move",)

    @classmethod
    def read(cls, words: Words[Craft], craft: Craft, verb: str) -> Order:
        target = read_enemy(craft, words) if words and verb in ("chase", "tail") else None
        return cls(craft.tag, cast(Aim, verb), target)

    def __str__(self) -> str:
        return " ".join(filter(None, [self.unit, self.aim, self.target]))

    def check(self, table: Table, stage: str, craft: Craft) -> Order:
        check_yet_to_move(table, craft)
        if self.aim == "run" and not craft.escape:
            raise Illegal(f"{called(craft)} has no edge to run for. `{craft.tag} evade` keeps out of trouble.")
        if self.target:
            on_board(table, self.target)
        return self

    @property
    def goal(self) -> Goal:
        return Goal(self.aim, self.target)

    def as_move(self, table: Table, forecasts: Forecasts) -> Move:
        """The best move as things stand. It leaves the board only to escape, or if it cannot help it."""
        craft = table.craft[self.unit]
        rater = PathRater(table, craft, self.goal, forecasts.nearest_to(craft))
        path = max(paths(movement_points(craft)), key=rater.score)
        return Move(craft.tag, path, withdraws(table, craft, path), self.target)

    def apply(self, turn: TurnContext) -> None:
        self.as_move(turn.table, Forecasts(turn.table)).apply(turn)

    def describe(self, view: View, craft: Craft) -> str:
        def work_out() -> str:
            move = self.as_move(view.table, forecasts_in(view))
            return f"now {' '.join(move.path)}, {move.describe(view, craft)}"

        return view.cache.get_or_compute((self.unit, self.goal), None, work_out)

    @classmethod
    def choices(cls, table: Table, craft: Craft) -> Iterator[Choice]:
        for enemy in table.nearest_enemies(craft):
            yield Choice(cls(craft.tag, "chase", enemy.tag), "Intention")
            yield Choice(cls(craft.tag, "tail", enemy.tag), "Intention")
        yield Choice(cls(craft.tag, "evade"), "Intention")
        yield Choice(cls(craft.tag, "run"), "Intention")
