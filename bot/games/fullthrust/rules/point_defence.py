"""Steps 3B and 3C."""

from collections.abc import Collection, Iterator, Sequence

from bot.core.dice import Pool
from bot.core.orders import Order
from bot.games.fullthrust.events import AdfcSet, Shot
from bot.games.fullthrust.geometry import ARCS, CONTACT, Mu, arcs_to, distance
from bot.games.fullthrust.orders import Defend, SetAdfc
from bot.games.fullthrust.rules.damage import hit_craft
from bot.games.fullthrust.rules.dogfights import dissolve
from bot.games.fullthrust.rules.fighter_fire import as_ranged, fire_at_craft, sheltered
from bot.games.fullthrust.rules.gun_pools import pd_pool
from bot.games.fullthrust.rules.interception import on_guard
from bot.games.fullthrust.rules.play import StepContext
from bot.games.fullthrust.rules.pools import fighter_pool
from bot.games.fullthrust.rules.power import affordable, pay_and_fire
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import Kind, System
from bot.games.fullthrust.units import Group, Salvo, Ship, SmallCraft, Unit

PD_RADIUS: Mu = 6
ADFC_RANGE: Mu = 6
PD_RANKS: dict[Kind, int] = {"pds": 0, "scattergun": 1, "pod": 1, "pulser": 2, "beam": 3, "kgun": 3}
Mode = str | None  # the ship that an ADFC escorts, or None in area mode
Modes = Sequence[Mode]


def is_pd_mount(system: System) -> bool:
    """Whether it can ever fire as point defence (DEF-8 to DEF-10)."""
    return system.kind in PD_RANKS and (system.kind not in ("beam", "kgun") or system.rating == 1)


def pd_mounts(ship: Ship) -> list[System]:
    """Those that it could fire now. Those made for it come first, and then the dual-mode weapons."""
    mounts = sorted(filter(is_pd_mount, ship.working(*PD_RANKS)), key=lambda mount: PD_RANKS[mount.kind])
    return [] if ship.silent else affordable(ship, mounts)


def is_used_up(mount: System) -> bool:
    """Whether a shot from it is gone for good: a scattergun's charge, or a pod's biomass."""
    return mount.kind in ("scattergun", "pod")


def uses_adfc(mount: System) -> bool:
    return mount.kind in ("pds", "scattergun", "pulser")


def adfcs(ship: Ship) -> list[System]:
    """A ship that is leaving by FTL cannot use them."""
    return [] if ship.jump_turn else ship.working("adfc")


def victims(craft: SmallCraft) -> list[str]:
    """What it has been seen to attack. A plasma bolt attacks every ship in its radius (SEQ-7)."""
    if isinstance(craft, Salvo):
        return [craft.target] if craft.target else craft.caught
    return [craft.attack.target] if craft.attack else []


def hostile_craft(table: Table, side: str) -> list[SmallCraft]:
    craft: list[SmallCraft] = [*table.wings(), *table.markers()]
    return [each for each in craft if each.side != side and not sheltered(table, each)]


def can_ward(ship: Ship, ward: Unit | None) -> bool:
    friend = isinstance(ward, Ship) and ward is not ship and ward.side == ship.side
    return friend and ward is not None and distance(ship.at, ward.at) <= ADFC_RANGE


def covers(ship: Ship, craft: SmallCraft, modes: Modes = ()) -> bool:
    """Anything near, and at any range what attacks the ship or its wards (DEF-3, DEF-5, DEF-6)."""
    for tag in victims(craft):
        if tag == ship.tag or tag in modes:
            return True
    return distance(ship.at, craft.at) <= PD_RADIUS + ADFC_RANGE * modes.count(None)


def modes_to_cover(table: Table, ship: Ship, craft: Sequence[SmallCraft], modes: Modes = ()) -> list[Mode] | None:
    """The modes given, and then how to set spare ADFCs so that the PDS may engage all of these; None if none do."""
    spare = len(adfcs(ship)) - len(modes)
    for areas in range(spare + 1):
        widened = [*modes, *[None] * areas]
        wards: list[Mode] = []
        # A plasma bolt comes last, since guarding any one of the ships in its radius will do.
        for each in sorted(craft, key=lambda each: len(victims(each))):
            if not covers(ship, each, widened + wards):
                wards.append(next((tag for tag in victims(each) if can_ward(ship, table.live(tag))), ""))
        if len(wards) <= spare - areas and all(wards):
            return widened + wards
    return None


def adfc_settings(table: Table, ship: Ship, orders: Sequence[Order]) -> dict[str, Mode] | None:
    """Each ADFC has its own mode (DEF-7). One that has no order is set as the ship's PDS need it."""
    own = [order for order in orders if order.unit == ship.tag]
    settings = {order.mount or "": order.ward for order in own if isinstance(order, SetAdfc)}
    craft = [
        table.craft(order.target)
        for order in own
        if isinstance(order, Defend) and any(uses_adfc(ship.system(mount)) for mount in order.mounts)
    ]
    modes = modes_to_cover(table, ship, craft, list(settings.values()))
    spare = [adfc.label for adfc in adfcs(ship) if adfc.label not in settings]
    return None if modes is None else dict(zip([*settings, *spare], modes, strict=False))


def in_arc(ship: Ship, mount: System, craft: SmallCraft) -> bool:
    """Point defence may fire aft. At point blank it may fire in any arc (DEF-22), unless it is a pulser (DEF-10)."""
    if mount.arcs == ARCS or (mount.kind != "pulser" and distance(ship.at, craft.at) <= CONTACT):
        return True
    return not set(mount.arcs).isdisjoint(arcs_to(ship.at, ship.course, craft.at, craft.arrival_heading))


def mount_pool(ship: Ship, mount: System, craft: SmallCraft, modes: Modes) -> Pool | None:
    """A class-1 gun cannot use an ADFC (DEF-8)."""
    if not covers(ship, craft, modes if uses_adfc(mount) else ()) or not in_arc(ship, mount, craft):
        return None
    return pd_pool(mount, craft, distance(ship.at, craft.at))


def escort_pool(table: Table, escort: Group, craft: SmallCraft) -> Pool | None:
    """An escort picks targets as a PDS on its charge would, and rolls as for a ranged attack (DEF-11)."""
    length = distance(escort.at, craft.at)
    if on_guard(escort) and (length <= PD_RADIUS or escort.charge in victims(craft)):
        return fighter_pool(escort, craft, as_ranged(length), table.options)
    return None


def pd_targets(table: Table, unit: Ship | Group) -> Iterator[SmallCraft]:
    hostiles = hostile_craft(table, unit.side)
    if isinstance(unit, Group):
        yield from (craft for craft in hostiles if escort_pool(table, unit, craft))
        return
    mounts = pd_mounts(unit)
    every_mode: list[Mode] = [None] * len(adfcs(unit))
    every_mode += [ship.tag for ship in table.fleet(unit.side) if can_ward(unit, ship)] if every_mode else []
    for craft in hostiles:
        # Most craft are out of any mode's reach, and this runs for each ship in every draft.
        if covers(unit, craft, every_mode):
            modes = modes_to_cover(table, unit, [craft])
            if modes is not None and any(mount_pool(unit, mount, craft, modes) for mount in mounts):
                yield craft


def resolve_point_defence(play: StepContext) -> None:
    """All of it fires at once, so an escort rolls for the fighters that it had in 3B (SEQ-9)."""
    table = play.table
    for ship in table.fleet():
        if adfcs(ship):
            for mount, mode in (adfc_settings(table, ship, play.orders) or {}).items():
                play.tell(AdfcSet(ship.tag, mount, mode))
    fire = [(order, table.craft(order.target)) for order in play.given(Defend)]
    escorts = {
        order.unit: escort_pool(table, table.groups[order.unit], craft) for order, craft in fire if not order.mounts
    }
    for order, craft in fire:
        if order.mounts:
            _fire_mounts(play, table.ships[order.unit], order.mounts, craft)
        elif pool := escorts[order.unit]:
            escort = table.groups[order.unit]
            escort.attack = None
            fire_at_craft(play, escort, craft, pool)
    dissolve(table)


def _fire_mounts(play: StepContext, ship: Ship, labels: Collection[str], craft: SmallCraft) -> None:
    length = distance(ship.at, craft.at)
    shots = []
    for mount in map(ship.system, labels):
        pay_and_fire(ship, mount)  # SEQ-15
        if pool := pd_pool(mount, craft, length):
            shots.append(Shot(mount.label, play.roll(pool, "fire", ship.tag, mount.label)))
    hit_craft(play, ship, [craft], length, shots)
