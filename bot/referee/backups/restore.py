"""Restoring a game from a backup."""

import asyncio
import hashlib

from bot.core.dice import commitment
from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee.action_context import ActionContext
from bot.referee.backups import reading
from bot.referee.committing import Request
from bot.referee.gm_tools import fair_play, restore_hold
from bot.referee.match import Match
from bot.referee.play import flow
from bot.referee.records import gm_acts
from bot.referee.records.gm_acts import GmAct
from bot.referee.service import Referee, require_vacant
from bot.storage import dice_secrets, games, history

_reading: set[int] = set()  # the servers that have a file being read, since each that waits would be held in memory


async def restore(referee: Referee, request: Request, guild: int, source: bytes) -> Match:
    require_vacant(await referee.find(request.channel))
    await games.require_room(referee.database, guild, referee.clock())
    if guild in _reading:
        raise Refusal("Another backup is being read just now. Try again in a minute.")
    _reading.add(guild)
    try:
        match, past = await reading.read(guild, source)
    finally:
        _reading.remove(guild)
    originals = [] if match.info.lineage else await _acts_of_originals(referee, guild, match, past)
    match.info.lineage = match.info.lineage or hashlib.sha256(source).hexdigest()
    copies = await history.entries_of_copies(referee.database, match.info.lineage, list(GmAct))
    await asyncio.to_thread(gm_acts.add_missing, past, [*originals, *copies])
    match.info.gm_side = fair_play.gm_side(match.info)
    match.guild, match.channel, match.info.gm = guild, request.channel, request.user or 0
    context = ActionContext(match, referee.clock())
    await asyncio.to_thread(_resume, context)
    await referee.reopen(request, context, past)
    return match


async def _acts_of_originals(
    referee: Referee, guild: int, match: Match, past: history.Past
) -> list[list[history.Entry]]:
    """The GM's acts in the games that share a backup's dice. A format 1 backup has no lineage to find them by."""
    hashes = {match.info.turn_state.dice_hash, *(commitment(secret) for _, secret, _ in past.secrets)}
    secrets = await dice_secrets.in_server(referee.database, guild)
    originals = sorted({game for game, secret in secrets if commitment(secret) in hashes})
    logs = [await history.log(referee.database, game) for game in originals]
    return [[entry for _, _, entry in log.events if entry.kind in GmAct] for log in logs]


def _resume(context: ActionContext) -> None:
    match, info = context.match, context.match.info
    info.restored_at_wait, info.proposals = info.wait_number, []
    restore_hold.begin(context)
    text = (
        f"📂 <@{info.gm}> has restored **{escape(match.status.name)}** from a backup, and is its GM. "
        "Whoever has that file can read, or could have changed, the orders that were sealed in it."
    )
    if info.phase == "playing":
        context.commit_to_dice()
        flow.restart_clock(context)
        context.log_text(
            text + " A backup holds no dice secret that is in use, so a new one has been drawn.", GmAct.RESTORED
        )
        context.state_changed = True
    else:
        context.post_and_log(text, GmAct.RESTORED)
