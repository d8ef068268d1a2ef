"""A server that removes the bot keeps its games for a while, with their clocks stopped, and then they are deleted."""

import logging
from collections.abc import Collection

from bot.referee.service import Referee
from bot.storage import game_rows, outbox, servers

DAY = 86_400
DAYS_KEPT = 30
log = logging.getLogger(__name__)


async def mark_removed(referee: Referee, guild: int) -> None:
    """Stop a server's clocks, and schedule the deletion of its games."""
    if await servers.add_removal(referee.database, guild, referee.clock(), DAYS_KEPT * DAY):
        referee.clear_cache()
        log.warning("The bot is no longer in server %d, whose games will be deleted in %d days.", guild, DAYS_KEPT)


async def mark_present(referee: Referee, guild: int) -> None:
    """Cancel a server's removal, if it had one."""
    if await servers.cancel_removal(referee.database, guild, referee.clock()):
        referee.clear_cache()
        referee.on_timer(referee.clock())
        for channel in await outbox.channels(referee.database, guild):
            referee.on_post(channel)
        log.info("The bot is back in server %d, whose games are kept.", guild)


async def sweep(referee: Referee, absent: Collection[int]) -> float:
    """Act on which servers Discord has just said the bot is not in. Returns when to ask again."""
    for guild in absent:
        await mark_removed(referee, guild)
    now = referee.clock()
    again = now + DAY
    for guild, due in (await servers.removals(referee.database)).items():
        if due > now:
            again = min(again, due)
        elif guild in absent:
            await _delete(referee, guild)
    return again


async def _delete(referee: Referee, guild: int) -> None:
    for game in await servers.games(referee.database, guild):
        async with referee.rewriting(game.channel):
            await game_rows.delete(referee.database, game.id)
    await servers.delete(referee.database, guild)
    await game_rows.empty_journal(referee.database)
    log.info("The games of server %d have been deleted.", guild)
