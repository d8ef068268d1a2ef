"""All that a GM has done which could have changed a game's result, counted from its public record."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from bot.core.text import count, listed
from bot.referee.records.gm_acts import GmAct

_COUNTED = {
    GmAct.REWOUND: ("rewind", "rewinds"),
    GmAct.EDITED: ("edit", "edits"),
    GmAct.PEEKED: ("look at sealed orders", "looks at sealed orders"),
    GmAct.FORCED: ("forced step", "forced steps"),
    GmAct.SEATED: ("seat taken in mid-game", "seats taken in mid-game"),
    GmAct.BACKED_UP: ("backup", "backups"),
    GmAct.RESTORED: ("restore", "restores"),
    GmAct.CHANGED_GM: ("change of GM", "changes of GM"),
}


def interventions(export: Mapping[str, Any]) -> list[str]:
    """Nothing, if the GM has left the game alone."""
    events = [*export["events"], *export["undone"]["events"], *export["undone"]["rewinds"]]
    kinds = Counter(str(event.get("kind")) for event in events)
    done = [count(kinds[kind], *nouns) for kind, nouns in _COUNTED.items() if kinds[kind]]
    lines = [f"{', '.join(done)}."] if done else []
    secrets = Counter(each["turn"] for each in export["dice"])
    if again := sorted(turn for turn, number in secrets.items() if number > 1):
        lines.append(f"New dice were drawn for turn{'s' * (len(again) > 1)} {listed(map(str, again))}.")
    return lines
