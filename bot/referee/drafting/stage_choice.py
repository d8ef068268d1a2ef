"""Which stage a line is for, going by the order, its heading and the command that sent it."""

from collections.abc import Sequence

from bot.core.errors import Refusal, Unconfirmed
from bot.core.orders import Clear, Command, Order, Stage
from bot.core.text import code
from bot.referee.drafting.stage_drafts import StageDraft, stage_draft_at
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.posts.board import whereabouts


def open_stages(match: Match, seat: Seat, command: Command | None) -> list[Stage]:
    """The stages that a command can write for. With no command, lines are written ahead for any that is left."""
    return match.stages_left if command is None else match.asked_about(seat)


def open_stage_draft(match: Match, seat: Seat, command: Command | None, stage: Stage) -> StageDraft:
    """A stage's draft, as it looks after those of the command's earlier stages."""
    is_open = open_stages(match, seat, command)
    return stage_draft_at(match, seat, [each for each in match.stages_left if each is stage or each in is_open], stage)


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
