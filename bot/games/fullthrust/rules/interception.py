"""The end of step 3A: escorts intercept, their targets fight or continue, and stances are shown."""

from bot.core.dice import Pool
from bot.games.fullthrust.events import Intercepted, Intercepting, Lapsed
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.dogfights import join
from bot.games.fullthrust.rules.notices import not_followed
from bot.games.fullthrust.rules.pools import DRIVE_OFF
from bot.games.fullthrust.rules.splitting import stop_fighters
from bot.games.fullthrust.state import Interception, Table
from bot.games.fullthrust.units import Group
lazy from bot.games.fullthrust.orders.dogfight import Dogfight
lazy from bot.games.fullthrust.orders.intercept import Intercept
lazy from bot.games.fullthrust.orders.respond import Respond

BLOCKED_EACH = 2  # by each pursuer (INT-3)


def blocked_by(escort: Group) -> int:
    return BLOCKED_EACH * escort.strength


def drive_off_pool(escort: Group) -> Pool:
    """The dice with which an escort drives attackers off (INT-4)."""
    return Pool(escort.strength, DRIVE_OFF, DRIVE_OFF, "to drive off")


def on_guard(group: Group) -> bool:
    """An escort that is free to intercept or to fire as point defence (DEF-11)."""
    return group.charge is not None and not (
        group.dogfight or group.fired or group.intercepted or group.exhausted or group.broken
    )


def intruders(table: Table, escort: Group) -> list[Group]:
    """Those making a close attack on its charge, or trying to dogfight it (INT-1)."""
    if not on_guard(escort):
        return []
    return [
        group
        for group in table.flying_groups()
        if group.attack and group.attack.target == escort.charge and group.attack.manner != "ranged"
    ]


def may_be_intercepted(table: Table, group: Group) -> bool:
    """Whether an escort could meet its attack. Missions are sealed, so any enemy group may yet become one."""
    if any(each.group == group.tag for each in table.driven_off):
        return True
    if group.attack is None or group.attack.manner == "ranged" or group.attack.target in table.markers:
        return False
    defender = table[group.attack.target].side
    return any(other.side == defender and other.status in ("flying", "aboard") for other in table.groups.values())


def declare_interceptions(context: StepContext) -> None:
    """Show who intercepts whom, and seal each stance (INT-2)."""
    orders = context.given(Intercept)
    intercepting = {order.unit for order in orders}
    for order in orders:
        escort = context.table.groups[order.unit]
        if order.target in intercepting:
            # That group has given up its own attack to intercept (DEF-11), so there is nothing to stop.
            context.table.groups[order.target].attack = None
            _lapse(context, order, f"**{order.target}** gave up its attack, to make an interception of its own.")
            continue
        context.sealed[escort.side].stances[escort.tag] = order.stance
        context.table.interceptions.append(Interception(escort=escort.tag, group=order.target or ""))
        context.tell(Intercepting(escort.tag, order.target or ""))


def next_interceptions(table: Table) -> dict[str, Group]:
    """The escort that each intercepted group must answer first. Several come in the defender's order (INT-1)."""
    first: dict[str, Group] = {}
    for interception in table.interceptions:
        first.setdefault(interception.group, table.groups[interception.escort])
    return first


def resolve_interceptions(context: StepContext) -> None:
    table = context.table
    answers = {(order.unit, order.escort): order.fight for order in context.given(Respond)}
    for tag, escort in next_interceptions(table).items():
        fights = answers.get((tag, escort.tag), answers.get((tag, None), False))
        _intercept(context, escort, table.groups[tag], fights=fights)
    waiting = [each for each in table.interceptions if not table.groups[each.escort].intercepted]
    table.interceptions = [each for each in waiting if table.groups[each.group].attack]
    for each in waiting:
        if each not in table.interceptions:
            stance = context.sealed[table.groups[each.escort].side].stances.pop(each.escort)
            _lapse(
                context, Intercept(each.escort, each.group, stance), f"None of **{each.group}** was still attacking."
            )


def _lapse(context: StepContext, order: Intercept, why: str) -> None:
    context.tell(Lapsed(order.unit, order.target or ""))
    not_followed(context, order, f"{why} There was nothing to intercept.")


def _intercept(context: StepContext, escort: Group, group: Group, *, fights: bool) -> None:
    stance = context.sealed[escort.side].stances.pop(escort.tag)
    escort.intercepted, escort.attack = True, None
    roll = None
    if fights:  # INT-6
        number = group.strength
    elif stance == "pursue":  # INT-3
        number = blocked_by(escort)
    else:  # INT-4
        roll = context.roll(drive_off_pool(escort), "drive off", escort.tag)
        number = roll.score
    part = stop_fighters(context, group, number)
    attacking = 0 if part is group else group.strength
    context.tell(Intercepted(escort.tag, group.tag, stance, fights, part.tag, part.strength, attacking, roll))
    if roll:
        context.table.driven_off.append(Interception(escort=escort.tag, group=part.tag))
    else:
        join(context, [escort, part])


def driven_off_by(table: Table, group: Group) -> Group:
    """The escort that drove it off."""
    return next(table.groups[each.escort] for each in table.driven_off if each.group == group.tag)


def likely_interceptor(table: Table, group: Group) -> Group | None:
    """The escort that it has met or must answer next; before that is known, the strongest that guards its target."""
    for each in [*table.driven_off, *table.interceptions]:
        if each.group == group.tag:
            return table.groups[each.escort]
    guards = filter(on_guard, table.escorts(table[group.attack.target])) if group.attack else []
    return max(guards, key=lambda escort: escort.strength, default=None)


def retaliate(context: StepContext) -> None:
    """Start driven-off fighters' dogfights with the escort, which last for this turn only (INT-5)."""
    for order in context.given(Dogfight):
        group = context.table.groups[order.unit]
        join(context, [group, driven_off_by(context.table, group)], skirmish=True)
    context.table.driven_off = []
