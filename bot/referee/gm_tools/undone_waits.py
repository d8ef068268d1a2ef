"""What a rewind would undo, and whether a GM who plays needs a yes for it."""

from dataclasses import dataclass
from itertools import pairwise

from bot.core.text import escape
from bot.referee import checkpoints
from bot.referee.action_context import ActionContext
from bot.referee.gm_tools import fair_play, rewind_dice
from bot.referee.gm_tools.kept_lines import Written
from bot.referee.match import Match
from bot.referee.match_info import Wait
from bot.referee.records.gm_acts import GmAct
from bot.storage import history
from bot.storage.database import Database
from bot.storage.history import Checkpoint


@dataclass(frozen=True, slots=True)
class Undone:
    """What a rewind needs to know of the game's history."""

    checkpoints: list[Checkpoint]  # the wait to go back to, and then each later one
    rolled: set[str]  # the hashes of the secrets that have given dice
    edits: int  # how many the GM has made since that wait


async def find(database: Database, to: int | None, match: Match) -> Undone | None:
    """What going back to a wait, or else to the last one, undoes. None if that wait is not in the game's history."""
    closed = [wait.number for wait in await history.waits(database, match.id)]
    if to is not None and to not in closed:
        return None
    since = to or max(closed, default=0)
    past = await history.log(database, match.id, since)
    return Undone(
        sorted(await history.checkpoints(database, match.id, since)),
        await history.hashes_rolled(database, match.id),
        sum(entry.kind == GmAct.EDITED for _, undone, entry in past.events if not undone),
    )


def turn_states(match: Match, undone: Undone) -> list[Written]:
    """The turn state of each undone wait, the earliest first, and then that of the open wait if there is one."""
    states = [Written(wait.turn, checkpoints.turn_state_in(snapshot)) for wait, snapshot in undone.checkpoints]
    if match.info.phase == "playing":
        states.append(Written(match.status.turn, match.info.turn_state, match.stages_left))
    return states


def waits_that_ran(states: list[Written]) -> list[Wait]:
    """The waits after which orders ran. The others were only interrupted, by an edit or a concession."""
    ran = [
        earlier.turn_state.wait
        for earlier, later in pairwise(states)
        if (earlier.turn, earlier.turn_state.wait.count) != (later.turn, later.turn_state.wait.count)
    ]
    if not states[-1].stages_left:  # the game's last wait
        ran.append(states[-1].turn_state.wait)
    return ran


def require_yes(context: ActionContext, undone: Undone, states: list[Written], *, live: bool) -> None:
    """Ask before a rewind that changes the dice, or takes back orders that an opponent had not handed in."""
    match, target = context.match, undone.checkpoints[0].wait
    if rewind_dice.draws_new_dice(match, states[0].turn_state, target.turn, undone.rolled):
        effect = "draws new dice"
    elif not all(_opponents_were_ready(match, wait) for wait in waits_that_ran(states)):
        effect = "takes back a step that closed without an opponent's Ready"
    else:
        return
    wish = f"rewind to turn {target.turn}, {escape(target.title)}, which {effect}"
    fair_play.require_yes(context, "rewind", wish, to=target.number, live=int(live))


def _opponents_were_ready(match: Match, wait: Wait) -> bool:
    """Whether each side that people have played against the GM was asked in a wait, and had answered in full."""
    sides = {*fair_play.all_opponents(match).values(), *(seat.side for seat in fair_play.enemy_seats(match))}
    for side in sides:
        asked = [seat.id for seat in match.team(side) if seat.id in wait.asked]
        if not asked or any(seat not in wait.ready for seat in asked):
            return False
    return True
