"""`/gm edit`: the GM changes the position, and everyone is told what and why."""

from bot.core.errors import Refusal
from bot.core.events import EventText
from bot.core.text import code, escape, tidy
from bot.referee.action_context import ActionContext
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.lines import split
from bot.referee.drafting.stage_drafts import StageDraft
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import flow, waits
from bot.referee.posts import board
from bot.referee.records.gm_acts import GmAct

MOST_LINES = 50
LONGEST_REASON = 200


def edit(context: ActionContext, user: int, text: str, reason: str, file: bytes | None = None) -> list[str]:
    """Apply the GM's edit lines, and return what changed. If one is refused, none is applied."""
    match = context.match
    match.require_gm(user)
    match.require_playing()
    lines = [line for _, line in split(text, ())]
    reason = " ".join(tidy(reason).split())
    if not reason:
        raise Refusal("Give a `reason`. It is posted with the edit.")
    if not 1 <= len(lines) <= MOST_LINES:
        raise Refusal(f"Give from 1 to {MOST_LINES} edits, split by `;`. The suggestions show what can be changed.")
    context.begin_state_change()
    changes = []
    for line in lines:
        try:
            changes += match.game.editing.apply(match.state, line, file)
        except Refusal as refusal:
            raise Refusal(f"❌ {code(line)}: {refusal}\nNothing has changed.") from None
    status, heading = match.status, EventText(f"✏️ **The GM has edited the game**: {escape(reason)}")
    context.log_entry(status.turn, status.stage.step, heading, GmAct.EDITED, None, {"reason": reason, "lines": lines})
    for change in changes:
        context.log_text(change, "Changed")
    if status.over:
        context.log_text(f"🏁 {board.result(match)}", "Changed")
    _wait_again(context)
    return changes


def _wait_again(context: ActionContext) -> None:
    """Reopen the wait after an edit. Every Ready is cleared, and whoever has nothing to decide is not asked."""
    match, turn_state = context.match, context.match.info.turn_state
    if turn_state.wait.ready:
        context.footnotes.append("Ready is cleared. Drafts are kept.")
    waits.clear_answers(match, keep_edits=True)
    if not match.status.over:
        waits.ask_again(match)
        waits.excuse(match, [seat for seat in match.info.seats if not _has_choice(match, seat)])
    if match.status.over or not (turn_state.wait.asked or match.waits_for_computer):
        waits.close(match)
        flow.play_on(context)
    else:
        flow.open_wait(context, keep_edits=True)


def _has_choice(match: Match, seat: Seat) -> bool:
    return any(StageDraft(seat, Draft(match, seat.side, stage)).units for stage in match.asked_about(seat))
