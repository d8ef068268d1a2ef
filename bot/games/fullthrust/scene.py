"""The map, and the private preview of one side's orders."""

from collections.abc import Iterator, Sequence

from bot.core.orders import Order
from bot.core.pictures import BattleMap, Ring, Token, Track
from bot.core.text import shorten
from bot.games.fullthrust.geometry import ARCS, distance, span
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.preview import preview
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.area_defence import PD_RADIUS, declared_targets
from bot.games.fullthrust.rules.gun_pools import BEAM_BAND, reach
from bot.games.fullthrust.rules.ordnance import radius
from bot.games.fullthrust.rules.pools import fighter_reach
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.stages import BY_NAME
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.units import Group, Marker, Ship, Unit


def scene(view: View, orders: Sequence[Order], focus: str | None) -> BattleMap:
    """The map. For a side, it also shows where its orders would take it, and the reach of the unit in `focus`."""
    table = view.table
    sides = list(table.sides)
    units = table.flying()
    tokens = [_token(unit, sides) for unit in units]
    tracks = [Track(points=unit.wake, side=sides.index(unit.side), style="wake") for unit in units if unit.wake]
    threats = [(unit.tag, tag) for unit in units if not isinstance(unit, Ship) for tag in declared_targets(unit)]
    tracks += _arrows(table, threats, sides)
    if table.stage == "deploy":
        tracks += _zones(table)
    bolts = [marker for marker in table.flying_markers() if marker.type == "bolt"]
    rings = [Ring(at=bolt.at, radius=radius(table, "bolt"), side=sides.index(bolt.side)) for bolt in bolts]
    if view.side:
        side = sides.index(view.side)
        later = preview(view, _stage_to_show(table, orders), orders).table
        for unit in _moved(table, later, view.side):
            tokens.append(_token(unit, sides).model_copy(update={"label": "", "ghost": True}))
            if isinstance(unit, Marker):
                rings.append(Ring(at=unit.at, radius=radius(table, unit.type), side=side))
            if unit.wake:
                tracks.append(Track(points=unit.wake, side=side, style="ghost"))
        tracks += _arrows(later, [(order.unit, target) for order in orders for target in _targets_of(order)], sides)
        for unit in _units_with_rings(later, view.side, focus):
            rings += _range_rings(unit, side, defending=table.stage == "defence")
    places = "; ".join(f"{unit.tag} at {unit.at[0]:.0f},{unit.at[1]:.0f}" for unit in units)
    title = f"Turn {table.turn}, {_moment(table)}{' (preview)' if view.side else ''}"
    alt = shorten(f"Map of {table.name}. {title}. {places}.", 1000)
    return BattleMap(title=title, sides=sides, tokens=tokens, tracks=tracks, rings=rings, table=table.size, alt=alt)


def _moment(table: Table) -> str:
    if table.over:
        return "final"
    return "default line-up" if table.stage == "deploy" else f"step {BY_NAME[table.stage].step}"


def _stage_to_show(table: Table, orders: Sequence[Order]) -> str:
    """The first stage by which the orders have moved everything that they move."""
    if table.stage == "deploy":
        return "orders"
    return "attacks" if any(isinstance(order, Fly) for order in orders) else "missions"


def _zones(table: Table) -> Iterator[Track]:
    for place, side in enumerate(table.sides.values()):
        if side.zone:
            (left, bottom), (right, top) = side.zone
            corners = [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]
            yield Track(points=corners, side=place, style="ghost")


def _units_with_rings(table: Table, side: str, focus: str | None) -> list[Unit]:
    """The unit in focus, or all of a tiny force. A large force's rings would hide the map."""
    own = table.flying(side)
    if focused := [unit for unit in own if unit.tag == focus]:
        return focused
    return own if len(own) <= 2 else []


def _token(unit: Unit, sides: list[str]) -> Token:
    side = sides.index(unit.side)
    if isinstance(unit, Ship):
        hull = unit.hull_left / unit.hull
        return Token(label=unit.tag, at=unit.at, side=side, kind="ship", heading=unit.course * 30 % 360, hull=hull)
    if isinstance(unit, Group):
        return Token(label=f"{unit.tag}×{unit.strength}", at=unit.at, side=side, kind="squadron", heading=unit.heading)
    label = f"{unit.tag}×{unit.strength}" if unit.type == "bolt" else unit.tag
    heading = unit.course * 30 % 360 if unit.type == "missile" else None
    return Token(label=label, at=unit.at, side=side, kind="marker", heading=heading)


def _moved(now: Table, later: Table, side: str) -> Iterator[Unit]:
    """The side's units that will have moved, turned or been launched."""
    for unit in later.all_units():
        if unit.side != side:
            continue
        before = now.live(unit.tag)
        if before is None:
            changed = unit.status == "flying"
        else:
            turned = isinstance(unit, Ship) and isinstance(before, Ship) and unit.course != before.course
            changed = turned or distance(before.at, unit.at) > 0
        if changed:
            yield unit


def _targets_of(order: Order) -> list[str]:
    if isinstance(order, Strike | Defend):
        return [order.target]
    return [volley.target for volley in order.volleys] if isinstance(order, Fire) else []


def _arrows(table: Table, pairs: Sequence[tuple[str, str | None]], sides: list[str]) -> Iterator[Track]:
    for source, aimed_at in pairs:
        unit, target = table.live(source), table.live(aimed_at)
        # Within a stack an arrow can only be read as pointing at the ship.
        if unit and target and (isinstance(target, Ship) or distance(unit.at, target.at) > 1):
            yield Track(points=[unit.at, target.at], side=sides.index(unit.side), style="attack")


def _range_rings(unit: Unit, side: int, *, defending: bool) -> Iterator[Ring]:
    if isinstance(unit, Group):
        yield Ring(at=unit.at, radius=fighter_reach(unit), side=side)
    elif isinstance(unit, Ship) and defending:
        yield Ring(at=unit.at, radius=PD_RADIUS, side=side)
    elif isinstance(unit, Ship):
        yield Ring(at=unit.at, radius=BEAM_BAND, side=side)
        for arc in ARCS:
            guns = [gun for gun in unit.working(GUNS) if bears(gun, [arc], aft_clear=unit.aft_clear)]
            if furthest := max(map(reach, guns), default=0):
                start, end = (edge + unit.course * 30 for edge in span(arc))
                yield Ring(at=unit.at, radius=furthest, side=side, span=(start % 360, end % 360))
