"""Sa'Vasku power, split with the orders among movement, attack, defence and repair."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from bot.core.orders import Order
from bot.games.fullthrust.orders import Grow, Jump, Move, SetPower
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import BEST_SCREEN, GROUP_SIZE, Power, Ship

POD_POWER = 3
SPICULE_POWER = 1


def needs(ship: Ship, lines: Sequence[Order]) -> Power:
    """What its other orders must be paid: thrust and FTL from movement, and drones from repair."""
    power = Power()
    for line in lines:
        if isinstance(line, Move):
            thrust = max(line.speed, 2 * (line.thrust - line.speed)) if ship.drift is not None else line.thrust
            power.move += ship.thrust_cost(min(thrust, ship.thrust))
        elif isinstance(line, Jump) and line.number:
            power.move += sum(node.mass for node in ship.working("ftl"))
        elif isinstance(line, Grow):
            power.repair += GROUP_SIZE * line.number
    return power


def allocate(ship: Ship, lines: Sequence[Order]) -> Power:
    """A pool that has no figure gets, in turn: the move, screen nodes, repairs, and for attack all that is left."""
    given = next((line for line in lines if isinstance(line, SetPower)), SetPower(ship.tag))
    power = needs(ship, lines)
    for pool, amount in given.pools.items():
        setattr(power, pool, amount)

    def spare() -> int:
        return max(0, ship.generated - power.total)

    if given.defence is None:
        power.defence = _as_many_as_fit((node.mass for node in ship.working("screen")[:BEST_SCREEN]), spare())
    if given.repair is None:
        power.repair += _as_many_as_fit(sorted(system.mass for system in repairable(ship)), spare() // 2)
    if given.attack is None:
        power.attack = spare()
    return power


def affords(ship: Ship, lines: Sequence[Order]) -> bool:
    """Whether it has the power for all these 1A orders. Other races always do."""
    if not ship.generators:
        return True
    power = allocate(ship, lines)
    return power.total <= ship.generated and all(amount <= getattr(power, pool) for pool, amount in needs(ship, lines))


def _as_many_as_fit(costs: Iterable[int], budget: int) -> int:
    return max((total for total in accumulate(costs) if total <= budget), default=0)


def shot_cost(ship: Ship, mount: System) -> int:
    """From the attack pool. A stinger's is whatever it is fed."""
    if mount.kind == "pod":
        return POD_POWER
    return SPICULE_POWER if mount.kind == "pds" and ship.generators else 0


def can_afford(ship: Ship, mounts: Sequence[System]) -> bool:
    """Each pod also takes a box of biomass, and a ship never spends its last."""
    pods = sum(mount.kind == "pod" for mount in mounts)
    return not ship.generators or (
        sum(shot_cost(ship, mount) for mount in mounts) <= ship.power.attack and pods < ship.hull_left
    )


def affordable(ship: Ship, mounts: list[System]) -> list[System]:
    """Those that it could fire, each by itself."""
    return [mount for mount in mounts if can_afford(ship, [mount])] if ship.generators else mounts


def pay_and_fire(ship: Ship, mount: System, fed: int = 0) -> None:
    mount.fire()
    if ship.generators:
        ship.power.attack -= shot_cost(ship, mount) + fed
        ship.consumed += mount.kind == "pod"
