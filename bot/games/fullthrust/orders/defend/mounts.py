"""Which of a ship's mounts a `pd` line means, and whether they can engage its target."""

from collections.abc import Sequence

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.orders.checks import describe_shot, in_reach
from bot.games.fullthrust.orders.omissions import Unavailable
from bot.games.fullthrust.registry import AREA_DEFENCES, POINT_DEFENCES
from bot.games.fullthrust.rules.area_defence import PD_RADIUS, cover_settings, covers, modes_to_cover
from bot.games.fullthrust.rules.firing import NoShot
from bot.games.fullthrust.rules.point_defence import (
    in_arc,
    is_used_up,
    mount_pool,
    mount_solution,
    pd_mounts,
    pd_targets,
)
from bot.games.fullthrust.rules.power import shots_cost
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group, Ship, SmallCraft
from bot.games.fullthrust.units.systems import System


def named_mounts(ship: Ship, names: Sequence[str], craft: SmallCraft) -> list[System]:
    working = pd_mounts(ship)
    labels: set[str] = set()
    for name in names:
        mounts = [mount for mount in working if mount.goes_by(name)]
        if not mounts:
            raise Unavailable(f"{called(ship)} has no working {name} that it can fire.")
        labels.update(mount.label for mount in _bearing(ship, mounts, craft))
    return [mount for mount in working if mount.label in labels]


def default_mounts(ship: Ship, busy: set[str], craft: SmallCraft) -> list[System]:
    """Its best kind of mount; but shots that are used up go one at a time, and others as far as power allows."""
    every = _bearing(ship, pd_mounts(ship), craft)
    if not every and (unpaid := [mount.spec for mount in ship.working(POINT_DEFENCES) if mount.spec.power_cost]):
        costs = ", and ".join(f"a {spec.name} takes {spec.power_cost}" for spec in dict.fromkeys(unpaid))
        raise Illegal(f"{called(ship)} has {ship.power.attack} attack power: {costs}.")
    if not every:
        raise Illegal(f"{called(ship)} has no working PDS or class-1 beam.")
    mounts = [mount for mount in every if mount.kind == every[0].kind]
    idle = [mount for mount in mounts if mount.label not in busy] or mounts
    if is_used_up(every[0]):
        return idle[:1]
    if cost := every[0].spec.power_cost:
        committed = shots_cost(map(ship.system, busy - {mount.label for mount in idle}))
        return idle[: max(1, (ship.power.attack - committed) // cost)]
    return idle


def _bearing(ship: Ship, mounts: list[System], craft: SmallCraft) -> list[System]:
    """Those whose arcs it is in; failing that all of them, so that the refusal can say why."""
    return [mount for mount in mounts if in_arc(ship, mount, craft)] or mounts


def check_can_engage(
    table: Table, ship: Ship, mounts: Sequence[System], craft: SmallCraft, draft: Sequence[Order]
) -> None:
    """Refuse mounts that cannot fire at the craft, with the area defences set as the whole draft needs them."""
    settings = cover_settings(table, ship, draft)
    if settings is None:
        adfc = ", and no free ADFC can bring it in" if ship.working(AREA_DEFENCES) else ""
        raise cannot_engage(table, ship, craft, f"it is beyond {PD_RADIUS} mu and not attacking this ship{adfc}")
    for mount in mounts:
        solution = mount_solution(table, ship, mount, craft, list(settings.values()))
        if isinstance(solution, NoShot):
            raise cannot_engage(table, ship, craft, f"{mount.label} {_in_words(solution, ship, craft)}")


def cannot_engage(table: Table, unit: Ship | Group, craft: SmallCraft, why: str) -> Unavailable:
    return Unavailable(
        f"{called(unit)} can't engage {called(craft)} at {mu(distance(unit.at, craft.at))}: {why}.",
        lambda: in_reach(unit, pd_targets(table, unit), "It can engage"),
    )


def _in_words(reason: NoShot, ship: Ship, craft: SmallCraft) -> str:
    if reason == NoShot.OUT_OF_ARC:
        return f"does not bear on arc {arcs_to(ship.at, ship.course, craft.at, craft.arrival_heading)[0]}"
    return "can't use an ADFC" if reason == NoShot.NOT_COVERED else "can have no effect there"


def describe_mounts(table: Table, ship: Ship, labels: Sequence[str], craft: SmallCraft) -> str:
    pools = (mount_pool(table, ship, ship.system(label), craft) for label in labels)
    shot = describe_shot(ship, craft, [pool for pool in pools if pool])
    return shot if covers(ship, craft) else f"{shot}, by ADFC"


def able_mounts(table: Table, ship: Ship, craft: SmallCraft) -> list[System]:
    """The mounts that could engage it."""
    modes = modes_to_cover(table, ship, [craft]) or []
    return [mount for mount in pd_mounts(ship) if mount_pool(table, ship, mount, craft, modes)]


def usual_mounts(table: Table, ship: Ship, craft: SmallCraft) -> list[tuple[str, ...]]:
    """The names to offer in a menu: its best family of mount, and every family."""
    able = able_mounts(table, ship, craft)
    families = tuple(dict.fromkeys(mount.family for mount in able))
    options = [families[:1], families]
    if any(mount.spec.one_shot for mount in able):
        options.insert(0, ())  # with no name, a line fires just one of them
    return list(dict.fromkeys(options))
