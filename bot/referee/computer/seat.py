"""What the computer does when its timer comes due. The timer is a row, so a restart only delays it."""

import logging
from functools import partial

from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.computer import answers
from bot.referee.match import Match
from bot.referee.play import flow, waits
from bot.referee.service import Referee
from bot.referee.workers.match_work import in_worker
from bot.storage.timers import COMPUTER, Timer

THINKING_SECONDS = 60  # for one wait's lines
log = logging.getLogger(__name__)


async def answer(referee: Referee, timer: Timer) -> None:
    """Hand in the lines for the open wait or, if no person is in it, play a turn."""
    request = Request(timer.channel, "computer", match=timer.game)
    if (await referee.match(timer.channel, timer.game)).waits_for_computer:
        await referee.act(request, _play_turn)
        return
    async with referee.thinking(timer.channel):
        match = await referee.match(timer.channel, timer.game)
        lines = await _think(match) if answers.is_due(match) else match.wait.computer_lines
        await referee.act(request, partial(_hand_in, wait=match.info.wait_number, lines=lines))


async def _think(match: Match) -> dict[str, list[str]]:
    try:
        return await in_worker(match, answers.think, "computer", seconds=THINKING_SECONDS, is_urgent=False)
    except Exception:
        log.exception("The computer could not finish thinking in game %d, so doctrine answers.", match.id)
        return await in_worker(match, answers.think, "doctrine", seconds=THINKING_SECONDS, is_urgent=False)


def _hand_in(context: ActionContext, wait: int, lines: dict[str, list[str]]) -> None:
    if context.match.info.wait_number == wait:
        waits.hand_in(context.match, lines)
    _set_timer(context)


def _play_turn(context: ActionContext) -> None:
    if context.match.waits_for_computer and answers.is_due(context.match):
        flow.close_wait(context)
    _set_timer(context)


def _set_timer(context: ActionContext) -> None:
    context.timers[COMPUTER] = context.now if answers.is_due(context.match) else None
