"""The table as it would look later in the turn, if one's own orders ran and the enemy coasted."""

from collections.abc import Iterable

from bot.core.orders import Decision, Order
from bot.games.fullthrust.orders import Dogfight, Fly, Strike
from bot.games.fullthrust.rules import (
    attacks,
    dogfights,
    flight,
    launch,
    missiles,
    movement,
    readiness,
    salvoes,
    sequence,
)
from bot.games.fullthrust.rules.play import Record
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.stages import PLACE
from bot.games.fullthrust.state import Mission, Sealed, Table, View
from bot.games.fullthrust.units import Group


def rehearse(view: View, stage: str, orders: Iterable[Order]) -> View:
    def passes(name: str) -> bool:
        return PLACE[view.table.stage] <= PLACE[name] < PLACE[stage]

    if not any(map(passes, ("deploy", "orders", "parting", "attacks"))):
        return view
    if stage == "repairs" and not any(ship.generators and repairable(ship) for ship in view.table.fleet(view.side)):
        # Only a Sa'Vasku ship's repairs depend on its earlier orders.
        return View(view.table.model_copy(update={"stage": stage}), view.side, view.sealed)
    orders = list(orders)
    table = _copy(view.table, systems=passes("deploy") or passes("orders"))
    given = {order.unit: order.mission for order in orders if isinstance(order, Fly)}
    missions = view.sealed.missions | given
    if passes("deploy"):
        readiness.deploy(Record(table, ""), orders)
    if passes("orders"):
        readiness.make_ready(Record(table, ""), orders)
        missions = launch.launch(Record(table, ""), orders) | missions
        movement.move_ships(Record(table, ""), orders)
    if passes("parting"):  # groups fly once the parting shots are taken
        _leave_dogfights(table, given)
        _fly(table, view.side, missions)
    if passes("attacks"):
        for order in orders:
            if isinstance(order, Strike) and order.unit in table.salvoes:
                table.salvoes[order.unit].target = order.target
            elif isinstance(order, Strike | Dogfight) and attacks.may_attack(table.groups[order.unit]):
                table.groups[order.unit].attack = attacks.declared(table, order)
    return View(table, view.side, Sealed(missions=missions))


def _copy(table: Table, *, systems: bool) -> Table:
    """Once the ships have moved, only units' own fields change, so their systems, most of a table, can be shared."""
    if systems:
        return Table.model_validate_json(table.model_dump_json())
    kinds = ("ships", "groups", "salvoes")
    return table.model_copy(
        update={kind: {tag: unit.model_copy() for tag, unit in getattr(table, kind).items()} for kind in kinds}
    )


def _leave_dogfights(table: Table, given: dict[str, Mission]) -> None:
    """A standing mission never takes a group out of a dogfight; only one given this turn does."""
    leavers = [group for group in table.wings() if not dogfights.stays(table, group, given.get(group.tag))]
    for group in [*leavers, *(table.groups[tag] for tag in table.leavers)]:
        group.dogfight = None
    table.leavers = []


def _fly(table: Table, side: str | None, own: dict[str, Mission]) -> None:
    """The enemy's missions are sealed, so its escorts keep station and its other groups stay put."""
    missions = {}
    for group in table.wings():
        if group.side != side:
            if group.charge:
                missions[group.tag] = Mission(task="escort", target=group.charge)
        elif not group.dogfight:
            missions[group.tag] = own.get(group.tag, flight.STAY)
    dogfights.dissolve(table)
    flight.release_escorts(table, missions)
    for group in flight.flying_order(table, missions):
        flight.fly(table, group, missions[group.tag])
    for marker in table.markers():
        if marker.type == "missile" and marker.side == side:
            missiles.fly_missile(table, marker, own.get(marker.tag))
        elif marker.type == "salvo":
            marker.target = next(iter(salvoes.nearest_enemies(table, marker.side, marker.at)), None)
            marker.status = "flying" if marker.target else "spent"
        elif marker.type == "bolt":
            marker.caught = [unit.tag for unit in salvoes.in_burst(table, marker) if unit.tag in table.ships]


def foresee(view: View, stage: str) -> list[Decision]:
    table, side = view.table, view.side or ""
    if stage == "responses" and table.stage != stage:
        return [Decision(stage, side, group.tag) for group in table.wings(side) if _may_meet_escort(table, group)]
    return sequence.asked(table, stage, side)


def _may_meet_escort(table: Table, group: Group) -> bool:
    return bool(group.attack and group.attack.manner != "ranged" and table.escorts(table[group.attack.target]))
