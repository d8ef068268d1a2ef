"""Each side's dice against what it could have expected of them."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean
from typing import Any

from bot.core.text import count, escape, percent
from bot.referee.records.rolls import LoggedRoll

ENOUGH = 20  # dice, for a normal curve to say how unusual their score is


def luck(export: Mapping[str, Any]) -> list[str]:
    """A line for each side, or for allies, who roll as one. House rolls and what was undone do not count."""
    rolls = [LoggedRoll.model_validate(roll) for roll in export["rolls"]]
    lines = []
    for name, sides in (export.get("alliances") or {side: [side] for side in export["sides"]}).items():
        own = [roll for roll in rolls if roll.side in sides]
        parts = [_scoring([roll for roll in own if roll.scores]), _plain([roll for roll in own if not roll.scores])]
        lines.append(f"**{escape(name)}**: {'; '.join(filter(None, parts)) or 'no dice'}.")
    return lines


def _scoring(rolls: Sequence[LoggedRoll]) -> str:
    dice, scored, expected, variance = 0, 0, 0.0, 0.0
    for roll in rolls:
        first, again = roll.scores or (), roll.reroll_scores or (0,) * 6
        mean, spread = _moments(first, again)
        for _, depth, face in roll.throws():
            scored += (again if depth else first)[face - 1]
            if not depth:
                dice, expected, variance = dice + 1, expected + mean, variance + spread
    if not dice:
        return ""
    text = f"scored {scored} with {count(dice, 'die', 'dice')}, against {expected:.1f} expected"
    if dice < ENOUGH or variance <= 0:
        return text
    return f"{text} (luckier than about {percent(NormalDist(expected, variance**0.5).cdf(scored) or 0.001)} of games)"


def _moments(first: Sequence[int], again: Sequence[int]) -> tuple[float, float]:
    """The mean and variance of one die, whose 6 earns a re-roll, as does that one's 6."""
    extra = sum(again) / 5
    extra_squared = (sum(score**2 for score in again) + 2 * again[5] * extra) / 5
    mean = (sum(first) + extra) / 6
    return mean, (sum(score**2 for score in first) + 2 * first[5] * extra + extra_squared) / 6 - mean**2


def _plain(rolls: Sequence[LoggedRoll]) -> str:
    """High is good for initiative and bad for a threshold check, so these get no verdict."""
    faces = [face for roll in rolls for face in roll.faces]
    return f"{count(len(faces), 'plain die', 'plain dice')} averaged {fmean(faces):.2f}, against 3.5" if faces else ""
