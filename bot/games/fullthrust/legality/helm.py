"""Step 1A: a ship's move, and whether its orders can all be carried out together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count
from bot.core.words import called
from bot.games.fullthrust.geometry import turned
from bot.games.fullthrust.legality import launching, ordnance, power
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireOrdnance
from bot.games.fullthrust.orders.power import SetPower
from bot.games.fullthrust.orders.systems import SystemOrder, open_switches, switched_on
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.rules.movement import legal_moves, new_velocity, plot, thrusters, turning_cap
from bot.games.fullthrust.rules.power import power_needed
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import rough_coordinates, tallied
from bot.games.fullthrust.units import Group, Ship

MOST_SPEEDS = 25  # what a menu holds; a Sa'Vasku ship may have many more


def add_order(table: Table, unit: Ship | Group, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, Hold) and isinstance(unit, Group) and not ordnance.kinds(table, unit):
        raise Illegal(f"{called(unit)} has no salvo to hold back, so `{order}` belongs to a later step.")
    if isinstance(order, Hold):
        return [*with_order(draft, order)[:-1], *_idle(table, unit)]
    if isinstance(order, FireOrdnance):
        order = ordnance.with_launcher(table, unit, lines_of(draft, unit), order)
    if isinstance(unit, Group):
        return [*(line for line in draft if line.unit != unit.tag), order]
    if isinstance(order, Move):
        if order.thrust and (condition := unit.barred_from("thrust")):
            raise Illegal(f"{called(unit)} {condition.reason}, and must hold its course and speed.")
        (_check_move if unit.drift is None else _check_vector)(unit, order)
    elif isinstance(order, Launch):
        order = launching.as_many_as_possible(table, unit, order)
    elif isinstance(order, SetPower):
        power.check_line(unit)
    amended = order.add_order(table, unit, draft) if isinstance(order, SystemOrder) else with_order(draft, order)
    _check_together(unit, lines_of(amended, unit), order)
    return amended


def _idle(table: Table, unit: Ship | Group) -> list[Order]:
    """A hold spelt out, so that a later line changes only its own part of it."""
    idle: list[Order] = [kind(unit.tag, None) for kind in ordnance.kinds(table, unit)]
    if isinstance(unit, Group):
        return idle
    idle += [Launch(unit.tag, ())] if ready_groups(table, unit) else []
    idle += [switch(unit.tag, 0) for switch in open_switches(table, unit) if not switch.irreversible]
    return [*idle, Move(unit.tag)]


def _check_together(ship: Ship, lines: Sequence[Order], newest: Order) -> None:
    thrusts = next((line for line in lines if isinstance(line, Move) and line.thrust), None)
    launch = next((line for line in lines if isinstance(line, Launch) and line.groups), None)
    fires = next((line for line in lines if isinstance(line, FireOrdnance) and line.aim is not None), None)
    clashes: list[tuple[Order | None, Order | None, str]] = [
        (thrusts, launch, "must hold course and speed to launch fighters")
    ]
    if switch := switched_on(lines, barring="thrust"):
        clashes.append((thrusts, switch, f"can use no thrust {switch.while_on}"))
    if switch := switched_on(lines, barring="attack"):
        clashes.append((fires, switch, f"can fire nothing {switch.while_on}"))
    for one, other, why in clashes:
        if one and other:
            earlier = other if one is newest else one
            undo = "-" if isinstance(earlier, Move) else f"{earlier.kind} none"
            raise Illegal(f"{called(ship)} {why}. Write `{ship.tag} {undo}` first.")
    if ship.traits.uses_power:
        power.check_total(ship, lines)


def _check_move(ship: Ship, move: Move) -> None:
    thrust, turn, cap = ship.thrust, abs(move.turn), turning_cap(ship)
    if thrust and not (ship.velocity or move.speed or move.roll) and turn < 12:
        return
    if move.thrust > thrust:
        parts = ((move.roll, "to roll"), (turn, "to turn"), (abs(move.speed), "for speed"))
        sums = [f"{points:d} {what}" for points, what in parts if points]
        sum_ = f" ({' + '.join(sums)})" if len(sums) > 1 else ""
        raise Illegal(f"{called(ship)} can't make `{move.helm}`: it needs {move.thrust} thrust, has {thrust}{sum_}.")
    if turn + move.roll > cap:
        raise Illegal(
            f"{called(ship)} can't turn {turn} points{' and roll' if move.roll else ''}: thrust {thrust} allows {cap}."
        )
    if ship.velocity + move.speed < 0:
        raise Illegal(f"{called(ship)} can't slow by {-move.speed}: its velocity is only {ship.velocity}.")


def _check_vector(ship: Ship, move: Move) -> None:
    """At most one rotation and one push, paid for by thrusters."""
    kinds, used = [code[0] for code, _ in move.steps], move.thrust - move.speed
    if kinds.count("T") > 1 or kinds.count("P") > 1:
        why = "a ship makes at most one rotation and one push a turn"
    elif move.speed > ship.thrust:
        why = f"it needs {move.speed} main drive, has {ship.thrust}"
    elif used > thrusters(ship):
        why = f"it needs {count(used, 'thruster point')}, has {thrusters(ship)}"
    else:
        return
    raise Illegal(f"{called(ship)} can't make `{move.helm}`: {why}.")


def choices(table: Table, unit: Ship | Group, draft: Sequence[Order]) -> Iterator[Choice]:
    """One menu turns and another changes speed, each keeping what it can of the other's answer."""
    if isinstance(unit, Group):
        yield from ordnance.choices(table, unit, draft)
        return
    now = next((line for line in lines_of(draft, unit) if isinstance(line, Move)), Move(unit.tag))
    moves = list(legal_moves(unit))
    for turn in sorted({move.turn for move in moves}):
        closest = min((move for move in moves if move.turn == turn), key=lambda move: abs(move.speed - now.speed))
        yield Choice(closest, "Turn")
    yield Choice(replace(now, roll=not now.roll), "Turn")
    speeds = sorted((move for move in moves if move.turn == now.turn), key=lambda move: abs(move.speed))[:MOST_SPEEDS]
    yield from (Choice(move, "Speed") for move in sorted(speeds, key=lambda move: -move.speed))
    unpushed = tuple(step for step in now.steps if step[0][0] != "P")
    for push in product(("PP", "PS", "PR"), range(1, 1 + thrusters(unit))) if unit.drift is not None else []:
        yield Choice(Move.vector(unit.tag, (*unpushed, push), roll=now.roll), "Speed")
    yield from (Choice(order, ordnance.MENU) for order in launching.options(table, unit, draft))
    yield from ordnance.choices(table, unit, draft)
    yield from (Choice(order, ordnance.MENU) for order in _system_options(table, unit, draft))
    yield from map(Choice, moves)


def _system_options(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Order]:
    """What cannot be undone comes last, and only for a ship that has been hurt or is drafted to coast."""
    switches = open_switches(table, ship)
    for switch in switches:
        if not switch.irreversible:
            yield from switch.choices(table, ship, draft)
    yield from power.options(ship)
    for switch in switches:
        if switch.irreversible and (ship.hull_lost or Move(ship.tag) in draft):
            yield from switch.choices(table, ship, draft)


def describe_order(table: Table, ship: Ship, order: Move | Launch) -> str:
    if isinstance(order, Launch):
        return tallied(" with ".join([table.groups[tag].type, *table.groups[tag].stores]) for tag in order.groups)
    if departure := ship.departure(table.turn):
        return f"LEAVES {departure.upper()} half-way through its move"
    end = plot(ship, order)[-1]
    off = "" if table.contains(end) else ", OFF THE TABLE: it withdraws"
    cost = f", {power_needed(ship, [order]).move} power" if ship.traits.uses_power and order.thrust else ""
    facing = f"{'course' if ship.drift is None else 'facing'} {turned(ship.course, order.turn)}"
    return f"to {rough_coordinates(end)}, {facing}, V{new_velocity(ship, order)}{cost}{off}"
