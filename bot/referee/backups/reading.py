"""Reading a backup, which anyone may have written."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from bot.core.errors import BadFile
from bot.core.files import check_json, check_size, validate
from bot.core.game import AnyGame
from bot.core.stored import Json
from bot.core.text import code
from bot.games import GAMES
from bot.referee import checkpoints
from bot.referee.backups import backup, smoke_test
from bot.referee.backups.validate import LARGEST_NUMBER
from bot.referee.match import Match
from bot.referee.match_info import Count, MatchInfo, TurnState
from bot.referee.records.rolls import LoggedRoll, Word
from bot.referee.records.verify import require_format
from bot.referee.upgrades import upgrade
from bot.referee.workers.pool import WORKERS
from bot.referee.workers.process import Unfinished
from bot.storage.history import Entry, Past

NOT_A_BACKUP = "That is not a file from `/gm backup`"
# What could ping, link or pass for a heading. A member's mention stays, since a post pings only those that it lists.
_LIVE = re.compile(r"(?:@(?!\d+>)|:(?=//)|\.(?<=discord\.)|\](?=\()|(?<!-)#(?= ))(?!\u200b)", re.IGNORECASE)


class _Game(BaseModel):
    info: MatchInfo
    state: dict[str, Any]


class _Secret(BaseModel):
    turn: Count
    secret: str = Field(pattern=r"^[0-9a-f]{1,128}$")


class _Roll(BaseModel):
    wait: Count
    undone: bool
    roll: LoggedRoll


class _Event(BaseModel):
    wait: Count
    undone: bool
    turn: Count
    step: Word
    audience: frozenset[Word] | None
    outcome: str = Field(max_length=20_000)
    working: str = Field(max_length=200_000)
    routine: bool
    data: dict[str, Any]


class _Frame(BaseModel):
    wait: Count
    undone: bool
    frame: dict[str, Any]


class _Wait(BaseModel):
    wait: Count
    turn_state: TurnState
    state: dict[str, Any]


async def read(server: int, source: bytes) -> tuple[Match, Past]:
    """Unpack, check and try a file in a worker, and refuse it unless that finishes within the limits."""
    try:
        return await WORKERS.run(server, unpack, source, is_slow=True)
    except Unfinished as error:
        raise BadFile(f"The backup can't be used: it {error.cause}.") from None


def unpack(source: bytes) -> tuple[Match, Past]:
    """The game in a file, and its past. On a file that has been edited, it may never return."""
    lines = _lines(source)
    head = next(lines, {})
    if head.get("is") != backup.KIND:
        raise BadFile(f"{NOT_A_BACKUP}.")
    require_format(head)
    game = GAMES.get(str(head.get("game")))
    if game is None:
        named = code(str(head.get("game")), 40)
        raise BadFile(f"The backup is of {named}, a game that this release of Airboss does not play.")
    written_in = head.pop("format")
    del head["game"]
    found = _checked(_Game, _upgraded(head, game, written_in))
    match, past = Match(0, 0, 0, game, found.info, _state(game, found.state)), Past()
    smoke_test.try_position(match)
    for line in lines:
        _add(past, match, _upgraded(line, game, written_in))
    past.checkpoints.sort()
    waits = [*(checkpoint.wait.number for checkpoint in past.checkpoints), match.info.wait_number]
    if waits != sorted(set(waits)) or 0 in waits[:-1]:
        raise BadFile("The backup's waits are out of order.")
    smoke_test.try_record(match, past)
    return match, past


def _upgraded(line: Json, game: AnyGame, written_in: int) -> Json:
    try:
        upgrade(line, game, written_in)
    except AttributeError, LookupError, TypeError, ValueError:
        raise BadFile("The backup can't be used: it does not fit together. Has the file been edited?") from None
    return line


def _checked[Model: BaseModel](model: type[Model], line: Json) -> Model:
    """Validate one line of a backup. As for all stored JSON, an unknown key is an error."""
    return validate(model, {key: value for key, value in line.items() if key != "is"}, extra="forbid")


def _lines(source: bytes) -> Iterator[dict[str, Any]]:
    check_size(len(source), backup.MOST_BYTES)
    if not source.startswith(b"\x1f\x8b"):
        raise BadFile(f"{NOT_A_BACKUP}, which ends in `.gz`. One from `/game export` has too little to play from.")
    try:
        with gzip.GzipFile(fileobj=BytesIO(source)) as file:
            _measure(file)
            file.rewind()
            yield from map(_parse, file)
    except OSError, EOFError, zlib.error:
        raise BadFile("The backup is damaged or cut short. Download it again.") from None


def _measure(file: gzip.GzipFile) -> None:
    """Refuse a backup that unpacks past the limits. It parses nothing, and holds only one line in memory."""
    for number, line in enumerate(iter(lambda: file.readline(backup.MOST_LINE + 1), b""), 1):
        if len(line) > backup.MOST_LINE or number > backup.MOST_LINES or file.tell() > backup.MOST_INFLATED:
            raise BadFile(
                f"The backup unpacks to more than the limit of {backup.MOST_INFLATED // 10**6} MB, "
                f"{backup.MOST_LINES} lines or {backup.MOST_LINE // 10**6} MB a line."
            )


def _parse(line: bytes) -> dict[str, Any]:
    check_json(line.decode(errors="replace"))
    try:
        # Written out afresh, so that no JSON escape hides a character. What `_LIVE` finds can only be in a string.
        text = to_json(from_json(line, allow_inf_nan=False), inf_nan_mode="null").decode()
        data = from_json(_LIVE.sub("\\g<0>\u200b", text))
    except ValueError as error:
        cause = "it is nested too deeply" if "recursion" in str(error) else "a line of it is not JSON"
        raise BadFile(f"{NOT_A_BACKUP}: {cause}.") from None
    return data if isinstance(data, dict) else {}


def _state(game: AnyGame, data: dict[str, Any]) -> Any:
    def bounded(number: str) -> None:
        if not abs(float(number)) <= LARGEST_NUMBER:
            raise BadFile(f"The backup has a number, {code(number, 20)}, that no game could hold.")

    state = _checked(game.state_type, data)
    json.loads(
        json.dumps(state.model_dump(mode="json")), parse_int=bounded, parse_float=bounded, parse_constant=bounded
    )
    return state


def _add(past: Past, match: Match, line: dict[str, Any]) -> None:
    match line.get("is"):
        case "secret":
            secret = _checked(_Secret, line)
            past.secrets.append((secret.turn, secret.secret, True))
        case "roll":
            roll = _checked(_Roll, line)
            if not roll.roll.is_possible:
                raise BadFile("The backup has a roll with a face that is not on the die.")
            past.rolls.append((roll.wait, roll.undone, roll.roll.model_dump_json(exclude_unset=True)))
        case "event":
            event = _checked(_Event, line)
            entry = Entry(**event.model_dump(exclude={"wait", "undone", "data"}), data=json.dumps(event.data))
            past.events.append((event.wait, event.undone, entry))
        case "frame":
            frame = _checked(_Frame, line)
            past.frames.append((frame.wait, frame.undone, json.dumps(frame.frame)))
        case "wait":
            wait = _checked(_Wait, line)
            info = match.info.model_copy(
                update={"wait_number": wait.wait, "turn_state": wait.turn_state, "phase": "playing"}
            )
            then = replace(match, info=info, state=_state(match.game, wait.state))
            smoke_test.check_earlier_wait(then)
            past.checkpoints.append(
                checkpoints.checkpoint(then, checkpoints.pack(wait.turn_state, then.state.model_dump_json()))
            )
        case _:
            raise BadFile(f"{NOT_A_BACKUP}: a line of it is not a secret, a roll, an event, a frame or a wait.")
