"""Step 1A: moves, launches and salvoes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.games.fullthrust.geometry import arcs_to, distance, turned
from bot.games.fullthrust.legality.common import mu, nearest, on_table, own, put
from bot.games.fullthrust.notation.words import called
from bot.games.fullthrust.orders import FireSalvo, Launch, Move, coordinates
from bot.games.fullthrust.rules.launch import SALVO_RANGE, aim_point, loaded_launchers, ready_groups
from bot.games.fullthrust.rules.movement import legal_moves, plot, turning_cap
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship


def amend(table: Table, ship: Ship, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, Move):
        _check_move(ship, order)
    elif isinstance(order, Launch):
        _check_launch(table, ship, order)
    elif isinstance(order, FireSalvo):
        order = _with_launcher(table, ship, own(draft, ship), order)
    else:
        idle: list[Order] = [Launch(ship.tag, ())] if ready_groups(table, ship) else []
        idle += [FireSalvo(ship.tag, None)] if loaded_launchers(ship) else []
        return [*put(draft, order)[:-1], *idle, Move(ship.tag)]
    amended = put(draft, order)
    lines = own(amended, ship)
    if any(isinstance(line, Move) and line.thrust for line in lines) and launches(lines):
        way_out = f"{ship.tag} launch none" if isinstance(order, Move) else f"{ship.tag} -"
        raise Illegal(f"{called(ship)} must hold course and speed to launch fighters. Write `{way_out}` first.")
    return amended


def launches(lines: Sequence[Order]) -> bool:
    return any(isinstance(line, Launch) and line.groups for line in lines)


def _check_move(ship: Ship, move: Move) -> None:
    thrust, turn = ship.thrust, abs(move.turn)
    if thrust and not ship.velocity and not move.speed and turn < 12:
        return
    if move.thrust > thrust:
        sum_ = f" ({turn} to turn + {abs(move.speed)} for speed)" if turn and move.speed else ""
        raise Illegal(f"{called(ship)} can't make `{move.helm}`: it needs {move.thrust} thrust, has {thrust}{sum_}.")
    if turn > turning_cap(thrust):
        raise Illegal(f"{called(ship)} can't turn {turn} points: thrust {thrust} allows {turning_cap(thrust)}.")
    if ship.velocity + move.speed < 0:
        raise Illegal(f"{called(ship)} can't slow by {-move.speed}: its velocity is only {ship.velocity}.")


def _check_launch(table: Table, ship: Ship, order: Launch) -> None:
    ready = [group.tag for group in ready_groups(table, ship)]
    for tag in order.groups:
        group = table.groups.get(tag)
        if tag in ready:
            continue
        if group is None or group not in table.aboard(ship):
            why = "it is not aboard"
        else:
            why = f"it is re-arming until turn {group.ready_turn}" if group.ready_turn else "it cannot be re-armed"
        raise Illegal(f"{called(ship)} can't launch **{tag}**: {why}. Ready to launch: {listed(ready) or 'nothing'}.")


def _with_launcher(table: Table, ship: Ship, lines: Sequence[Order], order: FireSalvo) -> FireSalvo:
    """Pick a launcher that bears: an idle one if there is one, or else change an earlier line's aim."""
    if order.aim is None:
        return order
    launchers = [each for each in loaded_launchers(ship) if each in ship.named(order.launcher or "salvo")]
    if not launchers:
        lacks = "no working launcher with a load in its magazine" if ship.working("fcs") else "no working fire control"
        raise Illegal(f"{called(ship)} can't launch a salvo: it has {lacks}.")
    if isinstance(order.aim, str):
        on_table(table, order.aim)
    point = aim_point(table, order.aim)
    cannot = f"{called(ship)} can't place a salvo at {coordinates(point)}"
    if (length := distance(ship.at, point)) > SALVO_RANGE:
        raise Illegal(f"{cannot}: that is {mu(length)} away, and a salvo reaches {SALVO_RANGE}.")
    arcs = arcs_to(ship.at, ship.course, point)
    bearing = [launcher for launcher in launchers if bears(launcher, arcs)]
    if not bearing:
        raise Illegal(f"{cannot}: that is in arc {arcs[0]}, and its launcher covers {' '.join(launchers[0].arcs)}.")
    busy = [ship.system(line.launcher) for line in lines if isinstance(line, FireSalvo) and line.launcher]
    for launcher in sorted(bearing, key=lambda each: each in busy):
        drawn = sum(other.magazine == launcher.magazine for other in busy if other is not launcher)
        if drawn < ship.system(launcher.magazine or "").loads:
            return replace(order, launcher=launcher.label)
    raise Illegal(f"{cannot}: its other launchers have taken the magazine's last load.")


def choices(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
    """One menu turns and another changes speed, each keeping what it can of the other's answer."""
    now = next((line for line in own(draft, ship) if isinstance(line, Move)), Move(ship.tag))
    ready = tuple(group.tag for group in ready_groups(table, ship))
    launch_options = dict.fromkeys([ready, *((tag,) for tag in ready), ()]) if ready else {}
    yield from (Choice(Launch(ship.tag, groups), "Launch") for groups in launch_options)
    if loaded_launchers(ship):
        enemies = nearest(ship, (other for other in table.fleet() if other.side != ship.side))
        yield from (Choice(FireSalvo(ship.tag, aim), "Launch") for aim in [*(enemy.tag for enemy in enemies), None])
    moves = list(legal_moves(ship))
    for turn in sorted({move.turn for move in moves}):
        closest = min((move for move in moves if move.turn == turn), key=lambda move: abs(move.speed - now.speed))
        yield Choice(closest, "Turn")
    yield from (Choice(move, "Speed") for move in sorted(moves, key=lambda move: -move.speed) if move.turn == now.turn)
    yield from map(Choice, moves)


def foretell(table: Table, ship: Ship, order: Move | Launch | FireSalvo) -> str:
    if isinstance(order, Launch):
        return listed(table.groups[tag].type for tag in order.groups)
    if isinstance(order, Move):
        end = plot(ship, order)[-1]
        off = "" if table.holds(end) else ", OFF THE TABLE: it withdraws"
        course, velocity = turned(ship.course, order.turn), ship.velocity + order.speed
        return f"to {end[0]:.1f},{end[1]:.1f}, course {course}, V{velocity}{off}"
    if order.aim is None:
        return ""
    point = aim_point(table, order.aim)
    loads = ship.system(ship.system(order.launcher or "").magazine or "").loads
    return f"at {point[0]:.1f},{point[1]:.1f}, {mu(distance(ship.at, point))}, from {count(loads, 'load')}"
