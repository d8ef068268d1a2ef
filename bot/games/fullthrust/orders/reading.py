"""Reading a line, `<unit> <verb> ...`, by finding the order that has the verb."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from bot.core.errors import Unreadable
from bot.core.orders import Clear, Order
from bot.core.text import code, listed, tidy
from bot.core.words import called
from bot.games.fullthrust.notation import NOUNS, Words
from bot.games.fullthrust.orders.breaks import read_break
from bot.games.fullthrust.orders.registry import ORDERS
from bot.games.fullthrust.registry import SYSTEM_ORDERS
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit

type Reader = Callable[[Any, Words, str], Order]

_TAG_AND_MOVE = re.compile(r"([a-z]+\d+)(?=[ps]\d|[+-])", re.IGNORECASE)
_SYNONYMS = {word: verb for order in ORDERS for word, verb in order.synonyms.items()}


def read(table: Table, line: str) -> Order:
    return Words(table, _spaced(table, tidy(line).strip())).one_reading(_read)


def _read(words: Words) -> Order:
    if words.keyword("break if", "break"):
        return read_break(words)
    unit = words.unit()
    unit_type: type = type(unit)
    readers = _readers(unit_type)
    if isinstance(unit, Ship):
        readers = readers | {verb: order.read for verb, order in SYSTEM_ORDERS.items()}
    synonyms = [word for word, verb in _SYNONYMS.items() if verb in readers]
    if word := words.keyword(*readers, *synonyms):
        verb = word if word in readers else _SYNONYMS[word]
        return readers[verb](unit, words, verb)
    for kind in ORDERS:
        if type(unit) in kind.verbs and (order := kind.read_without_verb(unit, words)):
            return order
    raise _no_such_order(unit, words, readers)


@cache
def _readers(unit_type: type[Unit]) -> dict[str, Reader]:
    """How to read each verb that a type of unit takes, apart from those of a ship's systems."""
    readers: dict[str, Reader] = {verb: order.read for order in ORDERS for verb in order.verbs.get(unit_type, ())}
    readers["clear"] = lambda unit, words, verb: Clear(unit.tag)
    return readers


def _no_such_order(unit: Unit, words: Words, verbs: Iterable[str]) -> Unreadable:
    takes = listed((f"`{verb}`" for verb in verbs), 40)
    if isinstance(unit, Ship):
        example = "P1+2" if unit.drift is None else "TP2 MD4"
        takes = f"a move such as `{example}`, `roll`, {takes}"
    return Unreadable(f"{code(words.rest)} is no order for a {NOUNS[type(unit)]}. {called(unit)} takes {takes}.")


def _spaced(table: Table, line: str) -> str:
    """Put a space between a tag and a move typed hard against it, as in B1P2+2."""
    found = _TAG_AND_MOVE.match(line)
    if found and any(tag.lower() == found[1].lower() for tag in table.ships):
        return f"{found[1]} {line[found.end() :]}"
    return line
