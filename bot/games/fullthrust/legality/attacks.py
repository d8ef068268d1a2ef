"""Fighters' attacks: parting shots in 2C, and declarations and furball targets in 3A."""

from collections.abc import Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.checks import describe_shot, in_reach, nearest, on_table, why_unable
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.rules.attacks import can_close, declared, dogfight_targets, strike_targets, weapons_for
from bot.games.fullthrust.rules.dogfights import foes, parting_targets
from bot.games.fullthrust.rules.fighter_fire import attack_solution, pool_at
from bot.games.fullthrust.rules.firing import NoShot
from bot.games.fullthrust.rules.pools import dogfight_pool, fighter_reach, store_reach
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group, Ship, Unit
from bot.games.fullthrust.units.stores import STORES


def add_order(table: Table, group: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    if not isinstance(order, Hold) and (
        why := why_unable(group, with_ordnance=isinstance(order, Strike) and bool(order.store))
    ):
        raise Illegal(f"{called(group)} can't declare an attack: it {why}.")
    if isinstance(order, Dogfight):
        target = on_table(table, order.targets[0])
        if (length := distance(group.at, target.at)) > CONTACT:
            raise Illegal(
                f"{called(group)} can't dogfight {called(target)}: it is {mu(length)} away, and contact is {CONTACT}. "
                + in_reach(group, strike_targets(table, group), "In range to `attack`")
            )
    elif isinstance(order, Strike):
        _check_strike(table, group, order)
    return with_order(draft, order)


def _check_strike(table: Table, group: Group, order: Strike) -> None:
    target = on_table(table, order.target)
    length = distance(group.at, target.at)
    reach = fighter_reach(group)
    why: str | None
    solution = attack_solution(table, group, target)
    if solution == NoShot.IN_DOGFIGHT:
        why = "fighters can't fire into a dogfight, though those in contact may join it"
    elif order.store:
        why = _store_fault(group, order, target, length)
    elif solution == NoShot.OUT_OF_RANGE:
        why = f"it is {mu(length)} away, and {count(group.strength, 'fighter reaches', 'fighters reach')} {reach}"
    elif isinstance(solution, NoShot):
        why = (
            "interceptors can't attack ships"
            if isinstance(target, Ship)
            else f"{group.role} fighters can't hit missiles or plasma"
        )
    else:
        why = None
    if why := why or _aim_fault(group, order, target, length):
        reachable = in_reach(group, strike_targets(table, group))
        raise Illegal(f"{called(group)} can't attack {called(target)}: {why}. {reachable}")


def _store_fault(group: Group, order: Strike, target: Unit, length: float) -> str | None:
    name = order.store or ""
    kind = STORES[name].kind
    if name not in group.stores:
        return f"it has no {name} left"
    if kind == "salvo":
        return f"a salvo is launched with the movement orders, as `{group.tag} salvo {target.tag}`"
    if kind == "missile" and order.system:
        return "missiles can't be aimed at a system"
    if kind == "torpedo" and not isinstance(target, Ship):
        return "torpedoes can hit only ships"
    reach = store_reach(STORES[name])
    return f"it is {mu(length)} away, and a {name} reaches {reach}" if length > reach else None


def _aim_fault(group: Group, order: Strike, target: Unit, length: float) -> str | None:
    if order.ace and (group.quality != "ace" or order.store or not isinstance(target, Ship)):
        return "only an ace, in a standard attack on a ship, can aim by himself"
    if order.close and isinstance(target, Group):
        return f"a close attack on fighters is a dogfight: `{group.tag} dogfight {target.tag}`"
    if order.close and length > CONTACT:
        return f"a close attack needs point blank ({CONTACT} mu), and it is {mu(length)} away"
    if order.system and isinstance(target, Ship) and not any(each.working for each in target.named(order.system)):
        return f"it has no working {order.system}"
    return None


def choices(table: Table, group: Group, _: Sequence[Order]) -> Iterator[Choice]:
    yield from (Choice(Dogfight(group.tag, (other.tag,)), "Attack") for other in dogfight_targets(table, group))
    for target in nearest(group, strike_targets(table, group)):
        weapons = weapons_for(table, group, target)
        yield from (Choice(Strike(group.tag, target.tag, store=store), "Attack") for store in weapons)
        if group.charge and can_close(group, target):
            yield from (Choice(Strike(group.tag, target.tag, True, store=store), "Attack") for store in weapons)
        for family in dict.fromkeys(system.family for system in target.surface) if isinstance(target, Ship) else []:
            if can_close(group, target):
                yield from (
                    Choice(Strike(group.tag, target.tag, True, family, store), "Aim at a system") for store in weapons
                )
            if group.quality == "ace":
                yield Choice(Strike(group.tag, target.tag, system=family, ace=True), "Aim at a system")
    yield Choice(Hold(group.tag, by_ship=False), "Attack")


def amend_parting(table: Table, group: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    leavers = [foe.tag for foe in parting_targets(table, group)]
    if isinstance(order, Strike) and (order.target not in leavers or order.store):
        raise Illegal(f"{called(group)} may fire only at a group leaving its dogfight: {listed(leavers) or 'none is'}.")
    return with_order(draft, order)


def parting_choices(table: Table, group: Group, _: Sequence[Order]) -> Iterator[Choice]:
    yield from (Choice(Strike(group.tag, foe.tag), "Parting shot") for foe in parting_targets(table, group))
    yield Choice(Hold(group.tag, by_ship=False), "Parting shot")


def _furball_targets(table: Table, group: Group) -> list[str]:
    """Its foes, followed, until attacks are all revealed, by the other enemy groups that could join them."""
    enemies = [foe.tag for foe in foes(table, group)]
    if table.stage != "furballs":
        others = (other for other in table.flying_groups() if other.side != group.side and other.tag not in enemies)
        enemies += [other.tag for other in nearest(group, others)]
    return enemies


def amend_furball(table: Table, group: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    """A group's name stands for any part of it that is in the furball (INT-7)."""
    enemies = _furball_targets(table, group)
    named = order.targets if isinstance(order, Dogfight) else ()
    found = {name: [tag for tag in enemies if name in (tag, table.groups[tag].part_of)] for name in named}
    targets = tuple(dict.fromkeys(tag for tags in found.values() for tag in tags))
    if not targets:
        raise Illegal(
            f"{called(group)} must pick from the enemies in its furball: {listed(enemies) or 'it is in none'}."
        )
    omitted = " ".join(f"**{name}** is not in its furball." for name, tags in found.items() if not tags)
    return with_order(draft, Dogfight(group.tag, targets, omitted=omitted))


def furball_choices(table: Table, group: Group, draft: Sequence[Order]) -> Iterator[Choice]:
    """Each enemy alone, all its foes, and then one more beside those that the draft picks."""
    enemies = _furball_targets(table, group)
    picked = next((line.targets for line in lines_of(draft, group) if isinstance(line, Dogfight)), ())
    options = [*((tag,) for tag in enemies), tuple(foe.tag for foe in foes(table, group))]
    options += [tuple(tag for tag in enemies if tag == added or tag in picked) for added in enemies]
    yield from (Choice(Dogfight(group.tag, targets), "Target") for targets in dict.fromkeys(options) if targets)


def describe_order(table: Table, group: Group, order: Strike | Dogfight) -> str:
    if isinstance(order, Dogfight):
        level = max(table.groups[tag].defence for tag in order.targets)
        return describe_shot(group, table[order.targets[0]], [dogfight_pool(group, level, group.strength)])
    target = table[order.target]
    pool = pool_at(table, group, target, declared(table, order))
    if pool is None:
        return describe_order(table, group, Dogfight(group.tag, (order.target,)))  # a parting shot
    return describe_shot(group, target, [pool]) + (
        f", {'his' if order.ace else 'each'} 6 wrecks a {order.system}" if order.system else ""
    )
