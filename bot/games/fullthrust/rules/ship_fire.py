"""A ship's anti-ship weapons, at ships, fighters or salvoes (SEQ-13, DEF-13)."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence

from bot.core.dice import Pool
from bot.games.fullthrust.events import Shot
from bot.games.fullthrust.geometry import CONTACT, Arc, arcs_to, distance
from bot.games.fullthrust.orders import Volley
from bot.games.fullthrust.rules.damage import Damage, hit_craft, hit_ship
from bot.games.fullthrust.rules.fighter_fire import sheltered
from bot.games.fullthrust.rules.gun_pools import gun_pool, reach
from bot.games.fullthrust.rules.play import Play
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.systems import GUNS, System
from bot.games.fullthrust.units import Ship, Unit

Aimed = tuple[System, Pool]


def ready_guns(ship: Ship) -> list[System]:
    """No fire control, no fire; and a weapon used for point defence has had its turn (SEQ-15)."""
    return [gun for gun in ship.working(*GUNS) if not gun.used] if ship.working("fcs") else []


def bears(mount: System, arcs: Iterable[Arc]) -> bool:
    """Nothing fires offensively into the aft arc."""
    return any(arc != "A" and arc in mount.arcs for arc in arcs)


def aim(ship: Ship, guns: Iterable[System], target: Unit) -> list[Aimed]:
    """Those of the guns that can hurt the target, with their dice."""
    if sheltered(target):
        return []
    length = distance(ship.at, target.at)
    arcs = arcs_to(ship.at, ship.course, target.at)
    any_arc = length <= CONTACT and not isinstance(target, Ship)  # DEF-22
    return [(gun, pool) for gun in guns if (any_arc or bears(gun, arcs)) and (pool := gun_pool(gun, target, length))]


def targets(ship: Ship, enemies: Iterable[Unit]) -> Iterator[tuple[Unit, list[Aimed]]]:
    guns = ready_guns(ship)
    furthest = max(map(reach, guns), default=-1) + 0.01
    for enemy in enemies:
        if math.dist(ship.at, enemy.at) <= furthest and (aimed := aim(ship, guns, enemy)):
            yield enemy, aimed


def fire_control(gun: System, volley: Volley) -> Hashable:
    """Guns with the same answer share a fire control: beams by target, torpedoes apart, needles by system."""
    return volley.target, gun.kind, volley.system if gun.kind == "needle" else None


def expected(gun: System, pool: Pool, target: Unit) -> float:
    """Mean damage to a ship, or kills."""
    return pool.mean


def fire(play: Play, ship: Ship, volleys: Sequence[Volley]) -> None:
    """All fire is declared before any is rolled, and all at one target is one attack."""
    table = play.table
    attacks: dict[str, list[tuple[System, Pool, Volley]]] = {}
    for volley in volleys:
        for gun, pool in aim(ship, map(ship.system, volley.weapons), table[volley.target]):
            gun.used = True
            attacks.setdefault(volley.target, []).append((gun, pool, volley))
    for tag, guns in attacks.items():
        target = table[tag]
        length = distance(ship.at, target.at)
        shots = [Shot(gun.label, play.roll(pool, "fire", ship.tag, gun.label)) for gun, pool, _ in guns]
        if isinstance(target, Ship):
            damage = Damage()
            for (gun, _, volley), shot in zip(guns, shots, strict=True):
                _add(play, damage, ship, gun, shot, volley.system)
            hit_ship(play, ship, target, length, damage)
        else:
            hit_craft(play, ship, [target], length, shots)


def _add(play: Play, damage: Damage, ship: Ship, gun: System, shot: Shot, system: str | None) -> None:
    if gun.kind == "beam":
        damage.add_beams(shot)
    elif gun.kind == "torpedo":
        warhead = play.roll(D6, "damage", ship.tag, gun.label) if shot.roll.score else None
        damage.add_warheads(Shot(gun.label, shot.roll, warhead))
    else:
        # A needle's 5 or 6 does a point under the armour, and its 6 also takes the system.
        damage.deep += shot.roll.score
        damage.shots.append(shot)
        if system and shot.roll.faces == [6]:
            damage.needled.append(system)
