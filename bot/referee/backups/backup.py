"""Writing a whole game to a file: gzipped lines of JSON, the first the game and each other a piece of its past."""

import gzip
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from io import BytesIO
from typing import Any

from bot.core.errors import Refusal
from bot.core.stored import FORMAT
from bot.core.text import count
from bot.referee import checkpoints
from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.records.gm_acts import GmAct
from bot.referee.service import Referee
from bot.referee.workers.match_work import require_worker
from bot.storage import history, servers
from bot.storage.history import Past

KIND = "airboss backup"
MOST_BYTES = 8_000_000  # Discord takes 10 MiB
MOST_INFLATED = 100_000_000
MOST_LINE = 4_000_000
MOST_LINES = 300_000


async def take(referee: Referee, request: Request) -> tuple[str, bytes]:
    """What to tell the GM, and the file."""

    async def fetch(match: Match) -> Past:
        match.require_gm(request.user or 0)
        past = await history.log(referee.database, match.id)
        past.checkpoints = await history.checkpoints(referee.database, match.id)
        past.frames = await history.frames(referee.database, match.id)
        return past

    listed = await servers.game(referee.database, request.match) if request.match else None
    action = partial(_back_up, channel_deleted=bool(listed and listed.channel_deleted))
    return (await referee.act_on_history(request, fetch, action))[1]


def _back_up(context: ActionContext, past: Past, *, channel_deleted: bool) -> tuple[str, bytes]:
    match = context.match
    fair_play.require_yes(context, "backup", "take a backup, which shows every side's sealed orders and doctrine")
    require_worker()
    match.info.lineage = match.info.lineage or secrets.token_hex(16)
    text = f"👁️ The GM, <@{match.info.gm}>, has taken a backup, which holds every side's sealed orders and doctrine."
    context.post_and_log(text, GmAct.BACKED_UP)
    past.events += [(0, False, entry) for entry in context.entries]
    data, waits = _write(match, past)
    lines = [
        "`/gm restore` goes on from this file, in any channel or on any host. It holds sealed orders: keep it private."
    ]
    if match.secrets and channel_deleted:
        lines.append(
            "It has no dice secret that is still in use. To check its latest rolls, use **Move it here** instead."
        )
    elif match.secrets:
        lines.append(
            "It has no dice secret that is still in use. If the game moves, `/gm end` it here and keep this channel's "
            "`/game export`, so that its latest rolls can be checked."
        )
    if lost := len(past.checkpoints) - waits:
        lines.append(f"⚠️ To fit, it leaves out the oldest {count(lost, 'wait')}, so it cannot be rewound that far.")
    return "\n".join(lines), data


def _write(match: Match, past: Past) -> tuple[bytes, int]:
    """The file, and how many checkpoints there was room for."""
    log = [json.dumps(line, ensure_ascii=False).encode() + b"\n" for line in _log(match, past)]
    packed, waits = BytesIO(), 0
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as file:
        file.writelines(log)
        file.flush()
        if (
            packed.tell() > MOST_BYTES
            or file.tell() > MOST_INFLATED
            or len(log) > MOST_LINES
            or len(log[0]) > MOST_LINE
        ):
            raise Refusal("This game is too big for a file in Discord. The host can copy it with `airboss backup`.")
        for wait, snapshot in past.checkpoints:
            line = b'{"is": "wait", "wait": %d, "turn_state": %b, "state": %b}\n' % (
                wait.number,
                *checkpoints.json_parts(snapshot),
            )
            # A line of JSON never grows when it is compressed.
            full = packed.tell() + len(line) > MOST_BYTES or file.tell() + len(line) > MOST_INFLATED
            if full or len(line) > MOST_LINE or len(log) + waits >= MOST_LINES:
                break
            file.write(line)
            file.flush()
            waits += 1
    return packed.getvalue(), waits


def _log(match: Match, past: Past) -> Iterator[dict[str, Any]]:
    info, state = match.info.model_dump(mode="json"), match.state.model_dump(mode="json")
    yield {"is": KIND, "format": FORMAT, "game": match.game.id, "info": info, "state": state}
    for turn, secret, revealed in past.secrets:
        if revealed:
            yield {"is": "secret", "turn": turn, "secret": secret}
    for wait, undone, roll in past.rolls:
        yield {"is": "roll", "wait": wait, "undone": undone, "roll": json.loads(roll)}
    for wait, undone, entry in past.events:
        audience = None if entry.audience is None else sorted(entry.audience)
        event = asdict(entry) | {"audience": audience, "data": entry.facts}
        yield {"is": "event", "wait": wait, "undone": undone, **event}
    for wait, undone, frame in past.frames:
        yield {"is": "frame", "wait": wait, "undone": undone, "frame": json.loads(frame)}
