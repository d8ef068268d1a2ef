"""Matches the first words of an order line against units' names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from bot.core.text import tidy

LONGEST_NAME = 8  # words
SHORTEST_START = 3  # letters of a name that may stand for it
_IGNORED = re.compile(r"""[\s"'.,:#-]""")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){_IGNORED.pattern}+(?=\d)")
_SIGN = re.compile(r"(?<=.)[+-]")
_SIGNED = re.compile(r"(.+?)([+-]\d.*)")


class Named(Protocol):
    @property
    def tag(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def status(self) -> str: ...


class Naming[Unit: Named](NamedTuple):
    """Words that name a unit, or that fit several equally well."""

    units: list[Unit]
    said: list[str]  # the words of the name
    rest: list[str]  # the words after it


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name in lower case, without spaces or punctuation. Unlike `text.letters` it keeps a plus: `+2` is not `2`."""
    return _IGNORED.sub("", name).casefold()


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """The form in which names are compared: folded, but with numbers kept apart, since `B1-2` is not `B12`."""
    return fold(_BETWEEN_DIGITS.sub("/", tidy(name)))


def in_full[Unit: Named](words: list[str], units: Sequence[Unit]) -> list[Naming[Unit]]:
    """Each way in which the words start with a unit's whole name, the longest name first."""
    if not words:
        return []
    head = spelling(_SIGN.split(words[0])[0])
    near = [unit for unit in units if unit.name and spelling(unit.name).startswith(head)]
    if not near:
        return []
    namings = (Naming([unit for unit in near if _spells(said, unit.name)], said, rest) for said, rest in _splits(words))
    return [naming for naming in namings if naming.units]


def by_start[Unit: Named](words: list[str], units: Sequence[Unit]) -> list[Naming[Unit]]:
    """Each way in which the first word is the start of a unit's name."""
    found = []
    for said, rest in _splits(words[:1]):
        start = spelling(said[0])
        fitting = [unit for unit in units if spelling(unit.name).startswith(start)]
        if fitting and len(start) >= SHORTEST_START:
            found.append(Naming(fitting, said, rest + words[1:]))
    return found


def _splits(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each split into a name and the rest: after a word, or before a signed number that is joined to one."""
    if words and words[0].startswith('"') and words[0].endswith('"'):
        yield words[:1], words[1:]
        return
    for size in range(min(LONGEST_NAME, len(words)), 0, -1):
        *before, last = words[:size]
        if fold(last):
            yield words[:size], words[size:]
        if signed := _SIGNED.fullmatch(last):
            yield [*before, signed[1]], [signed[2], *words[size:]]


def _spells(said: list[str], name: str) -> bool:
    """Whether the words spell a name. They may leave out its punctuation, but may not add a comma or a minus."""
    added = (word[0] for word in said[1:] if word[0] in ",-")
    return spelling(" ".join(said)) == spelling(name) and all(mark in tidy(name) for mark in added)
