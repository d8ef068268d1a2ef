"""What takes effect as orders are revealed, before anything launches: deployment, power, shrouds, FTL and drones."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.fullthrust.events import Deployed, Grown, JumpAnnounced, PilotsRated, PowerSplit, Shrouded
from bot.games.fullthrust.orders import Deploy, Grow, Jump, Shroud
from bot.games.fullthrust.rules.flight import free_hangars
from bot.games.fullthrust.rules.options import full_factors
from bot.games.fullthrust.rules.play import EventLog, StepContext
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.rules.power import allocate
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship
from bot.games.fullthrust.units.craft import Quality

ACE_ROLL, TURKEY_ROLL = 6, 1


def deploy(record: EventLog, orders: Sequence[Order]) -> None:
    for order in orders:
        if isinstance(order, Deploy):
            ship = record.table.ships[order.unit]
            ship.at, ship.course = order.at, order.course or ship.course
            ship.velocity = ship.velocity if order.velocity is None else order.velocity
            ship.drift = None if ship.drift is None else ship.course * 30 % 360
            record.tell(Deployed(ship.tag, ship.at, ship.course, ship.velocity))


def rate_pilots(play: StepContext) -> None:
    """A d6 a group: a 6 has an ace, and a 1 is a turkey."""
    groups = list(play.table.groups.values()) if play.table.options.aces else []
    rolls = [play.roll(D6, "pilots", group.tag) for group in groups]
    qualities: dict[int, Quality] = {ACE_ROLL: "ace", TURKEY_ROLL: "turkey"}
    for group, roll in zip(groups, rolls, strict=True):
        group.quality = qualities.get(roll.score, "average")
    if groups:
        play.tell(PilotsRated(tuple(rolls), tuple((group.tag, group.quality) for group in groups)))


def most_growable(table: Table, ship: Ship) -> int:
    """Each group of drones needs an empty womb and 6 biomass."""
    return min(len(free_hangars(table, ship)), (ship.hull_left - 1) // GROUP_SIZE) if ship.generators else 0


def make_ready(record: EventLog, orders: Sequence[Order]) -> None:
    table = record.table
    for ship in (ship for ship in table.fleet() if ship.generators):
        power = ship.power = allocate(ship, [order for order in orders if order.unit == ship.tag])
        record.tell(PowerSplit(ship.tag, power.move, power.attack, power.defence, power.repair))
    for order in orders:
        if isinstance(order, Shroud) and order.number:
            table.ships[order.unit].shrouded = True
            record.tell(Shrouded(order.unit))
        elif isinstance(order, Jump) and order.number:
            table.ships[order.unit].jump_turn = table.turn + 1
            record.tell(JumpAnnounced(order.unit))
        elif isinstance(order, Grow):
            for _ in range(order.number):
                record.tell(Grown(order.unit, _grow(table, table.ships[order.unit]).tag))


def _grow(table: Table, ship: Ship) -> Group:
    ship.consumed += GROUP_SIZE
    ship.power.repair -= GROUP_SIZE
    number = 1 + sum(group.side == ship.side for group in table.groups.values())
    tag, womb = f"{table.sides[ship.side].letter}F{number}", free_hangars(table, ship)[0].label
    group = table.groups[tag] = Group(tag=tag, side=ship.side, carrier=ship.tag, hangar=womb, ready_turn=table.turn + 1)
    group.factors = full_factors(group, table.options)
    return group
