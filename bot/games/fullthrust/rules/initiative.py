"""Step 1B."""

from bot.games.fullthrust.events import InitiativeRolled
from bot.games.fullthrust.rules.play import Play, roll_off
from bot.games.fullthrust.rules.pools import D6


def roll_initiative(play: Play) -> None:
    """A d6 a side, with ties rolled again (SEQ-3)."""
    table = play.table
    sides = [side for side in table.sides if table.flying(side)]
    table.initiative, rolls = roll_off(sides, lambda side, attempt: play.roll(D6, "initiative", side, "", attempt))
    play.tell(InitiativeRolled(tuple(rolls), tuple(table.initiative)))
