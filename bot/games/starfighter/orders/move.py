"""`B1 F F L F`: a path to fly, step by step (SF-6 to SF-8)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.text import code, listed
from bot.core.words import Words, called
from bot.games.starfighter.orders.base import CraftOrder
from bot.games.starfighter.rules.context import TurnContext
from bot.games.starfighter.rules.movement import COSTS, cornered, movement_points, paths, plot, withdraws
from bot.games.starfighter.rules.shooting import enemies_near, expected_hits, in_sights
from bot.games.starfighter.state import Craft, Path, Table, View

_PATH = re.compile(r"(?:(?:forward|left|right|[flr])[ ,-]*){1,20}(?![a-z])", re.IGNORECASE)

_SPELT = re.compile("(F)ORWARD|(L)EFT|(R)IGHT")

_STEP = re.compile("LL|RR|[FLR]")


@dataclass(frozen=True, slots=True)
class Move(CraftOrder):
    path: Path
    withdraw: bool = False  # the player knows that it leaves the board (SF-8)
    quarry: str | None = field(default=None, compare=False)  # whom the intention that chose this path was after
    kind = "move"
    verbs = ("move", "fly")  # which may be left out
    answers = ("move",)

    @classmethod
    def read(cls, words: Words[Craft], craft: Craft, verb: str) -> Order:
        if path := words.match(_PATH):
            steps = _STEP.findall(_SPELT.sub(r"\1\2\3 ", path[0].upper()))
            return cls(craft.tag, tuple(steps), withdraw=bool(words.keyword("withdraw")))
        raise Unreadable(
            f"{code(words.rest or '…')} is no order. {called(craft)} takes `throttle low`, `high` or `ab`; "
            "a move such as `F F L F`; `chase`, `tail`, `evade` or `run`; and `fire`."
        )

    def __str__(self) -> str:
        line = " ".join([self.unit, *self.path])
        return f"{line} withdraw" if self.withdraw else line

    def check(self, table: Table, stage: str, craft: Craft) -> Order:
        check_yet_to_move(table, craft)
        cannot = f"{called(craft)} can't fly `{' '.join(self.path)}`"
        if any(step != "F" and before != "F" for before, step in pairwise(("", *self.path))):
            raise Illegal(f"{cannot}: each turn needs a step forward before it. A turn of 120° is `LL` or `RR`.")
        costs, points = [COSTS[step] for step in self.path], movement_points(craft)
        if sum(costs) != points:
            working = " + ".join(map(str, costs))
            raise Illegal(f"{cannot}: that costs {sum(costs)} MP ({working}), and it must spend all of its {points}.")
        leaves = withdraws(table, craft, self.path)
        if leaves and not self.withdraw:
            raise Illegal(f"That takes {called(craft)} off the board, for good. To do it, write `{self} withdraw`.")
        return Move(craft.tag, self.path, withdraw=leaves)

    def apply(self, turn: TurnContext) -> None:
        turn.paths[self.unit] = self.path
        if self.quarry:
            turn.table.quarries[self.unit] = self.quarry

    def describe(self, view: View, craft: Craft) -> str:
        return _outcome(view.table, craft, self)

    @classmethod
    def choices(cls, table: Table, craft: Craft) -> Iterator[Choice]:
        for path in paths(movement_points(craft)):
            yield Choice(cls(craft.tag, path, withdraws(table, craft, path)), "Move")


def check_yet_to_move(table: Table, craft: Craft) -> None:
    if craft.tag not in table.to_move:
        raise Illegal(f"{called(craft)} {'is adrift' if craft.stopped else 'has already moved this turn'}.")


def _outcome(table: Table, craft: Craft, move: Move) -> str:
    """Where a move ends, whom the craft could shoot from there, and who could shoot it."""
    flight = plot(table, craft, move.path)
    if flight.leaves_by:
        return "escapes, and wins" if flight.leaves_by == craft.escape else "LEAVES THE BOARD"
    end = f"to {flight.end} facing {flight.facing}"
    if cornered(table, craft, flight.end, flight.facing):
        return f"{end}, and MUST LEAVE THE BOARD next turn"
    enemies, options = enemies_near(table, craft.side, flight.end), table.options
    sighted = [each for each in enemies if craft.cannon_left and in_sights(flight.end, flight.facing, each.at, options)]
    sighted = [each for each in sighted if each.tag == move.quarry] or sighted
    threats = [
        each.tag for each in enemies if each.cannon_left and in_sights(each.at, each.facing, flight.end, options)
    ]
    unmoved = [each.tag for each in enemies if each.tag in table.to_move and (each in sighted or each.tag in threats)]
    notes = [end]
    if sighted:
        shots = [f"{each.tag} ({_hits_in_words(craft, each)})" for each in sighted]
        notes.append(f"may shoot {'one of ' if len(shots) > 1 else ''}{listed(shots, 3)}")
    if threats:
        notes.append(f"{listed(threats, 3)} may shoot {'back' if sighted else 'it'}")
    if unmoved:
        notes.append(f"{listed(unmoved, 3)} yet to move")
    return "; ".join(notes)


def _hits_in_words(craft: Craft, target: Craft) -> str:
    hits = round(expected_hits(craft, target), 1)
    return "≈1 hit" if hits == 1 else f"≈{hits:g} hits"
