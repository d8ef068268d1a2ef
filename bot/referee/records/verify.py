"""Checking the dice of an export against the hashes that were posted before they were rolled."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any

from pydantic import BaseModel, FailFast
from pydantic_core import from_json

from bot.core.dice import commitment, face
from bot.core.errors import BadFile
from bot.core.files import check_size, decode, validate
from bot.core.stored import FORMAT
from bot.core.text import code, count, listed
from bot.referee.match_info import Count
from bot.referee.records.rolls import LoggedRoll, Word

MOST_BYTES = 100_000_000
GZIP_START, BACKUP_START = b"\x1f\x8b", b'{"is": "airboss backup"'


class Secret(BaseModel):
    turn: Count
    hash: Word
    secret: Word | None
    left_behind: bool = False  # by a backup


class Log(BaseModel):
    """The rolls and events that stand, or those that were undone."""

    rolls: Annotated[list[LoggedRoll], FailFast()] = []
    events: Annotated[list[dict[str, Any]], FailFast()] = []


class Export(Log):
    """As much of an export as is needed to check its dice."""

    sides: Annotated[list[Word], FailFast()]
    alliances: dict[Word, list[Word]] = {}
    over: bool
    dice: Annotated[list[Secret], FailFast()]
    rolls: Annotated[list[LoggedRoll], FailFast()]
    undone: Log = Log()


@dataclass(frozen=True, slots=True)
class Verdict:
    faults: list[str]
    findings: list[str]


def require_format(data: dict[str, Any]) -> None:
    found = data.get("format")
    if not isinstance(found, int) or found < 1:
        raise BadFile("The file does not say which `format` it is in.")
    if found > FORMAT:
        raise BadFile("The file was written by a newer release of Airboss. Upgrade this one to read it.")


def _inflate(source: bytes) -> bytes:
    check_size(len(source), MOST_BYTES)
    try:
        with gzip.open(BytesIO(source)) as file:
            return file.read(MOST_BYTES + 1)
    except EOFError, gzip.BadGzipFile, zlib.error:
        raise BadFile(
            "The compressed file is damaged or cut short. If it came in numbered parts, put them all in one folder."
        ) from None


def read(source: bytes) -> Export:
    if source.startswith(GZIP_START):
        source = _inflate(source)
    if source.startswith(BACKUP_START):
        raise BadFile("That looks like a backup. The dice are checked in the file from `/game export`.")
    try:
        data = from_json(decode(source, MOST_BYTES))
    except ValueError as error:
        raise BadFile(f"The file is not the JSON of `/game export`: {error}.") from None
    if not isinstance(data, dict) or "rolls" not in data:
        raise BadFile("The file is JSON, but has no `rolls`, so it is not from `/game export`.")
    require_format(data)
    return validate(Export, data)


def verify(export: Export, originals: Sequence[Export] = ()) -> Verdict:
    """`originals` are the games that this one was restored from, whose exports have the secrets left behind."""
    posted = {each.hash: each for each in export.dice}
    known = {commitment(each.secret): each.secret for game in (export, *originals) for each in game.dice if each.secret}
    faults = [*_bad_secrets(export), *_misreported(export), *_misreported(export.undone)]
    matched, pending, elsewhere = 0, [], []
    for roll in (*export.rolls, *export.undone.rolls):
        posted_hash = posted.get(roll.hash)
        if posted_hash is None or posted_hash.turn != roll.turn:
            faults.append(f"{_name(roll)} has a hash that is not one of that turn's.")
        elif fault := _fault(roll, known.get(roll.hash)):
            faults.append(f"{_name(roll)} {fault}.")
        elif roll.hash in known:
            matched += 1
        elif posted_hash.left_behind:
            elsewhere.append(roll)
        elif posted_hash.secret is None and not export.over:
            pending.append(roll)
    findings = [f"{count(matched, 'roll')} checked and found right." if matched else "No roll has been checked."]
    if pending:
        findings.append(f"{_some(pending)} cannot be checked yet: the secret is still in use.")
    if elsewhere:
        findings.append(
            f"{_some(elsewhere)} cannot be checked from this file: the game was restored from a backup, and the secret "
            "stayed with the original. Once that has ended, give its export with --original."
        )
    return Verdict(faults, findings)


def _bad_secrets(export: Export) -> Iterator[str]:
    for each in export.dice:
        if each.secret is not None and commitment(each.secret) != each.hash:
            yield f"Turn {each.turn}'s secret does not match its hash."
        elif each.secret is None and export.over and not each.left_behind:
            yield f"The game is over, and turn {each.turn}'s secret is missing."


def _fault(roll: LoggedRoll, secret: str | None) -> str | None:
    if not roll.is_possible:
        return f"has a face that is not on a d{roll.sides}"
    if roll.rerolls and roll.faces[-1:] == [6]:
        return "lacks the re-roll of its last 6"
    if not secret:
        return None
    for die, depth, shown in roll.throws():
        if shown != (true := face(secret, roll.identity, die, depth, roll.sides)):
            return f"shows {shown} on die {die + 1}, where the secret gives {true}"
    return None


def _misreported(log: Log) -> Iterator[str]:
    """An event repeats the faces of its rolls."""
    rolled = {f"{roll.turn} {roll.faces}" for roll in log.rolls}
    for event in log.events:
        for faces in _faces_in(event):
            if faces and f"{event.get('turn')} {faces}" not in rolled:
                yield f"The event {code(str(event.get('text')), 80)} shows dice that are not among its turn's rolls."


def _faces_in(facts: Any) -> Iterator[Any]:
    if isinstance(facts, dict) and facts.keys() == {"faces", "score"}:
        yield facts["faces"]
    elif isinstance(facts, dict | list):
        parts = facts.values() if isinstance(facts, dict) else facts
        for each in parts:
            yield from _faces_in(each)


def _name(roll: LoggedRoll) -> str:
    return f"Turn {roll.turn}'s roll {code(f'{roll.step} {roll.purpose} {roll.unit} {roll.mount}')}"


def _some(rolls: Sequence[LoggedRoll]) -> str:
    turns = sorted({roll.turn for roll in rolls})
    noun = "turns" if len(turns) > 1 else "turn"
    return f"{count(len(rolls), 'roll')} of {noun} {listed(map(str, turns))}"
