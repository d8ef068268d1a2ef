"""The table as it would look later in the turn: the real steps, run on a copy of what one side knows.

The side's own orders run. Enemy ships coast, enemy escorts keep station, other enemy groups stay put, and no die does
any harm.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from bot.core.copying import shallow_copy
from bot.core.dice import Dice, Identity, Pool, Roll
from bot.core.orders import Order
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.rules import attacks, sequence
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.pools import DRIVE_OFF
from bot.games.fullthrust.rules.repair import has_repairs, repairable
from bot.games.fullthrust.stages import BY_NAME, PLACE
from bot.games.fullthrust.state import Mission, Sealed, Table, View

# The stages that answer an interception. Until one is declared, they are seen with every attack still going in.
_IF_INTERCEPTED = ("responses", "retaliation")


class HarmlessDice(Dice):
    """Every roll scores nothing, unless the rules need it to score."""

    def __init__(self) -> None:
        super().__init__(lambda *_: 1)

    def roll(self, identity: Identity, pool: Pool) -> Roll:
        if identity.occurrence:  # a tie is being rolled again, so each roll must differ from the last
            return super().roll(identity, Pool(len(self.rolls) + 1))
        if pool.scores == DRIVE_OFF:  # even the worst dice drive some off
            return super().roll(identity, pool)
        return Roll(identity, Pool(0), ())


def preview(view: View, stage: str, orders: Iterable[Order]) -> View:
    """The view at a later stage. Its `table.stage` is still the one that play has really reached."""
    now = view.table.stage
    until = "attacks" if stage in _IF_INTERCEPTED else stage
    if PLACE[now] >= PLACE[stage] or PLACE[now] > PLACE[until]:
        return view
    if stage == "repairs" and not any(
        has_repairs(view.table, ship) or repairable(ship) for ship in view.table.flying_ships(view.side)
    ):
        # Harmless dice break nothing, so the rest of the turn need not be drafted to know that there is no repair.
        return View(view.table.model_copy(update={"stage": stage}), view.side, view.sealed)
    later, pending = view, list(orders)
    followed: list[Order] = []
    while later.table.stage != until:
        taken, pending = _orders_for_stage(later, pending)
        followed = [*followed, *taken]
        # A panel asks for each stage in turn, and the map asks again, so each is played only once.
        later = view.cache.get_or_compute(("preview", later.table.stage), followed, partial(_play_stage, later, taken))
    table = later.table
    if stage in _IF_INTERCEPTED:
        declared, _ = _orders_for_stage(later, pending)
        table = view.cache.get_or_compute("declared", [*followed, *declared], partial(_with_attacks, table, declared))
    return View(table.model_copy(update={"stage": now}), view.side, later.sealed)


def _orders_for_stage(view: View, orders: Sequence[Order]) -> tuple[list[Order], list[Order]]:
    """Split the orders, which come stage by stage, into those for the table's stage and the rest."""
    table = view.table

    def asked() -> set[str]:
        return {decision.unit for decision in sequence.asked(table, table.stage, view.side or "")}

    def answers(order: Order) -> bool:
        if table.stage == "parting" and isinstance(order, Strike) and order.target not in table.leavers:
            return False
        if table.stage not in order.stages:
            return False
        return len(order.stages) == 1 or order.is_idle or order.unit in view.cache.get_or_compute("asked", None, asked)

    taken: list[Order] = []
    rest: list[Order] = []
    by_unit: dict[str, list[Order]] = defaultdict(list)
    for order in orders:
        if answers(order) and not any(map(order.replaces, by_unit[order.unit])):
            taken.append(order)
            by_unit[order.unit].append(order)
        else:
            rest.append(order)
    return taken, rest


def _play_stage(view: View, orders: Sequence[Order]) -> View:
    table, stage = _copy(view.table, orders), view.table.stage
    sealed = {side: _assumed_secrets(table, side) for side in table.sides if side != view.side}
    own = sealed[view.side or ""] = Sealed(missions=view.sealed.missions, stances=view.sealed.stances)
    if stage == "parting":
        for group in table.flying_groups():
            if group.side != view.side:
                group.velocity = 0  # so that it can stay put
    context = StepContext(table, "", [order for order in orders if not order.is_idle], HarmlessDice(), sealed)
    sequence.run_steps(context)
    # A battle plan runs in one go, since the enemy takes no turns in it.
    while not BY_NAME[stage].alternating and sequence.TURN[stage].repeats_while(table):
        sequence.run_steps(context)
    for ship in view.table.flying_ships():
        if table.ships[ship.tag].status == "withdrawn":
            table.ships[ship.tag].will_leave = ship.departure(view.table.turn) or "by the table's edge"
    # An enemy that would coast off the table may yet turn, so the battle goes on.
    table.stage, table.over, table.winner = sequence.NEXT[stage], False, None
    return View(table, view.side, own)


def _with_attacks(table: Table, orders: Sequence[Order]) -> Table:
    """The table with the attacks declared, and no dogfight started yet."""
    table = _copy(table, ())
    attacks.reveal_attacks(StepContext(table, "", orders, HarmlessDice(), {}))
    return table


def _assumed_secrets(table: Table, side: str) -> Sealed:
    """Stands in for what another side has sealed."""
    escorts = (group for group in table.flying_groups(side) if group.charge)
    return Sealed(
        missions={escort.tag: Mission(task="escort", target=escort.charge) for escort in escorts},
        stances={each.escort: "drive-off" for each in table.interceptions},
    )


def _copy(table: Table, orders: Sequence[Order]) -> Table:
    """A copy for a preview to change. Ships with no orders share their systems, since nothing harms them."""
    ships = {tag: shallow_copy(ship) for tag, ship in table.ships.items()}
    for tag in {order.unit for order in orders if not order.is_idle} & ships.keys():
        ships[tag].systems = [shallow_copy(system) for system in ships[tag].systems]
        ships[tag].power = ships[tag].power.model_copy()
    return table.model_copy(
        update={
            "ships": ships,
            "groups": {tag: shallow_copy(group) for tag, group in table.groups.items()},
            "markers": {tag: shallow_copy(marker) for tag, marker in table.markers.items()},
            "sides": {name: side.model_copy() for name, side in table.sides.items()},
            "leavers": list(table.leavers),
            "interceptions": list(table.interceptions),
            "driven_off": list(table.driven_off),
        }
    )
