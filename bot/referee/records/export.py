"""The record of a game, as one viewer may know it. It never has a dice secret that is still in use."""

import json
from typing import Any

from bot.core.dice import commitment
from bot.core.stored import FORMAT
from bot.core.text import plain
from bot.core.viewers import PUBLIC, Viewer, may_see
from bot.referee.match import Match
from bot.referee.posts.board import waiting_for
from bot.referee.records.gm_acts import GmAct
from bot.storage.history import Past


def export(match: Match, past: Past, viewer: Viewer = PUBLIC) -> dict[str, Any]:
    rolls, undone_rolls = _rolls(match, past, viewer, undone=False), _rolls(match, past, viewer, undone=True)
    status = match.status
    # A secret may be listed twice, when drawn and when revealed.
    dice = {
        commitment(secret): {"turn": turn, "hash": commitment(secret), "secret": secret if revealed else None}
        for turn, secret, revealed in past.secrets
    }
    # A backup leaves behind the secrets that were still in use.
    left_behind = {
        roll["hash"]: {"turn": roll["turn"], "hash": roll["hash"], "secret": None, "left_behind": True}
        for roll in (*rolls, *undone_rolls)
        if roll["hash"] not in dice
    }
    events = _events(past, viewer, undone=False)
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
        **match.game.display.export(match.view(viewer)),
        "dice": [*left_behind.values(), *dice.values()],
        "rolls": rolls,
        "events": [event for event in events if event.get("kind") != GmAct.REWOUND],
        "undone": {
            "rolls": undone_rolls,
            "events": _events(past, viewer, undone=True),
            "rewinds": [event for event in events if event.get("kind") == GmAct.REWOUND],
        },
    }


def export_text(match: Match, past: Past) -> str:
    """The public export, as its file holds it."""
    return json.dumps(export(match, past), ensure_ascii=False)


def _rolls(match: Match, past: Past, viewer: Viewer, *, undone: bool) -> list[dict[str, Any]]:
    """The rolls that the viewer may see. Once the game is over that is all of them, so that anyone can check."""
    rolls = [json.loads(roll) for _, was_undone, roll in past.rolls if was_undone == undone]
    return [roll for roll in rolls if match.info.phase == "over" or may_see(viewer, roll.get("audience"))]


def _events(past: Past, viewer: Viewer, *, undone: bool) -> list[dict[str, Any]]:
    return [
        {"turn": entry.turn, "step": entry.step, "text": plain(entry.outcome), **entry.facts}
        for _, was_undone, entry in past.events
        if was_undone == undone and may_see(viewer, entry.audience)
    ]
