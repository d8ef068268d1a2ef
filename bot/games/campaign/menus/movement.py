"""Choices for moving, joining and splitting fleets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.orders import Choice, Order
from bot.games.campaign import orders
from bot.games.campaign.drafting import accepting_losses
from bot.games.campaign.hexes import distance
from bot.games.campaign.legality import after, unformed
from bot.games.campaign.rules.movement import hexes_left, open_ways, retrograde_paths
from bot.games.campaign.ship_lists import Pick, pick_of, pieces, with_one
from bot.games.campaign.state import Fleet, Table, View


def choices(view: View, tag: str, draft: Sequence[Order]) -> Iterator[Choice]:
    """For a fleet on the table, or one that the draft forms."""
    table, fleet = _before_moving(view, tag, draft)
    if not fleet:
        return
    splits = [order for order in draft if isinstance(order, orders.Split) and order.unit == tag and order.formed]
    yield Choice(orders.Hold(tag), "Move to")
    yield from (Choice(order, "Move to") for order in _moves(table, fleet, draft))
    joins = (orders.Join(tag, other.tag) for other in table.friends(table.alliance(fleet.race)))
    not_joining = [order for order in draft if not (isinstance(order, orders.Join) and order.unit == tag)]
    for order in (*_larger_splits(view, tag, draft, splits), *_new_splits(view, tag, draft), *joins):
        offered = accepting_losses(view, "movement", not_joining, order) if table.aboard(fleet) else order
        yield Choice(offered, "Join or split")
    for when in ("stronger", "always", "never", None):
        yield Choice(orders.React(tag, when), "React in enemy turns")
    for formed in (split.formed for split in reversed(splits) if split.formed):
        then, part = _before_moving(view, formed, draft)
        if part:
            yield from (Choice(order, f"Move {formed} to") for order in _moves(then, part, draft))


def _before_moving(view: View, tag: str, draft: Sequence[Order]) -> tuple[Table, Fleet | None]:
    """The table and the fleet as the rest of the draft would leave them, if it had no move or join of its own."""
    if tag in view.table.fleets and not any(isinstance(order, orders.Split) for order in draft):
        return view.table, view.table.fleets[tag]
    table = after(view, [order for order in draft if order.unit != tag or order.kind != "move"])
    return table, table.fleets.get(tag)


def _moves(table: Table, fleet: Fleet, draft: Sequence[Order]) -> Iterator[orders.Move]:
    """To the hexes with something in them, and then the nearest. A drafted move may also press on, or go further."""
    drafted = next((order for order in draft if isinstance(order, orders.Move) and order.unit == fleet.tag), None)
    alliance = table.alliance(fleet.race)
    reach = [at for at in open_ways(table, fleet, fleet.at, hexes_left(table, fleet)) if at != fleet.at]
    enemies, occupied = {each.at for each in table.enemies(alliance)}, {each.at for each in table.fleets.values()}
    reach.sort(
        key=lambda at: (at not in enemies, at not in table.worlds, at not in occupied, distance(fleet.at, at), at)
    )
    if drafted:
        yield replace(drafted, press_on=not drafted.press_on, effects=())
    pinned = fleet.at in enemies  # then it may be able to leave only by pressing on
    for at in reach:
        yield orders.Move(fleet.tag, (at,))
        if pinned:
            yield orders.Move(fleet.tag, (at,), press_on=True)
    if drafted:
        onward = (at for at in reach if distance(drafted.waypoints[-1], at) == 1)
        yield from (orders.Move(fleet.tag, (*drafted.waypoints, at), drafted.press_on) for at in onward)


def _staying(view: View, tag: str, draft: Sequence[Order]) -> tuple[list[Pick], list[str]]:
    """One of each kind of ship that the draft leaves in the fleet, and the squadrons that it leaves there."""
    table, fleet = _before_moving(view, tag, draft)
    if not fleet:
        return [], []
    picks = dict.fromkeys(pick_of(table, piece, fleet.race) for piece in pieces(fleet.ships))
    return list(picks), [squadron.tag for squadron in table.aboard(fleet)]


def _new_splits(view: View, tag: str, draft: Sequence[Order]) -> Iterator[orders.Split]:
    """Any but the draft's first names its fleet, so that it replaces no other and keeps its tag if another goes."""
    taken = after(view, draft).race_of(tag).fleets - view.table.race_of(tag).fleets
    new_tag = next(iter(unformed(view.table, tag)[taken:]), None) if taken else None
    yield from (orders.Split(tag, (pick,), tag=new_tag) for pick in _staying(view, tag, draft)[0])


def _larger_splits(
    view: View, tag: str, draft: Sequence[Order], splits: Sequence[orders.Split]
) -> Iterator[orders.Split]:
    picks, squadrons = _staying(view, tag, draft)
    for split in reversed(splits):
        named = replace(split, tag=split.formed, anyway=False, losing=None, effects=())
        yield from (replace(named, ships=with_one(split.ships, pick)) for pick in picks)
        yield from (replace(named, squadrons=(*split.squadrons, squadron)) for squadron in squadrons)


def retrogrades(table: Table, fleet: Fleet) -> Iterator[Choice]:
    yield Choice(orders.Hold(fleet.tag), "Pull back to")
    yield from (Choice(orders.Retrograde(fleet.tag, at), "Pull back to") for at in retrograde_paths(table, fleet))
