"""`/gm edit`: the GM changes the position, and everyone is told what and why."""

from collections.abc import Mapping
from contextlib import suppress

from bot.core.errors import Refusal
from bot.core.events import EventText
from bot.core.text import code, escape, shorten, tidy
from bot.referee.action_context import ActionContext
from bot.referee.drafting.completions import LONGEST, MOST
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.lines import DETAIL, being_typed, split
from bot.referee.drafting.stage_drafts import StageDraft
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import flow, waits
from bot.referee.posts import board
from bot.referee.records.gm_acts import GmAct

MOST_LINES = 50
LONGEST_REASON = 200


def edit(context: ActionContext, user: int, text: str, reason: str, file: bytes | None = None) -> list[str]:
    """Every line or, if one is refused, none. Returns what changed."""
    match = context.match
    match.require_gm(user)
    match.require_playing()
    lines, reason = [line for _, line in split(text, ())], " ".join(tidy(reason).split())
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
    for change in [*changes, *([f"🏁 {board.result(match)}"] if status.over else [])]:
        context.log_text(change, "Changed")
    _wait_again(context)
    return changes


def _wait_again(context: ActionContext) -> None:
    """Nobody's Ready stands for a position that they have not seen. Whoever has nothing left to decide is let off."""
    match, turn_state = context.match, context.match.info.turn_state
    if turn_state.wait.ready:
        context.footnotes.append("Ready is cleared. Drafts are kept.")
    waits.clear_answers(match, keep_edits=True)
    if not match.status.over:
        waits.ask_again(match)
        waits.excuse(match, [seat for seat in match.info.seats if not _has_choice(match, seat)])
    if match.status.over or not turn_state.wait.asked:
        waits.close(match)
        flow.play_on(context)
    else:
        flow.open_wait(context, keep_edits=True)


def _has_choice(match: Match, seat: Seat) -> bool:
    return any(StageDraft(seat, Draft(match, seat.side, stage)).units for stage in match.asked_about(seat))


def complete(match: Match, user: int, typed: str) -> list[tuple[str, str]]:
    """Labels and values: examples that start as the last line does, or else that have its words in them."""
    match.require_gm(user)
    match.require_playing()
    prefix, last = being_typed(typed)
    view = match.view(match.viewer(user))
    examples = match.game.editing.examples(view)
    found = _like(examples, last)
    if not found:
        name, _, rest = last.partition(" ")
        with suppress(Refusal):
            found = _like(examples, f"{match.game.display.unit(view, name).tag} {rest}")
    # The first of each kind comes first, so that no kind can fill the list.
    firsts = {examples[line]: line for line in reversed(found)}
    found.sort(key=lambda line: firsts[examples[line]] != line)
    fitting = [line for line in found if len(prefix + line) <= LONGEST][:MOST]
    return [(shorten(f"{prefix}{line}{DETAIL}{examples[line]}", LONGEST), prefix + line) for line in fitting]


def _like(examples: Mapping[str, str], typed: str) -> list[str]:
    typed = " ".join(typed.casefold().split())
    return [line for line in examples if line.casefold().startswith(typed)] or [
        line
        for line, meaning in examples.items()
        if all(word in f"{line} {meaning}".casefold() for word in typed.split())
    ]
