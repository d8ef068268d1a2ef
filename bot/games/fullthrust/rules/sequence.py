"""The turn (SEQ-1), as the stages at which players decide and the steps that follow from each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.core.dice import Dice
from bot.core.events import LoggedEvent
from bot.core.orders import Decision, Order
from bot.games.fullthrust.rules import (
    activation,
    attacks,
    deployment,
    dogfights,
    end_phase,
    flight,
    initiative,
    interception,
    launch,
    missiles,
    movement,
    ordnance,
    point_defence,
    repair,
    system_orders,
)
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import Group, Ship, Unit

Asked = Iterable[tuple[Unit, bool]]  # a unit with something to decide, and whether it has a real choice


@dataclass(frozen=True, slots=True)
class StageRules:
    """Who is asked at a stage, and the steps that follow it, each with its number in the rulebook."""

    asks: Callable[[Table, str], Asked]
    steps: Sequence[tuple[str, Callable[[StepContext], None]]]
    repeats_while: Callable[[Table], object] = lambda _: False
    about: Callable[[Table, str], str | None] = lambda *_: None  # which of a unit's questions is being put
    may_ask: Callable[[Table, str], Asked] | None = None  # who could be asked, if the enemy's orders will decide that


def _groups_that(test: Callable[[Table, Group], object]) -> Callable[[Table, str], Asked]:
    return lambda table, side: ((group, True) for group in table.flying_groups(side) if test(table, group))


def _asked_for_orders(table: Table, side: str) -> Asked:
    yield from ((ship, launch.has_choice(table, ship)) for ship in table.flying_ships(side))
    yield from ((group, True) for group in table.flying_groups(side) if launch.salvo_stores(group))


def _launch(context: StepContext) -> None:
    for tag, mission in launch.launch_craft(context, context.orders).items():
        context.sealed[context.table[tag].side].missions[tag] = mission


def _asked_for_missions(table: Table, side: str) -> Asked:
    yield from ((group, True) for group in table.flying_groups(side))
    several = sum(ship.side != side for ship in table.flying_ships()) > 1
    yield from ((missile, several) for missile in missiles.missiles(table, side))


def _asked_for_attacks(table: Table, side: str) -> Asked:
    yield from ((group, True) for group in table.flying_groups(side) if attacks.has_attack(table, group))
    yield from (
        (missile, True) for missile in missiles.missiles(table, side) if missiles.missile_targets(table, missile)
    )


def _asked_for_defence(table: Table, side: str) -> Asked:
    units: list[Ship | Group] = [*table.flying_ships(side), *table.flying_groups(side)]
    guards = (unit for unit in units if isinstance(unit, Ship) or unit.charge)
    return ((unit, True) for unit in guards if any(point_defence.pd_targets(table, unit)))


def _asked_to_activate(table: Table, side: str) -> Asked:
    units = list(activation.activatable(table, side))
    distinct = {unit.dogfight or unit.tag if isinstance(unit, Group) else unit.tag for unit in units}
    for unit in units:
        yield unit, len(distinct) > 1 or (isinstance(unit, Ship) and activation.has_own_fire(table, unit))


def _asked_for_repairs(table: Table, side: str) -> Asked:
    return (
        (ship, repair.has_choice(table, ship)) for ship in table.flying_ships(side) if repair.has_repairs(table, ship)
    )


TURN: dict[str, StageRules] = {
    "deploy": StageRules(
        lambda table, side: ((ship, True) for ship in table.flying_ships(side) if table.sides[side].zone),
        [("0", lambda context: deployment.deploy(context, context.orders)), ("0", deployment.rate_pilots)],
    ),
    "orders": StageRules(
        _asked_for_orders,
        [
            ("1B", initiative.roll_initiative),
            ("2A", system_orders.carry_out),
            ("2A", _launch),
            ("2B", lambda context: movement.move_ships(context, context.orders)),
            ("2B", system_orders.after_movement),
            ("2B", end_phase.check_last_side),
        ],
    ),
    "missions": StageRules(_asked_for_missions, [("2C", dogfights.seal_missions), ("2C", missiles.retarget)]),
    "parting": StageRules(
        _groups_that(dogfights.parting_targets),
        [
            ("2C", dogfights.take_parting_shots),
            ("2C", flight.fly_missions),
            ("2C", missiles.fly_missiles),
            ("2C", dogfights.release_stayers),
            ("3A", ordnance.seek_targets),
        ],
    ),
    "attacks": StageRules(_asked_for_attacks, [("3A", attacks.reveal_attacks), ("3A", attacks.start_dogfights)]),
    "intercepts": StageRules(_groups_that(interception.intruders), [("3A", interception.declare_interceptions)]),
    "responses": StageRules(
        _groups_that(lambda table, group: group.tag in interception.next_interceptions(table)),
        [("3A", interception.resolve_interceptions)],
        repeats_while=lambda table: table.interceptions,
        about=lambda table, tag: interception.next_interceptions(table)[tag].tag,
        may_ask=_groups_that(interception.may_be_intercepted),
    ),
    "retaliation": StageRules(
        _groups_that(lambda table, group: any(each.group == group.tag for each in table.driven_off)),
        [("3A", interception.retaliate), ("3A", attacks.start_remaining_dogfights)],
        may_ask=_groups_that(interception.may_be_intercepted),
    ),
    "furballs": StageRules(
        _groups_that(dogfights.must_pick_foes),
        [("3A", dogfights.pick_foes)],
        may_ask=_groups_that(dogfights.may_pick_foes),
    ),
    "defence": StageRules(
        _asked_for_defence,
        [("3C", point_defence.resolve_point_defence), ("4A", activation.pass_to_next_side)],
    ),
    "activation": StageRules(
        _asked_to_activate,
        [("4A", activation.activate), ("4A", activation.pass_to_next_side), ("4A", end_phase.check_last_side)],
        repeats_while=lambda table: table.active,
    ),
    "repairs": StageRules(
        _asked_for_repairs,
        [
            ("4A", activation.lapse_unmade_attacks),
            ("5A", repair.roll_repairs),
            ("5A", repair.after_repairs),
            ("5A", end_phase.check_last_side),
            ("5B", end_phase.clear_marks),
            ("5B", end_phase.next_turn),
        ],
    ),
}
NEXT = dict(zip(TURN, [*list(TURN)[1:], "orders"], strict=True))


def asked(table: Table, stage: str, side: str) -> list[Decision]:
    """What the side is asked at a stage. Before the stage has come, that includes what it only may be asked."""
    rules = TURN[stage]
    if rules.may_ask and stage != table.stage:
        return [Decision(stage, side, unit.tag, split_from=_split_from(unit)) for unit, _ in rules.may_ask(table, side)]
    return [
        Decision(stage, side, unit.tag, not has_choice, rules.about(table, unit.tag), _split_from(unit))
        for unit, has_choice in rules.asks(table, side)
    ]


def _split_from(unit: Unit) -> str | None:
    return unit.part_of if isinstance(unit, Group) else None


def decisions(table: Table) -> list[Decision]:
    if table.over:
        return []
    sides = [side for side in table.sides if table.stage != "activation" or side == table.active]
    return [decision for side in sides for decision in asked(table, table.stage, side)]


def run_steps(context: StepContext) -> None:
    """Carry out the steps that follow from the table's stage, unless the battle ends first."""
    for step, carry_out in TURN[context.table.stage].steps:
        context.step = step
        carry_out(context)
        if context.table.over:
            return


def resolve(battle: Battle, orders: Sequence[Order], dice: Dice) -> list[LoggedEvent]:
    table = battle.table
    context = StepContext(table, "", orders, dice, battle.sealed)
    run_steps(context)
    if not table.over and not TURN[table.stage].repeats_while(table):
        table.stage = NEXT[table.stage]
    return context.logged_events
