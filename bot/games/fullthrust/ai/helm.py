"""Step 1A: manoeuvre for arcs and range, keep together and on the table, and launch."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import ShipEstimate, estimate
from bot.games.fullthrust.ai.firepower import coasting_power, mean_damage
from bot.games.fullthrust.ai.ordnance import aim_fighter_salvo
from bot.games.fullthrust.ai.ordnance_forecast import OrdnanceForecast
from bot.games.fullthrust.ai.system_orders import system_orders
from bot.games.fullthrust.ai.vectors import to_complex
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.launch import Launch, launches
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireSalvo
from bot.games.fullthrust.orders.systems import switched_on
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.rules.movement import plot
from bot.games.fullthrust.rules.power import affords
from bot.games.fullthrust.state import Table, View

FIGHTING_RANGE, SAFE_RANGE = 10, 40  # where a ship likes the enemy, with weapons and without
FORMATION = 4  # mu from its station: near enough to share point defence, and for area defence
SQUADRON = 30  # ships further than this from a leader follow another

# What a move costs, in points, to set against the damage that it should do.
CAUTION = 0.25  # of the fire that could be turned on it, since there are other targets
OUT_OF_FORMATION = 5.0  # a mu out of formation
OUT_OF_RANGE = 0.4  # a mu, next turn
OFF_THE_BOW = 6.0  # a radian, next turn
TOO_FAST = 4.0  # a point of velocity beyond what it can turn or shed
THRUST_COST = 0.4  # a point of thrust, so that a draft is no busier than it needs to be
OVERSHOOT = 30.0  # a mu that it could not help going over the edge


@dataclass(slots=True)
class Fleet:
    """A side's ships, and where each will end as far as has been decided."""

    ships: dict[str, ShipEstimate]
    ends: dict[str, complex]
    squadrons: dict[str, list[ShipEstimate]]  # by the tag of each member, with the leader first

    @classmethod
    def of(cls, ships: Sequence[ShipEstimate]) -> Fleet:
        """The heaviest guns lead. Nobody waits for a ship that is unarmed or adrift."""
        fleet = cls({each.ship.tag: each for each in ships}, {each.ship.tag: each.coasts_to for each in ships}, {})
        squadrons: list[list[ShipEstimate]] = []
        for me in sorted(ships, key=lambda each: -each.firepower[0][FIGHTING_RANGE]):
            if me.thrust and (me.armed or me.guards):
                squadron = next((each for each in squadrons if abs(each[0].at - me.at) <= SQUADRON), None)
                if squadron is None:
                    squadrons.append(squadron := [])
                squadron.append(me)
                fleet.squadrons[me.ship.tag] = squadron
        return fleet

    def place(self, tag: str) -> tuple[bool, bool]:
        """Leaders move first and escorts last, so that each knows where the ship that it follows will be."""
        return tag not in self.squadrons or self.squadrons[tag][0].ship.tag != tag, self.ships[tag].guards

    def station(self, me: ShipEstimate) -> complex | None:
        """An escort keeps by the best ship near it, the rest by their leader, and the leader in their midst."""
        squadron = self.squadrons.get(me.ship.tag, [])
        if len(squadron) < 2:
            return None
        wards = [each for each in squadron if not each.guards] if me.guards else []
        if wards:
            return self.ends[max(wards, key=lambda each: each.ship.points / (12 + abs(each.at - me.at))).ship.tag]
        if squadron[0] is me:
            return sum(each.coasts_to for each in squadron) / len(squadron)
        return self.ends[squadron[0].ship.tag]


def order_ships(question: Question[View], *, manoeuvre: bool = True) -> Iterator[Order]:
    view, table = question.view, question.view.table
    estimates = view.cache.get_or_compute(
        "contacts", None, lambda: [estimate(table, ship) for ship in table.flying_ships()]
    )
    foes = [each for each in estimates if each.ship.side != view.side]
    fleet = Fleet.of([each for each in estimates if each.ship.side == view.side])
    for line in question.written:
        if isinstance(line, Move):
            fleet.ends[line.unit] = to_complex(plot(table.ships[line.unit], line)[-1])
    carriers = {
        mission.target for tag, mission in view.sealed.missions.items() if mission.task == "land" and table.live(tag)
    }
    orders: dict[str, list[Order]] = {}
    for tag in sorted((tag for tag in question.units if tag in table.ships), key=fleet.place):
        me = fleet.ships[tag]
        written = lines_of(question.written, me.ship)
        move = next((line for line in written if isinstance(line, Move)), None)
        may_coast = not (manoeuvre and me.thrust and _overshoot(table, me, me.coasts_to, me.motion))
        ready = tuple(group.tag for group in ready_groups(table, me.ship))
        launching = ready and may_coast and not any(isinstance(line, Launch) for line in written)
        orders[tag] = [Launch(tag, ready)] if launching and not (move and move.thrust) else []
        steady = launching or launches(written) or (may_coast and tag in carriers) or not manoeuvre or not foes
        steady = steady or switched_on(written, barring="thrust") is not None
        if move is None and not steady:
            given = fleet.station(me), written
            move = view.cache.get_or_compute(("move", tag), given, partial(_best_move, table, me, foes, *given))
        move = move or Move(tag)
        fleet.ends[tag] = to_complex(plot(me.ship, move)[-1])
        orders[tag].append(move)
    # A bolt must keep clear of where the whole fleet will be, so ordnance is laid last.
    forecast = OrdnanceForecast(view, foes, question.written)
    for tag in question.units:
        written, later = lines_of(question.written, table[tag]), lines_of(question.later, table[tag])
        if tag in orders:
            yield from orders[tag]
            yield from system_orders(forecast, fleet.ships[tag], [*written, *orders[tag]], later, fleet.ends)
        elif any(isinstance(line, Strike | Dogfight) for line in later):
            yield FireSalvo(tag, None)  # a salvo would be its attack for the turn (ORD-8)
        elif not written:
            yield aim_fighter_salvo(forecast, table.groups[tag])


def _overshoot(table: Table, me: ShipEstimate, end: complex, motion: complex) -> float:
    """How far past the edge it would be by the time that it had braked to a stop; far more, if it is off already."""
    if table.size is None:
        return 0
    braking, velocity = max(1, me.thrust), round(abs(motion))
    turns = velocity // braking
    stop = end + motion / (velocity or 1) * (turns * velocity - braking * turns * (turns + 1) / 2)
    beyond = max(0, -stop.imag, -stop.real, stop.imag - table.size[0], stop.real - table.size[1])
    return beyond if table.contains((end.imag, end.real)) else beyond + 100


def _best_move(
    table: Table, me: ShipEstimate, foes: Sequence[ShipEstimate], station: complex | None, written: Sequence[Order]
) -> Move:
    near = sorted(foes, key=lambda foe: abs(foe.coasts_to - me.coasts_to))[:4]
    mission_target = (
        max(near, key=lambda foe: foe.damage_value / (12 + abs(foe.coasts_to - me.coasts_to))) if me.armed else near[0]
    )
    later = mission_target.coasts_to + mission_target.motion
    liked, turning = (FIGHTING_RANGE, OFF_THE_BOW) if me.armed else (SAFE_RANGE, 0)
    more_to_come = table.turn < table.last_turn
    # A Sa'Vasku ship's thrust comes out of its guns.
    drain = me.ship.thrust_cost(10) / 10 / max(1, coasting_power(me.ship)) if me.ship.traits.uses_power else 0
    best, most = Move(""), -1e9
    for move, thrust, offset, pivot, onward in me.move_options:
        end, heading, motion = me.at + offset * me.heading, pivot * me.heading, onward * me.heading
        score = -THRUST_COST * thrust - OVERSHOOT * _overshoot(table, me, end, motion)
        if station is not None:
            score -= OUT_OF_FORMATION * max(0, abs(end - station) - FORMATION)
        if more_to_come:
            score -= OUT_OF_RANGE * abs(abs(later - end - motion) - liked)
            score -= turning * abs(cmath.phase((later - end) / heading)) + TOO_FAST * max(
                0, abs(motion) - 4 - me.thrust
            )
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
