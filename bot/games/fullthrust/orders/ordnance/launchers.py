"""Which of a ship's launchers, or of a group's stores, an ordnance order uses."""

from bot.core.errors import Illegal
from bot.core.pictures import Point
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.orders.checks import why_cannot_attack, why_unable
from bot.games.fullthrust.rules.launch import (
    Loads,
    after_salvo,
    aim_point,
    launch_range,
    launcher_kinds,
    magazine,
    ready_launchers,
    salvo_stores,
)
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import coordinates, mu
from bot.games.fullthrust.units import Group, Ship
from bot.games.fullthrust.units.stores import STORES
from bot.games.fullthrust.units.systems import System


def pick_launcher(
    table: Table, ship: Ship, kind: str, name: str | None, point: Point, aims: dict[str, str | Point]
) -> str:
    """The label of a launcher that bears. It is one of those in `aims`, the draft's, only if no other is free."""
    ready = ready_launchers(table, ship, launcher_kinds(kind))
    launchers = [each for each in ready if name is None or each.goes_by(name)]
    if not launchers:
        why = _why_no_launcher(ship, kind) if ship.can_attack else why_cannot_attack(ship)
        raise Illegal(f"{called(ship)} can't launch a {kind}: it {why}.")
    cannot = f"{called(ship)} can't place a {kind} at {coordinates(point)}"
    if kind != "missile":
        launchers = _bearing(ship, launchers, point, cannot, kind)
    for launcher in sorted(launchers, key=lambda each: each.label in aims):
        if kind != "salvo" or _has_loads(table, ship, launcher, aims | {launcher.label: point}):
            return launcher.label
    raise Illegal(f"{cannot}: its other launchers have taken the magazine's last load with that range.")


def _why_no_launcher(ship: Ship, kind: str) -> str:
    working = ship.working(launcher_kinds(kind))
    if working and kind == "bolt":
        return f"is recharging until turn {min(launcher.ready_turn for launcher in working)}"
    return "has no working launcher" + (" with a load in its magazine" if working else " for one")


def _bearing(ship: Ship, launchers: list[System], point: Point, cannot: str, noun: str) -> list[System]:
    length, arcs = distance(ship.at, point), arcs_to(ship.at, ship.course, point)
    reaching = [launcher for launcher in launchers if length <= launch_range(ship, launcher)]
    if not reaching:
        furthest = max(launch_range(ship, launcher) for launcher in launchers)
        raise Illegal(f"{cannot}: that is {mu(length)} away, and a {noun} reaches {furthest}.")
    if bearing := [launcher for launcher in reaching if bears(launcher, arcs)]:
        return bearing
    raise Illegal(f"{cannot}: that is in arc {arcs[0]}, and its launcher covers {' '.join(reaching[0].arcs)}.")


def _has_loads(table: Table, ship: Ship, launcher: System, aims: dict[str, str | Point]) -> bool:
    """Whether the launcher's magazine has a load for each of the salvoes that it would feed."""
    feed = magazine(ship, launcher)
    loads: Loads | None = (feed.loads, feed.extended)
    for label, aim in aims.items():
        if loads and magazine(ship, ship.system(label)) is feed:
            loads = after_salvo(loads, distance(ship.at, aim_point(table, aim)))
    return loads is not None


def pick_store(group: Group, named: str | None, point: Point) -> str:
    """The first of the group's salvoes that reaches the point."""
    stores = [name for name in salvo_stores(group) if named in (None, name)]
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
