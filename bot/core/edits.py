"""Reads the phrases that every game's GM edit lines share."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from bot.core.errors import Illegal, Unreadable
from bot.core.scenarios import LONGEST_NAME, MOST_TURNS
from bot.core.text import code, escape, listed, tidy
from bot.core.words import Words

Clauses = dict[str, Callable[[], str]]
_AMOUNT = re.compile(r"(?:(?:to|=) ?)?([+-]?) ?(\d{1,7})(?![\d/]|\.\d)")
_NAMED = re.compile(r"\s(?:named|called)\s", re.IGNORECASE)


class Timed(Protocol):
    """A game's state, as far as its turn limit needs."""

    turn: int
    last_turn: int


def amount(words: Words[Any], what: str, now: int, least: int, most: int) -> int:
    """Read a new value for `what`. With a sign, the number is a change to its present value, `now`."""
    found = words.match(_AMOUNT)
    if not found:
        raise Unreadable(f"`{what}` needs a whole number after it, such as `{what} {now}`, or a change such as `+1`.")
    sign, digits = found.groups()
    value = now + int(sign + digits) if sign else int(digits)
    if not least <= value <= most:
        raise Illegal(f"That would make `{what}` {value}, and it may be from {least} to {most}.")
    return value


def change(what: str, old: object, new: object) -> str:
    return f"{what} {old} → {new}"


def turn_limit(words: Words[Any], table: Timed) -> str:
    """Carry out the rest of a `turns` line, and say what changed."""
    old = table.last_turn
    table.last_turn = amount(words, "turns", old, table.turn, MOST_TURNS)
    words.finish()
    return f"{change('Turn limit', old, table.last_turn)}."


def side_in(words: Words[Any], sides: Iterable[str]) -> str:
    """Read a side's name. The longest is tried first, since one name may start another."""
    names = list(sides)
    for side in sorted(names, key=len, reverse=True):
        spelt = re.escape(Words(tidy(side), []).rest)
        if words.match(re.compile(rf'"?{spelt}"?:?(?!\S)', re.IGNORECASE)):
            return side
    raise Unreadable(f"{code(words.rest or '…', 40)} must start with a side: {listed(map(escape, names))}.")


def split_name(line: str) -> tuple[str, str]:
    """Split a line into the part before `named` and the name after it, which is empty if there is none."""
    start, *rest = _NAMED.split(line, maxsplit=1)
    name = "".join(rest).strip(' "')
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise Illegal(f"A name may have up to {LONGEST_NAME} printable characters.")
    return start, name


def clauses(words: Words[Any], known: Clauses) -> list[str]:
    """Carry out each clause to the end of the line. Each reads its own values, and says what it changed."""
    changes: list[str] = []
    while words.rest.strip(" .,") or not changes:
        words.keyword(",", "and")
        if (verb := words.keyword(*known)) is None:
            start = f"{code(words.rest, 40)} is not an edit" if words else "The line says nothing to change"
            raise Unreadable(f"{start}. Here you can write {listed(map(code, known), 30)}.")
        changes.append(known[verb]())
    return changes
