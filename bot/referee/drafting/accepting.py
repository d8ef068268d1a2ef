"""Accepting a draft's suggestions as it is handed in, so that they run as they were shown."""

from collections.abc import Iterable, Sequence

from bot.core.orders import Stage
from bot.referee.drafting import suggestions
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.drafting.draft_line import DraftLine
from bot.referee.drafting.lines import unit_of
from bot.referee.drafting.stage_drafts import StageDraft, shown_stages, stage_drafts
from bot.referee.match import Match
from bot.referee.match_info import Seat

ShownLines = list[tuple[StageDraft, list[DraftLine]]]


def shown_lines(match: Match) -> ShownLines:
    """What the people in this wait have on their panels, for the stages that would otherwise be suggested afresh."""
    shown = []
    for seat in match.info.seats:
        wanted = [stage for stage in match.asked_about(seat) if _needs_keeping(match, seat, stage)]
        shown += _shown_to(match, seat, wanted)
    return shown


def _shown_to(match: Match, seat: Seat, wanted: Sequence[Stage]) -> ShownLines:
    if not wanted or seat.computer:
        return []
    stages = shown_stages(match, seat)
    drafts = stage_drafts(match, seat, stages[: stages.index(wanted[-1]) + 1])
    return [(draft, list(filter(draft.runs_as_shown, draft.own_lines))) for draft in drafts if draft.stage in wanted]


def reopen(match: Match) -> None:
    """As a wait opens: whoever is asked is given fresh suggestions, in place of any that they accepted before."""
    for seat in match.info.seats:
        withdraw(match, seat, match.asked_about(seat))
    suggestions.make_all(match)


def before_edit(match: Match, seats: Sequence[Seat]) -> None:
    """Let these seats' suggestions follow their edit, and keep their team-mates' as they have been shown."""
    sides = {seat.side for seat in seats}
    for mate in match.info.seats:
        if mate.side in sides and mate not in seats:
            accept(match, _shown_to(match, mate, match.asked_about(mate)))
    for seat in seats:
        withdraw(match, seat, match.asked_about(seat))


def _needs_keeping(match: Match, seat: Seat, stage: Stage) -> bool:
    """The current stage runs at once from the same view as the panel, so it needs keeping only if it comes again."""
    if stage is match.status.stage:
        return (stage.alternating or stage.repeats) and match.pace_of(seat) != "live"
    return stage.predictable or stage.as_shown


def accept(match: Match, shown: ShownLines) -> None:
    """Store the suggestions that were shown, and the order of each battle plan."""
    plan_orders = [(stage_draft, [line.order.unit for line in stage_draft.lines]) for stage_draft, _ in shown]
    for stage_draft, units in plan_orders:
        if isinstance(stage_draft.draft, BattlePlan):
            stage_draft.draft.place(units)
    for stage_draft, lines in shown:
        keep(match, stage_draft.seat, stage_draft.stage, [line.text for line in lines if not line.written])


def keep(match: Match, seat: Seat, stage: Stage, texts: Iterable[str]) -> None:
    """Make these the seat's accepted suggestions for a stage."""
    withdraw(match, seat, [stage])
    match.drafts.accepted.setdefault(seat.side, {}).setdefault(stage.name, []).extend(texts)


def withdraw(match: Match, seat: Seat, stages: Iterable[Stage]) -> None:
    """Forget what the seat accepted for these stages, so that they are suggested afresh."""
    accepted = match.drafts.accepted.get(seat.side, {})
    for name in (stage.name for stage in stages if stage.name in accepted):
        accepted[name] = [text for text in accepted[name] if match.commander(seat.side, unit_of(text)) is not seat]
