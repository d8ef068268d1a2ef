"""Working out what an action does to a match, in a thread or a worker. Nothing here commits anything."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.core.errors import Refusal
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.computer import answers, locking
from bot.referee.gm_tools import fair_play, fair_seats, restore_hold
from bot.referee.match import Match
from bot.referee.retention import former_players
from bot.referee.workers.match_work import in_worker, work_on
from bot.referee.workers.process import Unfinished

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Attempt[Result]:
    """An action, with all that it starts from. It can be run any number of times, in any process."""

    before: Match
    relatives: Sequence[Match]
    request: Request
    action: Callable[[ActionContext], Result]
    now: float
    draw_secret: Callable[[int], str]
    may_think: bool = False  # otherwise it raises `ComputerMustThink` if it comes to that
    by_doctrine: bool = False  # in place of the computer

    def starts_like(self, other: Attempt[Result]) -> bool:
        """Whether nothing has changed between the two, so that one's outcome will do for the other."""
        return self._start == other._start

    @property
    def _start(self) -> list[tuple[object, ...]]:
        matches = (self.before, *self.relatives)
        return [(each.id, each.channel, each.info, each.deadline, each.secrets, each.state) for each in matches]


async def outcome[Result](attempt: Attempt[Result]) -> tuple[ActionContext, Result]:
    """Run an action in which the computer has no part."""
    return _with_origins(attempt, *await work_on(attempt.before, _run, attempt))


async def outcome_with_computer[Result](attempt: Attempt[Result]) -> tuple[ActionContext, Result]:
    """Run an action in which the computer may think. If that fails, it is run again with doctrine in its place."""
    attempt = replace(attempt, may_think=True)
    try:
        return _with_origins(attempt, *await in_worker(attempt.before, _run, attempt))
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, Unfinished):
            raise
        log.exception("Game %d could not be played on with the computer, so doctrine is tried.", attempt.before.id)
    return _with_origins(attempt, *await in_worker(attempt.before, _run, replace(attempt, by_doctrine=True)))


def _run[Result](before: Match, attempt: Attempt[Result]) -> tuple[ActionContext, Result]:
    request, context = attempt.request, ActionContext.on(before, attempt.now)
    context.relatives = [ActionContext.on(each, attempt.now) for each in attempt.relatives]
    for each in (context, *context.relatives):
        each.draw_secret = attempt.draw_secret
    if request.agrees_to:
        consent.agree(context, request.user or 0, request.agrees_to)
    if attempt.by_doctrine:
        answers.fall_back(context)
    with locking.thinking_barred(not attempt.may_think):
        result = attempt.action(context)
    _check_outcome(before, context, request.user)
    # The bot has these already, so a worker does not send them back.
    for each in (context, *context.relatives):
        each.before, each.pilots = None, {}
    return context, result


def _check_outcome(before: Match, context: ActionContext, user: int | None) -> None:
    """Apply the rules that cover every action, whichever command it came from."""
    former_players.check(context.match)
    fair_play.remember(before, context.match)
    if user == before.info.gm:
        fair_seats.check(before, context)
    restore_hold.check(before, context)


def _with_origins[Result](
    attempt: Attempt[Result], context: ActionContext, result: Result
) -> tuple[ActionContext, Result]:
    """Give each context the match that it began from. Any further relatives were opened by the action."""
    for each, before in zip((context, *context.relatives), (attempt.before, *attempt.relatives), strict=False):
        each.before = before
        each.match.settle()
    return context, result
