"""The suggestions that `/gm edit` shows as the GM types."""

from collections.abc import Mapping
from contextlib import suppress

from bot.core.errors import Refusal
from bot.core.text import shorten
from bot.referee.drafting.completions import LONGEST, MOST
from bot.referee.drafting.lines import DETAIL, being_typed
from bot.referee.match import Match


def complete(match: Match, user: int, typed: str) -> list[tuple[str, str]]:
    """The label and value of each suggestion for the line that is being typed."""
    match.require_gm(user)
    match.require_playing()
    prefix, last = being_typed(typed)
    view = match.view(match.viewer(user))
    examples = match.game.editing.examples(view)
    found = _examples_like(examples, last)
    if not found:
        name, _, rest = last.partition(" ")
        with suppress(Refusal):
            found = _examples_like(examples, f"{match.game.display.unit(view, name).tag} {rest}")
    # The first of each kind comes first, so that no kind can fill the list.
    firsts = {examples[line]: line for line in reversed(found)}
    found.sort(key=lambda line: firsts[examples[line]] != line)
    fitting = [line for line in found if len(prefix + line) <= LONGEST][:MOST]
    return [(shorten(f"{prefix}{line}{DETAIL}{examples[line]}", LONGEST), prefix + line) for line in fitting]


def _examples_like(examples: Mapping[str, str], typed: str) -> list[str]:
    """The examples that start with what was typed, or else those that have all its words."""
    typed = " ".join(typed.casefold().split())
    if starting := [line for line in examples if line.casefold().startswith(typed)]:
        return starting
    words = typed.split()
    return [line for line in examples if all(word in f"{line} {examples[line]}".casefold() for word in words)]
