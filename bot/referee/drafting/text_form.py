"""The Edit as text form: the whole draft as text, to edit and send back."""

import zlib
from collections.abc import Sequence
from contextlib import suppress

from bot.core.errors import Refusal
from bot.core.orders import Stage
from bot.core.text import code
from bot.referee.action_context import ActionContext
from bot.referee.drafting import accepting, lines
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.lines import SentLines
from bot.referee.drafting.stage_drafts import StageDraft, stage_drafts_of
from bot.referee.drafting.writing import Writer, WriteResult
from bot.referee.match import Match
from bot.referee.play import waits

FORM_LIMIT = 4000
type StageAndUnit = tuple[Stage | None, str]


def _texts(stage_draft: StageDraft, *, written_only: bool) -> list[str]:
    """A stage's rows. A suggestion that stands in for a faulty line is left out, as it would replace that line."""
    own = stage_draft.own_lines
    written = [line.order for line in own if line.written]
    return [
        line.text
        for line in own
        if line.written or not (written_only or any(line.order.replaces(order) for order in written))
    ]


def draft_as_text(match: Match, user: int) -> str:
    """The player's draft under its headings, without the suggestions if they make it too long."""
    match.require_playing()
    match.require_seats(user)
    drafts = stage_drafts_of(match, user)
    for written_only in (False, True):
        sections = [[f"{each.stage.name}:", *_texts(each, written_only=written_only)] for each in drafts]
        text = "\n".join(line for section in sections if len(section) > 1 for line in section)
        if len(text) <= FORM_LIMIT:
            return text
    raise Refusal(f"Your lines come to more than the form's {FORM_LIMIT} characters. Change them with `/plan`.")


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode())


def rewrite(context: ActionContext, user: int, text: str, wait: int, opened_as: int) -> WriteResult:
    """Make the draft say what the form says. Only the lines that were changed become the player's own."""
    match = context.match
    waits.check(match, wait)
    current = draft_as_text(match, user)
    shown, sent = (list(lines.split(each, match.game.stages)) for each in (current, text))
    stages = list(dict.fromkeys(stage for stage, _ in shown if stage))
    sent = [(heading or _heading_for(match, user, line, stages), line) for heading, line in sent]
    if fingerprint(current) != opened_as:
        # The draft changed while the form was open, so a line that is missing may never have been on it.
        shown = [line for line in shown if line in sent]
    before = match.info.turn_state.model_copy(deep=True)
    result = _Edit(match, user, shown, sent).apply(spared=set())
    # A unit whose new line is refused keeps what it had.
    if refused := {_stage_and_unit(match, user, line) for line in result.refused}:
        match.info.turn_state = before
        result = _Edit(match, user, shown, sent).apply(spared=refused)
    return result


def _heading_for(match: Match, user: int, line: str, stages: Sequence[Stage]) -> Stage | None:
    """For a line that is sent under no heading: the first of the form's stages that takes it."""
    try:
        order = match.game.orders.read(match.view(match.viewer(user)), line)
    except Refusal:
        return stages[0] if stages else None
    return next((stage for stage in stages if stage.name in order.stages), None)


def _stage_and_unit(match: Match, user: int, line: tuple[Stage | None, str]) -> StageAndUnit:
    """What a row is about. A break has "break" in place of a unit."""
    heading, text = line
    view = match.view(match.viewer(user))
    with suppress(Refusal):
        return heading, match.game.orders.read(view, text).unit or "break"
    word = text.split()[0]
    with suppress(Refusal):
        return heading, match.game.display.unit(view, word).tag
    return heading, word


class _Edit:
    """The difference between the form that a player was shown and the one that they sent back."""

    def __init__(self, match: Match, user: int, shown: SentLines, sent: SentLines) -> None:
        self.match, self.user, self.shown, self.sent = match, user, shown, sent
        self.keys = {line: _stage_and_unit(match, user, line) for line in (*shown, *sent)}
        own = [(stage_draft, line) for stage_draft in self._drafts() for line in stage_draft.own_lines]
        self.written = {(stage_draft.stage, line.text) for stage_draft, line in own if line.written}
        self.suggested = [
            (stage_draft, line.text)
            for stage_draft, line in own
            if not line.written and stage_draft.runs_as_shown(line)
        ]

    def _drafts(self) -> list[StageDraft]:
        return stage_drafts_of(self.match, self.user)

    def _write(self, sent: SentLines) -> WriteResult:
        if not sent:
            return WriteResult()
        return Writer(self.match, self.match.seats_of(self.user), None, on_panel=True).write(sent)

    def _lines_of(self, form: SentLines, key: StageAndUnit) -> SentLines:
        return [line for line in form if self.keys[line] == key]

    def apply(self, spared: set[StageAndUnit]) -> WriteResult:
        """Write the edit into the draft. The units in `spared` lose no line."""
        deleted = [line for line in self.shown if line not in self.sent and self.keys[line] not in spared]
        emptied = list(dict.fromkeys(self.keys[line] for line in deleted))
        self._write([(stage, f"{unit} clear") for stage, unit in emptied])
        cleared = [line for line in self.written if self.keys.get(line) in emptied]
        result = self._write([line for line in self.sent if line not in self.shown or line in cleared])
        self._hold_back(emptied)
        if self.shown != self.sent:
            self._keep_suggestions()
        for (_, unit), text in self._unwanted(emptied).items():
            result.warnings.append(f"**{unit}** must have an order at that step, so it is given {code(text)}.")
        for stage_draft in self._drafts():
            self._put_in_order(stage_draft)
        return result

    def _keep_suggestions(self) -> None:
        """Keep the suggestions that were left on the form, though the edit might have changed the pilot's mind."""
        for stage_draft in dict.fromkeys(stage_draft for stage_draft, _ in self.suggested):
            left = [
                text for each, text in self.suggested if each is stage_draft and (stage_draft.stage, text) in self.sent
            ]
            accepting.keep(self.match, stage_draft.seat, stage_draft.stage, left)

    def _hold_back(self, emptied: list[StageAndUnit]) -> None:
        """Where a suggestion would take the place of a deleted line, the unit holds, but for its other lines."""
        # A unit with no line left holds even if nothing is suggested now, since doctrine may choose again.
        bare = [key for key in emptied if not self._lines_of(self.sent, key)]
        for stage, unit in dict.fromkeys([*bare, *self._unwanted(emptied)]):
            self._write([(stage, f"{unit} hold")])
            self._write(self._lines_of(self.sent, (stage, unit)))

    def _unwanted(self, emptied: list[StageAndUnit]) -> dict[StageAndUnit, str]:
        """For each unit that lost a line, a suggestion that it now has and that was not left on the form."""
        return {
            (stage, unit): line.text
            for stage_draft in self._drafts()
            for stage, unit in emptied
            if stage is stage_draft.stage
            for line in stage_draft.answer(unit)
            if not line.written and not line.order.is_idle and (stage, line.text) not in self.sent
        }

    def _put_in_order(self, stage_draft: StageDraft) -> None:
        """Where lines run one after another, they do so in the form's order."""
        stage, draft = stage_draft.stage, stage_draft.draft
        shown, sent = ([line for line in form if line[0] is stage] for form in (self.shown, self.sent))
        if shown == sent:
            return
        units = list(dict.fromkeys(self.keys[line][1] for line in sent))
        if isinstance(draft, BattlePlan):
            placed = list(dict.fromkeys([*draft.placed(), *(line.order.unit for line in stage_draft.lines)]))
            moving = iter(unit for unit in units if unit in placed)
            draft.place([next(moving) if unit in units else unit for unit in placed])
        elif stage.predictable:
            self._sort_written(draft, sent)

    def _sort_written(self, draft: Draft, sent: SentLines) -> None:
        places = {}
        for place, (_, text) in enumerate(sent):
            with suppress(Refusal):
                places[str(self.match.read(draft.side, text))] = place
        written = draft.written()
        moving = iter(
            sorted((order for order in written if str(order) in places), key=lambda order: places[str(order)])
        )
        draft.store([next(moving) if str(order) in places else order for order in written])
