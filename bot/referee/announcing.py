"""What an action sets going besides the game: its bulletin, its pings, and the timers of a new wait."""

import asyncio

from bot.referee import bulletins, flow
from bot.referee.clock import deadlines, notify
from bot.referee.match import Match
from bot.referee.posts import Due
from bot.referee.sitting import Sitting
from bot.storage.database import Database
from bot.storage.timers import DEADLINE

REMINDER_LEAD = 4 * 3600


async def announce(database: Database, before: Match | None, sitting: Sitting) -> None:
    match = sitting.match
    players = {seat.user: await notify.load(database, seat.user) for seat in match.awaited if seat.user}
    pinged = before.awaited_users if before and match.desk.wait == before.desk.wait else set()
    if deadlines.is_held(match) and (sitting.state_changed or players.keys() - pinged):
        flow.restart_clock(sitting)  # so that this ping has a deadline to show, like the one that it follows
    if sitting.clock_changed:
        sitting.timers = {DEADLINE: match.deadline}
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
    for post in posts:
        if match.deadline and (post.pings or f"<t:{match.deadline:.0f}:" in post.text):
            allowed = None if post.direct_to else match.deadline - sitting.now
            post.due = Due(wait=match.desk.wait, at=match.deadline, allowed=allowed)
    sitting.posts += posts
