"""Going back to an earlier wait."""

from dataclasses import dataclass
from functools import partial

from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee import flow, snapshots, waits
from bot.referee.backups import trial
from bot.referee.gm_tools import fair_play, kept_lines, rewind_dice
from bot.referee.gm_tools.closed_waits import NOTHING_YET
from bot.referee.gm_tools.kept_lines import Written
from bot.referee.match import Match, Proposal
from bot.referee.records.gm_acts import GmAct
from bot.referee.service import Referee, Request
from bot.referee.sitting import Sitting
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


def rewind(sitting: Sitting, undone: Undone | None, *, user: int, wait: int | None, live: bool) -> None:
    match, desk = sitting.match, sitting.match.desk
    match.require_gm(user)
    waits.check(match, wait)
    if undone is None:
        raise Stale("That wait has already been undone.")
    if not undone.checkpoints:
        raise Refusal(NOTHING_YET)
    _require_yes(sitting, undone, live=live)
    (target, snapshot), later = undone.checkpoints[0], _written_since(match, undone)
    desk.papers, match.state = snapshots.thaw(match.game, snapshot)
    desk.phase = "playing"
    sitting.rewound_to, sitting.state_changed = target.number, True
    if target.number < desk.restored:
        trial.try_out(match)
    kept_lines.keep(match, later)
    dice = rewind_dice.explain(match, desk.papers, target.turn, undone.rolled, "has been")
    for turn in rewind_dice.seen_later_turns(match, target.turn, undone.rolled):
        sitting.reveal_secret(turn)
    sitting.commit_to_dice()
    pace = " The rest of this turn is played at live pace." if live else ""
    sitting.minute(
        f"⏪ The GM has rewound to turn {target.turn}, step {match.standing.stage.step}. Your lines are back in your "
        f"drafts: change any that the enemy has now seen. {kept_lines.PROMISE}{pace} {dice}",
        GmAct.REWOUND,
    )
    if live:
        waits.replay_live(match)
    waits.ask_again(match)
    # If the computer has since taken those seats, the wait stays open with nobody in it until the GM forces it.
    flow.open_wait(sitting)


def _require_yes(sitting: Sitting, undone: Undone, *, live: bool) -> None:
    target = undone.checkpoints[0].wait
    if rewind_dice.draws_new_dice(sitting.match, target.turn, undone.rolled):
        effect = "draws new dice"
    elif undone.forced:
        effect = "takes back a step that they forced, whose drafts they have seen"
    else:
        return
    wish = f"rewind to turn {target.turn}, {escape(target.title)}. That {effect}"
    fair_play.require_yes(sitting, "rewind", wish, to=target.number, live=int(live))


def _written_since(match: Match, undone: Undone) -> list[Written]:
    later = [Written(wait.turn, snapshots.thaw_papers(snapshot)) for wait, snapshot in undone.checkpoints[1:]]
    if match.desk.phase == "playing":
        later.append(Written(match.standing.turn, match.desk.papers, match.stages_left))
    return later
