"""Going back to an earlier wait."""

from dataclasses import dataclass
from functools import partial

from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee import checkpoints
from bot.referee.action_context import ActionContext
from bot.referee.backups import smoke_test
from bot.referee.committing import Request
from bot.referee.gm_tools import fair_play, kept_lines, rewind_dice
from bot.referee.gm_tools.closed_waits import NOTHING_YET
from bot.referee.gm_tools.kept_lines import Written
from bot.referee.match import Match
from bot.referee.match_info import Proposal
from bot.referee.play import flow, waits
from bot.referee.records.gm_acts import GmAct
from bot.referee.service import Referee
from bot.storage import history
from bot.storage.database import Database
from bot.storage.history import Checkpoint


@dataclass(frozen=True, slots=True)
class Undone:
    """What a rewind needs to know of the game's history."""

    checkpoints: list[Checkpoint]  # the wait to go back to, and then each later one
    rolled: set[str]  # the hashes of the secrets that have given dice
    forced: bool  # the GM closed one of those waits, and so has seen drafts that were not handed in


async def go_back(
    referee: Referee, request: Request, to: int | None = None, wait: int | None = None, *, live: bool = False
) -> Match:
    """To the last wait, unless one is named."""
    action = partial(rewind, user=request.user or 0, wait=wait, live=live)
    return (await referee.act_on_history(request, partial(find_undone, referee.database, to), action))[0]


async def go_back_as_agreed(referee: Referee, request: Request, proposal: Proposal) -> None:
    fetch = partial(find_undone, referee.database, int(proposal.arguments["to"] or 0))
    action = partial(rewind, user=proposal.asker, wait=proposal.wait, live=bool(proposal.arguments["live"]))
    await referee.act_on_history(request, fetch, action)


async def find_undone(database: Database, to: int | None, match: Match) -> Undone | None:
    """None if the wait that is named is not in the game's history."""
    closed = [wait.number for wait in await history.waits(database, match.id)]
    if to is not None and to not in closed:
        return None
    since = to or max(closed, default=0)
    forces = await history.facts_of_kind(database, match.id, GmAct.FORCED)
    return Undone(
        sorted(await history.checkpoints(database, match.id, since)),
        await history.hashes_rolled(database, match.id),
        any(force.get("wait") in closed and force["wait"] >= since for force in forces),
    )


def rewind(context: ActionContext, undone: Undone | None, *, user: int, wait: int | None, live: bool) -> None:
    match, info = context.match, context.match.info
    match.require_gm(user)
    waits.check(match, wait)
    if undone is None:
        raise Stale("That wait has already been undone.")
    if not undone.checkpoints:
        raise Refusal(NOTHING_YET)
    _require_yes(context, undone, live=live)
    (target, snapshot), later = undone.checkpoints[0], _written_since(match, undone)
    info.turn_state, match.state = checkpoints.unpack(match.game, snapshot)
    info.phase = "playing"
    context.rewound_to, context.state_changed = target.number, True
    if target.number < info.restored_at_wait:
        smoke_test.try_out(match)
    kept_lines.keep(match, later)
    dice = rewind_dice.explain(match, info.turn_state, target.turn, undone.rolled, "has been")
    for turn in rewind_dice.seen_later_turns(match, target.turn, undone.rolled):
        context.reveal_secret(turn)
    context.commit_to_dice()
    pace = " The rest of this turn is played at live pace." if live else ""
    context.announce_permanently(
        f"⏪ The GM has rewound to turn {target.turn}, step {match.status.stage.step}. Your lines are back in your "
        f"drafts: change any that the enemy has now seen. {kept_lines.PROMISE}{pace} {dice}",
        GmAct.REWOUND,
    )
    if live:
        waits.replay_live(match)
    waits.ask_again(match)
    # If the computer has since taken those seats, the wait stays open with nobody in it until the GM forces it.
    flow.open_wait(context)


def _require_yes(context: ActionContext, undone: Undone, *, live: bool) -> None:
    target = undone.checkpoints[0].wait
    if rewind_dice.draws_new_dice(context.match, target.turn, undone.rolled):
        effect = "draws new dice"
    elif undone.forced:
        effect = "takes back a step that they forced, whose drafts they have seen"
    else:
        return
    wish = f"rewind to turn {target.turn}, {escape(target.title)}. That {effect}"
    fair_play.require_yes(context, "rewind", wish, to=target.number, live=int(live))


def _written_since(match: Match, undone: Undone) -> list[Written]:
    later = [Written(wait.turn, checkpoints.turn_state_in(snapshot)) for wait, snapshot in undone.checkpoints[1:]]
    if match.info.phase == "playing":
        later.append(Written(match.status.turn, match.info.turn_state, match.stages_left))
    return later
