"""Step 1A: a salvo goes where it covers most of the places that the enemy can reach, or stays in the magazine."""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence

from bot.core.orders import Order
from bot.games.fullthrust.ai.barrage import Barrage, Guess, any_of, getting_through
from bot.games.fullthrust.ai.chart import Contact, spot
from bot.games.fullthrust.ai.forecast import MOST_RISK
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


def lead_ordnance(
    barrage: Barrage, me: Contact, lines: Sequence[Order], friends: Collection[complex]
) -> Iterator[FireOrdnance]:
    """A kind of ordnance for which the ship has a line is left to that line."""
    ship, table = me.ship, barrage.table
    written = {line.kind for line in lines if isinstance(line, FireOrdnance)}
    launchers = [launcher for launcher in me.launchers if _ordnance(launcher) not in written]
    if not launchers:
        return
    near = barrage.nearest(me.at)
    tubes = [launcher for launcher in launchers if _ordnance(launcher) == "salvo"]
    loads = {each.label: (each.loads, each.extended) for each in (magazine(ship, launcher) for launcher in tubes)}
    plenty = sum(map(sum, loads.values())) >= len(tubes) * (table.last_turn - table.turn + 1)
    # A ship that may not live to fire them has no reason to save its loads.
    needed = 0.1 if plenty or 2 * ship.hull_lost >= ship.hull else GOOD_ODDS
    for launcher in launchers:
        if _ordnance(launcher) == "missile":
            order = _missile(barrage, me, launcher, near)
        elif _ordnance(launcher) == "bolt":
            order = _bolt(barrage, me, launcher, near, friends)
        else:
            order = _salvo(barrage, me, launcher, near, loads, needed)
        if order:
            barrage.count(order)
            yield order


def _ordnance(launcher: System) -> str:
    return LAUNCHERS[launcher.kind].ordnance


def _salvo(
    barrage: Barrage, me: Contact, launcher: System, near: Sequence[Contact], loads: dict[str, Loads], needed: float
) -> FireOrdnance | None:
    """`loads` is what each magazine has left after the salvoes suggested so far, and loses this one."""
    label = magazine(me.ship, launcher).label
    reach = EXTENDED_RANGE if after_salvo(loads[label], EXTENDED_RANGE) else SALVO_RANGE
    aims = [aim for aim in _aims(barrage, me.at, near, reach) if _bears(me, launcher, aim)]
    aim = _best_aim(barrage, aims, near, "salvo", needed)
    if aim is None or (left := after_salvo(loads[label], abs(aim - me.at))) is None:
        return None
    loads[label] = left
    return FireSalvo(me.ship.tag, (aim.imag, aim.real), launcher.label)


def _bolt(
    barrage: Barrage, me: Contact, launcher: System, near: Sequence[Contact], friends: Collection[complex]
) -> FireOrdnance | None:
    clear = radius(barrage.table, "bolt") + CLEARANCE
    aims = [
        aim
        for aim in _aims(barrage, me.at, near, launch_range(me.ship, launcher))
        if _bears(me, launcher, aim) and all(abs(friend - aim) > clear for friend in friends)
    ]
    aim = _best_aim(barrage, aims, near, "bolt", WORTH_A_BOLT)
    return None if aim is None else FireBolt(me.ship.tag, (aim.imag, aim.real), launcher.label)


def _missile(barrage: Barrage, me: Contact, launcher: System, near: Sequence[Contact]) -> FireOrdnance | None:
    """At the best ship ahead that it can reach in two turns, and that other ordnance should not destroy first."""
    ahead = [foe for foe in near if abs(cmath.phase((foe.coasts_to - me.at) / me.heading)) < math.radians(45)]
    reachable = [foe for foe in ahead if abs(foe.coasts_to - me.at) < 2 * MISSILE_MOVE]
    needed = [foe for foe in reachable if barrage.survival(foe) >= 1 - MOST_RISK]
    target = max(needed, key=lambda foe: foe.prize * barrage.survival(foe), default=None)
    return FireMissile(me.ship.tag, target.ship.tag, launcher.label) if target else None


def lead_fighter_salvo(barrage: Barrage, group: Group) -> FireSalvo:
    store, at = salvo_stores(group)[0], spot(group.at)
    near = barrage.nearest(at)
    aim = _best_aim(barrage, _aims(barrage, at, near, STORES[store].reach), near, "salvo", GOOD_ODDS)
    order = FireSalvo(group.tag, None) if aim is None else FireSalvo(group.tag, (aim.imag, aim.real), store)
    barrage.count(order)
    return order


def _best_aim(
    barrage: Barrage, aims: Sequence[complex], near: Sequence[Contact], kind: str, needed: float
) -> complex | None:
    """The most valuable of the points from which the odds of finding a ship that still needs hitting are enough."""
    burst = radius(barrage.table, kind)
    survival = [barrage.survival(foe) for foe in near]
    prizes = [foe.prize * getting_through(foe.ship) * alive for foe, alive in zip(near, survival, strict=True)]
    values = {}
    for aim in aims:
        chances = [barrage.cover(aim, foe, burst) for foe in near]
        if any_of(chances) >= needed and _weighted(survival, chances) >= 1 - MOST_RISK:
            values[aim] = any_of(chances) * _weighted(prizes, chances)
    return max(values, key=values.__getitem__, default=None)


def _weighted(figures: Sequence[float], chances: Sequence[float]) -> float:
    return sum(figure * chance for figure, chance in zip(figures, chances, strict=True)) / sum(chances)


def _aims(barrage: Barrage, origin: complex, near: Sequence[Contact], reach: float) -> list[complex]:
    return [_aim(origin, barrage.guesses(foe), reach) for foe in near]


def _bears(me: Contact, launcher: System, aim: complex) -> bool:
    return bears(launcher, arcs_to(me.ship.at, me.ship.course, (aim.imag, aim.real)))


def _aim(origin: complex, guesses: Sequence[Guess], reach: float) -> complex:
    """As near as it can get to the middle of the foe's moves; to a tenth of a mu, as a player would write it."""
    aim = sum(end * chance for end, chance in guesses)
    if (length := abs(aim - origin)) > reach - 0.1:
        aim = origin + (aim - origin) * (reach - 0.1) / length
    return complex(round(aim.real, 1), round(aim.imag, 1))
