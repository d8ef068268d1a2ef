"""The dice that ships' weapons roll at each kind of target. None means that there can be no effect."""

import math
from dataclasses import replace
from typing import Literal, cast

from bot.core.dice import PIPS, Pool, Scores
from bot.games.fullthrust.geometry import CONTACT, Mu, bands_past_first
from bot.games.fullthrust.rules.armour import Penetration
from bot.games.fullthrust.rules.pools import (
    BEAM_SCORES,
    D6,
    beams_at,
    beams_at_ship,
    modified,
    needing,
    plus,
    submunition_dice,
)
from bot.games.fullthrust.systems import Kind, System
from bot.games.fullthrust.units import Group, Salvo, Ship, SmallCraft, Unit

PodLoad = Literal["lance", "leech"]
BEAM_BAND: Mu = 12
TO_HIT_BAND: Mu = 6
PD_BAND: Mu = 6
INTERCEPTOR_POD_RANGE: Mu = 12
PULSER_DICE = {1: 6, 2: 2, 3: 1}  # set C, M or L
_REACH: dict[Kind, Mu] = {
    "torpedo": 30,
    "kgun": 30,
    "needle": 12,
    "submunition": 18,
    "mkp": 12,
    "scattergun": 6,
    "stinger": 72,
    "pod": 24,
}
PENETRATION: dict[Kind, Penetration] = {
    "torpedo": "half",
    "needle": "bypass",
    "kgun": "piercing",
    "mkp": "piercing",
    "pod": "piercing",
}


def reach(gun: System) -> Mu:
    return _REACH.get(gun.kind) or BEAM_BAND * gun.rating


def stinger_die_cost(length: Mu) -> int:
    """In power. It doubles with each range band."""
    return 1 << bands_past_first(length, BEAM_BAND)


def _beam_is_point_blank(gun: System, target: Unit, length: Mu) -> bool:
    """A class-1 beam then scores as plain beam dice, but only against fighters (DEF-21, DEF-23)."""
    return gun.kind == "beam" and gun.rating == 1 and length <= CONTACT and isinstance(target, Group)


def gun_pool(gun: System, target: Unit, length: Mu, power: int = 0, load: PodLoad = "lance") -> Pool | None:
    """Anti-ship fire. `power` is what a stinger is fed."""
    if length > reach(gun):
        return None
    bands = bands_past_first(length, BEAM_BAND)
    match gun.kind:
        case "beam":  # DEF-14, DEF-21
            return _beams(target, gun.rating - bands, 0 if _beam_is_point_blank(gun, target, length) else gun.rating)
        case "pulser":  # DEF-15
            return _beams(target, PULSER_DICE[gun.rating], gun.rating)
        case "stinger":  # DEF-16
            return _beams(target, power // stinger_die_cost(length), bands + 1)
        case "submunition":
            return _beams(target, submunition_dice(length), 1, through_screens=True)
        case "torpedo":  # DEF-18
            return _to_hit(target, 2 + bands_past_first(length, TO_HIT_BAND), gun.rating, Pool(gun.rating))
        case "kgun":  # DEF-17
            doubled = cast(Scores, tuple(gun.rating * (1 + (face <= min(5, gun.rating))) for face in PIPS))
            return _to_hit(target, 2 + bands_past_first(length, TO_HIT_BAND), gun.rating, Pool(1, doubled))
        case "needle":
            return _to_hit(target, 5, 1, 1)
        case "pod":
            return _to_hit(target, 3 + bands_past_first(length, TO_HIT_BAND), 1, D6 if load == "lance" else 2)
        case "mkp":
            return Pool(1, BEAM_SCORES[0], why="for hits of 4", then=4) if isinstance(target, Ship) else needing(5)
        case "scattergun":  # which meets small craft only as point defence
            return Pool(1, BEAM_SCORES[0], why="through screens") if isinstance(target, Ship) else None
    raise NotImplementedError(f"a {gun.kind} has no dice")


def _beams(target: Unit, dice: int, level: int, *, through_screens: bool = False) -> Pool | None:
    if not isinstance(target, Ship):
        return beams_at(target, dice, level)
    pool = beams_at_ship(dice, 0 if through_screens else target.screen)
    return replace(pool, why="through screens") if pool and through_screens else pool


def _to_hit(target: Unit, number: int, clumsiness: int, damage: Pool | int) -> Pool | None:
    """Small craft are harder to hit, and a hit kills one, whatever its defence level (DEF-19)."""
    return needing(number, damage) if isinstance(target, Ship) else needing(number + clumsiness)


def pd_pool(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    """DEF-4, DEF-8 to DEF-10, DEF-20 and DEF-21."""
    level = bands_past_first(length, PD_BAND)
    if mount.kind in ("pds", "pulser"):
        return beams_at(target, 1, level, int(length <= CONTACT))
    if mount.kind in ("scattergun", "pod"):
        return _scatter(target, level) if mount.kind != "pod" or length <= INTERCEPTOR_POD_RANGE else None
    if isinstance(target, Salvo) and target.type == "bolt":
        return None
    pool = beams_at(target, 1, level if _beam_is_point_blank(mount, target, length) else level + 2)
    return replace(pool, reroll=None) if pool and mount.kind == "kgun" else pool


def _scatter(target: SmallCraft, bands: int) -> Pool | None:
    """A d6 of kills, less 1 a band; then halved, rounding up, for heavy fighters (DEF-9)."""
    kind = target.type if isinstance(target, Salvo) else "heavy" if target.heavy else "salvo"
    scores = {"salvo": PIPS, "heavy": [math.ceil(face / 2) for face in PIPS], "missile": (0, 0, 0, 1, 1, 1)}
    shifted = plus(cast(Scores, scores.get(kind, BEAM_SCORES[0])), -bands)
    why = {"salvo": "for kills", "heavy": "for kills, halved", "missile": "needs 4+"}.get(kind, "vs plasma")
    return Pool(1, shifted, why=modified(why, -bands)) if any(shifted) else None
