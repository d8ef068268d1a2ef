"""Finding a rule by its id or its topic, in any game's rulebook. No match is needed."""

import re
from collections.abc import Sequence
from functools import cache
from string import digits
from typing import NamedTuple

from bot.core.errors import Refusal
from bot.core.game import AnyGame
from bot.core.rulebook import RulebookEntry, entries
from bot.core.text import code, letters, tidy

MOST_OTHERS = 4
LONGEST_TOPIC = 200
_KINDS = ("section", "clause", "row")  # the order in which equally good matches are offered
_FILLER = {"a", "an", "the", "of", "for", "to", "how", "do", "doe", "what", "is", "i", "rule", "work"}
_BY_KEY, _IN_TITLE, _IN_TEXT = range(3)


class _Indexed(NamedTuple):
    """An entry, with its texts in the forms in which they are matched."""

    entry: RulebookEntry
    family: str  # the letters of a clause's id
    names: tuple[str, str]  # its key and its label
    title: str
    text: str


def search(games: Sequence[AnyGame], typed: str) -> list[RulebookEntry]:
    """The entries that match, best first. With nothing typed, the table of contents."""
    typed = tidy(typed)[:LONGEST_TOPIC]
    found = [_search(_index(game.rulebook), typed) for game in games]
    # The first game's best answer stands, unless it only mentions the words and another game has a rule by that name.
    found.sort(key=lambda matches: not any(letters(typed) in letters(entry.label) for entry in matches[:1]))
    return [entry for matches in found for entry in matches]


def _search(book: Sequence[_Indexed], typed: str) -> list[RulebookEntry]:
    bare = letters(typed)
    if not bare:
        return [item.entry for item in book if item.entry.kind == "section"]
    # A clause that does not exist must not be answered with one that merely has that number in it.
    family = [item.entry for item in book if item.family and item.family == bare.rstrip(digits)]
    if family:
        return [entry for entry in family if letters(entry.id).startswith(bare)]
    words = [word for word in _words(typed) if word.strip() not in _FILLER] or _words(typed)
    ranked = [(rank, item.entry) for item in book if (rank := _rank(item, bare, words))]
    # A section holds all its rows' words, so it is offered for those only when none of its rows is.
    places = {entry.place.rpartition(": ")[2] for _, entry in ranked}
    kept = [(rank, entry) for rank, entry in ranked if rank[0] < _IN_TEXT or entry.title not in places]
    return [entry for _, entry in sorted(kept, key=lambda pair: pair[0])]


def answer(games: Sequence[AnyGame], typed: str) -> str:
    """The reply to `/rule`: the best match in full, and the names of the next few."""
    found = search(games, typed)
    if not found:
        raise Refusal(f"No rule matches {code(typed, 60)}. Try a clause's id or fewer words, or pick from the list.")
    if not letters(typed):
        return "\n".join(["Give a clause's id, a few words, or one of these:", *(f"- {each.key}" for each in found)])
    best, *others = found
    lines = [f"### {best.id} {best.title}" if best.id else f"### {best.title}", best.text]
    if best.place:
        lines.insert(1, f"-# {best.place}")
    if others and letters(typed) != letters(best.id):
        lines.append("-# See also: " + " · ".join(other.label for other in others[:MOST_OTHERS]))
    return "\n".join(lines)


def _rank(item: _Indexed, bare: str, words: Sequence[str]) -> tuple[int, ...] | None:
    """A sort key for how well an entry matches, with the best lowest. None if it does not match."""
    kind = _KINDS.index(item.entry.kind)
    if bare in item.names:
        return (_BY_KEY,)
    if letters(item.entry.title) in (bare, bare + "s", bare + "ing"):
        return _IN_TITLE, False, False, kind, 0
    if not all(word in item.text for word in words):
        return None
    if all(word in item.title for word in words):
        whole = item.title == "".join(words) or letters(item.entry.title) == bare
        only_starts = any(f"{word} " not in f"{item.title} " for word in words)
        return _IN_TITLE, not whole, only_starts, kind, len(item.title)
    return _IN_TEXT, -sum(word in item.title for word in words)


@cache
def _index(rulebook: str) -> list[_Indexed]:
    return [
        _Indexed(
            entry,
            re.sub(r"(?<=\d\d)[a-z]$", "", letters(entry.id)).rstrip(digits),
            (letters(entry.key), letters(entry.label)),
            "".join(_words(entry.title)),
            "".join(_words(f"{entry.place} {entry.title} {entry.text}")),
        )
        for entry in entries(rulebook)
    ]


def _words(text: str) -> list[str]:
    """The words of a text, for matching. Each is singular and led by a space, so that `in` matches a word's start.

    "K-gun" also gives "kgun".
    """
    folded = tidy(text).casefold().replace("'", "").replace("defense", "defence").replace("armor", "armour")
    found = re.findall(r"\w+", folded) + [pair.replace("-", "") for pair in re.findall(r"\w+-\w+", folded)]
    return [" " + re.sub(r"(?<=\w\w)(?:(?<=o)es|s)$", "", word) for word in found]
