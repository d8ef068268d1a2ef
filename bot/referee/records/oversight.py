"""All that a GM has done which could have changed a game's result, counted from its public record."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from bot.core.text import count, listed

_COUNTED = {
    "Rewound": ("rewind", "rewinds"),
    "Edited": ("edit", "edits"),
    "Peeked": ("look at sealed orders", "looks at sealed orders"),
    "GMSeated": ("seat taken in mid-game", "seats taken in mid-game"),
    "BackedUp": ("backup", "backups"),
    "Restored": ("restore", "restores"),
}


def interventions(export: Mapping[str, Any]) -> list[str]:
    """Nothing, if the GM has left the game alone."""
    kinds = Counter(str(event.get("kind")) for event in (*export["events"], *export["undone"]["rewinds"]))
    done = [count(kinds[kind], *nouns) for kind, nouns in _COUNTED.items() if kinds[kind]]
    lines = [f"{', '.join(done)}."] if done else []
    secrets = Counter(each["turn"] for each in export["dice"])
    if again := sorted(turn for turn, number in secrets.items() if number > 1):
        lines.append(f"New dice were drawn for turn{'s' * (len(again) > 1)} {listed(map(str, again))}.")
    return lines
