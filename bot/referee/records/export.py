"""The public record of a game: no sealed order, and no dice secret that is still in use."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from bot.core.dice import commitment
from bot.core.stored import FORMAT
from bot.core.text import plain
from bot.referee.match import Match
from bot.referee.posts.board import waiting_for
from bot.referee.records.gm_acts import GmAct
from bot.storage.history import Entry, Past


def export(
    match: Match,
    entries: Iterable[Entry],
    rolls: Sequence[dict[str, Any]],
    secrets: Iterable[tuple[int, str, bool]],
    undone_entries: Iterable[Entry] = (),
    undone_rolls: Sequence[dict[str, Any]] = (),
) -> dict[str, Any]:
    status = match.status
    # A secret may be listed twice, when drawn and when revealed.
    dice = {
        commitment(secret): {"turn": turn, "hash": commitment(secret), "secret": secret if revealed else None}
        for turn, secret, revealed in secrets
    }
    # A backup leaves behind the secrets that were still in use.
    left_behind = {
        roll["hash"]: {"turn": roll["turn"], "hash": roll["hash"], "secret": None, "left_behind": True}
        for roll in (*rolls, *undone_rolls)
        if roll["hash"] not in dice
    }
    events = _public(entries)
    return {
        "format": FORMAT,
        "game": match.game.id,
        "name": status.name,
        "sides": list(status.sides),
        "alliances": dict(status.alliances),
        "turn": status.turn,
        "step": status.stage.step,
        "over": match.info.phase == "over",
        "winner": status.winner,
        "waiting_for": waiting_for(match),
        **match.game.display.export(match.view()),
        "dice": [*left_behind.values(), *dice.values()],
        "rolls": list(rolls),
        "events": [event for event in events if event.get("kind") != GmAct.REWOUND],
        "undone": {
            "rolls": list(undone_rolls),
            "events": _public(undone_entries),
            "rewinds": [event for event in events if event.get("kind") == GmAct.REWOUND],
        },
    }


def export_stored(match: Match, past: Past) -> dict[str, Any]:
    entries, lost_entries = ([entry for _, undone, entry in past.events if undone == lost] for lost in (False, True))
    rolls, lost_rolls = (
        [json.loads(roll) for _, undone, roll in past.rolls if undone == lost] for lost in (False, True)
    )
    return export(match, entries, rolls, past.secrets, lost_entries, lost_rolls)


def _public(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [
        {"turn": entry.turn, "step": entry.step, "text": plain(entry.outcome), **entry.facts}
        for entry in entries
        if entry.audience is None
    ]
