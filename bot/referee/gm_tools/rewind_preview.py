"""The preview that `/gm rewind to:` shows before anything is undone."""

import json
from collections.abc import Sequence
from typing import Any

from bot.core.errors import Refusal
from bot.core.pictures import Map, StrategicMap
from bot.core.text import code, count, escape, fit, listed, shorten
from bot.core.viewers import PUBLIC
from bot.referee import checkpoints
from bot.referee.gm_tools import kept_lines, rewind_dice
from bot.referee.gm_tools.closed_waits import NOTHING_YET, earlier_waits, label, waits_like
from bot.referee.match import Match
from bot.referee.posts.grouping import grouped_outcomes
from bot.referee.posts.post import MESSAGE_LIMIT, Control, Post
from bot.referee.service import Referee
from bot.storage import history


async def preview(referee: Referee, match: Match, user: int, typed: str) -> Post:
    """What a rewind would undo, with its buttons. It shows only what was public, so it is no way to peek."""
    closed = await earlier_waits(referee, match, user)
    if not closed:
        raise Refusal(NOTHING_YET)
    wait = next(iter(waits_like(closed, typed)), None)
    if wait is None:
        span = f"turns {closed[0].turn} to {closed[-1].turn}"
        raise Refusal(f"No wait matches {code(typed, 60)}. Pick one from the list, which covers {span}.")
    place = closed.index(wait)
    checkpoint = min(await history.checkpoints(referee.database, match.id, wait.number))
    turn_state, state = checkpoints.unpack(match.game, checkpoint.snapshot)
    rolled = await history.hashes_rolled(referee.database, match.id)
    past = await history.log(referee.database, match.id, since=wait.number)
    told = [entry for _, undone, entry in past.events if not undone and entry.audience is None]
    rolls = sum(not undone and json.loads(roll).get("audience") is None for _, undone, roll in past.rolls)
    head = [
        f"### Rewind to {escape(label(wait, closed))}?",
        f"That undoes {count(len(closed) - place, 'wait')} and {count(rolls, 'roll')}{':' if told else '.'}",
    ]
    tail = [
        "",
        "Everyone's Ready is cleared, their lines come back as drafts, and the clock starts again. "
        + f"{kept_lines.PROMISE} "
        + rewind_dice.explain(match, turn_state, wait.turn, rolled, "will be"),
        f"-# **Replay live** also asks everyone about each step, to the end of turn {wait.turn}.",
    ]
    room = min(900, MESSAGE_LIMIT - len("\n".join([*head, *tail])) - 2)
    lines = _bullets(told)
    if len("\n".join(lines)) > room:
        lines = [*_moves(match, state), *_bullets([entry for entry in told if not entry.routine] or told)]
    text = "\n".join([*head, *fit(lines, room, "- … and {} more, in `/log`."), *tail])
    return Post(text=text, controls=_buttons(closed, place))


def _buttons(closed: Sequence[history.ClosedWait], place: int) -> list[Control]:
    """The buttons that rewind to one of the closed waits, and those that preview its neighbours."""
    buttons = [
        Control(action="rewind", label="Rewind", argument=closed[place].number),
        Control(action="replay", label="Replay live", argument=closed[place].number),
    ]
    if place > 0:
        buttons.append(Control(action="preview", label="Earlier", argument=closed[place - 1].number))
    if place + 1 < len(closed):
        buttons.append(Control(action="preview", label="Later", argument=closed[place + 1].number))
    return buttons


def _bullets(entries: Sequence[history.Entry]) -> list[str]:
    return [f"- {shorten(outcome.partition('\n')[0], 200)}" for outcome in grouped_outcomes(entries)]


def _moves(match: Match, earlier_state: Any) -> list[str]:
    """One line for all the movement, when there is no room to tell each move."""
    game = match.game
    now, then = (
        _places(game.display.map(match.public_view())),
        _places(game.display.map(game.view(earlier_state, PUBLIC))),
    )
    moved = [escape(name) for name, at in then.items() if now.get(name, at) != at]
    return [f"- The moves of {listed(moved, 12)}"] if moved else []


def _places(public: Map) -> dict[str, object]:
    """Where each thing on a map is, by its label."""
    if isinstance(public, StrategicMap):
        return {stack.label: stack.at for stack in public.stacks}
    return {token.label: token.at for token in public.tokens}
