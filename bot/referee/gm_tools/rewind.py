"""Going back to an earlier wait: finding it, saying what that would undo, and doing it."""

import re
from collections.abc import Sequence
from functools import partial

from bot.core.errors import Refusal, Stale
from bot.core.text import code, count, escape, fit, shorten, tidy
from bot.referee import flow, snapshots, waits
from bot.referee.backups import trial
from bot.referee.folding import folded
from bot.referee.match import Match, Papers
from bot.referee.posts import MESSAGE_LIMIT, Control, Post
from bot.referee.service import Referee, Request
from bot.referee.sitting import Sitting
from bot.storage import history
from bot.storage.history import Checkpoint, Wait

RECENT = 10  # the waits that are all listed, before the start of each earlier turn
NOTHING_YET = "No step has closed yet, so there is nothing to go back to."


def label(wait: Wait, closed: Sequence[Wait]) -> str:
    """A step that came round several times in the turn says which time this was."""
    step = wait.title.partition(" (")[0]
    alike = [each for each in closed if each.turn == wait.turn and each.title.partition(" (")[0] == step]
    which = f", {alike.index(wait) + 1} of {len(alike)}" if len(alike) > 1 else ""
    return f"#{wait.number} · turn {wait.turn}, {wait.title}{which}"


def waits_like(closed: Sequence[Wait], typed: str) -> list[Wait]:
    """By `#number`, or by a turn and any words of the title. Within a turn that is named, the earliest is first."""
    typed = tidy(typed).casefold()
    if number := re.match(r"\s*(?:#|wait)\s*(\d{1,10})", typed):
        return [wait for wait in closed if wait.number == int(number[1])]
    words = [word for word in re.findall(r"\w+", typed) if word not in ("turn", "step", "wait")]
    if words and (turn := re.fullmatch(r"(?:turn|t)?(\d{1,10})", words[0])):
        return [wait for wait in closed if wait.turn == int(turn[1]) and _has(wait, words[1:])]
    if words:
        return [wait for wait in reversed(closed) if _has(wait, words)]
    starts = {wait.turn: wait for wait in reversed(closed)}
    return sorted({*closed[-RECENT:], *starts.values()}, reverse=True)


def _has(wait: Wait, words: Sequence[str]) -> bool:
    title = re.findall(r"\w+", wait.title.casefold())
    return all(any(each.startswith(word) for each in title) for word in words)


async def earlier_waits(referee: Referee, match: Match, user: int) -> list[Wait]:
    match.require_gm(user)
    return await history.waits(referee.database, match.id)


async def preview(referee: Referee, match: Match, user: int, typed: str) -> Post:
    """It shows only what was public, so it is no way to peek."""
    closed = await earlier_waits(referee, match, user)
    if not closed:
        raise Refusal(NOTHING_YET)
    wait = next(iter(waits_like(closed, typed)), None)
    if wait is None:
        span = f"turns {closed[0].turn} to {closed[-1].turn}"
        raise Refusal(f"No wait matches {code(typed, 60)}. Pick one from the list, which covers {span}.")
    place = closed.index(wait)
    [checkpoint] = await history.checkpoints(referee.database, match.id, wait=wait.number, most=1)
    past = await history.log(referee.database, match.id, since=wait.number)
    told = [entry for _, undone, entry in past.events if not undone and entry.audience is None]
    rolls = sum(not undone for _, undone, _ in past.rolls)
    head = [
        f"### Rewind to {escape(label(wait, closed))}?",
        f"That undoes {count(len(closed) - place, 'wait')} and {count(rolls, 'roll')}{':' if told else '.'}",
    ]
    later = (
        f"Drafts for turn {match.standing.turn} are lost. "
        if match.standing.turn != wait.turn and match.awaited
        else ""
    )
    tail = [
        "",
        f"Everyone's Ready is cleared, their lines come back as drafts, and the clock starts again. {later}"
        + _dice(match, Papers.model_validate_json(snapshots.halves(checkpoint.snapshot)[0]), wait.turn, "will be"),
        f"-# **Replay live** also asks everyone about each step, to the end of turn {wait.turn}.",
    ]
    notable = [entry for entry in told if not entry.routine] or told
    lines = [f"- {shorten(outcome.partition(chr(10))[0], 200)}" for outcome in folded(notable)]
    room = min(900, MESSAGE_LIMIT - len("\n".join([*head, *tail])) - 2)
    neighbours = {"Earlier": closed[:place][-1:], "Later": closed[place + 1 :][:1]}
    return Post(
        text="\n".join([*head, *fit(lines, room, "- … and {} more, in `/log`."), *tail]),
        controls=[
            Control(action="rewind", label="Rewind", argument=wait.number),
            Control(action="replay", label="Replay live", argument=wait.number),
            *(
                Control(action="preview", label=name, argument=near[0].number)
                for name, near in neighbours.items()
                if near
            ),
        ],
    )


def _dice(match: Match, then: Papers, turn: int, tense: str) -> str:
    if match.dice_hash(turn) == then.dice:
        return "The same rolls will give the same dice again, though a shot may be aimed elsewhere."
    why = "has been posted" + (" or was left behind by the backup" if match.desk.restored else "")
    if turn in match.secrets:
        return f"The dice secret that was used then {why}, and a new one has been drawn."
    return f"That turn's dice secret {why}, so a new one {tense} drawn."


async def go_back(
    referee: Referee, request: Request, to: int | None = None, wait: int | None = None, *, live: bool = False
) -> Match:
    """To the last wait, unless one is named."""

    async def fetch(match: Match) -> Checkpoint | None:
        return next(iter(await history.checkpoints(referee.database, match.id, wait=to, most=1)), None)

    action = partial(rewind, user=request.user or 0, to=to, wait=wait, live=live)
    return (await referee.act_on_history(request, fetch, action))[0]


def rewind(
    sitting: Sitting, found: Checkpoint | None, *, user: int, to: int | None, wait: int | None, live: bool
) -> None:
    match, desk = sitting.match, sitting.match.desk
    match.require_gm(user)
    waits.check(match, wait)
    if found is None:
        raise Refusal(NOTHING_YET)
    if to not in (None, found.wait.number):
        raise Stale("That wait has already been undone.")
    papers, state = snapshots.thaw(match.game, found.snapshot)
    if found.wait.turn == match.standing.turn:
        _keep_plans(match, papers)
    desk.papers, desk.phase, match.state = papers, "playing", state
    sitting.rewound_to, sitting.state_changed = found.wait.number, True
    if found.wait.number < desk.restored:
        trial.try_out(match)
    standing, dice = match.standing, _dice(match, papers, found.wait.turn, "has been")
    sitting.commit_to_dice()
    pace = " The rest of this turn is played at live pace." if live else ""
    sitting.minute(
        f"⏪ The GM has rewound to turn {standing.turn}, step {standing.stage.step}. Your lines are back in your "
        f"drafts: change any that the enemy has now seen.{pace} {dice}",
        "Rewound",
    )
    if live:
        waits.replay_live(match)
    waits.ask_again(match)
    # If the computer has since taken those seats, the wait stays open with nobody in it until the GM forces it.
    flow.open_wait(sitting)


def _keep_plans(match: Match, then: Papers) -> None:
    """What has been written ahead since then, for steps that are still to come, is not lost."""
    ahead = [stage.name for stage in match.stages_left[1:]]
    for side, stages in match.desk.papers.lines.items():
        plans = {stage: lines for stage, lines in stages.items() if lines and stage in ahead}
        then.lines[side] = then.lines.get(side, {}) | plans
