"""Ordnance: salvoes and plasma bolts find their targets as 3A opens. They, and lone missiles, strike in 4A."""

import math
from collections.abc import Iterable, Iterator
from typing import cast

from bot.core.dice import PIPS, Pool, Scores
from bot.core.pictures import Point
from bot.core.steps import roll_off
from bot.games.fullthrust.events import BoltArmed, SalvoSought, WeaponRoll
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.damage import destroy_craft, hit_craft, hit_ship
from bot.games.fullthrust.rules.dogfights import dissolve
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit
from bot.games.fullthrust.units.stores import WARHEADS

SEEKING_RANGE: Mu = 6
VECTOR_RADIUS: dict[str, Mu] = {"salvo": 3, "bolt": 4, "missile": SEEKING_RANGE}  # vector moves are easier to predict
PLASMA_SCORES: dict[int, Scores] = {  # damage for faces 1 to 6, by screen
    0: (1, 2, 3, 4, 5, 6),
    1: (1, 2, 3, 4, 5, 0),
    2: (1, 2, 3, 4, 0, 0),
}
MISSILE_WARHEAD = Pool(2, why="of warhead")


def radius(table: Table, kind: str) -> Mu:
    """How far a type of marker reaches from where it lies."""
    return VECTOR_RADIUS[kind] if table.options.movement == "vector" else SEEKING_RANGE


def nearest_enemies(table: Table, side: str, at: Point) -> list[str]:
    most = radius(table, "salvo")
    near = [ship for ship in table.flying_ships() if ship.side != side and math.dist(at, ship.at) < most + 1]
    ranges = {ship.tag: distance(at, ship.at) for ship in near}
    least = min([most, *ranges.values()])
    return [tag for tag, length in ranges.items() if length == least]


def in_burst(table: Table, bolt: Marker) -> list[Unit]:
    """The units that a bolt would harm, friend and foe alike."""
    return list(harmed_by(table, bolt, table.flying()))


def harmed_by(table: Table, bolt: Marker, units: Iterable[Unit]) -> Iterator[Unit]:
    """Those of the units that are in a bolt's radius. Other bolts are unharmed."""
    at, most = bolt.at, radius(table, "bolt")
    near = (unit for unit in units if math.dist(at, unit.at) < most + 1 and distance(at, unit.at) <= most)
    return (unit for unit in near if not (isinstance(unit, Marker) and unit.type == "bolt"))


def seek_targets(context: StepContext) -> None:
    for marker in context.table.flying_markers():
        if marker.type == "salvo":
            _seek(context, marker)
    for marker in context.table.flying_markers():
        if marker.type == "bolt":
            units = in_burst(context.table, marker)
            marker.caught = [unit.tag for unit in units if isinstance(unit, Ship)]
            marker.status = "flying" if units else "spent"
            context.tell(BoltArmed(marker.tag, tuple(unit.tag for unit in units)))


def _seek(context: StepContext, salvo: Marker) -> None:
    """Give a marker the nearest enemy ship within 6 mu, rolling for ties, or remove it (SEQ-7)."""
    nearest = nearest_enemies(context.table, salvo.side, salvo.at)
    ranking, rolls = roll_off(nearest, lambda ship, attempt: context.roll(D6, "seek", salvo.tag, ship, attempt))
    if ranking:
        salvo.target = ranking[0]
    else:
        salvo.status = "spent"
    context.tell(SalvoSought(salvo.tag, salvo.target, tuple(rolls)))


def can_strike(table: Table, marker: Marker) -> bool:
    if marker.type != "bolt":
        return table.live(marker.target) is not None
    # A ship that it caught in 3A is usually still there, which saves searching the table.
    caught = filter(None, map(table.live, marker.caught))
    return any(harmed_by(table, marker, caught)) or any(harmed_by(table, marker, table.flying()))


def salvo_pool(salvo: Marker) -> Pool:
    """A salvo's dice: the lesser of a d6 and the missiles launched, less all those shot down (DEF-23)."""
    down = salvo.size - salvo.strength
    hits = cast(Scores, tuple(max(0, min(face, salvo.size) - down) for face in PIPS))
    return Pool(1, hits, why=f"on target, less {down} shot down", then=WARHEADS[salvo.warhead])


def strike(context: StepContext, marker: Marker) -> None:
    marker.status = "spent"
    if marker.type == "bolt":
        _burst(context, marker)
        return
    ship = context.table.ships[marker.target or ""]
    shot = context.shoot(salvo_pool(marker) if marker.type == "salvo" else MISSILE_WARHEAD, "missiles", marker.tag)
    hit_ship(context, marker, ship, distance(marker.at, ship.at), Damage().add(shot, "salvo"))


def burst_pool(strength: int, unit: Unit) -> Pool | None:
    """A d6 for each point of strength. Missiles need none: they simply die (SEQ-12)."""
    if isinstance(unit, Ship):
        return Pool(strength, PLASMA_SCORES[unit.screen], why=f"of plasma vs screen {unit.screen}")
    return Pool(strength, why="of plasma") if isinstance(unit, Group) else None


def _burst(context: StepContext, bolt: Marker) -> None:
    """Burst a bolt, rolling afresh for each ship and group."""
    for unit in in_burst(context.table, bolt):
        if (pool := burst_pool(bolt.strength, unit)) is None:
            destroy_craft(context, bolt.side, context.table.craft(unit.tag))
            continue
        length, shot = distance(bolt.at, unit.at), WeaponRoll("", context.roll(pool, "burst", bolt.tag, unit.tag))
        if isinstance(unit, Ship):
            hit_ship(context, bolt, unit, length, Damage().add(shot))
        else:
            hit_craft(context, bolt, [unit], length, [shot])
    dissolve(context.table)
