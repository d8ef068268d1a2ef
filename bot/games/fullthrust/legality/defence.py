"""Step 3B: point defence."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.legality.power import too_little_for
from bot.games.fullthrust.orders.checks import describe_shot, in_reach, open_target, why_unable
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.omissions import Unavailable, legal_parts, omission
from bot.games.fullthrust.orders.systems import SystemOrder
from bot.games.fullthrust.registry import AREA_DEFENCES, POINT_DEFENCES
from bot.games.fullthrust.rules import point_defence as rules
from bot.games.fullthrust.rules.area_defence import PD_RADIUS, cover_settings, covers
from bot.games.fullthrust.rules.firing import NoShot
from bot.games.fullthrust.rules.power import can_afford, shots_cost
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group, Ship, SmallCraft
from bot.games.fullthrust.units.systems import System


def add_order(table: Table, unit: Ship | Group, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, SystemOrder) and isinstance(unit, Ship):
        return order.add_order(table, unit, draft)
    if not isinstance(order, Defend):
        return with_order(draft, order)
    craft = table.craft(open_target(table, order.target).tag)
    if isinstance(unit, Ship):
        return _as_many_mounts_as_possible(table, unit, draft, order, craft)
    if why := why_unable(unit) or (None if unit.charge else "is not escorting anything"):
        raise Illegal(f"{called(unit)} can't fire as point defence: it {why}.")
    if rules.escort_pool(table, unit, craft) is None:
        raise _cannot(
            table,
            unit,
            craft,
            f"an escort needs dice at that range, at a target within {PD_RADIUS} or attacking its charge",
        )
    return [*(line for line in draft if line.unit != unit.tag), order]


def _cannot(table: Table, unit: Ship | Group, craft: SmallCraft, why: str) -> Unavailable:
    return Unavailable(
        f"{called(unit)} can't engage {called(craft)} at {mu(distance(unit.at, craft.at))}: {why}.",
        lambda: in_reach(unit, rules.pd_targets(table, unit), "It can engage"),
    )


def _as_many_mounts_as_possible(
    table: Table, ship: Ship, draft: Sequence[Order], order: Defend, craft: SmallCraft
) -> list[Order]:
    def allot(names: Sequence[str], omitted: str = "") -> list[Order]:
        return _allot_mounts(table, ship, draft, replace(order, mounts=tuple(names), omitted=omitted), craft)

    try:
        return allot(order.mounts)
    except Unavailable:
        kept, reasons = legal_parts(order.mounts, allot)
        if not kept:
            raise
    return allot(kept, omission(reasons.items()))


def _allot_mounts(table: Table, ship: Ship, draft: Sequence[Order], order: Defend, craft: SmallCraft) -> list[Order]:
    """Mounts that are named leave any earlier line. With none named, see `_default_mounts`."""
    if condition := ship.barred_from("point defence"):
        raise Illegal(f"{called(ship)} can't fire: it {condition.reason}.")
    rest = with_order(draft, order)[:-1]
    mounts = _named_mounts(ship, order, craft) if order.mounts else _default_mounts(ship, lines_of(rest, ship), craft)
    labels = tuple(mount.label for mount in mounts)
    amended: list[Order] = []
    for line in rest:
        if not (isinstance(line, Defend) and line.unit == ship.tag):
            amended.append(line)
        elif kept := tuple(label for label in line.mounts if label not in labels):
            amended.append(replace(line, mounts=kept))
    amended.append(replace(order, mounts=labels))
    firing = [
        ship.system(label) for line in lines_of(amended, ship) if isinstance(line, Defend) for label in line.mounts
    ]
    if not can_afford(ship, firing):
        raise Illegal(too_little_for(ship, shots_cost(firing)))
    settings = cover_settings(table, ship, amended)
    if settings is None:
        adfc = ", and no free ADFC can bring it in" if ship.working(AREA_DEFENCES) else ""
        raise _cannot(table, ship, craft, f"it is beyond {PD_RADIUS} mu and not attacking this ship{adfc}")
    for mount in mounts:
        solution = rules.mount_solution(table, ship, mount, craft, list(settings.values()))
        if isinstance(solution, NoShot):
            raise _cannot(table, ship, craft, f"{mount.label} {_in_words(solution, ship, craft)}")
    return amended


def _in_words(reason: NoShot, ship: Ship, craft: SmallCraft) -> str:
    if reason == NoShot.OUT_OF_ARC:
        return f"does not bear on arc {arcs_to(ship.at, ship.course, craft.at, craft.arrival_heading)[0]}"
    return "can't use an ADFC" if reason == NoShot.NOT_COVERED else "can have no effect there"


def _bearing(ship: Ship, mounts: list[System], craft: SmallCraft) -> list[System]:
    """Those whose arcs it is in; failing that all of them, so that the refusal can say why."""
    return [mount for mount in mounts if rules.in_arc(ship, mount, craft)] or mounts


def _named_mounts(ship: Ship, order: Defend, craft: SmallCraft) -> list[System]:
    working = rules.pd_mounts(ship)
    for name in order.mounts:
        if not any(mount in working for mount in ship.named(name)):
            raise Unavailable(f"{called(ship)} has no working {name} that it can fire.")
    named = (_bearing(ship, [mount for mount in working if mount.goes_by(name)], craft) for name in order.mounts)
    labels = {mount.label for mounts in named for mount in mounts}
    return [mount for mount in working if mount.label in labels]


def _default_mounts(ship: Ship, lines: Sequence[Order], craft: SmallCraft) -> list[System]:
    """Its best kind of mount; but shots that are used up go one at a time, and others as far as power allows."""
    every = _bearing(ship, rules.pd_mounts(ship), craft)
    if not every and (unpaid := [mount.spec for mount in ship.working(POINT_DEFENCES) if mount.spec.power_cost]):
        costs = ", and ".join(f"a {spec.name} takes {spec.power_cost}" for spec in dict.fromkeys(unpaid))
        raise Illegal(f"{called(ship)} has {ship.power.attack} attack power: {costs}.")
    if not every:
        raise Illegal(f"{called(ship)} has no working PDS or class-1 beam.")
    mounts = [mount for mount in every if mount.kind == every[0].kind]
    busy = {label for line in lines if isinstance(line, Defend) for label in line.mounts}
    idle = [mount for mount in mounts if mount.label not in busy] or mounts
    if rules.is_used_up(every[0]):
        return idle[:1]
    if cost := every[0].spec.power_cost:
        committed = shots_cost(map(ship.system, busy - {mount.label for mount in idle}))
        return idle[: max(1, (ship.power.attack - committed) // cost)]
    return idle


def describe_order(table: Table, unit: Ship | Group, order: Defend) -> str:
    craft = table.craft(order.target)
    if isinstance(unit, Group):
        pool = rules.escort_pool(table, unit, craft)
        return describe_shot(unit, craft, [pool] if pool else []) + (", in place of its attack" if unit.attack else "")
    pools = [pool for label in order.mounts if (pool := rules.mount_pool(table, unit, unit.system(label), craft))]
    return describe_shot(unit, craft, pools) + ("" if covers(unit, craft) else ", by ADFC")
