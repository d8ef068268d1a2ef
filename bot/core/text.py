"""Text in and out. Messages are Discord markdown, in which people's own words stay inert."""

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
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[#-]")
_LIVE = re.compile(r"(@|:(?=//)|(?<=discord)\.)", re.IGNORECASE)
_MARKED = re.compile(r"\\(.)|\*\*|`|\u200b|^(?:-#|#+) ", re.MULTILINE)


def tidy(typed: str) -> str:
    """Undo what phones and word processors do to typed text."""
    return unicodedata.normalize("NFKC", typed).translate(_TYPOGRAPHY)


def letters(typed: str) -> str:
    """Its letters and digits alone, in one case, for matching names."""
    return "".join(filter(str.isalnum, tidy(typed).casefold()))


def lowered(typed: str, gap: str = " ") -> str:
    """Its words in lower case, with one `gap` between each and the next."""
    return gap.join(tidy(typed).lower().split())


def forwards(words: str) -> str:
    return _REVERSING.sub("", words)


def escape(words: str) -> str:
    """Someone's own words, unable to format, link or ping."""
    return _LIVE.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", forwards(words)))


def code(words: str, limit: int = 200) -> str:
    """Someone's own words as a code span."""
    return "`" + shorten(" ".join(forwards(words).replace("`", "'").split()), limit).replace("@", "@\u200b") + "`"


def plain(markdown: str) -> str:
    """Our markdown as bare text, for terminals, files and menus."""
    return _MARKED.sub(lambda match: match[1] or "", markdown)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], limit: int = 12) -> str:
    """A comma list that a big battle cannot stretch past a message."""
    names = list(items)
    more = f" and {len(names) - limit} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def percent(chance: float, *, certain: bool = False) -> str:
    """Never rounded to 0% or 100%, which would read as a promise."""
    if certain or not chance:
        return "100%" if certain else "0%"
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def fit(lines: Sequence[str], room: int, more: str, total: int = 0) -> list[str]:
    """As many lines as there is room for, and then a count of the rest."""
    total = total or len(lines)
    room -= 0 if len("\n".join(lines)) < room and total == len(lines) else len(more) + 4
    kept = [line for line, used in zip(lines, accumulate(len(line) + 1 for line in lines), strict=True) if used <= room]
    return kept + ([more.format(total - len(kept))] if len(kept) < total else [])
