"""Step 1A: a salvo goes where it covers most of the places that the enemy can reach, or stays in the magazine."""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence

from bot.games.fullthrust.geometry import arcs_to
from bot.games.fullthrust.orders import FireBolt, FireMissile, FireSalvo
from bot.games.fullthrust.pilot.chart import Contact, spot
from bot.games.fullthrust.rules.launch import BOLT_RANGE, EXTENDED_RANGE, KINDS, SALVO_RANGE, magazine, salvo_stores
from bot.games.fullthrust.rules.missiles import MISSILE_MOVE
from bot.games.fullthrust.rules.salvoes import radius
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.stores import STORES
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Group

GOOD_ODDS = 0.65  # of finding a ship, while there are turns enough to wait for them
WORTH_A_BOLT = 0.3  # it costs only the turn that it takes to recharge
CLEARANCE = 1  # mu between a burst and a friend
COASTING = 0.2  # the chance that a ship which could manoeuvre does not
FOLLOWING = 0.75  # a second salvo's worth on one ship: it may be wasted, but it meets less point defence
Guess = tuple[complex, float]  # a place, and the chance that a ship ends there


def lead_ordnance(
    table: Table, me: Contact, foes: Sequence[Contact], friends: Collection[complex]
) -> Iterator[FireSalvo]:
    ship = me.ship
    if not me.launchers:
        return
    near = sorted(foes, key=lambda foe: abs(foe.coasts_to - me.at))[:4]
    guesses = [_guesses(foe) for foe in near]
    prizes = [foe.prize / (3 + len(foe.ship.working("pds"))) for foe in near]
    tubes = [launcher for launcher in me.launchers if launcher.kind in KINDS["salvo"]]
    loads = {each.label: [each.loads, each.extended] for each in (magazine(ship, launcher) for launcher in tubes)}
    plenty = sum(map(sum, loads.values())) >= len(tubes) * (table.last_turn - table.turn + 1)
    # A ship that may not live to fire them has no reason to save its loads.
    needed = 0.1 if plenty or 2 * ship.hull_lost >= ship.hull else GOOD_ODDS
    for launcher in me.launchers:
        if launcher.kind == "missile":
            yield from _missile(me, launcher, near)
            continue
        bolt, left = launcher.kind == "plasma", loads.get(launcher.magazine or "", [1, 0])
        reach = BOLT_RANGE if bolt else EXTENDED_RANGE if left[1] else SALVO_RANGE
        burst = radius(table, "bolt" if bolt else "salvo")
        aims = (_aim(me.at, each, reach) for each in guesses)
        odds = {aim: [_cover(aim, each, burst) for each in guesses] for aim in aims if _bears(me, launcher, aim)}
        options = [aim for aim in odds if _any_of(odds[aim]) >= (WORTH_A_BOLT if bolt else needed)]
        if bolt:
            options = [aim for aim in options if all(abs(friend - aim) > burst + CLEARANCE for friend in friends)]
        if options and any(left):
            aim = max((_value(odds[aim], prizes), place, aim) for place, aim in enumerate(options))[2]
            left[abs(aim - me.at) > SALVO_RANGE or not left[0]] -= 1
            prizes = [prize * (1 - (1 - FOLLOWING) * share) for prize, share in zip(prizes, odds[aim], strict=True)]
            yield (FireBolt if bolt else FireSalvo)(ship.tag, (aim.imag, aim.real), launcher.label)


def _value(shares: Sequence[float], prizes: Sequence[float]) -> float:
    return _any_of(shares) * sum(map(math.prod, zip(shares, prizes, strict=True))) / sum(shares)


def _missile(me: Contact, launcher: System, foes: Sequence[Contact]) -> Iterator[FireSalvo]:
    """At the best ship ahead that it can reach in two turns."""
    ahead = [foe for foe in foes if abs(cmath.phase((foe.coasts_to - me.at) / me.heading)) < math.radians(45)]
    if reachable := [foe for foe in ahead if abs(foe.coasts_to - me.at) < 2 * MISSILE_MOVE]:
        yield FireMissile(me.ship.tag, max(reachable, key=lambda foe: foe.prize).ship.tag, launcher.label)


def lead_fighter_salvo(table: Table, group: Group, foes: Sequence[Contact]) -> Iterator[FireSalvo]:
    store, at = salvo_stores(group)[0], spot(group.at)
    guesses = [_guesses(foe) for foe in sorted(foes, key=lambda foe: abs(foe.coasts_to - at))[:4]]
    aims = [_aim(at, each, STORES[store].reach) for each in guesses]
    odds = {aim: _any_of([_cover(aim, each, radius(table, "salvo")) for each in guesses]) for aim in aims}
    aim = max(odds, key=odds.__getitem__, default=0)
    yield (
        FireSalvo(group.tag, (aim.imag, aim.real), store)
        if odds.get(aim, 0) >= GOOD_ODDS
        else FireSalvo(group.tag, None)
    )


def _bears(me: Contact, launcher: System, aim: complex) -> bool:
    return bears(launcher, arcs_to(me.ship.at, me.ship.course, (aim.imag, aim.real)))


def _guesses(foe: Contact) -> list[Guess]:
    """Any move is possible, but ships under fire turn and brake more than they speed up."""
    weights = [0.5 if course.move.speed > 0 else 1 for course in foe.courses]
    share = (1 - COASTING) / sum(weights)
    ends = [
        (foe.at + each.end * foe.heading, weight * share) for each, weight in zip(foe.courses, weights, strict=True)
    ]
    return [*ends, (foe.coasts_to, COASTING)]


def _aim(origin: complex, guesses: Sequence[Guess], reach: float) -> complex:
    """As near as it can get to the middle of the foe's moves; to a tenth of a mu, as a player would write it."""
    aim = sum(end * chance for end, chance in guesses)
    if (length := abs(aim - origin)) > reach - 0.1:
        aim = origin + (aim - origin) * (reach - 0.1) / length
    return complex(round(aim.real, 1), round(aim.imag, 1))


def _cover(aim: complex, guesses: Sequence[Guess], burst: float) -> float:
    return sum([chance for place, chance in guesses if abs(place - aim) <= burst])


def _any_of(chances: Sequence[float]) -> float:
    return 1 - math.prod(1 - chance for chance in chances)
