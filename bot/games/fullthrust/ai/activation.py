"""Step 4A: the battle plan. Declared attacks go before the ships, whose fire is shared out around them."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.expected_fire import declared_hits
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.ai.gunnery import choose_volleys, count_fire
from bot.games.fullthrust.ai.values import boxes_left
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.rules.activation import has_own_fire
from bot.games.fullthrust.rules.ordnance import harmed_by
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.units import Group, Marker, Ship, Unit


class Priority(IntEnum):
    """The order in which kinds of unit activate."""

    DECLARED = 0  # its target cannot be changed, so it lapses if anything else destroys that first (SEQ-12)
    BURST = 1  # a bolt that would kill its own side's craft waits until they have attacked
    SHIP = 2  # it can choose again when it sees what is left
    DOGFIGHT = 3  # it is the same whenever it is fought


def plan_activations(question: Question[View]) -> Iterator[Order]:
    """A line for each unit, best first. They are made as they are asked for, since play needs only the first."""
    table = question.view.table
    forecast: Forecast | None = None  # it is worked out for the first ship
    for unit in _in_order(table, question.view.side, [table[tag] for tag in question.units]):
        if not isinstance(unit, Ship):
            yield Fire(unit.tag)
            continue
        forecast = forecast or _fire_so_far(question)
        if volleys := choose_volleys(table, unit, question.doctrine, forecast):
            yield Fire(unit.tag, volleys)
        elif has_own_fire(table, unit):
            yield Hold(unit.tag, by_ship=True)
        else:
            yield Fire(unit.tag)  # for its escorts' attacks


def _in_order(table: Table, side: str | None, units: Sequence[Unit]) -> Iterator[Unit]:
    """The units by priority, and then by urgency. Each priority is sorted only when it is reached."""
    by_priority: dict[Priority, list[Unit]] = {priority: [] for priority in Priority}
    friends = table.flying(side)
    charges = {unit.charge for unit in friends if isinstance(unit, Group) and unit.attack}
    for unit in units:
        by_priority[_priority(table, unit, charges, friends)].append(unit)
    for equals in by_priority.values():
        yield from sorted(equals, key=_urgency, reverse=True)


def _fire_so_far(question: Question[View]) -> Forecast:
    """The declared attacks that are still to be made, and the lines that the plan already has for other ships."""
    table = question.view.table
    forecast = declared_hits(table, question.view.side)
    for line in question.written:
        ship = table.live(line.unit)
        if isinstance(line, Fire) and isinstance(ship, Ship) and not ship.activated and ship.tag not in question.units:
            count_fire(table, ship, line.volleys, forecast)
    return forecast


def _priority(table: Table, unit: Unit, charges: Collection[str | None], friends: Sequence[Unit]) -> Priority:
    """A unit's priority. `charges` are those whose escorts have an attack to make when they activate (SEQ-11)."""
    if unit.tag in charges:
        return Priority.DECLARED
    if isinstance(unit, Ship):
        return Priority.SHIP
    if isinstance(unit, Group):
        return Priority.DOGFIGHT if unit.dogfight else Priority.DECLARED
    if unit.type == "bolt" and any(harmed_by(table, unit, friends)):
        return Priority.BURST
    return Priority.DECLARED


def _urgency(unit: Unit) -> float:
    """How soon a unit should fire among those of its priority: first, whatever hits hard and is easily destroyed."""
    if isinstance(unit, Ship):
        return unit.points / boxes_left(unit) + unit.points / 40
    return unit.strength * (3 if isinstance(unit, Marker) else 2)
