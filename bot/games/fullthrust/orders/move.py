"""A ship's move, in the forms that players use: P2+2, 2P+2, +2,P2, 8P2+2:10, 8 +2,P2 10, "-" and TP3 MD6."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.text import count
from bot.core.words import called
from bot.games.fullthrust.geometry import turned
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.draft import first_line, with_order
from bot.games.fullthrust.rules.movement import legal_moves, new_velocity, plot, thrusters, turning_cap
from bot.games.fullthrust.rules.power import power_needed
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import rough_coordinates
from bot.games.fullthrust.units import Ship

MOST_SPEEDS = 25  # what a menu holds; a Sa'Vasku ship may have many more
_TURN_SIGNS = {"TS": 1, "TP": -1}
_WAY = r"(?:port|starboard|stbd|p|s)"
_TURN = rf"(?:{_WAY} ?\d{{1,3}}|\d{{1,3}} ?{_WAY})"
_SPEED = r"[+-] ?\d{1,3}(?!\d)"
_GAP = r"[ ,]*"
_SHORT = re.compile(rf"(?P<turn>{_TURN})?{_GAP}(?P<speed>{_SPEED})?|(?P<speed2>{_SPEED}){_GAP}(?P<turn2>{_TURN})")
# A record sheet's row: the old velocity, the order, and the new velocity.
_LONG = re.compile(r"(?P<old>\d{1,4})(?!\d)[ |]*(?P<order>[^:=|]*?)(?: ?[:=|] ?| )(?P<new>\d{1,4})")
_VERB = re.compile(r"^(?:move|turn) (?=\S)")
_TWO_TURNS = re.compile(rf"{_TURN}.*{_TURN}.*")
_ROLL = re.compile(r"\broll\b")
_STEP = re.compile(r"(md|t[ps]|r[ps]|p[psr]) ?(\d{1,3})")
_VECTOR = re.compile(rf"{_GAP}(?:{_STEP.pattern}{_GAP})+")
_EVERYTHING = re.compile(".*")


@dataclass(frozen=True, slots=True)
class Move(UnitOrder[Ship]):
    turn: int = 0  # points to starboard
    speed: int = 0  # under vector movement, points of main drive
    roll: bool = False
    steps: tuple[tuple[str, int], ...] = ()  # a vector order, in sequence
    kind = "move"
    answers = ("orders",)
    verbs = {Ship: ()}

    @classmethod
    def vector(cls, unit: str, steps: tuple[tuple[str, int], ...], *, roll: bool = False) -> Self:
        turn = sum(points * _TURN_SIGNS.get(code, 0) for code, points in steps)
        burn = sum(points for code, points in steps if code == "MD")
        return cls(unit, turn, burn, roll, steps)

    @classmethod
    def read_without_verb(cls, ship: Ship, words: Words) -> Order | None:
        text, rolls = _ROLL.subn(" ", _VERB.sub("", words.rest.lower()))
        move = _read_vector(ship, text) if _VECTOR.fullmatch(text) else _read_cinematic(ship, text)
        if move is None:
            return None
        words.match(_EVERYTHING)
        return replace(move, roll=bool(rolls))

    @property
    def thrust(self) -> int:
        """The thrust that it uses. A vector rotation costs 1, whatever its angle."""
        if self.steps:
            return self.roll + sum(1 if code[0] == "T" else points for code, points in self.steps)
        return self.roll + abs(self.turn) + abs(self.speed)

    @property
    def is_idle(self) -> bool:
        return not self.thrust

    @property
    def helm(self) -> str:
        """Its line, without the ship's tag."""
        if self.steps:
            return line_of(self.roll and "roll", *(f"{code}{points}" for code, points in self.steps))
        way = "S" if self.turn > 0 else "P"
        turn = f"{way}{abs(self.turn)}" if self.turn else ""
        speed = f"{self.speed:+}" if self.speed else ""
        return line_of(self.roll and "roll", turn + speed) or "-"

    def __str__(self) -> str:
        return f"{self.unit} {self.helm}"

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        if self.thrust and (condition := ship.barred_from("thrust")):
            raise Illegal(f"{called(ship)} {condition.reason}, and must hold its course and speed.")
        if ship.drift is None:
            _check_cinematic(ship, self)
        else:
            _check_vector(ship, self)
        return with_order(draft, self)

    def describe(self, table: Table) -> str:
        ship = table.ships[self.unit]
        if departure := ship.departure(table.turn):
            return f"LEAVES {departure.upper()} half-way through its move"
        end = plot(ship, self)[-1]
        facing = "course" if ship.drift is None else "facing"
        notes = [
            f"to {rough_coordinates(end)}",
            f"{facing} {turned(ship.course, self.turn)}",
            f"V{new_velocity(ship, self)}",
        ]
        if ship.traits.uses_power and self.thrust:
            notes.append(f"{power_needed(ship, [self]).move} power")
        if not table.contains(end):
            notes.append("OFF THE TABLE: it withdraws")
        return ", ".join(notes)

    @classmethod
    def choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
        """One menu turns and another changes speed, each keeping what it can of the other's answer."""
        drafted = first_line(draft, ship, Move) or Move(ship.tag)
        by_turn: dict[int, list[Move]] = defaultdict(list)
        for move in legal_moves(ship):
            by_turn[move.turn].append(_with_roll_if_legal(ship, move) if drafted.roll else move)
        for turn in sorted(by_turn):
            yield Choice(min(by_turn[turn], key=lambda move: abs(move.speed - drafted.speed)), "Turn")
        yield Choice(replace(drafted, roll=not drafted.roll), "Turn")
        gentlest = sorted(by_turn[drafted.turn], key=lambda move: abs(move.speed))[:MOST_SPEEDS]
        for move in sorted(gentlest, key=lambda move: -move.speed):
            yield Choice(move, "Speed")
        if ship.drift is not None:
            unpushed = tuple(step for step in drafted.steps if not step[0].startswith("P"))
            for push in product(("PP", "PS", "PR"), range(1, 1 + thrusters(ship))):
                yield Choice(Move.vector(ship.tag, (*unpushed, push), roll=drafted.roll), "Speed")

    @classmethod
    def completions(cls, ship: Ship) -> Iterable[Order]:
        return legal_moves(ship)


def _with_roll_if_legal(ship: Ship, move: Move) -> Move:
    check = _check_cinematic if ship.drift is None else _check_vector
    try:
        check(ship, rolled := replace(move, roll=True))
    except Illegal:
        return move
    return rolled


def _read_vector(ship: Ship, text: str) -> Move:
    if ship.drift is None:
        raise Illegal("That is a vector order, and this game uses cinematic movement, as in `P2+1`.")
    steps = []
    for letters, points in _STEP.findall(text):
        code = letters.upper().replace("RP", "TP").replace("RS", "TS")  # to rotate is to turn
        if int(points):
            steps.append((code, int(points)))
    return Move.vector(ship.tag, tuple(steps))


def _read_cinematic(ship: Ship, text: str) -> Move | None:
    text = " ".join(text.split()).strip(" ,.")
    if not _SHORT.fullmatch(text) and (long := _LONG.fullmatch(text)):
        move = _read_short(ship, long["order"].strip(" ,"))
        if move and (int(long["old"]), int(long["new"])) != (ship.velocity, ship.velocity + move.speed):
            raise Illegal(
                f"{called(ship)} has velocity {ship.velocity}, and `{move.helm}` would make it "
                f"{ship.velocity + move.speed}; the line says {long['old']} and {long['new']}."
            )
        return move
    return _read_short(ship, text)


def _read_short(ship: Ship, text: str) -> Move | None:
    if text in ("-", "--", "0", "coast"):
        return Move(ship.tag)
    short = _SHORT.fullmatch(text)
    if short is None:
        if _TWO_TURNS.fullmatch(text):
            raise Unreadable("A ship makes one turn, as in `P2+1`. Put `;` between the orders of two ships.")
        return None
    turn, speed = short["turn"] or short["turn2"] or "0", short["speed"] or short["speed2"] or "0"
    if ship.drift is not None and text:
        raise Illegal(
            "This game uses vector movement, as in `TP3 MD6`: TP and TS turn, MD burns, and PP, PS and PR push."
        )
    points = int(re.sub(r"\D", "", turn))
    return Move(ship.tag, -points if "p" in turn else points, int(speed.replace(" ", "")))


def _check_cinematic(ship: Ship, move: Move) -> None:
    thrust, turn, cap = ship.thrust, abs(move.turn), turning_cap(ship)
    if thrust and not (ship.velocity or move.speed or move.roll) and turn < 12:
        return  # a ship that stays at rest may pivot to any course
    if move.thrust > thrust:
        uses = {"to roll": int(move.roll), "to turn": turn, "for speed": abs(move.speed)}
        parts = [f"{points} {use}" for use, points in uses.items() if points]
        working = f" ({' + '.join(parts)})" if len(parts) > 1 else ""
        raise Illegal(f"{called(ship)} can't make `{move.helm}`: it needs {move.thrust} thrust, has {thrust}{working}.")
    if turn + move.roll > cap:
        and_roll = " and roll" if move.roll else ""
        raise Illegal(f"{called(ship)} can't turn {turn} points{and_roll}: thrust {thrust} allows {cap}.")
    if ship.velocity + move.speed < 0:
        raise Illegal(f"{called(ship)} can't slow by {-move.speed}: its velocity is only {ship.velocity}.")


def _check_vector(ship: Ship, move: Move) -> None:
    """Refuse a vector move that its drive and thrusters cannot make, or that has two rotations or pushes."""
    kinds, used = [code[0] for code, _ in move.steps], move.thrust - move.speed
    if kinds.count("T") > 1 or kinds.count("P") > 1:
        why = "a ship makes at most one rotation and one push a turn"
    elif move.speed > ship.thrust:
        why = f"it needs {move.speed} main drive, has {ship.thrust}"
    elif used > thrusters(ship):
        why = f"it needs {count(used, 'thruster point')}, has {thrusters(ship)}"
    else:
        return
    raise Illegal(f"{called(ship)} can't make `{move.helm}`: {why}.")
