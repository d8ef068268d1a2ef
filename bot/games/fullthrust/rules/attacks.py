"""Step 3A: fighters' attacks are sealed, and revealed together (SEQ-7)."""

import math
from collections.abc import Iterator

from bot.core.dice import Pool
from bot.games.fullthrust.events import Declared, SalvoSought
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.dogfights import challenge, challengers
from bot.games.fullthrust.rules.fighter_fire import FighterFire, lapse
from bot.games.fullthrust.rules.firing import LineOfFire, dice_or_none, firing_solution
from bot.games.fullthrust.rules.interception import intruders, on_guard
from bot.games.fullthrust.rules.pools import fighter_reach, store_reach
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Attack, Group, Unit
from bot.games.fullthrust.units.stores import STORES
lazy from bot.games.fullthrust.orders.attack import Strike
lazy from bot.games.fullthrust.orders.dogfight import Dogfight


def may_attack(group: Group) -> bool:
    return not (group.dogfight or group.fired or group.broken)


def weapons_for(table: Table, group: Group, target: Unit) -> dict[str | None, Pool]:
    """The stores that could hurt the target, with None for its standard attack, and the dice of each."""
    line = LineOfFire(table, group, target)
    weapons = [FighterFire(ranged=bool(group.charge)), *(FighterFire(False, store) for store in group.stores)]
    return {weapon.store: pool for weapon in weapons if (pool := dice_or_none(firing_solution(line, weapon)))}


def within_strike(table: Table, group: Group) -> Iterator[Unit]:
    """The enemies that are near enough to be worth asking about."""
    reaches = [fighter_reach(group), *(store_reach(STORES[name]) for name in group.stores)]
    furthest = max(reaches) + 1  # the distance is not yet rounded
    return (enemy for enemy in table.enemies(group.side) if math.dist(group.at, enemy.at) < furthest)


def strike_targets(table: Table, group: Group) -> Iterator[Unit]:
    return (enemy for enemy in within_strike(table, group) if weapons_for(table, group, enemy))


def dogfight_targets(table: Table, group: Group) -> list[Group]:
    rivals = [] if group.exhausted else table.flying_groups()
    return [other for other in rivals if other.side != group.side and distance(group.at, other.at) <= CONTACT]


def has_attack(table: Table, group: Group) -> bool:
    return may_attack(group) and (any(strike_targets(table, group)) or any(dogfight_targets(table, group)))


def can_close(group: Group, target: Unit) -> bool:
    return not isinstance(target, Group) and distance(group.at, target.at) <= CONTACT


def declared(table: Table, order: Strike | Dogfight) -> Attack:
    """The attack that an order declares. At point blank it is close (ATK-4), but an escort's only if it says so."""
    if isinstance(order, Dogfight):
        return Attack(target=order.targets[0], manner="dogfight")
    group = table.groups[order.unit]
    close = can_close(group, table[order.target]) and (order.close or not group.charge)  # DEF-12
    return Attack(
        target=order.target,
        manner="close" if close else "ranged",
        system=order.system,
        store=order.store,
        ace=order.ace,
    )


def reveal_attacks(context: StepContext) -> None:
    table = context.table
    for order in context.orders:
        if isinstance(order, Strike) and order.unit in table.markers:
            table.markers[order.unit].target = order.target
            context.tell(SalvoSought(order.unit, order.target, ()))
        elif isinstance(order, Strike | Dogfight):
            attack = table.groups[order.unit].attack = declared(table, order)
            context.tell(Declared(order.unit, attack.target, attack.manner, attack.system, attack.store))


def start_dogfights(context: StepContext) -> None:
    """Start the declared dogfights that no escort can prevent."""
    table = context.table
    # An escort meets an attacker that it could intercept only in that way (ATK-9).
    for escort in [group for group in challengers(table) if _challenged(table, group) in intruders(table, group)]:
        lapse(context, escort, "An escort can meet an attacker of its charge only by intercepting it.")
    challenge(context, [group for group in challengers(table) if not _waits_for_escorts(table, group)])


def _challenged(table: Table, group: Group) -> Group:
    return table.groups[group.attack.target if group.attack else ""]


def _waits_for_escorts(table: Table, group: Group) -> bool:
    """Whether an escort could intercept its dogfight, which then waits until the escorts have had their say."""
    target = _challenged(table, group)
    mutual = target.attack is not None and (target.attack.target, target.attack.manner) == (group.tag, "dogfight")
    return any(map(on_guard, table.escorts(target) + (table.escorts(group) if mutual else [])))


def start_remaining_dogfights(context: StepContext) -> None:
    challenge(context, challengers(context.table))
