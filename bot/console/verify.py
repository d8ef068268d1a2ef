"""`airboss verify`: check an export's dice against their hashes."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.console.common import printable, read_file, refusals
from bot.core.errors import Refusal
from bot.core.text import count, plain
from bot.referee.records import verify as dice
from bot.referee.records.luck import luck

MOST_FAULTS = 20


def verify(
    file: Annotated[Path, typer.Argument(help="From /game export, even compressed or in parts, or from play --json.")],
    original: Annotated[
        list[Path] | None, typer.Option(help="The export of the game that this one was restored from.")
    ] = None,
) -> None:
    """Check every die in an export against its turn's hash, and show each side's luck."""
    with refusals():
        export, *originals = (dice.read(_read_export(path)) for path in (file, *(original or ())))
        verdict = dice.verify(export, originals)
        if faults := verdict.faults:
            lines = [f"The dice do NOT match: {count(len(faults), 'fault')}.", *faults[:MOST_FAULTS]]
            raise Refusal("\n".join(map(printable, lines)))
        lines = [*verdict.findings, "", "Luck", *luck(export.model_dump())]
        lines += ["", "Compare these hashes with those that were posted in the channel"]
        previous_turn = None
        for each in sorted(export.dice, key=lambda each: each.turn):
            note = " (new dice, after a rewind or a restore)" if each.turn == previous_turn else ""
            lines.append(f"Turn {each.turn} {each.hash}{note}")
            previous_turn = each.turn
        typer.echo(plain("\n".join(map(printable, lines))))


def _read_export(path: Path) -> bytes:
    """Read an export. One that came in numbered parts is read whole, whichever part is named."""
    if not re.fullmatch(r"\.[0-9]{3}", path.suffix):
        return read_file(path, dice.MOST_BYTES)
    data = read_file(path.with_suffix(".001"), dice.MOST_BYTES)
    number = 2
    while (part := path.with_suffix(f".{number:03}")).exists() and len(data) <= dice.MOST_BYTES:
        data += read_file(part, dice.MOST_BYTES)
        number += 1
    return data
