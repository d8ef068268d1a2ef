"""Step 1A: manoeuvre for arcs and range, launch fighters, and lead salvoes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.game import Question
from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.geometry import ARCS, arcs_to, bearing, distance, travel
from bot.games.fullthrust.legality.common import own
from bot.games.fullthrust.legality.helm import launches
from bot.games.fullthrust.orders import FireSalvo, Launch, Move
from bot.games.fullthrust.pilot.values import worth
from bot.games.fullthrust.rules.gun_pools import gun_pool
from bot.games.fullthrust.rules.launch import SALVO_RANGE, loaded_launchers, ready_groups
from bot.games.fullthrust.rules.movement import coasting, legal_moves, plot
from bot.games.fullthrust.rules.salvoes import SEEKING_RANGE
from bot.games.fullthrust.rules.ship_fire import bears, expected
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.systems import GUNS
from bot.games.fullthrust.units import Ship

BAND, BANDS = 6, 8
DOUBT = 1.5  # mu added to a range, since the enemy will not quite coast
Firepower = list[list[float]]  # mean damage by arc, then by band


@dataclass(frozen=True, slots=True)
class Foe:
    """An enemy ship, where it will be if it coasts for one turn and for two."""

    at: Point
    later: Point
    heading: float
    firepower: Firepower


def _firepower(ship: Ship) -> Firepower:
    power = [[0.0] * BANDS for _ in ARCS]
    for gun in ship.working(*GUNS) if ship.working("fcs") else []:
        means = [expected(gun, pool, ship) for n in range(BANDS) if (pool := gun_pool(gun, ship, (n + 1) * BAND))]
        for row, arc in zip(power, ARCS, strict=True):
            for band, mean in enumerate(means if bears(gun, [arc]) else []):
                row[band] += mean
    return power


def _fire(power: Firepower, at: Point, heading: float, target: Point, doubt: float) -> float:
    band = int((math.dist(at, target) + doubt) / BAND)
    if band >= BANDS:
        return 0
    off = bearing(at, target) - heading + 30
    return (power[int((off - 12) // 60) % 6][band] + power[int((off + 12) // 60) % 6][band]) / 2


def _merit(table: Table, ship: Ship, power: Firepower, foes: Sequence[Foe], move: Move) -> float:
    end = plot(ship, move)[-1]
    if not table.holds(end):
        return -1000 - move.speed
    heading, velocity = (ship.course + move.turn) * 30, ship.velocity + move.speed
    dealt = max(_fire(power, end, heading, foe.at, DOUBT) for foe in foes)
    taken = sum(_fire(foe.firepower, foe.at, foe.heading, end, 0) for foe in foes) / len(foes)
    # Then keep the nearest enemy ahead and near next turn, at a speed that can still be turned.
    quarry = foes[0].later
    gap = math.dist(travel(end, heading, velocity), quarry)
    off_bow = abs((bearing(end, quarry) - heading + 180) % 360 - 180)
    fighting_range = 30 if ship.working("hangar") or not any(power[0]) else 8
    merit = dealt - 0.6 * taken - 0.07 * abs(gap - fighting_range) - off_bow / 60
    merit -= 0.25 * max(0, velocity - 4 - 1.5 * ship.thrust) + 0.01 * move.thrust
    if table.size:
        x, y = travel(end, heading, velocity + velocity**2 / (2 * max(1, ship.thrust)))
        merit -= 0.6 * max(0, -x, -y, x - table.size[0], y - table.size[1])
    return merit


def _salvoes(ship: Ship, enemies: Sequence[Ship]) -> Iterator[Order]:
    """At the best ship that would be in reach of the marker if it coasted."""
    for launcher in loaded_launchers(ship):
        for enemy in sorted(enemies, key=lambda enemy: -worth(enemy, 12) / (2 + enemy.thrust / 4)):
            there = coasting(enemy)
            beyond = distance(ship.at, there) - SALVO_RANGE
            if beyond < SEEKING_RANGE / 3 and bears(launcher, arcs_to(ship.at, ship.course, there)):
                x, y = travel(ship.at, bearing(ship.at, there), SALVO_RANGE - 0.1)
                yield FireSalvo(ship.tag, enemy.tag if beyond <= 0 else (round(x, 1), round(y, 1)), launcher.label)
                break


def steer(question: Question[View], *, manoeuvre: bool = True) -> Iterator[Order]:
    table = question.view.table
    enemies = [ship for ship in table.fleet() if ship.side != question.view.side]
    foes = [
        Foe(coasting(foe), travel(foe.at, foe.course * 30, 2 * foe.velocity), foe.course * 30, _firepower(foe))
        for foe in enemies
    ]
    landing = {mission.target for mission in question.view.sealed.missions.values() if mission.task == "land"}
    for ship in (table.ships[tag] for tag in question.units):
        written = own(question.written, ship)
        ready = tuple(group.tag for group in ready_groups(table, ship))
        safe = table.holds(travel(ship.at, ship.course * 30, 2 * ship.velocity)) or not ship.thrust
        launching = ready and safe and not any(isinstance(line, Launch) for line in written)
        if launching and not any(isinstance(line, Move) and line.thrust for line in written):
            yield Launch(ship.tag, ready)
        if launching or launches(written) or (safe and ship.tag in landing) or not manoeuvre or not foes:
            yield Move(ship.tag)
        else:
            yield _best_move(table, ship, foes)
        yield from _salvoes(ship, enemies)


def _best_move(table: Table, ship: Ship, foes: Sequence[Foe]) -> Move:
    ahead, power = coasting(ship), _firepower(ship)
    near = sorted(foes, key=lambda foe: math.dist(ahead, foe.at))[:3]
    return max(legal_moves(ship), key=lambda move: _merit(table, ship, power, near, move))
