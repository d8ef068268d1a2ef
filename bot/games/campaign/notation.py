"""The grammar that all order lines share: a unit, a verb, that order's own words, and perhaps `anyway`."""

import re
from dataclasses import replace

from bot.core.errors import Illegal, Refusal, Unreadable
from bot.core.orders import Clear, Order
from bot.core.text import code, listed
from bot.games.campaign.names import OrderWords, unit_kind
from bot.games.campaign.orders.base import RiskyOrder
from bot.games.campaign.orders.registry import BY_VERB, SYNONYMS
from bot.games.campaign.state import Table

_RISK = re.compile(r"(?<![\s,])[\s,]++(?:(anyway|confirm)\b)?[\s,]*+(?:losing\s+(\S+?))?[\s.]*+$", re.IGNORECASE)

_FLEETS_ONLY = ("move", "split", "join", "react", "retreat", "retrograde")


def read(table: Table, line: str) -> Order:
    risk = _RISK.search(line)
    order = OrderWords(table, line[: risk.start()] if risk else line).one_reading(_read)
    if risk and isinstance(order, RiskyOrder) and any(risk.groups()):
        return replace(order, anyway=True, losing=risk[2] and OrderWords(table, risk[2]).squadron())
    return order


def _read(words: OrderWords) -> Order:
    table = words.table
    if words.keyword("all"):
        raise Unreadable("None of your units has anything to decide now.")
    if words.keyword("build"):
        raise Unreadable(f"Start with your race's letter, as in `{next(iter(table.races.values())).tag} build 2xF5`.")
    unit = words.unit().tag
    verb = words.keyword("clear", *BY_VERB, *SYNONYMS) or ""
    verb = SYNONYMS.get(verb, verb)
    if not verb and words.rest[:1].isdecimal():
        verb = "move"
    if verb == "clear":
        return Clear(unit)
    if verb and unit_kind(table, unit) in BY_VERB[verb].given_to:
        return BY_VERB[verb].read(words, unit, verb)
    raise _wrong_verb(words, unit, verb)


def _wrong_verb(words: OrderWords, unit: str, verb: str) -> Refusal:
    """The refusal for a line with no verb, or with one that this kind of unit does not take."""
    kind = unit_kind(words.table, unit)
    if kind == "squadron" and verb in _FLEETS_ONLY:
        return Illegal("5H.31: a squadron moves and reacts only with its ships, so give the order to its fleet.")
    if kind == "squadron" and verb in ("adopt", "expedition"):
        return Illegal("5H.26: a casual squadron cannot be adopted or go with an expedition.")
    if verb == "build":
        return Unreadable(f"The race builds: write `{unit[0]} build {words.rest[:40].replace('`', '')}`.")
    problem = "The order is missing."
    if verb or words:
        problem = f"{code(verb or words.rest, 30)} is not an order for **{unit}**."
    verbs = (f"`{each}`" for each, order in BY_VERB.items() if kind in order.given_to)
    return Unreadable(f"{problem} It takes {listed(verbs, 20)}.")
