"""The hex map, and its private preview."""

from collections.abc import Sequence
from typing import Literal

from bot.core.copying import copy_state
from bot.core.hexes import degrees
from bot.core.orders import Order
from bot.core.pictures import BattleMap, Ring, Token, Track
from bot.core.text import shorten
from bot.games.starfighter.forecasts import Forecasts
from bot.games.starfighter.orders.intention import Intention
from bot.games.starfighter.orders.move import Move
from bot.games.starfighter.orders.throttle import SetThrottle
from bot.games.starfighter.rules.movement import movement_points, next_to_move, paths, plot
from bot.games.starfighter.rules.shooting import RANGE
from bot.games.starfighter.stages import BY_NAME
from bot.games.starfighter.state import Craft, Table, Throttle, View

_EXHAUSTS: dict[Throttle | None, Literal["red", "orange"] | None] = {
    "ab": "red",
    "high": "orange",
    "low": None,
    None: None,
}


def scene(view: View, orders: Sequence[Order], focus: str | None) -> BattleMap:
    table = view.table
    step = "final" if table.over else BY_NAME[table.stage].title
    title = f"Turn {table.turn}, {step}"
    if view.side:
        title += " (preview)"
    places = "; ".join(f"{craft.tag} at {craft.at} facing {craft.facing}" for craft in table.flying())
    picture = BattleMap(
        title=title,
        sides=table.sides,
        tokens=_tokens(table),
        rings=[_sights(table, craft) for craft in table.flying() if craft.cannon_left],
        hexes=(table.columns, table.rows),
        alt=shorten(f"Map of {table.name}. {title}. {places}.", 1000),
    )
    if view.side:
        _add_preview(picture, table, table.sides.index(view.side), orders, focus)
    else:
        picture.tracks = _wakes_and_shots(table)
    return picture


def _tokens(table: Table) -> list[Token]:
    """A label carries the craft's initiative (SF-2), and the exhaust its throttle (SF-4)."""
    hit = {shot.target for shot in table.shots if shot.hit}
    wrecks = [craft for craft in table.craft.values() if craft.status == "destroyed" and craft.tag in hit]
    return [
        Token(
            label=_label(craft),
            at=craft.at.point,
            side=table.sides.index(craft.side),
            kind="ship",
            heading=degrees(craft.facing),
            exhaust=_EXHAUSTS[craft.throttle],
            hit=craft.tag in hit,
            hull=1 - craft.hull_lost / craft.hull,
        )
        for craft in table.flying()
    ] + [
        Token(label=f"{craft.tag} lost", at=craft.at.point, side=table.sides.index(craft.side), kind="marker", hit=True)
        for craft in wrecks
    ]


def _label(craft: Craft) -> str:
    goal = {"N": "↑", "E": "→", "S": "↓", "W": "←"}[craft.escape] if craft.escape else ""
    return f"{'★' if craft.star else ''}{craft.tag}{goal}" + (f" [{craft.initiative}]" if craft.initiative else "")


def _sights(table: Table, craft: Craft) -> Ring:
    nose, half = degrees(craft.facing), 30 if table.options.arc == "cone" else 0.5
    side = table.sides.index(craft.side)
    return Ring(at=craft.at.point, radius=RANGE, side=side, span=((nose - half) % 360, nose + half))


def _wakes_and_shots(table: Table) -> list[Track]:
    tracks = [
        Track(points=[at.point for at in craft.wake], side=table.sides.index(craft.side), style="wake")
        for craft in table.flying()
        if craft.wake
    ]
    for shot in table.shots:
        firer, target = table.craft[shot.firer], table.craft[shot.target]
        points = [firer.at.point, target.at.point]
        tracks.append(Track(points=points, side=table.sides.index(firer.side), style="attack"))
    return tracks


def _add_preview(picture: BattleMap, table: Table, side: int, orders: Sequence[Order], focus: str | None) -> None:
    """The moves about to be made, and where every move open to the craft in hand would end."""
    throttles = {order.unit: order.throttle for order in orders if isinstance(order, SetThrottle)}
    table = copy_state(table)
    for tag, throttle in throttles.items():
        table.craft[tag].throttle = throttle
    due = {focus, *(craft.tag for craft in next_to_move(table) if table.stage == "move"), *throttles}
    moves = {order.unit: order for order in orders if isinstance(order, Move | Intention) and order.unit in due}
    forecasts = Forecasts(table)
    for tag, order in moves.items():
        move = order.as_move(table, forecasts) if isinstance(order, Intention) else order
        flight = plot(table, table.craft[tag], move.path)
        picture.tracks.append(Track(points=[at.point for at in flight.hexes], side=side, style="ghost"))
    in_hand = next((tag for tag in table.to_move if tag in {*throttles, *moves} and focus in (None, tag)), None)
    if in_hand is None or not (focus or table.stage == "move"):  # a fan of moves would bury the first look at a turn
        return
    craft = table.craft[in_hand]
    points = movement_points(craft)
    flights = {"".join(path): plot(table, craft, path) for path in paths(points)}
    picture.tokens += [
        Token(label=label, at=flight.end.point, side=side, kind="ship", heading=degrees(flight.facing), ghost=True)
        for label, flight in flights.items()
    ]
    near = [other.at for other in table.flying() if craft.at.range_to(other.at) <= points + RANGE]
    picture.close_up = [at.point for at in (*near, *(flight.end for flight in flights.values()))]
