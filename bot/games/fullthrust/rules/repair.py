"""Step 5A: damage control (SEQ-14)."""

from bot.games.fullthrust.events import RepairTried
from bot.games.fullthrust.orders import Repair
from bot.games.fullthrust.rules.play import Play
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Ship

MOST_PARTIES = 3


def repairable(ship: Ship) -> list[System]:
    """Only threshold losses can be mended. A magazine's loads are gone with it, so there is nothing to mend."""
    return [system for system in ship.systems if system.hits > system.wrecked and system.kind != "magazine"]


def has_choice(ship: Ship) -> bool:
    damaged = len(repairable(ship))
    return damaged > 1 and ship.parties < MOST_PARTIES * damaged


def roll_repairs(play: Play) -> None:
    """One die a system, which must not exceed the parties on it. A drive regains one step."""
    for order in play.given(Repair):
        parties = order.parties or 0
        roll = play.roll(D6, "repair", order.unit, order.system)
        fixed = roll.score <= parties
        play.table.ships[order.unit].system(order.system).hits -= fixed
        play.tell(RepairTried(order.unit, order.system, parties, roll, fixed))
