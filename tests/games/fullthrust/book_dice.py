"""Every weapon as icepool dice, written from the rules and importing nothing of ours."""

from functools import cache

from icepool import Again, Die, d6

NOTHING = Die([0])
DEPTH = 13  # of re-rolls, which leaves an error near 1e-11 a die
TORPEDO_BANDS = {"sr": 2, "er": 3, "lr": 4, "elr": 6}
WARHEADS = {"": d6, "light": Die([1, 2, 3]), "mini": Die([1])}


def band(length, width):
    """Counted from 1, with an edge in the nearer band (GEO-2)."""
    number = 1
    while length > number * width:
        number += 1
    return number


def beam_score(face, level):
    if face >= 6:
        return 2 if level <= 1 else 1
    return int((face == 5 and level <= 2) or (face == 4 and level == 0))


def rerolling(score):
    return Die([*map(score, range(1, 6)), score(6) + Again], again_depth=DEPTH)


@cache
def beam_at_ship(screen, bonus=0):
    unscreened = rerolling(lambda face: beam_score(face + bonus, 0))
    return d6.map(lambda face: beam_score(face + bonus, screen) + (unscreened if face == 6 else 0))


@cache
def beam_at_fighters(level, bonus=0):
    if level > 4:
        return NOTHING
    return needs(6 - bonus) if level == 4 else rerolling(lambda face: beam_score(face + bonus, level))


def needs(number, damage=1):
    return d6.map(lambda face: damage if face >= number else 0)


@cache
def summed(count, die):
    return count @ die


def beam(target, level, added, bonus=0):
    """One beam die from a ship, which adds so much DL against small craft (DEF-23)."""
    if target == "ship":
        return beam_at_ship(level)
    if target in ("missile", "bolt"):
        return needs(6) if added <= 4 else NOTHING
    return beam_at_fighters(level + added, bonus)


@cache
def fighter_at_ordnance(target, bonus):
    return rerolling(lambda face: int(face + bonus >= 5)) if target == "salvo" else needs(6 - bonus)


def fighters(weapon, target, length, count, level):
    close = length <= 0.5
    if weapon.startswith("fighter-torpedo"):
        reach, _, warhead = weapon.removeprefix("fighter-torpedo-").partition("-")
        number = 1 if close else 1 + band(length, TORPEDO_BANDS[reach])
        return count @ needs(number, WARHEADS[warhead]) if target == "ship" else NOTHING
    dice = count * max(0, 4 - band(length, 6)) if weapon == "fighter-missiles" else max(0, count + 1 - band(length, 2))
    interceptor, attack = weapon == "interceptors", weapon == "attack-fighters"
    if target == "ship":
        screen = 0 if weapon in ("fighter-missiles", "kinetic-fighters") else level
        return NOTHING if interceptor else summed(dice, beam_at_ship(screen, int(attack)))
    if target == "fighters":
        return dice @ (needs(6) if attack and level <= 4 else beam_at_fighters(level, int(interceptor)))
    if target == "salvo" and weapon == "fighter-missiles":
        return summed(dice, beam_at_fighters(0, int(close)))
    return NOTHING if attack else summed(dice, fighter_at_ordnance(target, close + interceptor))


def scattergun(target, length, level):
    roll = d6 - (band(length, 6) - 1)
    if target == "missile":
        return roll.map(lambda result: int(result >= 4))
    if target == "bolt":
        return roll.map(lambda result: beam_score(result, 0))
    return roll.map(lambda result: max(0, (result + 1) // 2 if level else result))


def point_defence(weapon, target, length, level):
    added, close = band(length, 6) - 1, length <= 0.5 and target == "fighters"
    if target == "ship":
        return d6.map(lambda face: beam_score(face, 0)) if weapon == "scattergun" and length <= 6 else NOTHING
    if weapon in ("pds", "pulser-pd"):
        return beam(target, level, added, int(length <= 0.5))
    if weapon in ("scattergun", "interceptor-pod"):
        return scattergun(target, length, level) if weapon == "scattergun" or length <= 12 else NOTHING
    if target == "bolt":
        return NOTHING
    if weapon == "beam1-pd":
        return beam(target, level, 0 if close else added + 2)
    total = level + added + 2
    return NOTHING if total > 4 else needs(5 if total == 2 and target != "missile" else 6)


def to_hit(weapon, target, length):
    size, rung = int(weapon[-1]) if weapon[-1].isdigit() else 1, band(length, 6)
    reach, number, damage = {
        "torpedo": (30, 1 + rung, d6),
        "torpedo2": (30, 1 + rung, 2 @ d6),
        "needle": (12, 5, 1),
        "mkp": (12, 4, 4),
        "lance-pod": (24, 2 + rung, d6),
        "leech-pod": (24, 2 + rung, 2),
    }.get(weapon) or (30, 1 + rung, d6.map(lambda face: 2 * size if face <= size and face != 6 else size))
    if length > reach:
        return NOTHING
    if target != "ship":
        return needs(number + size)
    return Die([0, 0, 0, 4, 4, 8]) if weapon == "mkp" else needs(number, damage)


def ordnance(weapon, target, length, level):
    if length > 6 or target not in (("ship", "fighters") if weapon.startswith("plasma") else ("ship",)):
        return NOTHING
    if weapon.startswith("plasma"):
        return int(weapon[6:]) @ d6.map(lambda face: 0 if target == "ship" and face > 6 - level else face)
    return d6 @ d6 if weapon == "salvo" else 2 @ d6


def mount(weapon, target, length, level):
    if weapon.startswith(("salvo", "missile", "plasma")):
        return ordnance(weapon, target, length, level)
    weapon = "pds" if weapon == "spicule" else weapon
    if weapon in ("pds", "scattergun", "interceptor-pod") or weapon.endswith("-pd"):
        return point_defence(weapon, target, length, level)
    if weapon.startswith("beam"):
        size = int(weapon[4:])
        added = 0 if size == 1 and length <= 0.5 and target == "fighters" else size
        return max(0, size + 1 - band(length, 12)) @ beam(target, level, added)
    if weapon.startswith("pulser"):
        dice, reach, added = {"c": (6, 12, 1), "m": (2, 24, 2), "l": (1, 36, 3)}[weapon[-1]]
        return summed(dice, beam(target, level, added)) if length <= reach else NOTHING
    if weapon == "stinger":
        return beam(target, level, band(length, 12)) if length <= 72 else NOTHING
    if weapon == "submunition":
        return max(0, 4 - band(length, 6)) @ beam(target, 0 if target == "ship" else level, 1)
    return to_hit(weapon, target, length)


def book_die(weapon, target, length, count, level):
    if "fighter" in weapon or weapon == "interceptors":
        return fighters(weapon, target, length, count, level)
    return summed(count, mount(weapon, target, length, level))
