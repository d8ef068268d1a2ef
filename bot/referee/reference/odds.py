"""Odds for any game, as words, a chart or JSON. No match is needed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from typing import Any

from bot.core.dice import Pool
from bot.core.errors import Refusal
from bot.core.game import AnyGame
from bot.core.odds import Chances, at_least, distribution
from bot.core.odds_table import MOST_COUNT, OddsAnswer, OddsQuestion, OddsTable
from bot.core.pictures import Chart
from bot.core.text import code, count, letters, listed, percent
from bot.referee.drafting.lines import DETAIL

MOST_RANGE = 10_000
MOST_LINES = 14
RARE = 0.005  # tails that would round to 0% are left to the JSON


@dataclass(frozen=True, slots=True)
class ShotOdds:
    shot: OddsQuestion
    volley: OddsAnswer
    chances: Chances

    @property
    def mean(self) -> float:
        """The exact mean. It comes from the pool, since `chances` leaves out the rarest re-rolls."""
        return round(self.volley.pool.mean, 12) if self.volley.pool else 0.0

    @property
    def likely(self) -> range:
        """The scores between the two rare tails."""
        tail = at_least(self.chances)
        low = max(score for score, chance in enumerate(tail) if chance > 1 - RARE)
        return range(low, max(score for score, chance in enumerate(tail) if chance >= RARE) + 1)


def calculate(
    games: Sequence[AnyGame], weapon: str, at: str | None, distance: float | None, number: int, level: int
) -> ShotOdds:
    """The odds of a shot as a player asks for them.

    The target may be left out if the game has only one kind, and the range if it makes no difference.
    """
    weapon, odds_table = _odds_table(games, weapon)
    if at is None and len(odds_table.targets) > 1:
        raise Refusal(f"Say what it fires `at`: {listed(odds_table.targets, 60)}.")
    found = odds_of(games, OddsQuestion(weapon, at or next(iter(odds_table.targets)), distance or 0, number, level))
    if distance is None and odds_table.answer(replace(found.shot, range=MOST_RANGE)) != found.volley:
        raise Refusal(f"Give a `range` for {code(weapon)}.")
    return found


def _odds_table(games: Sequence[AnyGame], typed: str) -> tuple[str, OddsTable]:
    """The weapon's proper name, and the odds table of the first of the games that has it."""
    weapon = _named(typed, weapons(games), "weapon")
    return weapon, next(game.odds_table for game in games if weapon in game.odds_table.weapons)


def odds_of(games: Sequence[AnyGame], shot: OddsQuestion) -> ShotOdds:
    """The odds of a shot, once its names and figures have been checked."""
    weapon, odds_table = _odds_table(games, shot.weapon)
    shot = replace(shot, weapon=weapon, target=_named(shot.target, odds_table.targets, "target"))
    if not 0 <= shot.range <= MOST_RANGE:
        raise Refusal(f"Give a range from 0 to {MOST_RANGE}. Range 0 is a close attack.")
    if not 1 <= shot.count <= MOST_COUNT:
        raise Refusal(f"Give a count from 1 to {MOST_COUNT}.")
    if shot.level < 0:
        raise Refusal("Give a level of 0 or more.")
    volley = odds_table.answer(shot)
    return ShotOdds(shot, volley, distribution(volley.pool or Pool(0)))


def weapons(games: Sequence[AnyGame]) -> dict[str, str]:
    return {name: about for game in games for name, about in game.odds_table.weapons.items()}


def targets(games: Sequence[AnyGame]) -> dict[str, str]:
    return {name: about for game in games for name, about in game.odds_table.targets.items()}


def completions(typed: str, known: Mapping[str, str]) -> list[tuple[str, str]]:
    """Labels and values, for autocomplete."""
    labels = ((f"{name}{DETAIL}{about}", name) for name, about in known.items())
    return [(label, name) for label, name in labels if letters(typed) in letters(label)]


def _named(typed: str, known: Mapping[str, str], noun: str) -> str:
    """The known name that was typed, either as itself or as its description."""
    for name, about in known.items():
        if letters(typed) in (letters(name), letters(about)):
            return name
    near = get_close_matches(letters(typed), known, 4)
    hint = f"Did you mean {listed(near)}?" if near else f"The {noun}s are {listed(known, 60)}."
    raise Refusal(f"There is no {noun} called {code(typed, 40)}. {hint}")


def describe(odds: ShotOdds) -> str:
    """The odds as a message: the mean, and the chance of at least each likely score."""
    volley, pool = odds.volley, odds.volley.pool
    heading = f"**{volley.attacker}** against {volley.target}"
    if pool is None or not pool.dice:
        return f"{heading}\nMean {volley.result}: **0**. It is out of range, or cannot harm such a target."
    tail = at_least(odds.chances)
    scores = [score for score in odds.likely if score and odds.chances[score]]
    scores = scores[:: math.ceil(len(scores) / MOST_LINES)]
    rerolls = ", 6s roll again" if pool.reroll else ""
    working = f"{count(pool.dice, 'die', 'dice')}, {pool.why}{rerolls}."
    return "\n".join(
        [
            heading,
            f"Mean {volley.result}: **{odds.mean:.2f}**",
            *(f"At least {score}: {percent(tail[score], certain=not any(odds.chances[:score]))}" for score in scores),
            f"-# {working} The target's size does not cap the result. {volley.note}".rstrip(),
        ]
    )


def chart(odds: ShotOdds) -> Chart:
    volley, likely = odds.volley, odds.likely
    commonest = max(likely, key=odds.chances.__getitem__)
    return Chart(
        title=f"{volley.attacker}: mean {volley.result} {odds.mean:.2f}",
        subtitle=f"Against {volley.target}",
        axis=f"Chance of exactly this score ({volley.result})",
        first=likely.start,
        shares=odds.chances[likely.start : likely.stop],
        alt=f"Bar chart of {volley.result} from {likely.start} to {likely[-1]}. "
        f"The likeliest is {commonest}, at {percent(odds.chances[commonest])}.",
    )


def export(odds: ShotOdds) -> dict[str, Any]:
    """The odds as JSON data, with the whole distribution."""
    possible = [score for score, chance in enumerate(odds.chances) if chance]
    tail = at_least(odds.chances)
    return asdict(odds.shot) | {
        "result": odds.volley.result,
        "dice": odds.volley.pool.dice if odds.volley.pool else 0,
        "mean": odds.mean,
        "distribution": {str(score): odds.chances[score] for score in possible},
        "at_least": {str(score): tail[score] for score in possible},
    }
