"""Step 4A: one ship's fire, given what the rest of its side should already do."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.core.orders import Doctrine
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.ai.values import preference
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.registry import FIRE_CONTROLS, GUNS
from bot.games.fullthrust.rules.firing import open_to_fire
from bot.games.fullthrust.rules.gun_pools import takes_power
from bot.games.fullthrust.rules.ship_fire import Aimed, aim, battery, in_reserve, ready_guns, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System

DOOMED = 0.8  # the chance of being destroyed at which a target is left alone, if there is another
Battery = list[Aimed]  # guns that share a fire control


def count_fire(table: Table, ship: Ship, volleys: Sequence[Volley], forecast: Forecast) -> None:
    """Add a line that is already in the plan to the forecast."""
    for volley in volleys:
        if target := table.live(volley.target):
            forecast.add(target, [pool for _, pool in guns_of(table, ship, volley, target)])


def guns_of(table: Table, ship: Ship, volley: Volley, target: Unit) -> list[Aimed]:
    """The guns that a volley names, or else all that it could mean."""
    guns = ready_guns(ship)
    if volley.weapons:
        return aim(table, ship, [gun for gun in guns if any(map(gun.goes_by, volley.weapons))], target, volley)
    return aim(table, ship, [gun for gun in guns if not in_reserve(gun, target)], target, volley)


def choose_volleys(table: Table, ship: Ship, doctrine: Doctrine, forecast: Forecast) -> tuple[Volley, ...]:
    """A ship's fire, which is added to the forecast. Each fire control in turn takes the best battery left."""
    batteries: dict[tuple[str, str], Battery] = defaultdict(list)
    needs_naming = set()  # targets at which "everything that bears" is not what it would fire
    for enemy, aimed in targets(table, ship, open_to_fire(table, ship.side)):
        for gun, pool in aimed:
            spec = GUNS[gun.kind]
            worthwhile = spec.worth_firing(table, ship, gun, enemy)
            if worthwhile:
                batteries[enemy.tag, battery(gun)].append((gun, pool))
            if worthwhile == spec.in_reserve(enemy):  # it fires a gun in reserve, or holds one that is not
                needs_naming.add(enemy.tag)

    def ranking(key: tuple[str, str]) -> tuple[float, float]:
        target = table[key[0]]
        doomed = forecast.chance_destroyed(target) > DOOMED
        gain = forecast.gain(target, sum(pool.mean for _, pool in batteries[key]))
        return -math.inf if doomed else preference(doctrine, ship, target), gain

    chosen: dict[str, list[str]] = defaultdict(list)
    for spare_controls in reversed(range(len(ship.working(FIRE_CONTROLS)))):
        if not batteries:
            break
        best = max(batteries, key=ranking)
        target, guns = table[best[0]], batteries.pop(best)
        # A gun is kept back from a doomed target only if there is a fire control, and another target, for it.
        elsewhere = {gun.label for (tag, _), aimed in batteries.items() if tag != target.tag for gun, _ in aimed}
        firing: list[System] = []
        for gun, pool in guns:
            if firing and spare_controls and gun.label in elsewhere and forecast.chance_destroyed(target) > DOOMED:
                needs_naming.add(target.tag)
            else:
                firing.append(gun)
                forecast.add(target, [pool])
        chosen[target.tag] += [gun.label for gun in firing]
        batteries = _without(ship, batteries, firing)
    if len(chosen) == 1 and not batteries and needs_naming.isdisjoint(chosen):
        return (Volley(next(iter(chosen))),)
    return tuple(
        Volley(tag, tuple(labels), load=_best_load(table, map(ship.system, labels), table[tag]))
        for tag, labels in chosen.items()
    )


def _without(
    ship: Ship, batteries: dict[tuple[str, str], Battery], fired: Sequence[System]
) -> dict[tuple[str, str], Battery]:
    """The batteries that are left once some guns have a target. Only one target gets the guns that use power."""
    taken = {gun.label for gun in fired}
    powered = {gun.label for gun in ship.working(GUNS) if takes_power(gun) or gun.spec.power_cost}
    if taken & powered:
        taken |= powered
    left = {key: [(gun, pool) for gun, pool in guns if gun.label not in taken] for key, guns in batteries.items()}
    return {key: guns for key, guns in left.items() if guns}


def _best_load(table: Table, guns: Iterable[System], target: Unit) -> str | None:
    return next(filter(None, (GUNS[gun.kind].best_load(table, target) for gun in guns)), None)
