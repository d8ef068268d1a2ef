"""A draft in words, for the panel."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from bot.core.text import code, escape, listed, plain, shorten
from bot.referee.drafting.draft_line import DraftLine
from bot.referee.drafting.stage_drafts import StageDraft

WRITTEN, SUGGESTED, FORECAST = "✏️", "▫️", "⚙️"
_MEANINGS = {WRITTEN: "yours", SUGGESTED: "suggested", FORECAST: "a forecast: doctrine chooses when the step comes"}


@dataclass(frozen=True, slots=True)
class DraftRows:
    """As much of a draft as has been put into words, and what is known of the rest."""

    first: Sequence[str] = ()
    count: int = 0  # of the rows in all the stages that have been worked out
    is_whole: bool = True  # no stage has been left out of the count
    key: Sequence[str] = ()  # the small print that says what the marks mean

    @classmethod
    def of(cls, first: Sequence[str], drafts: Iterable[StageDraft], *, is_whole: bool) -> Self:
        stages = [_StageText(draft) for draft in drafts]
        marks = [WRITTEN, SUGGESTED, FORECAST] if any(stage.has_forecast for stage in stages) else [WRITTEN, SUGGESTED]
        key = "-# " + ", ".join(f"{mark} {_MEANINGS[mark]}" for mark in marks)
        return cls(first, sum(map(len, stages)), is_whole, [key] if first else [])


def first_rows(drafts: Iterable[StageDraft], room: int, *, several_sides: bool) -> list[str]:
    """The draft's rows, as far as the first for which there is no room. The rest are never put into words."""
    rows = []
    for draft in drafts:
        for row in _StageText(draft).rows(with_side=several_sides):
            rows.append(row)
            room -= len(row) + 1
            if room < 0:
                return rows
    return rows


class _StageText:
    """One stage's part of the panel. For a stage that may never come, the forecasts share one line."""

    def __init__(self, draft: StageDraft) -> None:
        self.draft = draft
        self._lines = [(_mark(draft, line), line) for line in draft.own_lines]
        self.has_forecast = any(each == FORECAST for each, _ in self._lines)
        self._left_to_doctrine = []
        if draft.stage.condition:
            self._left_to_doctrine = [line.order.unit for each, line in self._lines if each == FORECAST]
            self._lines = [(each, line) for each, line in self._lines if each != FORECAST]

    def __len__(self) -> int:
        rows = len(self._lines) + (1 if self._left_to_doctrine else 0)
        return rows + 1 if rows else 0

    def rows(self, *, with_side: bool) -> Iterator[str]:
        if self:
            yield self._heading(with_side=with_side)
        above = ""
        for mark, line in self._lines:
            detail = escape(self.draft.detail(line.order)) if line.fault is None else ""
            yield _row(mark, line, "likewise" if detail and detail == above else detail)
            above = detail
        if self._left_to_doctrine:
            yield f"{FORECAST} {listed(dict.fromkeys(self._left_to_doctrine))}: by doctrine"

    def _heading(self, *, with_side: bool) -> str:
        draft, stage = self.draft, self.draft.stage
        if stage.alternating and draft.is_now and draft.match.pace_of(draft.seat) == "live":
            note = "; Ready fires the first, and you are asked again while there is a choice"
        elif stage.alternating:
            note = ", in this order"
        elif draft.is_now:
            note = ""
        else:
            note = f", {stage.condition or 'as things stand'}"
        side = f"{escape(draft.seat.side)}: " if with_side else ""
        return f"**{side}{stage.title.capitalize()}** (step {stage.step}{note})"


def _mark(draft: StageDraft, line: DraftLine) -> str:
    if line.written:
        return WRITTEN
    return SUGGESTED if draft.runs_as_shown(line) else FORECAST


def _row(mark: str, line: DraftLine, detail: str) -> str:
    if line.fault:
        return f"⚠️ {code(line.text)} {_briefly(line.fault)}"
    caveat = f"⚠️ {_briefly(line.order.omitted)}" if line.order.omitted else ""
    return " ".join(filter(None, [mark, code(line.text), detail, caveat]))


def _briefly(reason: str) -> str:
    return escape(shorten(plain(reason), 90))
