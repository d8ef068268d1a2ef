"""The post that reports an action: outcome first, then dice, the map, and a ping for those who now owe something."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, groupby

from bot.core.events import SMALL_PRINT, EventText
from bot.core.orders import Stage
from bot.core.text import escape, listed, plain, shorten
from bot.core.viewers import only
from bot.referee.action_context import ActionContext
from bot.referee.clock.notify import Preferences, ping
from bot.referee.posts import board
from bot.referee.posts.grouping import grouped_outcomes
from bot.referee.posts.post import MESSAGE_LIMIT, Post
from bot.storage.history import Entry

POSTS_A_TURN = 4
FIRST_DICE = 500  # characters: when the dice are attached anyway, more would only push the outcome off a phone
BY_DOCTRINE = "ByDoctrine"


def log_doctrine(context: ActionContext) -> None:
    """Say what nobody was asked about. Where the orders stay sealed, only their side is told."""
    grouped: dict[tuple[int, str, bool], dict[Stage, list[str]]] = {}
    for choice in context.by_doctrine:
        by_stage = grouped.setdefault((choice.turn, choice.side, choice.secret), {})
        by_stage.setdefault(choice.stage, []).append(choice.unit)
    for (turn, side, secret), by_stage in grouped.items():
        what = "; ".join(f"{stage.title} ({listed(dict.fromkeys(units), 6)})" for stage, units in by_stage.items())
        text = f"{escape(side)} by doctrine: {what}."
        audience = only(side) if secret else None
        context.log_entry(turn, list(by_stage)[-1].step, EventText(text, routine=True), BY_DOCTRINE, audience, {})
        if not secret:
            context.footnotes.insert(0, text)


def transcript(entries: Iterable[Entry]) -> str:
    """Everything, in order, with each outcome's dice beneath it."""
    lines = []
    for (turn, step), run in groupby(entries, lambda entry: (entry.turn, entry.step)):
        lines.append(f"**Turn {turn}, step {step}**")
        for entry in run:
            lines += [entry.outcome, *(f"-#   {line}" for line in entry.working.splitlines())]
    return "\n".join(lines)


def turn_report(
    context: ActionContext, players: Mapping[int, Preferences], waits_this_turn: int, turn: int
) -> list[Post]:
    """`players` are those newly awaited. Only a turn's last report may run to more than one post."""
    match = context.match
    posted = {post.text for post in context.posts}
    entries = [entry for entry in context.entries if entry.audience is None and entry.outcome not in posted]
    head = [*context.announcements]
    if entries:
        first, last = entries[0], entries[-1]
        until = f"turn {last.turn}, step {last.step}" if last.turn != first.turn else last.step
        head.append(f"### Turn {first.turn}, step {first.step}" + (f" to {until}" if until != first.step else ""))
    tail = [f"-# {note}" for note in context.footnotes[-6:]] + _waiting_line(context, players)
    turn_ended = match.status.turn != turn or match.info.phase == "over"
    most = max(2, POSTS_A_TURN + 1 - waits_this_turn) if turn_ended else 1
    told = [entry for entry in entries if entry.kind != BY_DOCTRINE]
    pages, whole = _pages(head, told, tail, most)
    posts = [Post(text=page) for page in pages]
    if context.state_changed:
        posts[-1].scene = match.game.display.map(match.public_view())
    if not whole or len(context.footnotes) > 6:
        posts[-1].attachment = plain("\n".join([transcript(entries), *context.footnotes])) + "\n"
    return posts[:-1] + ping(match, posts[-1], players, context.now) + _final_report(context)


def _final_report(context: ActionContext) -> list[Post]:
    """The report of the whole game, which the sender draws. A game that is ended in its lobby has none."""
    was_played = context.checkpoint or context.frames
    if context.match.info.phase != "over" or not was_played:
        return []
    return [Post(text=f"{board.result(context.match)} `/game report` has the replay.", game_report=True)]


def _waiting_line(context: ActionContext, players: Mapping[int, Preferences]) -> list[str]:
    match = context.match
    if match.info.phase != "playing":
        return ["`/game export` saves the game, with its dice."] if context.state_changed else []
    if not (context.state_changed or context.clock_changed or players):
        return []
    sides: dict[str, list[str]] = {}
    for seat in match.awaited:
        sides.setdefault(seat.holder, []).append(escape(seat.side))
    seats = [f"{holder} ({', '.join(held)})" for holder, held in sides.items()]
    nobody = "the computer" if match.waits_for_computer else "the GM to `/gm force`"
    return [f"**{board.position(match)}.** Waiting for {listed(seats, 16) or nobody}. {board.clock(match)}"]


def _pages(head: Sequence[str], entries: Sequence[Entry], tail: Sequence[str], most: int) -> tuple[list[str], bool]:
    """The fullest report that fits in `most` posts, and whether nothing was left out."""
    # In a long report, a miss is told well enough by its dice.
    outcomes = grouped_outcomes(
        entry for entry in entries if len(entries) <= 6 or not (entry.routine and entry.working)
    )
    outcomes = [outcome for outcome in outcomes if not outcome.startswith(SMALL_PRINT)]
    dice = [line for entry in entries for line in _small_print(entry)]
    if len(pages := _paginate([*head, *outcomes, *dice, "\n".join(tail)])) <= min(most, 2):
        return pages, True
    tail = ["-# The full report, with all its dice, is attached and in `/log`.", *tail]
    if len(pages := _paginate([*head, *outcomes, "\n".join(tail)])) <= most:
        room = min(FIRST_DICE, MESSAGE_LIMIT - len(pages[-1]))
        shown = [
            line for line, used in zip(dice, accumulate(len(line) + 1 for line in dice), strict=True) if used < room
        ]
        return _paginate([*head, *outcomes, "\n".join([*shown, *tail])]), False
    notable = grouped_outcomes(entry for entry in entries if not entry.routine)
    # The start and the end matter more than the middle.
    keep = min(len(notable), most * MESSAGE_LIMIT // 20)
    while True:
        body = notable if keep == len(notable) else [*notable[: keep // 2], "…", *notable[len(notable) - keep // 2 :]]
        pages = _paginate([*head, *body, "\n".join(tail)])
        if len(pages) <= most or not keep:
            return pages, False
        keep -= 1


def _small_print(entry: Entry) -> list[str]:
    working = [SMALL_PRINT + line for line in entry.working.splitlines()]
    return [entry.outcome, *working] if entry.outcome.startswith(SMALL_PRINT) else working


def _paginate(lines: Iterable[str]) -> list[str]:
    pages = [""]
    for line in (shorten(line, MESSAGE_LIMIT) for line in lines):
        if pages[-1] and len(pages[-1]) + 1 + len(line) > MESSAGE_LIMIT:
            pages.append("")
        pages[-1] += f"\n{line}" if pages[-1] else line
    return [page.strip() for page in pages]
