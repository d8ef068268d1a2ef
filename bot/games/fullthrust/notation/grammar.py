"""The order language: `<unit> <what>`. Reading refuses only what could never be legal."""

import re

from bot.core.errors import Unreadable
from bot.core.orders import Break, Order
from bot.core.text import code, listed, tidy
from bot.core.words import called
from bot.games.fullthrust.notation.craft_orders import GROUP_VERBS, MARKER_VERBS
from bot.games.fullthrust.notation.helm import read_move
from bot.games.fullthrust.notation.phrases import NOUNS
from bot.games.fullthrust.notation.ship_orders import VERBS
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.registry import SYSTEM_ORDERS
from bot.games.fullthrust.stages import BREAKS
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship

_VERBS = {Ship: VERBS, Group: GROUP_VERBS, Marker: MARKER_VERBS}
_SYNONYMS = {
    **dict.fromkeys(("shoot", "open fire", "attack"), "fire"),
    **dict.fromkeys(("move to", "fly to", "go to", "move"), "to"),
    "screen": "escort",
    "point defence": "pd",
    "point defense": "pd",
}
_EVERYTHING = re.compile(".*")


def read(table: Table, line: str) -> Order:
    return Words(table, _spaced(table, tidy(line).strip())).one_reading(_read)


def _read(words: Words) -> Order:
    if words.keyword("break if", "break"):
        condition = words.keyword(*BREAKS)
        if condition is None:
            raise Unreadable("A break is one of: " + listed(f"`break if {each}`" for each in BREAKS) + ".")
        return Break("", condition, "activation")
    unit = words.unit()
    verbs = _VERBS[type(unit)]
    if isinstance(unit, Ship):
        verbs = verbs | {verb: order.read for verb, order in SYSTEM_ORDERS.items()}
    synonyms = {word: verb for word, verb in _SYNONYMS.items() if verb in verbs}
    if verb := words.keyword(*verbs, *synonyms):
        return verbs[verb if verb in verbs else synonyms[verb]](unit, words)
    if isinstance(unit, Ship) and words.table.stage == "deploy" and re.match(r"[(\d]\S* ?[, ] ?\d", words.rest):
        return verbs["deploy"](unit, words)
    if isinstance(unit, Ship) and (move := read_move(unit, words.rest)):
        words.match(_EVERYTHING)
        return move
    if not words:
        return Fire(unit.tag)
    moves = (
        f"a move such as `{'P1+2' if unit.drift is None else 'TP2 MD4'}`, `roll`, " if isinstance(unit, Ship) else ""
    )
    raise Unreadable(
        f"{code(words.rest)} is no order for a {NOUNS[type(unit)]}. "
        f"{called(unit)} takes {moves}{listed((f'`{verb}`' for verb in verbs), 40)}."
    )


def _spaced(table: Table, line: str) -> str:
    """Part a tag from a move typed hard against it, as in B1P2+2."""
    stuck = re.match(r"([a-z]+\d+)(?=[ps]\d|[+-])", line, re.IGNORECASE)
    if stuck and any(tag.lower() == stuck[1].lower() for tag in table.ships):
        return f"{stuck[1]} {line[stuck.end() :]}"
    return line
