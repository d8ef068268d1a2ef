"""Step 1A: a salvo goes where it covers most of the places that the enemy can reach, or stays in the magazine."""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence

from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import ShipEstimate
from bot.games.fullthrust.ai.forecast import MOST_RISK
from bot.games.fullthrust.ai.ordnance_forecast import OrdnanceForecast, PossibleEnd, chance_of_any, share_past_defence
from bot.games.fullthrust.ai.vectors import to_complex, to_point
from bot.games.fullthrust.geometry import arcs_to
from bot.games.fullthrust.orders.ordnance import FireBolt, FireMissile, FireOrdnance, FireSalvo
from bot.games.fullthrust.registry import LAUNCHERS
from bot.games.fullthrust.rules.launch import (
    EXTENDED_RANGE,
    SALVO_RANGE,
    Loads,
    after_salvo,
    launch_range,
    magazine,
    salvo_stores,
)
from bot.games.fullthrust.rules.missiles import MISSILE_MOVE
from bot.games.fullthrust.rules.ordnance import radius
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.units import Group
from bot.games.fullthrust.units.stores import STORES
from bot.games.fullthrust.units.systems import System

GOOD_ODDS = 0.65  # of finding a ship, while there are turns enough to wait for them
WORTH_A_BOLT = 0.3  # it costs only the turn that it takes to recharge
CLEARANCE = 1  # mu between a burst and a friend


def aim_ordnance(
    forecast: OrdnanceForecast, me: ShipEstimate, lines: Sequence[Order], friends: Collection[complex]
) -> Iterator[FireOrdnance]:
    """A line for each launcher that has a good shot. A kind of ordnance with a written line is left to that line."""
    ship, table = me.ship, forecast.table
    written = {line.kind for line in lines if isinstance(line, FireOrdnance)}
    launchers = [launcher for launcher in me.launchers if _ordnance(launcher) not in written]
    if not launchers:
        return
    near = forecast.nearest(me.at)
    tubes = [launcher for launcher in launchers if _ordnance(launcher) == "salvo"]
    loads = {each.label: (each.loads, each.extended) for each in (magazine(ship, launcher) for launcher in tubes)}
    plenty = sum(map(sum, loads.values())) >= len(tubes) * (table.last_turn - table.turn + 1)
    # A ship that may not live to fire them has no reason to save its loads.
    needed = 0.1 if plenty or 2 * ship.hull_lost >= ship.hull else GOOD_ODDS
    for launcher in launchers:
        if _ordnance(launcher) == "missile":
            order = _missile(forecast, me, launcher, near)
        elif _ordnance(launcher) == "bolt":
            order = _bolt(forecast, me, launcher, near, friends)
        else:
            order = _salvo(forecast, me, launcher, near, loads, needed)
        if order:
            forecast.count(order)
            yield order


def _ordnance(launcher: System) -> str:
    return LAUNCHERS[launcher.kind].ordnance


def _salvo(
    forecast: OrdnanceForecast,
    me: ShipEstimate,
    launcher: System,
    near: Sequence[ShipEstimate],
    loads: dict[str, Loads],
    needed: float,
) -> FireOrdnance | None:
    """Aim one salvo, and take it from `loads`, which is what each magazine has left after those suggested so far."""
    label = magazine(me.ship, launcher).label
    reach = EXTENDED_RANGE if after_salvo(loads[label], EXTENDED_RANGE) else SALVO_RANGE
    aims = [aim for aim in _aims(forecast, me.at, near, reach) if _bears(me, launcher, aim)]
    aim = _best_aim(forecast, aims, near, "salvo", needed)
    if aim is None or (left := after_salvo(loads[label], abs(aim - me.at))) is None:
        return None
    loads[label] = left
    return FireSalvo(me.ship.tag, to_point(aim), launcher.label)


def _bolt(
    forecast: OrdnanceForecast,
    me: ShipEstimate,
    launcher: System,
    near: Sequence[ShipEstimate],
    friends: Collection[complex],
) -> FireOrdnance | None:
    """Aim a plasma bolt, clear of where its own side's ships will be."""
    clear = radius(forecast.table, "bolt") + CLEARANCE
    aims = [
        aim
        for aim in _aims(forecast, me.at, near, launch_range(me.ship, launcher))
        if _bears(me, launcher, aim) and all(abs(friend - aim) > clear for friend in friends)
    ]
    aim = _best_aim(forecast, aims, near, "bolt", WORTH_A_BOLT)
    return None if aim is None else FireBolt(me.ship.tag, to_point(aim), launcher.label)


def _missile(
    forecast: OrdnanceForecast, me: ShipEstimate, launcher: System, near: Sequence[ShipEstimate]
) -> FireOrdnance | None:
    """Send a missile at the best ship ahead within two turns' flight that other ordnance should not destroy."""
    ahead = [foe for foe in near if abs(cmath.phase((foe.coasts_to - me.at) / me.heading)) < math.radians(45)]
    reachable = [foe for foe in ahead if abs(foe.coasts_to - me.at) < 2 * MISSILE_MOVE]
    needed = [foe for foe in reachable if forecast.survival(foe) >= 1 - MOST_RISK]
    target = max(needed, key=lambda foe: foe.damage_value * forecast.survival(foe), default=None)
    return FireMissile(me.ship.tag, target.ship.tag, launcher.label) if target else None


def aim_fighter_salvo(forecast: OrdnanceForecast, group: Group) -> FireSalvo:
    """Aim a group's salvo, or hold it if the odds are poor."""
    store, at = salvo_stores(group)[0], to_complex(group.at)
    near = forecast.nearest(at)
    aim = _best_aim(forecast, _aims(forecast, at, near, STORES[store].reach), near, "salvo", GOOD_ODDS)
    order = FireSalvo(group.tag, None) if aim is None else FireSalvo(group.tag, to_point(aim), store)
    forecast.count(order)
    return order


def _best_aim(
    forecast: OrdnanceForecast, aims: Sequence[complex], near: Sequence[ShipEstimate], kind: str, needed: float
) -> complex | None:
    """The most valuable of the points from which the odds of finding a ship that still needs hitting are enough."""
    burst = radius(forecast.table, kind)
    survival = [forecast.survival(foe) for foe in near]
    damage_values = [
        foe.damage_value * share_past_defence(foe.ship) * alive for foe, alive in zip(near, survival, strict=True)
    ]
    values = {}
    for aim in aims:
        chances = [forecast.chance_to_reach(aim, foe, burst) for foe in near]
        if chance_of_any(chances) >= needed and _weighted(survival, chances) >= 1 - MOST_RISK:
            values[aim] = chance_of_any(chances) * _weighted(damage_values, chances)
    return max(values, key=values.__getitem__, default=None)


def _weighted(figures: Sequence[float], chances: Sequence[float]) -> float:
    return sum(figure * chance for figure, chance in zip(figures, chances, strict=True)) / sum(chances)


def _aims(forecast: OrdnanceForecast, origin: complex, near: Sequence[ShipEstimate], reach: float) -> list[complex]:
    return [_aim(origin, forecast.possible_ends(foe), reach) for foe in near]


def _bears(me: ShipEstimate, launcher: System, aim: complex) -> bool:
    return bears(launcher, arcs_to(me.ship.at, me.ship.course, to_point(aim)))


def _aim(origin: complex, possible_ends: Sequence[PossibleEnd], reach: float) -> complex:
    """The point in reach nearest the middle of a foe's moves, to a tenth of a mu, as a player would write it."""
    aim = sum(end * chance for end, chance in possible_ends)
    if (length := abs(aim - origin)) > reach - 0.1:
        aim = origin + (aim - origin) * (reach - 0.1) / length
    return complex(round(aim.real, 1), round(aim.imag, 1))
