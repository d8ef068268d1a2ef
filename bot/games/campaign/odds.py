"""Odds for a round of combat, on the usual table."""

from bot.core.errors import Refusal
from bot.core.odds_table import OddsAnswer, OddsQuestion, OddsTable
from bot.games.campaign.parameters import RATINGS, Combat
from bot.games.campaign.rules.fire import damage_pool

USUAL_RATING = 4


class BattleForces(OddsTable):
    weapons = {"compot": "a campaign battle force; the count is its ComPot"}
    targets = {"force": "a campaign battle force; the level is the sum of the intensities"}

    def answer(self, shot: OddsQuestion) -> OddsAnswer:
        rating = shot.level or USUAL_RATING
        if rating not in RATINGS:
            raise Refusal("The two intensities add up to a level from 2 to 8.")
        pool = damage_pool(shot.count, Combat().table[rating])
        return OddsAnswer(f"ComPot {shot.count}", f"a battle force, at intensity {rating}", "damage", pool)
