"""Announcing an action: its turn report, its pings, and the timers of a new wait."""

from dataclasses import replace

from bot.referee.action_context import ActionContext
from bot.referee.clock import deadlines, notify
from bot.referee.computer import answers
from bot.referee.match import Match
from bot.referee.play import flow
from bot.referee.posts import turn_report
from bot.referee.posts.post import Due, Post
from bot.referee.workers.match_work import work_on
from bot.storage.database import Database
from bot.storage.timers import COMPUTER, DEADLINE

REMINDER_LEAD = 4 * 3600


async def announce(database: Database, before: Match | None, context: ActionContext) -> None:
    match = context.match
    players = {seat.user: await notify.load(database, seat.user) for seat in match.awaited if seat.user}
    pinged = before.awaited_users if before and match.info.wait_number == before.info.wait_number else set()
    if deadlines.is_held(match) and (context.state_changed or players.keys() - pinged):
        flow.restart_clock(context)  # so that this ping has a deadline to show, like the one that it follows
    if context.clock_changed:
        context.timers = {DEADLINE: match.deadline}
    if answers.is_due(match):
        context.timers[COMPUTER] = context.now
    if match.deadline and (context.clock_changed or players.keys() - pinged):
        lead = min(REMINDER_LEAD, (match.deadline - context.now) / 4)
        context.timers |= {
            user: each.reminder_time(context.now, match.deadline, lead) for user, each in players.items()
        }
    if not (context.state_changed or context.announcements) or match.info.phase == "lobby":
        return  # the board says it all
    turn_report.log_doctrine(context)
    new = {user: preferences for user, preferences in players.items() if user not in pinged}
    before = before or match
    posts = await work_on(
        match, _report, replace(context, before=None, relatives=[]), new, before.wait.count, before.status.turn
    )
    for post in posts:
        if match.deadline and (post.pings or f"<t:{match.deadline:.0f}:" in post.text):
            allowed = None if post.direct_to else match.deadline - context.now
            post.due = Due(wait=match.info.wait_number, at=match.deadline, allowed=allowed)
    context.posts += posts


def _report(
    _match: Match, context: ActionContext, players: dict[int, notify.Preferences], waits: int, turn: int
) -> list[Post]:
    return turn_report.turn_report(context, players, waits, turn)
