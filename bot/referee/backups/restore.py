"""Going on with the game in a backup."""

import asyncio
import hashlib
import threading

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee import flow
from bot.referee.backups import unpacking
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.records import gm_acts
from bot.referee.records.gm_acts import GmAct
from bot.referee.service import Referee, Request, require_vacant
from bot.referee.sitting import Sitting
from bot.storage import games, history

_READING = threading.Lock()  # one file at a time, so that files cannot take every thread from the games


async def restore(referee: Referee, request: Request, guild: int, source: bytes) -> Match:
    require_vacant(await referee.find(request.channel))
    await games.require_room(referee.database, guild, referee.clock())
    if not _READING.acquire(blocking=False):
        raise Refusal("Another backup is being read just now. Try again in a minute.")
    try:
        match, past = await asyncio.to_thread(unpacking.read, source)
    finally:
        _READING.release()
    match.desk.lineage = match.desk.lineage or hashlib.sha256(source).hexdigest()
    copies = await history.entries_of_copies(referee.database, match.desk.lineage, list(GmAct))
    await asyncio.to_thread(gm_acts.add_missing, past, copies)
    match.desk.gm_side = fair_play.gm_side(match.desk)
    match.guild, match.channel, match.desk.gm = guild, request.channel, request.user or 0
    sitting = Sitting(match, referee.clock())
    await asyncio.to_thread(_resume, sitting)
    await referee.reopen(request, sitting, past)
    return match


def _resume(sitting: Sitting) -> None:
    match, desk = sitting.match, sitting.match.desk
    desk.restored, desk.proposals = desk.wait, []
    fair_play.hold_restored(sitting)
    text = (
        f"📂 <@{desk.gm}> has restored **{escape(match.standing.name)}** from a backup, and is its GM. "
        "Whoever has that file can read, or could have changed, the orders that were sealed in it."
    )
    if desk.phase == "playing":
        sitting.commit_to_dice()
        flow.restart_clock(sitting)
        sitting.note(
            text + " A backup holds no dice secret that is in use, so a new one has been drawn.", GmAct.RESTORED
        )
        sitting.state_changed = True
    else:
        sitting.proclaim(text, GmAct.RESTORED)
