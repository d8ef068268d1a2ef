"""Whether all of a ship's orders for step 1A can be carried out together."""

from collections.abc import Sequence

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireOrdnance
from bot.games.fullthrust.orders.power import check_total_power
from bot.games.fullthrust.orders.systems import switched_on
from bot.games.fullthrust.units import Ship


def check_together(ship: Ship, lines: Sequence[Order]) -> None:
    """Raise `Illegal` if two of the lines clash, or if the ship cannot power them all. The newest line is last."""
    thrust = next((line for line in lines if isinstance(line, Move) and line.thrust), None)
    launch = next((line for line in lines if isinstance(line, Launch) and line.groups), None)
    ordnance = next((line for line in lines if isinstance(line, FireOrdnance) and line.aim is not None), None)
    if thrust and launch:
        raise _clash(ship, lines, (thrust, launch), "must hold course and speed to launch fighters")
    if thrust and (switch := switched_on(lines, barring="thrust")):
        raise _clash(ship, lines, (thrust, switch), f"can use no thrust {switch.while_on}")
    if ordnance and (switch := switched_on(lines, barring="attack")):
        raise _clash(ship, lines, (ordnance, switch), f"can fire nothing {switch.while_on}")
    if ship.traits.uses_power:
        check_total_power(ship, lines)


def _clash(ship: Ship, lines: Sequence[Order], pair: tuple[Order, Order], why: str) -> Illegal:
    """The refusal, which says how to withdraw the earlier of the pair."""
    earlier = pair[1] if pair[0] is lines[-1] else pair[0]
    undo = "-" if isinstance(earlier, Move) else f"{earlier.kind} none"
    return Illegal(f"{called(ship)} {why}. Write `{ship.tag} {undo}` first.")
