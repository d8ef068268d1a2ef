"""`/gm rewind`: going back to an earlier wait."""

from functools import partial

from bot.core.errors import Refusal, Stale
from bot.core.text import count
from bot.referee import checkpoints
from bot.referee.action_context import ActionContext
from bot.referee.backups import smoke_test
from bot.referee.committing import Request
from bot.referee.gm_tools import kept_lines, rewind_dice, undone_waits
from bot.referee.gm_tools.closed_waits import NOTHING_YET
from bot.referee.gm_tools.undone_waits import Undone
from bot.referee.match import Match
from bot.referee.match_info import Proposal
from bot.referee.play import flow, waits
from bot.referee.records.gm_acts import GmAct
from bot.referee.service import Referee


async def go_back(
    referee: Referee, request: Request, to: int | None = None, wait: int | None = None, *, live: bool = False
) -> Match:
    """Rewind to the wait numbered `to`, or else to the last one. `wait` is the open wait that a button was made for."""
    action = partial(rewind, user=request.user or 0, wait=wait, live=live)
    match, _ = await referee.act_on_history(request, partial(undone_waits.find, referee.database, to), action)
    return match


async def go_back_as_agreed(referee: Referee, request: Request, proposal: Proposal) -> None:
    """Make the rewind to which an opponent is saying yes."""
    fetch = partial(undone_waits.find, referee.database, int(proposal.arguments["to"] or 0))
    action = partial(rewind, user=proposal.asker, wait=proposal.wait, live=bool(proposal.arguments["live"]))
    await referee.act_on_history(request, fetch, action)


def rewind(context: ActionContext, undone: Undone | None, *, user: int, wait: int | None, live: bool) -> None:
    """Put back the first of the undone waits, and open it again. With `live`, its turn is replayed at live pace."""
    match, info = context.match, context.match.info
    match.require_gm(user)
    waits.check(match, wait)
    if undone is None:
        raise Stale("That wait has already been undone.")
    if not undone.checkpoints:
        raise Refusal(NOTHING_YET)
    states = undone_waits.turn_states(match, undone)
    undone_waits.require_yes(context, undone, states, live=live)
    target, snapshot = undone.checkpoints[0]
    info.turn_state, match.state = checkpoints.unpack(match.game, snapshot)
    info.phase = "playing"
    info.last_turn_undone = max(info.last_turn_undone, undone.checkpoints[-1].wait.turn)
    context.rewound_to, context.state_changed = target.number, True
    if target.number < info.restored_at_wait:
        smoke_test.try_position(match)
    kept_lines.keep(match, states[1:])
    notice = _notice(match, undone, orders_ran=bool(undone_waits.waits_that_ran(states)), live=live)
    context.announce_permanently(notice, GmAct.REWOUND)
    for turn in rewind_dice.seen_later_turns(match, target.turn, undone.rolled):
        context.reveal_secret(turn)
    context.commit_to_dice()
    if live:
        waits.replay_live(match)
    waits.leave_to_computer(match, alone=False)
    waits.ask_again(match)
    # If the computer has since taken those seats, the wait stays open with nobody in it until the GM forces it.
    flow.open_wait(context)


def _notice(match: Match, undone: Undone, *, orders_ran: bool, live: bool) -> str:
    """What the channel is told, once the position is back and before the secrets have changed."""
    turn = match.status.turn
    place = f"turn {turn}, step {match.status.stage.step}"
    if orders_ran:
        sentences = [
            f"⏪ The GM has rewound to {place}.",
            "Your lines are back in your drafts: change any that the enemy has now seen.",
            kept_lines.PROMISE,
        ]
    elif undone.edits:
        edits = "the edit" if undone.edits == 1 else count(undone.edits, "edit")
        sentences = [f"⏪ The GM has undone {edits}, and rewound to {place}. Your draft is unchanged."]
    else:
        sentences = [f"⏪ The GM has rewound to {place}. Your draft is unchanged."]
    if live:
        sentences.append("The rest of this turn is played at live pace.")
    if orders_ran or match.dice_hash(turn) != match.info.turn_state.dice_hash:
        sentences.append(rewind_dice.explain(match, match.info.turn_state, turn, undone.rolled, "has been"))
    return " ".join(sentences)
