"""Step 1A: salvoes, plasma bolts and missiles. Also what a missile is told once it is flying."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.pictures import Point
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.checks import in_reach, nearest, on_table, why_cannot_attack, why_unable
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.orders.ordnance import FireBolt, FireMissile, FireOrdnance, FireSalvo
from bot.games.fullthrust.rules import launch
from bot.games.fullthrust.rules.missiles import missile_targets, plan_missile
from bot.games.fullthrust.rules.movement import legal_moves, plot
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD, SEEKING_RANGE
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.text import coordinates, mu, rough_coordinates
from bot.games.fullthrust.units import Group, Marker, Ship
from bot.games.fullthrust.units.stores import STORES
from bot.games.fullthrust.units.systems import System

MENU = "Launch and more"


def kinds(table: Table, unit: Ship | Group) -> list[type[FireOrdnance]]:
    """The kinds of ordnance that it could launch now."""
    if isinstance(unit, Group):
        return [FireSalvo] if launch.salvo_stores(unit) else []
    every: list[type[FireOrdnance]] = [FireSalvo, FireBolt, FireMissile]
    return [kind for kind in every if launch.ready_launchers(table, unit, launch.launcher_kinds(kind.kind))]


def with_launcher(table: Table, unit: Ship | Group, lines: Sequence[Order], order: FireOrdnance) -> FireOrdnance:
    """Pick a launcher that bears: an idle one if there is one, or else change an earlier line's aim."""
    if order.aim is None:
        return order
    if isinstance(order.aim, str):
        on_table(table, order.aim)
    point = launch.aim_point(table, order.aim)
    if isinstance(unit, Group):
        return replace(order, launcher=_store(unit, order, point))
    ready = launch.ready_launchers(table, unit, launch.launcher_kinds(order.kind))
    launchers = [each for each in ready if order.launcher is None or each.goes_by(order.launcher)]
    if not launchers:
        why = _no_launcher(unit, order.kind) if unit.can_attack else why_cannot_attack(unit)
        raise Illegal(f"{called(unit)} can't launch a {order.kind}: it {why}.")
    cannot = f"{called(unit)} can't place a {order.kind} at {coordinates(point)}"
    if order.kind != "missile":
        launchers = _bearing(unit, launchers, point, cannot, order.kind)
    shots = {line.launcher: line.aim for line in lines if isinstance(line, FireOrdnance) and line.launcher and line.aim}
    for launcher in sorted(launchers, key=lambda each: each.label in shots):
        if order.kind != "salvo" or _has_loads(table, unit, launcher, shots | {launcher.label: point}):
            return replace(order, launcher=launcher.label)
    raise Illegal(f"{cannot}: its other launchers have taken the magazine's last load with that range.")


def _no_launcher(ship: Ship, kind: str) -> str:
    working = ship.working(launch.launcher_kinds(kind))
    if working and kind == "bolt":
        return f"is recharging until turn {min(launcher.ready_turn for launcher in working)}"
    return "has no working launcher" + (" with a load in its magazine" if working else " for one")


def _bearing(ship: Ship, launchers: list[System], point: Point, cannot: str, noun: str) -> list[System]:
    length, arcs = distance(ship.at, point), arcs_to(ship.at, ship.course, point)
    reaching = [launcher for launcher in launchers if length <= launch.launch_range(ship, launcher)]
    if not reaching:
        furthest = max(launch.launch_range(ship, launcher) for launcher in launchers)
        raise Illegal(f"{cannot}: that is {mu(length)} away, and a {noun} reaches {furthest}.")
    if bearing := [launcher for launcher in reaching if bears(launcher, arcs)]:
        return bearing
    raise Illegal(f"{cannot}: that is in arc {arcs[0]}, and its launcher covers {' '.join(reaching[0].arcs)}.")


def _has_loads(table: Table, ship: Ship, launcher: System, shots: dict[str, str | Point]) -> bool:
    magazine = launch.magazine(ship, launcher)
    loads: launch.Loads | None = (magazine.loads, magazine.extended)
    for label, aim in shots.items():
        if loads and launch.magazine(ship, ship.system(label)) is magazine:
            loads = launch.after_salvo(loads, distance(ship.at, launch.aim_point(table, aim)))
    return loads is not None


def _store(group: Group, order: FireOrdnance, point: Point) -> str:
    stores = [name for name in launch.salvo_stores(group) if order.launcher in (None, name)]
    if not stores:
        why = why_unable(group, with_ordnance=True) or f"has none ready; it carries {listed(group.stores) or 'nothing'}"
        raise Illegal(f"{called(group)} can't launch that salvo: it {why}.")
    length = distance(group.at, point)
    if reaching := [name for name in stores if length <= STORES[name].reach]:
        return reaching[0]
    furthest = max(STORES[name].reach for name in stores)
    raise Illegal(
        f"{called(group)} can't place a salvo there: it is {mu(length)} away, and its salvoes reach {furthest}."
    )


def choices(table: Table, unit: Ship | Group, _: Sequence[Order]) -> Iterator[Choice]:
    """At where each enemy would be if it coasted, turned hard either way, or braked."""
    enemies = nearest(unit, (ship for ship in table.flying_ships() if ship.side != unit.side))
    for kind in kinds(table, unit):
        yield Choice(kind(unit.tag, None), MENU)
        yield from (Choice(kind(unit.tag, enemy.tag), MENU) for enemy in enemies)
        for enemy in [] if kind is FireMissile else enemies[:4]:
            yield from (Choice(kind(unit.tag, point), MENU) for point in _leads(table.ships[enemy.tag]))


def _leads(ship: Ship) -> list[Point]:
    moves = list(legal_moves(ship))
    extremes = [
        pick(moves, key=key) for pick in (min, max) for key in (lambda move: move.turn, lambda move: move.speed)
    ]
    ends = (plot(ship, move)[-1] for move in extremes if move.thrust)
    return list(dict.fromkeys((round(x, 1), round(y, 1)) for x, y in ends))


def describe_order(table: Table, order: FireOrdnance) -> str:
    if order.aim is None or isinstance(order, FireMissile):
        return f"chases it for up to {launch.MISSILE_TURNS} turns" if order.aim else ""
    unit, point = table[order.unit], launch.aim_point(table, order.aim)
    enemies = (ship for ship in table.flying_ships() if ship.side != unit.side)
    gap, tag = min(
        ((distance(point, launch.aim_point(table, ship.tag)), ship.tag) for ship in enemies), default=(0, "")
    )
    where = f"{gap:.0f} from where {tag} would coast" if gap else f"at {rough_coordinates(point)}"
    if tag and (departure := table.ships[tag].departure(table.turn)):
        where += f", but {tag} leaves {departure} first"
    if isinstance(unit, Ship) and order.kind == "salvo":
        magazine = launch.magazine(unit, unit.system(order.launcher or ""))
        where += f", from {count(magazine.loads + magazine.extended, 'load')}"
    return f"{mu(distance(unit.at, point))}, {where}"


def amend_missile(table: Table, missile: Marker, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, Fly):
        on_table(table, order.mission.target or "")
    elif isinstance(order, Strike) and all(ship.tag != order.target for ship in missile_targets(table, missile)):
        raise Illegal(
            f"{called(missile)} can attack only a ship within {SEEKING_RANGE} mu that is not behind it. "
            + in_reach(missile, missile_targets(table, missile))
        )
    return with_order(draft, order)


def missile_choices(table: Table, stage: str, missile: Marker) -> Iterator[Choice]:
    if stage == "missions":
        for enemy in nearest(missile, (ship for ship in table.flying_ships() if ship.side != missile.side)):
            yield Choice(Fly(missile.tag, Mission(task="close", target=enemy.tag)), "Chase")
    else:
        yield from (Choice(Strike(missile.tag, ship.tag), "Attack") for ship in missile_targets(table, missile))
        yield Choice(Hold(missile.tag, by_ship=False), "Attack")


def foretell_missile(table: Table, missile: Marker, order: Order) -> str:
    if not isinstance(order, Fly):
        return f"{MISSILE_WARHEAD.dice} dice, ≈{MISSILE_WARHEAD.mean:.1f} damage" if isinstance(order, Strike) else ""
    end = plan_missile(table, missile, order.mission)[0][-1]
    return f"to {rough_coordinates(end)}, {mu(distance(end, table[order.mission.target or ''].at))} from it"
