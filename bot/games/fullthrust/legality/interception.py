"""The end of step 3A: interceptions, and the answers to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.orders.checks import why_unable
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.respond import Respond, Retaliate
from bot.games.fullthrust.rules.interception import (
    blocked_by,
    drive_off_pool,
    driven_off_by,
    intruders,
    next_interceptions,
)
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group


def add_order(table: Table, escort: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    if not isinstance(order, Intercept):
        return with_order(draft, order)
    if why := why_unable(escort) or (None if escort.charge else "is not escorting anything"):
        raise Illegal(f"{called(escort)} can't intercept: it {why}.")
    tags = [group.tag for group in sorted(intruders(table, escort), key=lambda group: -group.strength)]
    if not tags or order.target not in (None, *tags):
        raise Illegal(
            f"{called(escort)} may intercept only a close attack or a dogfight aimed at its charge, "
            f"{escort.charge}: {listed(tags) or 'there is none'}."
        )
    return with_order(draft, replace(order, target=order.target or tags[0]))


def choices(table: Table, escort: Group, _: Sequence[Order]) -> Iterator[Choice]:
    for group in intruders(table, escort):
        yield Choice(Intercept(escort.tag, group.tag, "pursue"), "Intercept")
        yield Choice(Intercept(escort.tag, group.tag, "drive-off"), "Intercept")
    yield Choice(Hold(escort.tag, by_ship=False), "Intercept")


def amend_response(table: Table, group: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    # Before interceptions are declared, any attacker may answer ahead.
    if table.stage == "responses" and group.tag not in next_interceptions(table):
        raise Illegal(f"{called(group)} has not been intercepted.")
    return with_order(draft, order)


def response_choices(table: Table, group: Group, draft: Sequence[Order]) -> Iterator[Choice]:
    """An escort is named where there may be several, or where a line in the draft already names it."""
    names: list[str | None]
    if table.stage == "responses":
        names = [each.escort for each in table.interceptions if each.group == group.tag]
    else:
        names = [escort.tag for escort in table.escorts(table[group.attack.target])] if group.attack else []
    named = any(isinstance(line, Respond) and line.escort in names for line in lines_of(draft, group))
    if len(names) < 2 and not named:
        names = [None]
    elif table.stage != "responses":
        names = [None, *names]
    yield from (Choice(Respond(group.tag, fight, name), "If intercepted") for name in names for fight in (False, True))


def amend_retaliation(table: Table, group: Group, draft: Sequence[Order], order: Order) -> list[Order]:
    if table.stage != "retaliation":  # it is written ahead, and the escort is not yet known
        if isinstance(order, Respond):
            order = Dogfight(group.tag, (order.escort,)) if order.escort else Retaliate(group.tag)
        return with_order(draft, order)
    if all(each.group != group.tag for each in table.driven_off):
        raise Illegal(f"{called(group)} has not been driven off.")
    reply = Dogfight(group.tag, (driven_off_by(table, group).tag,))
    if not isinstance(order, Hold) and order not in (
        reply,
        Retaliate(group.tag),
        *(Respond(group.tag, True, tag) for tag in (None, *reply.targets)),
    ):
        raise Illegal(f"{called(group)} may dogfight only the escort that drove it off: `{reply}`.")
    return with_order(draft, order if isinstance(order, Hold) else reply)


def retaliation_choices(table: Table, group: Group, _: Sequence[Order]) -> Iterator[Choice]:
    if table.stage == "retaliation":
        yield Choice(Dogfight(group.tag, (driven_off_by(table, group).tag,)), "Driven off")
    else:
        yield Choice(Retaliate(group.tag), "Driven off")
    yield Choice(Hold(group.tag, by_ship=False), "Driven off")


def describe_order(table: Table, group: Group, order: Intercept | Respond | Retaliate) -> str:
    if isinstance(order, Retaliate):
        return "any that are driven off dogfight the escort"
    if isinstance(order, Respond):
        escort = order.escort or "the escort"
        return f"gives up its attack to dogfight {escort}" if order.fight else f"any that get past {escort} attack"
    attackers = table.groups[order.target or ""].strength
    instead = ", in place of its attack" if group.attack else ""
    if order.stance == "pursue":
        return f"blocks {min(attackers, blocked_by(group))} of {attackers}, and leaves its charge to dogfight{instead}"
    mean = min(attackers, drive_off_pool(group).mean)
    return f"drives off ≈{mean:.0f} of {attackers}, and stays with its charge{instead}"
