"""A draft in words, for the panel."""

from collections.abc import Iterator, Sequence

from bot.core.text import code, escape, listed, plain, shorten
from bot.referee.drafting.drafts import DraftLine
from bot.referee.drafting.stage_drafts import StageDraft

WRITTEN, SUGGESTED, FORECAST = "✏️", "▫️", "⚙️"
_MEANINGS = {WRITTEN: "yours", SUGGESTED: "suggested", FORECAST: "a forecast: doctrine chooses when the step comes"}


class StageText:
    """One stage's part of the panel. For a stage that may never come, the forecasts share one line."""

    def __init__(self, draft: StageDraft, *, several_sides: bool) -> None:
        self.draft, self._several_sides = draft, several_sides
        self._lines = [(_mark(draft, line), line) for line in draft.own_lines()]
        self.has_forecast = any(each == FORECAST for each, _ in self._lines)
        self._left_to_doctrine = []
        if draft.stage.condition:
            self._left_to_doctrine = [line.order.unit for each, line in self._lines if each == FORECAST]
            self._lines = [(each, line) for each, line in self._lines if each != FORECAST]

    def __len__(self) -> int:
        rows = len(self._lines) + bool(self._left_to_doctrine)
        return rows + 1 if rows else 0

    def __iter__(self) -> Iterator[str]:
        """The heading and rows, lazily, since a long draft is put into words only as far as there is room."""
        if self:
            yield self._heading()
        above = ""
        for mark, line in self._lines:
            detail = escape(self.draft.detail(line.order)) if line.fault is None else ""
            yield _row(mark, line, "likewise" if detail and detail == above else detail)
            above = detail
        if self._left_to_doctrine:
            yield f"{FORECAST} {listed(dict.fromkeys(self._left_to_doctrine))}: by doctrine"

    def _heading(self) -> str:
        draft, stage = self.draft, self.draft.stage
        if stage.alternating and draft.is_now and draft.match.pace_of(draft.seat) == "live":
            note = "; Ready fires the first, and you are asked again while there is a choice"
        elif stage.alternating:
            note = ", in this order"
        elif draft.is_now:
            note = ""
        else:
            note = f", {stage.condition or 'as things stand'}"
        side = f"{escape(draft.seat.side)}: " if self._several_sides else ""
        return f"**{side}{stage.title.capitalize()}** (step {stage.step}{note})"


def _mark(draft: StageDraft, line: DraftLine) -> str:
    if line.written:
        return WRITTEN
    return SUGGESTED if draft.runs_as_shown(line) else FORECAST


def key(stages: Sequence[StageText]) -> str:
    """The small print that says what the marks mean."""
    marks = [WRITTEN, SUGGESTED, FORECAST] if any(stage.has_forecast for stage in stages) else [WRITTEN, SUGGESTED]
    return "-# " + ", ".join(f"{each} {_MEANINGS[each]}" for each in marks)


def _row(mark: str, line: DraftLine, detail: str) -> str:
    if line.fault:
        return f"⚠️ {code(line.text)} {_briefly(line.fault)}"
    caveat = f"⚠️ {_briefly(line.order.omitted)}" if line.order.omitted else ""
    return " ".join(filter(None, [mark, code(line.text), detail, caveat]))


def _briefly(reason: str) -> str:
    return escape(shorten(plain(reason), 90))
