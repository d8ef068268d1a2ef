"""Counts, from a game's public export, all that its GM did which could have changed the result."""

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
    """The report's lines on the GM's part. There are none if the GM has left the game alone."""
    events = [*export["events"], *export["undone"]["events"], *export["undone"]["rewinds"]]
    kinds = Counter(str(event.get("kind")) for event in events)
    done = [count(kinds[kind], *nouns) for kind, nouns in _COUNTED.items() if kinds[kind]]
    lines = [f"{', '.join(done)}."] if done else []
    secrets = Counter(each["turn"] for each in export["dice"])
    redrawn = sorted(turn for turn, number in secrets.items() if number > 1)
    if redrawn:
        noun = "turn" if len(redrawn) == 1 else "turns"
        lines.append(f"New dice were drawn for {noun} {listed(map(str, redrawn))}.")
    return lines
