"""Step 2C: missions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.orders.checks import nearest, on_table
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.rules.dogfights import stays
from bot.games.fullthrust.rules.flight import OBSTACLES, STAY, can_carry, landing_room, may_escort, plan_flight
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.text import coordinates, mu, rough_coordinates
from bot.games.fullthrust.units import Group, Marker, Ship


def add_order(table: Table, group: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    mission = order.mission if isinstance(order, Fly) else STAY
    target = on_table(table, mission.target) if mission.target else None
    if mission.point and table.size and not table.contains(mission.point):
        raise Illegal(
            f"{coordinates(mission.point)} is off the table, which runs from 0,0 to {coordinates(table.size)}."
        )
    if mission.task == "land" and isinstance(target, Ship) and not target.working(HANGARS):
        raise Illegal(f"{called(group)} can't land on {called(target)}: it has no working hangar.")
    if mission.task == "land" and isinstance(target, Ship) and not can_carry(table, group, target):
        raise Illegal(f"{called(group)} can't land on {called(target)}: drones need a womb, and fighters a hangar.")
    amended = with_order(draft, Fly(group.tag, mission))
    if mission.task == "escort":
        charges = {
            line.unit: line.mission.target
            for line in amended
            if isinstance(line, Fly) and line.mission.task == "escort"
        }
        for escort, charge in charges.items():
            if charge in charges:
                raise Illegal(
                    f"**{escort}** can't escort **{charge}** while that escorts **{charges[charge]}**: "
                    "an escort cannot itself be a charge."
                )
    return amended


def choices(table: Table, group: Group, _: Sequence[Order]) -> Iterator[Choice]:
    def fly(menu: str, mission: Mission) -> Choice:
        return Choice(Fly(group.tag, mission), menu)

    yield fly("Escort, land or stay", STAY)
    for enemy in nearest(group, table.enemies(group.side)):
        yield fly("Attack", Mission(task="close", target=enemy.tag))
        yield fly("Attack", Mission(task="standoff", target=enemy.tag, range=2))
    for friend in nearest(group, [*table.flying_ships(group.side), *table.flying_groups(group.side)]):
        if friend is not group and not isinstance(friend, Marker) and may_escort(table, group, friend):
            yield fly("Escort, land or stay", Mission(task="escort", target=friend.tag))
        if isinstance(friend, Ship):
            yield fly("Escort, land or stay", Mission(task="land", target=friend.tag))


def warnings(table: Table, draft: Sequence[Order]) -> list[str]:
    """Each landing is foretold by itself, so say when a carrier cannot take them all."""
    landing: dict[str, list[str]] = defaultdict(list)
    for line in (line for line in draft if isinstance(line, Fly) and line.mission.task == "land"):
        if carrier := plan_flight(table, table.groups[line.unit], line.mission).joins:
            landing[carrier.tag].append(line.unit)
    return [
        f"{called(table.ships[tag])} can recover only {room} of {listed(groups)} this turn."
        for tag, groups in landing.items()
        if len(groups) > (room := landing_room(table, table.ships[tag]))
    ]


def describe_order(table: Table, group: Group, mission: Mission) -> str:
    if group.dogfight and stays(table, group, mission):
        return "stays in the dogfight"
    flight = plan_flight(table, group, mission)
    notes = ["leaves the dogfight under fire"] if group.dogfight else []
    if flight.joins:
        notes.append(f"{'lands on' if mission.task == 'land' else 'flies with'} {flight.joins.tag}")
    else:
        notes.append(f"to {rough_coordinates(flight.to)}, V{flight.velocity:g}")
    if flight.shortfall and mission.task != "stay":
        gap = mu(round(flight.shortfall, 1) or flight.shortfall)
        notes.append(f"overshoots by {gap}" if flight.too_fast else f"ends {gap} short")
    if flight.obstacle:
        notes.append(OBSTACLES[flight.obstacle])
    if mission.target in table.groups and not flight.joins:
        notes.append("before its target flies")
    return ", ".join(notes)
