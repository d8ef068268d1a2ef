"""Splitting what a player sent into order lines."""

import re
from collections.abc import Iterator, Sequence

from bot.core.errors import Refusal
from bot.core.orders import Stage
from bot.core.text import tidy

MOST_CHARACTERS = 20_000
MOST_LINES = 600
LONGEST_LINE = 2000  # since reading one takes the square of its length
type SentLines = list[tuple[Stage | None, str]]  # each with its heading

DETAIL = " · "  # separates a suggested line from its explanation, which Discord may send back with it
_DETAILS = re.compile(f"{DETAIL.rstrip()}[^;]*")
_COMMENT = re.compile(r'("[^"\n]*")|^[ \t]*#.*|(?<!\S)#(?!\d).*', re.MULTILINE)  # but "Hornet #2" is a name
_LINE = re.compile(r'(?:"[^"\n]*"|[^;\n])+')


def split(text: str, stages: Sequence[Stage]) -> Iterator[tuple[Stage | None, str]]:
    """Each line, with the stage named by the last heading such as `attacks:`."""
    tidied = tidy(text[: MOST_CHARACTERS + 1])  # which can make one character many
    lines = _LINE.findall(_COMMENT.sub(r"\1", tidied.replace("\r", "\n")))
    if max(len(text), len(tidied)) > MOST_CHARACTERS or len(lines) > MOST_LINES:
        raise Refusal(f"That is too long: send up to {MOST_LINES} lines and {MOST_CHARACTERS} characters at a time.")
    if any(len(line) > LONGEST_LINE for line in lines):
        raise Refusal(f"That is too long: one line may have {LONGEST_LINE} characters. Put `;` between orders.")
    named = {stage.name: stage for stage in stages}
    stage = None
    for line in lines:
        heading, colon, rest = line.partition(":")
        if colon and heading.strip().lower() in named:
            stage, line = named[heading.strip().lower()], rest
        if line := " ".join(without_detail(line).strip(" \t`").split()):
            yield stage, line


def unit_of(stored: str) -> str:
    """The tag that a stored line starts with. It needs no reading, and so works for a unit that has left the game."""
    return stored.partition(" ")[0]


def without_detail(label: str) -> str:
    """What is left of one or more suggestions without their explanations."""
    return _DETAILS.sub("", label)


def being_typed(typed: str) -> tuple[str, str]:
    """For autocomplete: the finished lines, ready to go before a suggestion, and the line after them."""
    *earlier, last = map(str.strip, without_detail(tidy(typed)).split(";"))
    return "".join(f"{line}; " for line in earlier if line), last
