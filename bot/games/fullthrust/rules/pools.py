"""The dice that each weapon rolls at each kind of target. None means that it can have no effect."""

from functools import cache
from typing import cast

from bot.core.dice import Pool, Scores
from bot.games.fullthrust.geometry import CONTACT, Mu, bands_past_first
from bot.games.fullthrust.state import Options
from bot.games.fullthrust.units import Group, Salvo, Ship, SmallCraft, System, Unit

BEAM_SCORES: dict[int, Scores] = {  # hits for faces 1 to 6, by screen or defence level (DEF-1)
    0: (0, 0, 0, 1, 1, 2),
    1: (0, 0, 0, 0, 1, 2),
    2: (0, 0, 0, 0, 1, 1),
    3: (0, 0, 0, 0, 0, 1),
    4: (0, 0, 0, 0, 0, 1),
}
BEST_DEFENCE = 4
FIGHTERS_AT_SALVO: Scores = (0, 0, 0, 0, 1, 1)
DRIVE_OFF: Scores = (1, 1, 1, 2, 2, 2)  # INT-4
D6 = Pool(1)

BEAM_BAND: Mu = 12
TORPEDO_BAND: Mu = 6
PD_BAND: Mu = 6
FIGHTER_BAND: Mu = 2
NEEDLE_RANGE: Mu = 12
TORPEDO_RANGE: Mu = 30


def _plus(scores: Scores, bonus: int) -> Scores:
    return cast(Scores, tuple(scores[min(5, face + bonus)] for face in range(6)))


def _with(why: str, bonus: int) -> str:
    return f"{why} at +{bonus}" if bonus else why


@cache
def needing(number: int) -> Pool | None:
    """One die that scores 1 on the number or better."""
    scores = cast(Scores, tuple(int(face >= number) for face in range(1, 7)))
    return Pool(1, scores, why=f"needs {number}{'+' * (number < 6)}") if number <= 6 else None


@cache
def beams_at_ship(dice: int, screen: int, bonus: int = 0, *, reroll: bool = True) -> Pool | None:
    """The die earned by a 6 passes through screens."""
    again = _plus(BEAM_SCORES[0], bonus) if reroll else None
    why = _with(f"vs screen {screen}" if screen else "unscreened", bonus)
    return Pool(dice, _plus(BEAM_SCORES[screen], bonus), again, why) if dice > 0 else None


@cache
def beams_at_craft(dice: int, level: int, bonus: int = 0) -> Pool | None:
    """Re-rolls keep the defence level and the modifier; at DL 4 there are none (DEF-1, DEF-2)."""
    if dice <= 0 or level > BEST_DEFENCE:
        return None
    scores = _plus(BEAM_SCORES[level], bonus)
    return Pool(dice, scores, scores if level < BEST_DEFENCE else None, _with(f"vs DL {level}", bonus))


def reach(gun: System) -> Mu:
    return BEAM_BAND * gun.rating if gun.kind == "beam" else TORPEDO_RANGE if gun.kind == "torpedo" else NEEDLE_RANGE


def _defence(target: SmallCraft) -> int:
    return target.defence if isinstance(target, Group) else 0  # DEF-23


def _point_blank(target: Unit, length: Mu) -> bool:
    """Salvoes suffer nothing extra at point blank (DEF-23)."""
    return length <= CONTACT and isinstance(target, Group)


def gun_pool(gun: System, target: Unit, length: Mu) -> Pool | None:
    """Anti-ship fire. A torpedo's or needle's pool is its roll to hit."""
    if length > reach(gun):
        return None
    if gun.kind == "beam":
        dice = gun.rating - bands_past_first(length, BEAM_BAND)
        if isinstance(target, Ship):
            return beams_at_ship(dice, target.screen)
        clumsiness = 0 if gun.rating == 1 and _point_blank(target, length) else gun.rating  # DEF-14, DEF-21
        return beams_at_craft(dice, _defence(target) + clumsiness)
    number = 2 + bands_past_first(length, TORPEDO_BAND) if gun.kind == "torpedo" else 5
    return needing(number if isinstance(target, Ship) else number + gun.rating)  # DEF-14, DEF-18, DEF-19


def pd_pool(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    """A PDS, or a class-1 beam in PD mode (DEF-4, DEF-8, DEF-20, DEF-21)."""
    level = _defence(target) + bands_past_first(length, PD_BAND)
    close = _point_blank(target, length)
    if mount.kind == "pds":
        return beams_at_craft(1, level, int(close))
    return beams_at_craft(1, level if close else level + 2)


def fighter_dice(strength: int, length: Mu) -> int:
    """A group is one battery, and loses a die per band past the first (ATK-1)."""
    return max(0, strength - bands_past_first(length, FIGHTER_BAND))


def fighter_pool(group: Group, target: Unit, length: Mu, options: Options, *, at_system: bool = False) -> Pool | None:
    """A group's standard attack (ATK-2, ATK-3, ATK-5, ATK-7)."""
    dice = fighter_dice(group.strength, length)
    if not dice or group.exhausted:
        return None
    if isinstance(target, Ship):
        if group.role == "interceptor":
            return None
        screen = 0 if group.kinetic and options.kinetic_fighters else target.screen
        return beams_at_ship(dice, screen, int(group.role == "attack"), reroll=not at_system)
    if isinstance(target, Salvo):
        if group.role == "attack":
            return None
        bonus = (length <= CONTACT) + (group.role == "interceptor")
        scores = _plus(FIGHTERS_AT_SALVO, bonus)
        return Pool(dice, scores, scores, _with("vs missiles", bonus))
    return dogfight_pool(group, target.defence, dice)


def dogfight_pool(group: Group, level: int, dice: int) -> Pool:
    """Fighters against fighters. Attack fighters and exhausted groups kill only on a 6."""
    if group.role == "attack" or group.exhausted:
        return Pool(dice, BEAM_SCORES[BEST_DEFENCE], why="needs 6")
    bonus = int(group.role == "interceptor")
    scores = _plus(BEAM_SCORES[level], bonus)
    return Pool(dice, scores, scores, _with(f"vs DL {level}", bonus))
