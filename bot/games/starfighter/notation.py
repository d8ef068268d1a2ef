"""The grammar that all order lines share: a craft, a verb, and that order's own words."""

import re

from bot.core.orders import Clear, Order
from bot.core.text import tidy
from bot.core.words import Words
from bot.games.starfighter.orders.registry import BY_VERB
from bot.games.starfighter.state import Craft, Table

_TAIL = re.compile(r"get on (.+?)(?:'s?|(?<=\d)s)? (?:tail|six)", re.IGNORECASE)


def read(table: Table, line: str) -> Order:
    line = _TAIL.sub(r"tail \1", tidy(line).strip())
    return Words(line, list(table.craft.values())).one_reading(_read)


def _read(words: Words[Craft]) -> Order:
    craft = words.unit()
    verb = words.keyword("clear", *BY_VERB) or "move"
    if verb == "clear":
        return Clear(craft.tag)
    return BY_VERB[verb].read(words, craft, verb)
