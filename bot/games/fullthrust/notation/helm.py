"""Movement orders in the forms that players use: P2+2, 2P+2, +2,P2, 8P2+2:10, 8 +2,P2 10, "-" and TP3 MD6."""

import re
from dataclasses import replace

from bot.core.errors import Illegal, Unreadable
from bot.core.words import called
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.units import Ship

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


def read_move(ship: Ship, text: str) -> Move | None:
    text, rolls = _ROLL.subn(" ", _VERB.sub("", text.lower()))
    move = _read_vector(ship, text) if _VECTOR.fullmatch(text) else _read_cinematic(ship, text)
    return move and replace(move, roll=bool(rolls))


def _read_vector(ship: Ship, text: str) -> Move:
    if ship.drift is None:
        raise Illegal("That is a vector order, and this game uses cinematic movement, as in `P2+1`.")
    steps = tuple(
        (code.upper().replace("RP", "TP").replace("RS", "TS"), int(points)) for code, points in _STEP.findall(text)
    )
    return Move.vector(ship.tag, tuple(step for step in steps if step[1]))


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
