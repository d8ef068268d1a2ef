"""A ship's anti-ship weapons, at ships, fighters or ordnance (SEQ-13, DEF-13)."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence

from bot.core.dice import Pool
from bot.games.fullthrust.events import Leeched
from bot.games.fullthrust.geometry import ARCS, CONTACT, Arc, arcs_to, distance
from bot.games.fullthrust.orders import Volley
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.damage import hit_craft, hit_ship
from bot.games.fullthrust.rules.gun_pools import PENETRATION, PodLoad, gun_pool, reach
from bot.games.fullthrust.rules.play import StepContext
from bot.games.fullthrust.rules.power import affordable, pay_and_fire
from bot.games.fullthrust.systems import GUNS, System
from bot.games.fullthrust.units import Ship, Unit

Aimed = tuple[System, Pool]


def ready_guns(ship: Ship) -> list[System]:
    """No fire control, no fire; and a weapon used for point defence has had its turn (SEQ-15)."""
    return affordable(ship, [gun for gun in ship.working(*GUNS) if not gun.used]) if ship.can_attack else []


def _open(arcs: Iterable[Arc], aft_clear: bool) -> set[Arc]:
    """Nothing fires offensively into the aft arc, unless the aft fire option allows it."""
    return set(arcs) if aft_clear else set(arcs) - {"A"}


def bears(mount: System, arcs: Iterable[Arc], *, aft_clear: bool = False) -> bool:
    return not _open(arcs, aft_clear).isdisjoint(mount.arcs)


def arcs_open(ship: Ship, target: Unit) -> set[Arc]:
    """The arcs of which a gun must cover one, to fire at the target. At point blank any will do (DEF-22)."""
    if not isinstance(target, Ship) and distance(ship.at, target.at) <= CONTACT:
        return set(ARCS)
    return _open(arcs_to(ship.at, ship.course, target.at), ship.aft_clear)


def aim(ship: Ship, guns: Iterable[System], target: Unit, volley: Volley | None = None) -> list[Aimed]:
    """Those of the guns that can hurt the target, with their dice. One stinger carries all of a volley's power."""
    length, arcs = distance(ship.at, target.at), arcs_open(ship, target)
    power = ship.power.attack if volley is None or volley.power is None else volley.power
    load: PodLoad = "leech" if volley and volley.leech else "lance"
    aimed = []
    for gun in guns:
        if not arcs.isdisjoint(gun.arcs) and (pool := gun_pool(gun, target, length, power, load)):
            aimed.append((gun, pool))
            if gun.kind == "stinger":
                power = 0
    return aimed


def targets(ship: Ship, enemies: Iterable[Unit]) -> Iterator[tuple[Unit, list[Aimed]]]:
    return targets_of(ship, ready_guns(ship), enemies)


def targets_of(ship: Ship, guns: Sequence[System], enemies: Iterable[Unit]) -> Iterator[tuple[Unit, list[Aimed]]]:
    furthest = max(map(reach, guns), default=-1) + 0.01
    for enemy in enemies:
        if math.dist(ship.at, enemy.at) <= furthest and (aimed := aim(ship, guns, enemy)):
            yield enemy, aimed


def battery(gun: System) -> str:
    """Guns of one battery share a fire control on one target. Torpedoes and needles need their own."""
    return gun.kind if gun.kind in ("torpedo", "needle") else "guns"


def fire_control(gun: System, volley: Volley) -> Hashable:
    return volley.target, battery(gun), volley.system if gun.kind == "needle" else None


def in_reserve(gun: System, target: Unit) -> bool:
    """Shots that cost something are not part of "everything that bears", unless they were made for the target."""
    return gun.kind in ("scattergun", "pod") or (gun.kind in ("submunition", "mkp") and not isinstance(target, Ship))


def fire(play: StepContext, ship: Ship, volleys: Sequence[Volley]) -> None:
    """All fire is declared before any is rolled, and all at one target is one attack."""
    table = play.table
    attacks: dict[str, list[tuple[System, Pool, Volley]]] = {}
    for volley in volleys:
        for gun, pool in aim(ship, map(ship.system, volley.weapons), table[volley.target], volley):
            pay_and_fire(ship, gun, (volley.power or 0) if gun.kind == "stinger" else 0)
            attacks.setdefault(volley.target, []).append((gun, pool, volley))
    for tag, guns in attacks.items():
        target = table[tag]
        length = distance(ship.at, target.at)
        shots = [play.shoot(pool, "fire", ship.tag, gun.label) for gun, pool, _ in guns]
        if not isinstance(target, Ship):
            hit_craft(play, ship, [target], length, shots)
            continue
        damage, leeches = Damage(), 0
        for (gun, _, volley), shot in zip(guns, shots, strict=True):
            leech = gun.kind == "pod" and volley.leech
            damage.add(shot, "normal" if leech else PENETRATION.get(gun.kind, "normal"))
            leeches += shot.roll.score if leech else 0
            if gun.kind == "needle" and volley.system and shot.roll.faces == [6]:
                damage.needled.append(volley.system)
        hit_ship(play, ship, target, length, damage)
        for _ in range(leeches if target.status == "flying" else 0):
            _attach_leech(play, ship.side, target)


def _attach_leech(play: StepContext, side: str, ship: Ship) -> None:
    """It goes on the sheet as a damaged system, so that a repair removes it."""
    number = 1 + max((leech.rating for leech in ship.named("leech")), default=0)
    label, next_turn = f"leech-{number}", play.table.turn + 1
    ship.systems.append(System(label=label, kind="leech", rating=number, hits=1, ready_turn=next_turn, side=side))
    play.tell(Leeched(ship.tag, label))
