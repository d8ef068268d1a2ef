"""The public record of a game: no sealed order, and no dice secret that is still in use."""

import json
from collections.abc import Iterable
from typing import Any

from bot.core.dice import commitment
from bot.core.text import plain
from bot.referee.board import waiting_for
from bot.referee.match import FORMAT, Match
from bot.storage.history import Entry


def export(
    match: Match, entries: Iterable[Entry], rolls: Iterable[dict[str, Any]], secrets: Iterable[tuple[int, str, bool]]
) -> dict[str, Any]:
    standing = match.standing
    # A secret may be listed twice, when drawn and when revealed.
    dice = {
        secret: {"turn": turn, "hash": commitment(secret), "secret": secret if revealed else None}
        for turn, secret, revealed in secrets
    }
    return {
        "format": FORMAT,
        "game": match.game.id,
        "name": standing.name,
        "sides": list(standing.sides),
        "turn": standing.turn,
        "step": standing.stage.step,
        "over": match.desk.phase == "over",
        "winner": standing.winner,
        "waiting_for": waiting_for(match),
        **match.game.export(match.view()),
        "dice": list(dice.values()),
        "rolls": list(rolls),
        "events": [
            {"turn": entry.turn, "step": entry.step, "text": plain(entry.outcome), **json.loads(entry.data)}
            for entry in entries
            if entry.audience is None
        ],
    }
