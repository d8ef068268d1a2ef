"""A ship's anti-ship weapons, at ships, fighters or ordnance (SEQ-13, DEF-13)."""

import math
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from bot.core.dice import Pool
from bot.games.fullthrust.geometry import ARCS, CONTACT, Arc, arcs_to, distance
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.damage import hit_craft, hit_ship
from bot.games.fullthrust.rules.firing import LineOfFire, NoShot, firing_solution
from bot.games.fullthrust.rules.gun_pools import Aim, aims_at_system, reach, takes_power
from bot.games.fullthrust.rules.power import affordable, pay_and_fire
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.fire.volley import Volley

Aimed = tuple[System, Pool]


def ready_guns(ship: Ship) -> list[System]:
    """The guns that it could fire now. That takes a fire control, and leaves out point defence used (SEQ-15)."""
    return affordable(ship, [gun for gun in ship.working(GUNS) if not gun.used]) if ship.can_attack else []


@cache
def _open_arcs(arcs: tuple[Arc, ...], aft_clear: bool) -> frozenset[Arc]:
    """These arcs without the aft one, into which only the aft fire option lets a ship fire."""
    return frozenset(arcs) if aft_clear else frozenset(arcs) - {"A"}


def bears(mount: System, arcs: Iterable[Arc], *, aft_clear: bool = False) -> bool:
    return not _open_arcs(tuple(arcs), aft_clear).isdisjoint(mount.arcs)


def arcs_open(ship: Ship, target: Unit) -> frozenset[Arc]:
    """The arcs of which a gun must cover one, to fire at the target. At point blank any will do (DEF-22)."""
    if not isinstance(target, Ship) and distance(ship.at, target.at) <= CONTACT:
        return frozenset(ARCS)
    return _open_arcs(arcs_to(ship.at, ship.course, target.at), ship.aft_clear)


@dataclass(slots=True)
class GunFire:
    """A gun, as it is fired in step 4A."""

    gun: System
    arcs: frozenset[Arc]  # see `arcs_open`
    power: int
    load: str | None = None

    def can_reach_dogfights(self, options: Options) -> bool:
        return not options.sheltered_dogfights

    def dice(self, line: LineOfFire[Ship, Unit]) -> Pool | NoShot:
        spec = GUNS[self.gun.kind]
        if line.length > spec.reach_of(self.gun):
            return NoShot.OUT_OF_RANGE
        if self.arcs.isdisjoint(self.gun.arcs):
            return NoShot.OUT_OF_ARC if self.arcs else NoShot.AFT_ARC
        return spec.dice(self.gun, Aim(line.target, line.length, self.power, self.load)) or NoShot.NO_EFFECT


def solutions(table: Table, ship: Ship, guns: Iterable[System], target: Unit) -> Iterator[Pool | NoShot]:
    """What each gun could do by itself, with all of the ship's power."""
    line, arcs = LineOfFire(table, ship, target), arcs_open(ship, target)
    return (firing_solution(line, GunFire(gun, arcs, ship.power.attack)) for gun in guns)


def aim(table: Table, ship: Ship, guns: Iterable[System], target: Unit, volley: Volley | None = None) -> list[Aimed]:
    """Those of the guns that can hurt the target, with their dice. One gun carries all of a volley's power."""
    line, arcs = LineOfFire(table, ship, target), arcs_open(ship, target)
    power = ship.power.attack if volley is None or volley.power is None else volley.power
    load = volley.load if volley else None
    aimed = []
    for gun in guns:
        solution = firing_solution(line, GunFire(gun, arcs, power, load))
        if isinstance(solution, Pool):
            aimed.append((gun, solution))
            if power and takes_power(gun):
                power = 0
    return aimed


def targets(table: Table, ship: Ship, enemies: Iterable[Unit]) -> Iterator[tuple[Unit, list[Aimed]]]:
    return targets_of(table, ship, ready_guns(ship), enemies)


def targets_of(
    table: Table, ship: Ship, guns: Sequence[System], enemies: Iterable[Unit]
) -> Iterator[tuple[Unit, list[Aimed]]]:
    # Most guns are out of range of most enemies, and this runs for each ship in every draft.
    reaches = [(gun, reach(gun) + 0.01) for gun in guns]  # the distance is not yet rounded
    furthest = max((most for _, most in reaches), default=-1)
    for enemy in enemies:
        length = math.dist(ship.at, enemy.at)
        if length <= furthest:
            in_range = [gun for gun, most in reaches if length <= most]
            if aimed := aim(table, ship, in_range, enemy):
                yield enemy, aimed


def any_target(table: Table, ship: Ship, enemies: Iterable[Unit], likely: Unit | None = None) -> Unit | None:
    """One of these at which a ship has a shot, trying the `likely` one first. It is asked after each activation."""
    guns = ready_guns(ship)
    if not guns:
        return None
    if likely and _has_shot(table, ship, guns, likely):
        return likely
    at, furthest = ship.at, max(map(reach, guns)) + 0.01
    for enemy in enemies:
        if math.dist(at, enemy.at) <= furthest and _has_shot(table, ship, guns, enemy):
            return enemy
    return None


def _has_shot(table: Table, ship: Ship, guns: Iterable[System], target: Unit) -> bool:
    arcs = arcs_open(ship, target)
    if not arcs:
        return False
    line = LineOfFire(table, ship, target)
    return any(isinstance(firing_solution(line, GunFire(gun, arcs, ship.power.attack)), Pool) for gun in guns)


def named_guns(guns: Iterable[System], names: Collection[str]) -> list[System]:
    """The guns among these that a line means by any of its names."""
    return [gun for gun in guns if gun.kind in GUNS and any(map(gun.goes_by, names))]


def battery(gun: System) -> str:
    """The name of the set of guns that shares a fire control with this one. Some kinds need their own."""
    return gun.kind if GUNS[gun.kind].own_fire_control else "guns"


def fire_control(gun: System, volley: Volley) -> Hashable:
    return volley.target, battery(gun), volley.system if aims_at_system(gun) else None


def in_reserve(gun: System, target: Unit) -> bool:
    """Whether a gun fires at the target only if named, as shots that cost something usually do."""
    return GUNS[gun.kind].in_reserve(target)


def fire(context: StepContext, ship: Ship, volleys: Sequence[Volley]) -> None:
    """Carry out a ship's fire. All is declared before any is rolled, and all at one target is one attack."""
    table = context.table
    attacks: dict[str, list[tuple[System, Pool, Volley]]] = {}
    for volley in volleys:
        for gun, pool in aim(table, ship, map(ship.system, volley.weapons), table[volley.target], volley):
            pay_and_fire(ship, gun, (volley.power or 0) if takes_power(gun) else 0)
            attacks.setdefault(volley.target, []).append((gun, pool, volley))
    for tag, guns in attacks.items():
        target = table[tag]
        length = distance(ship.at, target.at)
        shots = [context.shoot(pool, "fire", ship.tag, gun.label) for gun, pool, _ in guns]
        if not isinstance(target, Ship):
            hit_craft(context, ship, [target], length, shots)
            continue
        damage = Damage()
        rolled = [(GUNS[gun.kind], roll, volley) for (gun, _, volley), roll in zip(guns, shots, strict=True)]
        for spec, roll, volley in rolled:
            spec.add_damage(damage, roll, volley)
        hit_ship(context, ship, target, length, damage)
        if target.status == "flying":
            for spec, roll, volley in rolled:
                spec.after_hit(context, ship, target, roll, volley)
