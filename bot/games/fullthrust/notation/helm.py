"""Movement orders in the forms that players use: P2+2, 2P+2, +2,P2, 8P2+2:10 and "-"."""

import re

from bot.core.errors import Illegal, Unreadable
from bot.games.fullthrust.notation.words import called
from bot.games.fullthrust.orders import Move
from bot.games.fullthrust.units import Ship

_WAY = r"(?:port|starboard|stbd|p|s)"
_TURN = rf"(?:{_WAY} ?\d{{1,3}}|\d{{1,3}} ?{_WAY})"
_SPEED = r"[+-] ?\d{1,3}(?!\d)"
_GAP = r"[ ,]*"
_SHORT = re.compile(rf"(?P<turn>{_TURN})?{_GAP}(?P<speed>{_SPEED})?|(?P<speed2>{_SPEED}){_GAP}(?P<turn2>{_TURN})")
_LONG = re.compile(r"(?P<old>\d{1,4})(?P<order>[^:]*): ?(?P<new>\d{1,4})")
_TWO_TURNS = re.compile(rf"{_TURN}.*{_TURN}.*")


def read_move(ship: Ship, text: str) -> Move | None:
    text = text.lower().strip(" ,.")
    if long := _LONG.fullmatch(text):
        move = read_move(ship, long["order"])
        if move and (int(long["old"]), int(long["new"])) != (ship.velocity, ship.velocity + move.speed):
            raise Illegal(
                f"{called(ship)} has velocity {ship.velocity}, and `{move.helm}` would make it "
                f"{ship.velocity + move.speed}; the line says {long['old']} and {long['new']}."
            )
        return move
    if text in ("-", "--", "0", "coast"):
        return Move(ship.tag)
    short = _SHORT.fullmatch(text)
    if short is None:
        if _TWO_TURNS.fullmatch(text):
            raise Unreadable("A ship makes one turn, to port or to starboard, as in `P2+1`.")
        return None
    turn, speed = short["turn"] or short["turn2"] or "0", short["speed"] or short["speed2"] or "0"
    points = int(re.sub(r"\D", "", turn))
    return Move(ship.tag, -points if "p" in turn else points, int(speed.replace(" ", "")))
