"""Steps 3B and 3C: point defence, by ships and by escorts."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.core.dice import Pool
from bot.games.fullthrust.events import WeaponRoll
from bot.games.fullthrust.geometry import ARCS, CONTACT, arcs_to, distance
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.registry import POINT_DEFENCES, SPECS
from bot.games.fullthrust.rules.area_defence import (
    PD_RADIUS,
    Mode,
    Modes,
    area_defences,
    can_escort,
    cover_radius,
    covers,
    declared_targets,
    modes_to_cover,
    uses_area_defence,
    within_cover,
)
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.damage import hit_craft
from bot.games.fullthrust.rules.dogfights import dissolve
from bot.games.fullthrust.rules.fighter_fire import as_ranged, fire_at_craft
from bot.games.fullthrust.rules.firing import LineOfFire, NoShot, dice_or_none, dogfighting, firing_solution
from bot.games.fullthrust.rules.interception import on_guard
from bot.games.fullthrust.rules.point_defence_modes import Rank, pd_pool
from bot.games.fullthrust.rules.pools import fighter_pool
from bot.games.fullthrust.rules.power import affordable, pay_and_fire
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship, SmallCraft
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.defend import Defend


def is_pd_mount(system: System) -> bool:
    """Whether it can ever fire as point defence (DEF-8 to DEF-10)."""
    mode = POINT_DEFENCES.get(system.kind)
    return mode is not None and (mode.highest_class is None or system.rating <= mode.highest_class)


def rank(mount: System) -> Rank:
    return POINT_DEFENCES[mount.kind].rank


def pd_mounts(ship: Ship) -> list[System]:
    """The mounts that it could fire now. Those made for point defence come first, and then dual-mode weapons."""
    if ship.barred_from("point defence"):
        return []
    return affordable(ship, sorted(filter(is_pd_mount, ship.working(POINT_DEFENCES)), key=rank))


def dedicated_mounts(ship: Ship) -> list[System]:
    """Its working mounts that have no other use."""
    return [mount for mount in ship.working(POINT_DEFENCES) if rank(mount) == Rank.DEDICATED]


def is_used_up(system: System) -> bool:
    """Whether it is point defence whose every shot is gone for good."""
    return system.kind in POINT_DEFENCES and rank(system) == Rank.USED_UP


def hostile_craft(table: Table, side: str) -> list[SmallCraft]:
    """The enemy's groups and markers that a side's point defence may fire at."""
    craft: list[SmallCraft] = [*table.groups.values(), *table.markers.values()]
    hostile = [each for each in craft if each.side != side and each.status == "flying"]
    return [each for each in hostile if not dogfighting(each)] if table.options.sheltered_dogfights else hostile


def in_arc(ship: Ship, mount: System, craft: SmallCraft) -> bool:
    """Whether a mount bears. Point defence may fire aft, and at point blank most has no arcs (DEF-10, DEF-22)."""
    if mount.arcs == ARCS:
        return True
    if POINT_DEFENCES[mount.kind].any_arc_at_point_blank and distance(ship.at, craft.at) <= CONTACT:
        return True
    return not set(mount.arcs).isdisjoint(arcs_to(ship.at, ship.course, craft.at, craft.arrival_heading))


@dataclass(slots=True)
class MountFire:
    """A mount, as it is fired in point defence."""

    mount: System
    modes: Modes | None  # of the ship's area defences; None for an order whose cover has been checked already

    def can_reach_dogfights(self, options: Options) -> bool:
        return not options.sheltered_dogfights

    def dice(self, line: LineOfFire[Ship, SmallCraft]) -> Pool | NoShot:
        ship, craft = line.firer, line.target
        if self.modes is not None and not covers(ship, craft, self.modes if uses_area_defence(self.mount) else ()):
            return NoShot.NOT_COVERED
        if not in_arc(ship, self.mount, craft):
            return NoShot.OUT_OF_ARC
        return pd_pool(self.mount, craft, line.length) or NoShot.NO_EFFECT


class EscortFire:
    """An escort picks targets as its charge's point defence would, and rolls as for a ranged attack (DEF-11)."""

    def can_reach_dogfights(self, options: Options) -> bool:
        return not options.sheltered_dogfights

    def dice(self, line: LineOfFire[Group, SmallCraft]) -> Pool | NoShot:
        escort, craft = line.firer, line.target
        if not on_guard(escort) or (line.length > PD_RADIUS and escort.charge not in declared_targets(craft)):
            return NoShot.NOT_COVERED
        return fighter_pool(escort, craft, as_ranged(line.length), line.table.options) or NoShot.NO_EFFECT


def mount_solution(table: Table, ship: Ship, mount: System, craft: SmallCraft, modes: Modes | None) -> Pool | NoShot:
    return firing_solution(LineOfFire(table, ship, craft), MountFire(mount, modes))


def mount_pool(table: Table, ship: Ship, mount: System, craft: SmallCraft, modes: Modes | None = None) -> Pool | None:
    return dice_or_none(mount_solution(table, ship, mount, craft, modes))


def escort_pool(table: Table, escort: Group, craft: SmallCraft) -> Pool | None:
    return dice_or_none(firing_solution(LineOfFire(table, escort, craft), EscortFire()))


def pd_targets(table: Table, unit: Ship | Group) -> Iterator[SmallCraft]:
    hostiles = hostile_craft(table, unit.side)
    if isinstance(unit, Group):
        near = within_cover(unit.at, PD_RADIUS, [unit.charge], hostiles)
        yield from (craft for craft in near if escort_pool(table, unit, craft))
        return
    if not hostiles:
        return
    mounts = pd_mounts(unit)
    every_mode: list[Mode] = [None] * len(area_defences(unit))
    if every_mode:
        every_mode += [ship.tag for ship in table.flying_ships(unit.side) if can_escort(unit, ship)]
    for craft in within_cover(unit.at, cover_radius(every_mode), [unit.tag, *every_mode], hostiles):
        if covers(unit, craft, every_mode):
            modes = modes_to_cover(table, unit, [craft])
            if modes is not None and any(mount_pool(table, unit, mount, craft, modes) for mount in mounts):
                yield craft


def resolve_point_defence(context: StepContext) -> None:
    """Fire all point defence at once, so that an escort rolls for the fighters that it had in 3B (SEQ-9)."""
    table = context.table
    for spec in SPECS.values():
        spec.before_point_defence(context)
    fire = [(order, table.craft(order.target)) for order in context.given(Defend)]
    escorts = {
        order.unit: escort_pool(table, table.groups[order.unit], craft) for order, craft in fire if not order.mounts
    }
    for order, craft in fire:
        if order.mounts:
            _fire_mounts(context, table.ships[order.unit], order.mounts, craft)
        elif pool := escorts[order.unit]:
            escort = table.groups[order.unit]
            escort.attack = None
            fire_at_craft(context, escort, craft, pool)
    dissolve(table)


def _fire_mounts(context: StepContext, ship: Ship, labels: Collection[str], craft: SmallCraft) -> None:
    length = distance(ship.at, craft.at)
    shots = []
    for mount in map(ship.system, labels):
        pay_and_fire(ship, mount)  # SEQ-15
        if pool := mount_pool(context.table, ship, mount, craft):
            shots.append(WeaponRoll(mount.label, context.roll(pool, "fire", ship.tag, mount.label)))
    hit_craft(context, ship, [craft], length, shots)
