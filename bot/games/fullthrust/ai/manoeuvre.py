"""Scoring a ship's moves, for arcs and range, and for keeping in formation and on the table."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import ShipEstimate
from bot.games.fullthrust.ai.firepower import coasting_power, mean_damage
from bot.games.fullthrust.ai.formation import FIGHTING_RANGE
from bot.games.fullthrust.ai.vectors import to_point
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.rules.power import affords
from bot.games.fullthrust.state import Table

SAFE_RANGE = 40  # where an unarmed ship likes the enemy to be
FORMATION = 4  # mu from its station: near enough to share point defence, and for area defence

# What a move costs, in points, to set against the damage that it should do.
CAUTION = 0.25  # of the fire that could be turned on it, since there are other targets
OUT_OF_FORMATION = 5.0  # a mu out of formation
OUT_OF_RANGE = 0.4  # a mu, next turn
OFF_THE_BOW = 6.0  # a radian, next turn
TOO_FAST = 4.0  # a point of velocity beyond what it can turn or shed
THRUST_COST = 0.4  # a point of thrust, so that a draft is no busier than it needs to be
OVERSHOOT = 30.0  # a mu that it could not help going over the edge


def overshoot(table: Table, me: ShipEstimate, end: complex, motion: complex) -> float:
    """How far past the edge it would be by the time that it had braked to a stop; far more, if it is off already."""
    if table.size is None:
        return 0
    braking, velocity = max(1, me.thrust), round(abs(motion))
    turns = velocity // braking
    stop = end + motion / (velocity or 1) * (turns * velocity - braking * turns * (turns + 1) / 2)
    beyond = max(0, -stop.imag, -stop.real, stop.imag - table.size[0], stop.real - table.size[1])
    return beyond if table.contains(to_point(end)) else beyond + 100


def best_move(
    table: Table, me: ShipEstimate, foes: Sequence[ShipEstimate], station: complex | None, written: Sequence[Order]
) -> Move:
    """The move with the best score: the damage that the ship could do from its end, less the costs above."""
    near = sorted(foes, key=lambda foe: abs(foe.coasts_to - me.coasts_to))[:4]
    target = near[0]
    if me.armed:
        target = max(near, key=lambda foe: foe.damage_value / (12 + abs(foe.coasts_to - me.coasts_to)))
    later = target.coasts_to + target.motion  # where it will be next turn
    liked, turning = (FIGHTING_RANGE, OFF_THE_BOW) if me.armed else (SAFE_RANGE, 0)
    more_to_come = table.turn < table.last_turn
    # A Sa'Vasku ship's thrust comes out of its guns.
    drain = me.ship.thrust_cost(10) / 10 / max(1, coasting_power(me.ship)) if me.ship.traits.uses_power else 0
    best, most = Move(""), -1e9
    for move, thrust, offset, pivot, onward in me.move_options:
        end, heading, motion = me.at + offset * me.heading, pivot * me.heading, onward * me.heading
        score = -THRUST_COST * thrust - OVERSHOOT * overshoot(table, me, end, motion)
        if station is not None:
            score -= OUT_OF_FORMATION * max(0, abs(end - station) - FORMATION)
        if more_to_come:
            score -= OUT_OF_RANGE * abs(abs(later - end - motion) - liked)
            off_the_bow, excess_speed = abs(cmath.phase((later - end) / heading)), max(0, abs(motion) - 4 - me.thrust)
            score -= turning * off_the_bow + TOO_FAST * excess_speed
        dealt = 0.0
        for foe in near:
            gap = foe.coasts_to - end
            dealt = max(dealt, foe.damage_value * mean_damage(me.firepower, gap / heading))
            score -= CAUTION * me.damage_value * mean_damage(foe.firepower, -gap / foe.heading)
        dealt *= max(0, 1 - drain * thrust)
        # The gentlest moves come first, and keep a tie.
        if score + dealt > most + 1e-6 and (not (thrust and written) or affords(me.ship, [*written, move])):
            best, most = move, score + dealt
    return replace(best, unit=me.ship.tag)
