"""Which stage a line is for, going by the order, its heading and the command that sent it."""

from collections.abc import Sequence

from bot.core.errors import Refusal, Unconfirmed
from bot.core.orders import Clear, Command, Order, Stage
from bot.core.text import code
from bot.referee.match import Match
from bot.referee.posts.board import whereabouts


def stage_for(
    match: Match, order: Order, scope: Sequence[Stage], heading: Stage | None, command: Command | None
) -> Stage:
    """One of the stages in `scope`, or a refusal that says when and how the line can be given."""
    named = {stage.name: stage for stage in match.game.stages}
    possible = [] if isinstance(order, Clear) else [named[name] for name in order.stages]
    if heading and possible:
        if not order.allowed_in(heading.name):
            raise Refusal(f"That is not an order for {heading.title}.")
        possible = [heading]
    current = match.status.stage
    open_now = [stage for stage in possible if stage in scope]
    if open_now and command:
        return min(open_now, key=lambda stage: (stage.command != command, stage is not current))
    if open_now:
        return open_now[0]
    later = next((stage for stage in possible if stage in match.stages_left), None)
    if later is current and current.command != command:
        advice = f"Give it with `/{current.command}`."
    elif later:
        advice = f"It is for step {later.step}: write it ahead with {code(f'/plan text:{order}')}."
        raise Unconfirmed(f"Not now. {whereabouts(match)} {advice}", f"{later.name}: {order}")
    elif possible:
        advice = f"Step {possible[0].step} has passed for this turn."
    else:
        advice = "Use `/plan` to clear it."
    raise Refusal(f"Not now. {whereabouts(match)} {advice}")
