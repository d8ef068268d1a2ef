"""Odds for a burst of cannon."""

from bot.core.errors import Refusal
from bot.core.odds_table import OddsAnswer, OddsQuestion, OddsTable
from bot.core.text import count
from bot.games.starfighter.rules.shooting import RANGE, cannon_pool

_NEEDS = {f"cannon-{needed}": 4 - needed for needed in range(2, 7)}


class Cannon(OddsTable):
    weapons = {name: f"Starfighter cannon that need {4 - bonus}+" for name, bonus in _NEEDS.items()}
    targets = {"craft": "a Starfighter craft; the level is its hull damage"}

    def answer(self, shot: OddsQuestion) -> OddsAnswer:
        if shot.level > 19:
            raise Refusal("A craft can have lost up to 19 hull.")
        pool = cannon_pool(shot.count, {"throttles and Star": _NEEDS[shot.weapon], "its hull damage": shot.level})
        target = f"a craft {count(round(shot.range), 'hex', 'hexes')} away"
        return OddsAnswer(f"{shot.count} cannon", target, "hits", pool if 1 <= shot.range <= RANGE else None)
