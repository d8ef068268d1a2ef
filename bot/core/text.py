"""Cleans typed text, and builds messages. Messages are Discord markdown, in which people's own words are escaped."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060")
)
# These can turn the rest of a message back to front.
_REVERSING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_TO_ESCAPE = re.compile(r"[\\*_~`|\[\]<>]|^[#-]")
_PING_OR_LINK = re.compile(r"(@|:(?=//)|(?<=discord)\.)", re.IGNORECASE)
_FORMATTING = re.compile(r"\\(.)|\*\*|`|\u200b|^(?:-#|#+) ", re.MULTILINE)


def tidy(typed: str) -> str:
    """Undo what phones and word processors do to typed text."""
    return unicodedata.normalize("NFKC", typed).translate(_TYPOGRAPHY)


def letters(typed: str) -> str:
    """The text's letters and digits alone, in lower case, for matching names."""
    return "".join(filter(str.isalnum, tidy(typed).casefold()))


def lowered(typed: str, gap: str = " ") -> str:
    """The text's words in lower case, joined by `gap`."""
    return gap.join(tidy(typed).lower().split())


def forwards(words: str) -> str:
    """Remove the characters that change the direction of text."""
    return _REVERSING.sub("", words)


def escape(words: str) -> str:
    """Escape someone's own words, so that they cannot format, link or ping."""
    return _PING_OR_LINK.sub("\\1\u200b", _TO_ESCAPE.sub(r"\\\g<0>", forwards(words)))


def code(words: str, limit: int = 200) -> str:
    """Someone's own words as a code span, on one line and unable to ping."""
    line = " ".join(forwards(words).replace("`", "'").split())
    return "`" + shorten(line, limit).replace("@", "@\u200b") + "`"


def plain(markdown: str) -> str:
    """Our markdown as bare text, for terminals, files and menus."""
    return _FORMATTING.sub(lambda match: match[1] or "", markdown)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, as in "1 ship" or "2 ships"."""
    if number == 1:
        return f"{number} {noun}"
    return f"{number} {plural or noun + 's'}"


def listed(items: Iterable[str], limit: int = 12) -> str:
    """A list with commas, of up to `limit` items and then a count of the rest."""
    names = list(items)
    more = f" and {len(names) - limit} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def percent(chance: float, *, certain: bool = False) -> str:
    """A chance as a percentage. It is never rounded to 0% or 100%, which would read as a promise."""
    if certain:
        return "100%"
    if chance == 0:
        return "0%"
    if chance < 0.01:
        return "<1%"
    if chance > 0.99:
        return ">99%"
    return f"{chance:.0%}"


def fit(lines: Sequence[str], room: int, more: str, total: int = 0) -> list[str]:
    """As many lines as fit in `room` characters, and then `more`, formatted with the number left out.

    `total` is how many lines there are in all, if `lines` holds only the first of them.
    """
    total = total or len(lines)
    all_fit = total == len(lines) and len("\n".join(lines)) < room
    if not all_fit:
        room -= len(more) + 4
    lengths_so_far = accumulate(len(line) + 1 for line in lines)
    kept = [line for line, length in zip(lines, lengths_so_far, strict=True) if length <= room]
    if len(kept) < total:
        kept.append(more.format(total - len(kept)))
    return kept
