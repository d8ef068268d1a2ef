"""What a pilot needs to know of each ship on the table, worked out once a turn."""

from dataclasses import dataclass

from bot.games.fullthrust.ai.firepower import Firepower, firepower_of, guns_that_can_fire
from bot.games.fullthrust.ai.move_options import MoveOption, move_options
from bot.games.fullthrust.ai.values import worth
from bot.games.fullthrust.ai.vectors import facing, to_complex
from bot.games.fullthrust.registry import AREA_DEFENCES
from bot.games.fullthrust.rules.launch import ready_launchers
from bot.games.fullthrust.rules.movement import coasting
from bot.games.fullthrust.rules.point_defence import dedicated_mounts
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System


@dataclass(frozen=True, slots=True)
class ShipEstimate:
    """A ship, with where it can get to and what it can hit."""

    ship: Ship
    at: complex
    heading: complex
    motion: complex
    coasts_to: complex
    thrust: int  # the most that it would care to use
    move_options: list[MoveOption]
    firepower: Firepower
    launchers: list[System]
    armed: bool
    guards: bool  # it can lend its point defence to another ship
    damage_value: float  # what a point of damage to it is worth


def estimates_in(view: View) -> list[ShipEstimate]:
    """One for each ship on the table. They are kept, since a player's edits have ships' lines suggested again."""
    ships = view.table.flying_ships()
    return view.cache.get_or_compute("estimates", None, lambda: [_estimate(view.table, ship) for ship in ships])


def _estimate(table: Table, ship: Ship) -> ShipEstimate:
    guns = guns_that_can_fire(ship) if ship.can_attack else ()
    at, ahead = to_complex(ship.at), to_complex(coasting(ship))
    launchers = ready_launchers(table, ship)
    thrust = _useful_thrust(ship)
    slip = None if ship.drift is None else round(ship.drift - ship.course * 30) % 360
    return ShipEstimate(
        ship=ship,
        at=at,
        heading=facing(ship.course),
        motion=ahead - at,
        coasts_to=ahead,
        thrust=thrust,
        move_options=move_options(thrust, ship.velocity, ship.advanced, slip),
        firepower=firepower_of(guns),
        launchers=launchers,
        armed=bool(guns or launchers),
        guards=bool(ship.working(AREA_DEFENCES) and dedicated_mounts(ship)),
        damage_value=worth(ship, 1) * (1 - 0.2 * ship.screen),
    )


def _useful_thrust(ship: Ship) -> int:
    """The most thrust to weigh. A ship that pays for it in power takes up to 6, for up to a third of that power."""
    if not ship.traits.uses_power:
        return ship.thrust
    thrust = min(ship.thrust, 6)
    while thrust > 1 and 3 * ship.thrust_cost(thrust) > ship.generated:
        thrust -= 1
    return thrust
