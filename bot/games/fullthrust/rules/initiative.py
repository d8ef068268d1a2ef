"""Step 1B: the roll for initiative."""

from typing import cast

from bot.core.dice import PIPS, Pool, Roll, Scores
from bot.core.steps import roll_off
from bot.games.fullthrust.events import InitiativeRolled
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.units.craft import PILOT_BONUS


def roll_initiative(context: StepContext) -> None:
    """A d6 a side, with ties rolled again (SEQ-3). Each ace that is flying adds 1, and each turkey takes 1."""
    table = context.table

    def roll(side: str, attempt: int) -> Roll:
        bonus = sum(PILOT_BONUS[group.quality] for group in table.flying_groups(side))
        pool = Pool(1, cast(Scores, tuple(face + bonus for face in PIPS)), why=f"{bonus:+}" if bonus else "")
        return context.roll(pool, "initiative", side, "", attempt)

    table.initiative, rolls = roll_off([side for side in table.sides if table.flying(side)], roll)
    context.tell(InitiativeRolled(tuple(rolls), tuple(table.initiative)))
