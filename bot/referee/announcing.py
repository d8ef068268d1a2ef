"""What an action sets going besides the game: its bulletin, its pings, and the timers of a new wait."""

import asyncio

from bot.referee import bulletins
from bot.referee.clock import notify
from bot.referee.match import Match
from bot.referee.sitting import Sitting
from bot.storage.database import Database
from bot.storage.timers import DEADLINE

REMINDER_LEAD = 4 * 3600


async def announce(database: Database, before: Match | None, sitting: Sitting) -> None:
    match = sitting.match
    players = {seat.user: await notify.load(database, seat.user) for seat in match.awaited if seat.user}
    if sitting.clock_changed:
        sitting.timers = {DEADLINE: match.deadline}
    pinged = before.awaited_users if before and match.desk.wait == before.desk.wait else set()
    if match.deadline and (sitting.clock_changed or players.keys() - pinged):
        lead = min(REMINDER_LEAD, (match.deadline - sitting.now) / 4)
        sitting.timers |= {
            user: each.reminder_time(sitting.now, match.deadline, lead) for user, each in players.items()
        }
    if not (sitting.state_changed or sitting.notices) or match.desk.phase == "lobby":
        return  # the board says it all
    bulletins.log_doctrine(sitting)
    new = {user: preferences for user, preferences in players.items() if user not in pinged}
    before = before or match
    posts = await asyncio.to_thread(bulletins.bulletin, sitting, new, before.desk.papers.waits, before.standing.turn)
    sitting.posts += posts
