"""Splitting what a player sent into order lines."""

import re
from collections.abc import Iterator, Sequence

from bot.core.errors import Refusal
from bot.core.orders import Stage
from bot.core.text import tidy

MOST_CHARACTERS = 20_000
MOST_LINES = 600
DETAIL = " · "  # parts a suggested line from its explanation, which Discord may send back with it
_COMMENT = re.compile(r'("[^"\n]*")|(?<!\S)#.*')
_LINE = re.compile(r'(?:"[^"\n]*"|[^;\n])+')


def split(text: str, stages: Sequence[Stage]) -> Iterator[tuple[Stage | None, str]]:
    """Each line, with the stage named by the last heading such as `attacks:`."""
    lines = _LINE.findall(_COMMENT.sub(r"\1", tidy(text[: MOST_CHARACTERS + 1]).replace("\r", "\n")))
    if len(text) > MOST_CHARACTERS or len(lines) > MOST_LINES:
        raise Refusal(f"That is too long: send up to {MOST_LINES} lines and {MOST_CHARACTERS} characters at a time.")
    named = {stage.name: stage for stage in stages}
    stage = None
    for line in lines:
        heading, colon, rest = line.partition(":")
        if colon and heading.strip().lower() in named:
            stage, line = named[heading.strip().lower()], rest
        if line := " ".join(line.partition(DETAIL.strip())[0].strip(" \t`").split()):
            yield stage, line
