"""The shots that `/odds` knows. Each sets up stand-in units, and asks the rules which dice they would roll."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.core.dice import Pool
from bot.core.errors import Refusal
from bot.core.odds_table import OddsAnswer, OddsQuestion, OddsTable
from bot.games.fullthrust.geometry import CONTACT, Mu, distance
from bot.games.fullthrust.rules.gun_pools import PodLoad, gun_pool, pd_pool, reach, stinger_die_cost
from bot.games.fullthrust.rules.pools import BEST_DEFENCE, fighter_pool, store_pool
from bot.games.fullthrust.rules.salvoes import MISSILE_WARHEAD, SEEKING_RANGE, burst_pool, salvo_pool
from bot.games.fullthrust.state import Options
from bot.games.fullthrust.stores import STORES
from bot.games.fullthrust.systems import PULSER_SETTINGS, Kind, System
from bot.games.fullthrust.units import BEST_SCREEN, GROUP_SIZE, Group, Salvo, Ship, Unit

Fire = Callable[[Unit, Mu, int], Pool | None]  # from the target, the range and the count


@dataclass(frozen=True, slots=True)
class Weapon:
    about: str
    fire: Fire
    flown: bool = False  # its count is a group's fighters
    note: str = ""


class _TargetGroup(Group):
    """Any defence level can be asked about, though only heavy fighters have one in play."""

    level: int

    @property
    def defence(self) -> int:
        return self.level


def _times(pool: Pool | None, count: int) -> Pool | None:
    return pool and replace(pool, dice=pool.dice * count)


def _gun(about: str, kind: Kind, rating: int = 1, load: PodLoad = "lance", note: str = "") -> Weapon:
    gun = System(label=kind, kind=kind, rating=rating)
    return Weapon(about, lambda at, length, count: _times(gun_pool(gun, at, length, load=load), count), note=note)


def _point_defence(about: str, kind: Kind, *, hurts_ships: bool = False) -> Weapon:
    mount = System(label=kind, kind=kind)

    def fire(target: Unit, length: Mu, count: int) -> Pool | None:
        if isinstance(target, Ship):
            return _times(gun_pool(mount, target, length), count) if hurts_ships else None
        return _times(pd_pool(mount, target, length), count)

    return Weapon(about, fire)


def _stinger(target: Unit, length: Mu, dice: int) -> Pool | None:
    node = System(label="stinger", kind="stinger")
    return gun_pool(node, target, length, power=dice * stinger_die_cost(min(length, reach(node))))


def _group(strength: int, **traits: Any) -> Group:
    return Group(tag="", side="", carrier="", hangar="", strength=strength, **traits)


def _fighters(about: str, **traits: Any) -> Weapon:
    return Weapon(about, lambda at, length, count: fighter_pool(_group(count, **traits), at, length, Options()), True)


def _store(about: str, name: str) -> Weapon:
    return Weapon(about, lambda at, length, count: store_pool(_group(count), name, at, length), True)


def _marker(kind: str) -> Salvo:
    return Salvo.model_validate({"tag": "", "side": "", "ship": "", "at": (0, 0), "type": kind})


def _ordnance(about: str, pool: Callable[[Unit], Pool | None]) -> Weapon:
    note = "The range is from the marker, and none of it has been shot down."
    return Weapon(
        about, lambda at, length, count: _times(pool(at), count) if length <= SEEKING_RANGE else None, note=note
    )


WEAPONS: dict[str, Weapon] = {
    "fighters": _fighters("A group of standard fighters"),
    "pds": _point_defence("Point defence system", "pds"),
    **{f"beam{size}": _gun(f"Class-{size} beam", "beam", size) for size in range(1, 7)},
    "beam1-pd": _point_defence("Class-1 beam as point defence", "beam"),
    "torpedo": _gun("Pulse torpedo", "torpedo"),
    "torpedo2": _gun("Class-2 pulse torpedo", "torpedo", 2),
    "submunition": _gun("Submunition pack", "submunition"),
    "needle": _gun("Needle beam", "needle"),
    **{f"kgun{size}": _gun(f"Class-{size} K-gun", "kgun", size) for size in range(1, 7)},
    "scattergun": _point_defence("Scattergun", "scattergun", hurts_ships=True),
    **{
        f"pulser-{setting.lower()}": _gun(f"Pulser set to {setting}", "pulser", rating)
        for rating, setting in enumerate(PULSER_SETTINGS, 1)
    },
    "pulser-pd": _point_defence("Pulser as point defence", "pulser"),
    "stinger": Weapon("Stinger; the count is its dice", _stinger),
    "fighter-missiles": _store("One factor of missiles from each fighter", "missile"),
    **{
        f"fighter-{name}": _store(f"A torpedo from each fighter: {store.reach} mu bands, {store.warhead} warhead", name)
        for name, store in STORES.items()
        if store.kind == "torpedo"
    },
    "interceptors": _fighters("A group of interceptors", role="interceptor"),
    "attack-fighters": _fighters("A group of attack fighters", role="attack"),
    "kinetic-fighters": _fighters("A group of Kra'Vak fighters", kinetic=True),
    "kgun1-pd": _point_defence("Class-1 K-gun as point defence", "kgun"),
    "mkp": _gun("MKP pack", "mkp"),
    "lance-pod": _gun("Lance pod", "pod"),
    "leech-pod": _gun("Leech pod", "pod", load="leech", note="What a leech does in later turns is not counted."),
    "interceptor-pod": _point_defence("Interceptor pod", "pod"),
    "spicule": _point_defence("Spicule", "pds"),
    "salvo": _ordnance(
        "Salvo of six missiles", lambda at: salvo_pool(_marker("salvo")) if isinstance(at, Ship) else None
    ),
    "missile": _ordnance("More Thrust missile", lambda at: MISSILE_WARHEAD if isinstance(at, Ship) else None),
    **{f"plasma{size}": _ordnance(f"Class-{size} plasma bolt", partial(burst_pool, size)) for size in range(1, 7)},
}
TARGETS = {
    "ship": "a ship",
    "fighters": "a fighter group",
    "salvo": "a salvo",
    "missile": "a More Thrust missile",
    "bolt": "a plasma bolt",
}


def _target(name: str, level: int) -> Unit:
    if name == "ship":
        if level > BEST_SCREEN:
            raise Refusal(f"A ship's screens go up to level {BEST_SCREEN}; further generators are spares.")
        screens = [System(label="screen", kind="screen")] * level
        blank = {"tag": "", "name": "", "side": "", "design": "", "at": (0, 0), "course": 12, "velocity": 0}
        return Ship.model_validate(
            blank | {"mass": 1, "points": 1, "hull": 1, "rated_thrust": 0, "crew": 1, "systems": screens}
        )
    if name == "fighters":
        if level > BEST_DEFENCE + 1:
            raise Refusal(f"Give a defence level from 0 to {BEST_DEFENCE + 1}. Heavy fighters have 1, and others 0.")
        return _TargetGroup(tag="", side="", carrier="", hangar="", heavy=level > 0, level=level)
    if level:
        raise Refusal(f"Only ships and fighters have a level, so leave it out for {TARGETS[name]}.")
    return _marker(name)


class Weapons(OddsTable):
    weapons = {name: weapon.about for name, weapon in WEAPONS.items()}
    targets = TARGETS

    def answer(self, shot: OddsQuestion) -> OddsAnswer:
        weapon, length = WEAPONS[shot.weapon], distance((0, 0), (shot.range, 0))
        if weapon.flown and shot.count > GROUP_SIZE:
            raise Refusal(f"A group has at most {GROUP_SIZE} fighters, so give a count from 1 to {GROUP_SIZE}.")
        target = _target(shot.target, shot.level)
        at_ship = isinstance(target, Ship)
        level = f" with {'screen' if at_ship else 'DL'} {shot.level}" if shot.level else ""
        where = "at point blank" if length <= CONTACT else f"at {length:g} mu"
        result = "damage" if at_ship else "hits" if shot.target == "bolt" else "kills"
        pool = weapon.fire(target, length, shot.count)
        note = weapon.note if at_ship else ""
        return OddsAnswer(
            f"{shot.count} × {shot.weapon}", f"{TARGETS[shot.target]}{level}, {where}", result, pool, note
        )
