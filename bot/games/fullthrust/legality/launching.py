"""Step 1A: which of a carrier's groups may launch."""

from collections.abc import Sequence
from functools import partial

from bot.core.orders import Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.omissions import Unavailable, legal_parts, omission
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship


def as_many_as_possible(table: Table, ship: Ship, order: Launch) -> Launch:
    try:
        _check_launch(table, ship, order.groups)
    except Unavailable:
        kept, reasons = legal_parts(order.groups, partial(_check_launch, table, ship))
        if not kept:
            raise
        return Launch(ship.tag, tuple(kept), omitted=omission(reasons.items()))
    return order


def _check_launch(table: Table, ship: Ship, tags: Sequence[str]) -> None:
    ready = [group.tag for group in ready_groups(table, ship)]
    for tag in tags:
        group = table.groups.get(tag)
        if tag in ready:
            continue
        if group is None or group not in table.aboard(ship):
            why = "it is not aboard"
        elif condition := ship.barred_from("launch"):
            why = f"the ship {condition.reason}"
        else:
            why = f"it is re-arming until turn {group.ready_turn}" if group.ready_turn else "it cannot be re-armed"
        raise Unavailable(
            f"{called(ship)} can't launch **{tag}**: {why}.", lambda: f"Ready to launch: {listed(ready) or 'nothing'}."
        )


def options(table: Table, ship: Ship, draft: Sequence[Order]) -> list[Launch]:
    """All, one or none, and the draft's launch with one group more."""
    ready = tuple(group.tag for group in ready_groups(table, ship))
    drafted = next((line.groups for line in lines_of(draft, ship) if isinstance(line, Launch)), ())
    one_more = (tuple(tag for tag in ready if tag == added or tag in drafted) for added in ready)
    options = [ready, *((tag,) for tag in ready), *one_more, ()] if ready else []
    return [Launch(ship.tag, groups) for groups in dict.fromkeys(options)]
