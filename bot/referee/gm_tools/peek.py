"""The GM's look at what the sides keep sealed."""

from collections.abc import Iterator

from bot.core.text import code, escape, listed
from bot.referee.action_context import ActionContext
from bot.referee.drafting.stage_drafts import shown_stages, stage_drafts
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.records.gm_acts import GmAct


def peek(context: ActionContext, user: int, side: str | None) -> str:
    """The sealed orders and doctrine of one side or all, for the GM. The channel is told."""
    match = context.match
    match.require_gm(user)
    match.require_playing()
    sides = [match.side_named(side)] if side else match.status.sides
    whose = listed(map(escape, sides))
    fair_play.require_yes(context, "peek", f"look at the sealed orders and doctrine of {whose}", sides=whose)
    context.post_and_log(f"👁️ The GM, <@{user}>, has looked at the sealed orders and doctrine of {whose}.", GmAct.PEEKED)
    lines = []
    for each in sides:
        sealed = [*_drafts(match, each), *_in_force(match, each), *_doctrine(match, each)]
        lines += [f"### {escape(each)}", *(sealed or ["Nothing is sealed."])]
    return "\n".join([*lines, "-# ✏️ written, ▫️ suggested. The channel has been told that you looked."])


def _drafts(match: Match, side: str) -> Iterator[str]:
    """What is written for the rest of the turn and, where a player is being asked, what is suggested beside it."""
    team = match.team(side)
    shown = {stage for seat in team for stage in shown_stages(match, seat)}
    asked = {stage for seat in team for stage in match.asked_about(seat)}
    for stage_draft in stage_drafts(match, team[0], [each for each in match.stages_left if each in shown]):
        lines = [f"✏️ {code(str(order))}" for order in stage_draft.draft.written()]
        if stage_draft.stage not in asked:
            lines += [f"▫️ {code(str(order))}" for order in stage_draft.draft.accepted()]
        else:
            lines += [f"▫️ {code(line.text)}" for line in stage_draft.lines if not line.written]
        if lines:
            yield from (f"**{stage_draft.stage.title.capitalize()}** ({stage_draft.stage.step})", *lines)


def _in_force(match: Match, side: str) -> list[str]:
    """Whatever a side is told of its own units, and a spectator is not."""
    game, own, public = match.game, match.view({side}), match.public_view()
    lines = []
    for tag in (unit.tag for unit in game.display.units(own) if unit.side == side):
        known = game.display.describe(public, tag)[0]
        lines += [f"{tag}: {line}" for line in game.display.describe(own, tag)[0] if line not in known]
    return ["**In force**", *lines] if lines else []


def _doctrine(match: Match, side: str) -> list[str]:
    by_unit = match.info.doctrine.get(side, {})
    answers = [code(f"{tag} {topic}: {answer}") for tag, own in by_unit.items() for topic, answer in own.items()]
    return [f"**Doctrine** {', '.join(answers)}"] if answers else []
