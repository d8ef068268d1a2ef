"""A state that one of its systems can put a ship in, and what the ship then cannot do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from bot.games.fullthrust.units.ships import Ship

Activity = Literal["thrust", "attack", "point defence", "area defence", "launch", "system orders"]


@dataclass(frozen=True, slots=True)
class Condition:
    holds: Callable[[Ship], object]
    on_sheet: Callable[[Ship], str]  # ends "It is ..."
    reason: str = ""  # follows the ship's name in a refusal, as in "is out of control"
    bars: tuple[Activity, ...] = ()
    screen: int = 0  # the level that it gives, in place of the ship's own
    departure: Callable[[Ship, int], str] | None = None  # how the ship leaves in mid-move on that turn, if it does
