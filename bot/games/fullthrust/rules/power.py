"""A ship's power, if it uses power: split with the orders among movement, attack, defence and repair."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from bot.core.orders import Order
from bot.games.fullthrust.registry import SCREENS
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.units import BEST_SCREEN, Power, Ship
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.move import Move
lazy from bot.games.fullthrust.orders.power import SetPower
lazy from bot.games.fullthrust.orders.systems import Switch


def power_needed(ship: Ship, lines: Sequence[Order]) -> Power:
    """What its other orders must be paid: thrust from the move pool, and its systems' orders as they ask."""
    power = Power()
    for line in lines:
        if isinstance(line, Move):
            thrust = max(line.speed, 2 * (line.thrust - line.speed)) if ship.drift is not None else line.thrust
            power.move += ship.thrust_cost(min(thrust, ship.thrust))
        elif isinstance(line, Switch) and line.number:
            for pool, amount in line.power_needed(ship).items():
                setattr(power, pool, getattr(power, pool) + amount)
    return power


def allocate(ship: Ship, lines: Sequence[Order]) -> Power:
    """Split its power. A pool with no figure gets, in turn: the move, screens, repairs, and for attack the rest."""
    given = next((line for line in lines if isinstance(line, SetPower)), SetPower(ship.tag))
    power = power_needed(ship, lines)
    for pool, amount in given.pools.items():
        setattr(power, pool, amount)

    def spare() -> int:
        return max(0, ship.generated - power.total)

    if given.defence is None:
        power.defence = _as_many_as_fit((screen.mass for screen in ship.working(SCREENS)[:BEST_SCREEN]), spare())
    if given.repair is None:
        power.repair += _as_many_as_fit(sorted(system.mass for system in repairable(ship)), spare() // 2)
    if given.attack is None:
        power.attack = spare()
    return power


def affords(ship: Ship, lines: Sequence[Order]) -> bool:
    """Whether it has the power for all these 1A orders. One that uses no power always has."""
    if not ship.traits.uses_power:
        return True
    power = allocate(ship, lines)
    return power.total <= ship.generated and all(
        amount <= getattr(power, pool) for pool, amount in power_needed(ship, lines)
    )


def _as_many_as_fit(costs: Iterable[int], budget: int) -> int:
    return max((total for total in accumulate(costs) if total <= budget), default=0)


def shots_cost(mounts: Iterable[System]) -> int:
    """The attack power that firing these takes, apart from what a gun is fed."""
    return sum(mount.spec.power_cost for mount in mounts)


def can_afford(ship: Ship, mounts: Sequence[System]) -> bool:
    """Whether it can pay to fire them all. A shot may also take biomass, and a ship never spends its last."""
    if not ship.traits.uses_power:
        return True
    biomass = sum(mount.spec.biomass_cost for mount in mounts)
    return shots_cost(mounts) <= ship.power.attack and biomass < ship.hull_left


def affordable(ship: Ship, mounts: list[System]) -> list[System]:
    """Those that it could fire, each by itself."""
    return [mount for mount in mounts if can_afford(ship, [mount])] if ship.traits.uses_power else mounts


def pay_and_fire(ship: Ship, mount: System, fed: int = 0) -> None:
    mount.fire()
    if ship.traits.uses_power:
        ship.power.attack -= mount.spec.power_cost + fed
        ship.consumed += mount.spec.biomass_cost
