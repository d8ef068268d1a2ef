"""Step 1A: a salvo goes where it covers most of the places that the enemy can reach, or stays in the magazine."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.games.fullthrust.geometry import arcs_to
from bot.games.fullthrust.orders import FireSalvo
from bot.games.fullthrust.pilot.chart import Contact, courses
from bot.games.fullthrust.rules.launch import SALVO_RANGE
from bot.games.fullthrust.rules.salvoes import SEEKING_RANGE
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import System

GOOD_ODDS = 0.65  # of finding a ship, while there are turns enough to wait for them
COASTING = 0.2  # the chance that a ship which could manoeuvre does not
FOLLOWING = 0.75  # a second salvo's worth on one ship: it may be wasted, but it meets less point defence
Guess = tuple[complex, float]  # a place, and the chance that a ship ends there


def lead_salvoes(table: Table, me: Contact, foes: Sequence[Contact]) -> Iterator[FireSalvo]:
    ship, launchers = me.ship, me.launchers
    if not launchers:
        return
    reachable = [foe for foe in foes if abs(foe.coasts_to - me.at) < SALVO_RANGE + SEEKING_RANGE + foe.thrust]
    near = sorted(reachable, key=lambda foe: abs(foe.coasts_to - me.at))[:4]
    guesses = [_guesses(foe) for foe in near]
    aims = [_aim(me, foe) for foe in near]
    odds = {aim: [_cover(aim, each) for each in guesses] for aim in aims}
    prizes = [foe.prize / (3 + len(foe.ship.working("pds"))) for foe in near]
    loads = {magazine.label: magazine.loads for magazine in ship.working("magazine")}
    plenty = sum(loads.values()) >= len(launchers) * (table.last_turn - table.turn + 1)
    # A ship that may not live to fire them has no reason to save its loads.
    needed = 0.1 if plenty or 2 * ship.hull_lost >= ship.hull else GOOD_ODDS

    def value(aim: complex) -> float:
        shares = odds[aim]
        return _any_of(shares) * sum(map(math.prod, zip(shares, prizes, strict=True))) / sum(shares)

    for launcher in launchers:
        options = [aim for aim in odds if _any_of(odds[aim]) >= needed and _bears(me, launcher, aim)]
        if options and loads.get(launcher.magazine or ""):
            aim = max(options, key=value)
            loads[launcher.magazine or ""] -= 1
            prizes = [prize * (1 - (1 - FOLLOWING) * share) for prize, share in zip(prizes, odds[aim], strict=True)]
            yield FireSalvo(ship.tag, (aim.imag, aim.real), launcher.label)


def _bears(me: Contact, launcher: System, aim: complex) -> bool:
    return bears(launcher, arcs_to(me.ship.at, me.ship.course, (aim.imag, aim.real)))


def _guesses(foe: Contact) -> list[Guess]:
    return [(foe.at + end * foe.heading, chance) for end, chance in _likely_ends(foe.thrust, foe.ship.velocity)[1]]


@lru_cache(maxsize=1024)
def _likely_ends(thrust: int, velocity: int) -> tuple[complex, list[Guess]]:
    """Their middle, and each. Any move is possible, but ships under fire turn and brake more than they speed up."""
    moves = courses(thrust, velocity)
    weights = [0.5 if move.speed > 0 else 1 for move in moves]
    share = (1 - COASTING) / sum(weights)
    ends = [(move.end, weight * share) for move, weight in zip(moves, weights, strict=True)]
    ends.append((complex(velocity), COASTING))
    return sum(end * chance for end, chance in ends), ends


def _aim(me: Contact, foe: Contact) -> complex:
    """As near as it can get to the middle of the foe's moves; to a tenth of a mu, as a player would write it."""
    aim = foe.at + foe.heading * _likely_ends(foe.thrust, foe.ship.velocity)[0]
    if (length := abs(aim - me.at)) > SALVO_RANGE - 0.1:
        aim = me.at + (aim - me.at) * (SALVO_RANGE - 0.1) / length
    return complex(round(aim.real, 1), round(aim.imag, 1))


def _cover(aim: complex, guesses: Sequence[Guess]) -> float:
    return sum([chance for place, chance in guesses if abs(place - aim) <= SEEKING_RANGE])


def _any_of(chances: Sequence[float]) -> float:
    return 1 - math.prod(1 - chance for chance in chances)
