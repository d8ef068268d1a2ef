"""A game's rules page, cut into entries that Discord can show. Discord has no tables, so a row becomes a few lines.

Each heading is an entry, and so is each row of a table, named by its first cell. In a table whose first columns are
Id and Topic the rows are clauses, and each other column's heading says whose words it holds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from bot.core.text import shorten

_HEADING = re.compile(r"^(#+) (.*)\n", re.MULTILINE)
_LINK = re.compile(r"\[([^]]*)\]\(#[^)]*\)")
_RULING = re.compile(r"\bour ruling:", re.IGNORECASE)
_LABEL = re.compile(r"^\*\*((?!Our ruling).*?:)\*\*", re.MULTILINE)
_UNLABELLED = ("Rule", "Meaning")  # columns whose heading would add nothing


@dataclass(frozen=True, slots=True)
class RulebookEntry:
    kind: Literal["section", "clause", "row"]
    title: str
    place: str  # the headings above it
    text: str
    id: str = ""

    @property
    def key(self) -> str:
        """The text that finds this entry and no other. It fits in an autocomplete value."""
        if self.id:
            return self.id
        if self.kind == "section":
            return self.title
        return shorten(f"{self.title} ({self.place})", 100)

    @property
    def label(self) -> str:
        return f"{self.id} {self.title}" if self.id else self.key


@cache
def entries(page: str) -> tuple[RulebookEntry, ...]:
    """Every entry of a page, each section before its rows."""
    parts = _HEADING.split(page)[1:]
    found: list[RulebookEntry] = []
    chapter = ""
    for hashes, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if len(hashes) <= 2:
            chapter = title
        found += _section(title, "" if chapter == title else chapter, body)
    return tuple(found)


def _section(title: str, chapter: str, body: str) -> list[RulebookEntry]:
    """The entry for a heading, if it has any text, and one for each row of its tables."""
    rows: list[RulebookEntry] = []
    lines: list[str] = []
    for block in filter(None, _for_discord(body).strip().split("\n\n")):
        if not block.startswith("|"):
            lines.append(" ".join(block.split()))
            continue
        for row in _rows(block, f"{chapter}: {title}" if chapter else title):
            rows.append(row)
            lines.append(f"**{row.label}**\n{row.text}" if row.id else _bullet(row))
    if not lines:
        return []
    return [RulebookEntry("section", title, chapter, "\n".join(lines)), *rows]


def _for_discord(body: str) -> str:
    """The text with our rulings in bold, and with links within the page, which Discord cannot follow, in italics."""
    return _RULING.sub(r"**\g<0>**", _LINK.sub(r"*\1*", body))


def _bullet(row: RulebookEntry) -> str:
    """A row as one line of its section. Only the row's name and our rulings stay bold."""
    return f"- **{row.title}** · " + " · ".join(_LABEL.sub(r"\1", row.text).splitlines())


def _rows(table: str, place: str) -> Iterator[RulebookEntry]:
    headings, _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in table.splitlines())
    for row in rows:
        cells = [(heading, cell) for heading, cell in zip(headings, row, strict=True) if cell]
        if headings[0] == "Id":
            yield RulebookEntry("clause", row[1], place, _labelled(cells[2:]), row[0])
        else:
            yield RulebookEntry("row", row[0], place, _labelled(cells[1:]))


def _labelled(cells: list[tuple[str, str]]) -> str:
    return "\n".join(cell if heading in _UNLABELLED else f"**{heading}:** {cell}" for heading, cell in cells)
