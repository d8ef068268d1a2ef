"""The kinds of dice that weapons roll, and fighters' own. None means that there can be no effect."""

from dataclasses import replace
from functools import cache
from typing import cast

from bot.core.dice import Pool, Scores
from bot.games.fullthrust.geometry import CONTACT, Mu, bands_past_first
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit
from bot.games.fullthrust.units.stores import STORES, WARHEADS, Store

BEAM_SCORES: dict[int, Scores] = {  # hits for faces 1 to 6, by screen or defence level (DEF-1)
    0: (0, 0, 0, 1, 1, 2),
    1: (0, 0, 0, 0, 1, 2),
    2: (0, 0, 0, 0, 1, 1),
    3: (0, 0, 0, 0, 0, 1),
    4: (0, 0, 0, 0, 0, 1),
}
BEST_DEFENCE = 4
SIXES = BEAM_SCORES[BEST_DEFENCE]
FIGHTERS_AT_SALVO: Scores = (0, 0, 0, 0, 1, 1)
DRIVE_OFF: Scores = (1, 1, 1, 2, 2, 2)  # INT-4
D6 = Pool(1)
FIGHTER_BAND: Mu = 2
PACK_BAND: Mu = 6
TORPEDO_BANDS = 5  # a fighter's torpedo needs a 6 in the last (ORD-4)


def plus(scores: Scores, bonus: int) -> Scores:
    """The scores when each die is modified. One taken below 1 scores nothing."""
    return cast(Scores, tuple(scores[min(5, face + bonus)] if face + bonus >= 0 else 0 for face in range(6)))


def modified(why: str, bonus: int) -> str:
    return f"{why} at {bonus:+}" if bonus else why


@cache
def needing(number: int, then: Pool | int = 1, dice: int = 1) -> Pool | None:
    """Dice that each hit on the number or better."""
    scores = cast(Scores, tuple(int(face >= number) for face in range(1, 7)))
    return Pool(dice, scores, why=f"needs {number}{'+' if number < 6 else ''}", then=then) if number <= 6 else None


@cache
def beams_at_ship(dice: int, screen: int, bonus: int = 0, *, reroll: bool = True) -> Pool | None:
    """Beam dice against a screen. The die earned by a 6 passes through it."""
    again = plus(BEAM_SCORES[0], bonus) if reroll else None
    why = modified(f"vs screen {screen}" if screen else "unscreened", bonus)
    return Pool(dice, plus(BEAM_SCORES[screen], bonus), again, why) if dice > 0 else None


@cache
def beams_at_craft(dice: int, level: int, bonus: int = 0) -> Pool | None:
    """Beam dice against a defence level. Re-rolls keep it and the modifier; DL 4 has none (DEF-1, DEF-2)."""
    if dice <= 0 or level > BEST_DEFENCE:
        return None
    scores = plus(BEAM_SCORES[level], bonus)
    return Pool(dice, scores, scores if level < BEST_DEFENCE else None, modified(f"vs DL {level}", bonus))


def beams_at(target: SmallCraft, dice: int, level: int, bonus: int = 0) -> Pool | None:
    """Beam dice at any small craft. A salvo has DL 0. At a lone missile or a bolt only a 6 counts (DEF-23)."""
    if isinstance(target, Group):
        return beams_at_craft(dice, level + target.defence, bonus)
    if target.type == "salvo":
        return beams_at_craft(dice, level, bonus)
    return needing(6, dice=dice) if beams_at_craft(dice, level) else None


def pack_dice(length: Mu) -> int:
    return max(0, 3 - bands_past_first(length, PACK_BAND))


def fighter_dice(strength: int, length: Mu) -> int:
    """A group's dice: one a fighter, less one for each band past the first (ATK-1)."""
    return max(0, strength - bands_past_first(length, FIGHTER_BAND))


def fighter_reach(group: Group) -> Mu:
    """The greatest range at which it has a die left (ATK-1)."""
    return group.strength * FIGHTER_BAND


def store_reach(store: Store) -> Mu:
    return store.reach * TORPEDO_BANDS if store.kind == "torpedo" else store.reach


def fighter_pool(
    group: Group, target: Unit, length: Mu, options: Options, *, at_system: bool = False, ace_apart: bool = False
) -> Pool | None:
    """A group's standard attack (ATK-2, ATK-3, ATK-5, ATK-7). An ace adds a die, or takes his own away with him."""
    dice = fighter_dice(group.strength, length)
    if not dice or group.exhausted:
        return None
    if isinstance(target, Group):
        return dogfight_pool(group, target.defence, dice, turkeys_suffer=False)
    if ace_apart:
        dice -= 1
    elif group.quality == "ace":
        dice += 1
    if isinstance(target, Marker):
        if group.role in ("attack", "torpedo"):
            return None
        return _at_ordnance(target, dice, length, _bonus_at_craft(group))
    if group.role == "interceptor":
        return None
    screen = 0 if group.kinetic and options.kinetic_fighters else target.screen
    return beams_at_ship(dice, screen, int(group.role == "attack"), reroll=not at_system) or Pool(0)


def _at_ordnance(target: Marker, dice: int, length: Mu, bonus: int) -> Pool:
    """Fighters' dice at a marker. A close attack adds 1 to each (ATK-7)."""
    if length <= CONTACT:
        bonus += 1
    if target.type == "salvo":
        scores = plus(FIGHTERS_AT_SALVO, bonus)
        return Pool(dice, scores, scores, modified("vs missiles", bonus))
    return Pool(dice, plus(SIXES, bonus), why=modified("needs 6", bonus))


def _bonus_at_craft(group: Group, *, turkeys_suffer: bool = True) -> int:
    """What a group adds to each die against fighters or ordnance."""
    bonus = 1 if group.role == "interceptor" else 0
    return bonus - 1 if turkeys_suffer and group.quality == "turkey" else bonus


def dogfight_pool(group: Group, level: int, dice: int, *, turkeys_suffer: bool = True) -> Pool:
    """Fighters against fighters. Attack and torpedo fighters and exhausted groups kill only on a 6."""
    if group.quality == "ace":
        dice += 1
    if group.role in ("attack", "torpedo") or group.exhausted:
        return Pool(dice if level <= BEST_DEFENCE else 0, SIXES, why="needs 6")
    bonus = _bonus_at_craft(group, turkeys_suffer=turkeys_suffer)
    return beams_at_craft(dice, level, bonus) or Pool(0)


def store_pool(group: Group, name: str, target: Unit, length: Mu) -> Pool | None:
    """Every fighter fires one factor of missiles (ORD-3) or torpedoes (ORD-4, ORD-5)."""
    store = STORES[name]
    if length > store_reach(store):
        return None
    if store.kind == "torpedo" and isinstance(target, Ship):
        number = 1 if length <= CONTACT else 2 + bands_past_first(length, store.reach)
        return needing(number, WARHEADS[store.warhead], group.strength)
    dice = group.strength * pack_dice(length)
    if store.kind != "missile" or not dice:
        return None
    if isinstance(target, Ship):
        pool = beams_at_ship(dice, 0)
        return pool and replace(pool, why="through screens")
    if isinstance(target, Group):
        return beams_at(target, dice, 0)
    if target.type == "salvo":  # a pack's beam dice, with the 1 that a close attack adds (ATK-7)
        return beams_at_craft(dice, 0, int(length <= CONTACT))
    return _at_ordnance(target, dice, length, 0)
