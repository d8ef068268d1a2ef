"""The hex map, its private preview, and a craft's sheet."""

from collections.abc import Sequence

from bot.core.hexes import Facing, Hex, degrees
from bot.core.orders import Order
from bot.core.pictures import BoxRow, Ring, Scene, Sheet, Token, Track
from bot.core.text import count, escape, shorten
from bot.core.words import called
from bot.games.starfighter.intentions import as_move
from bot.games.starfighter.orders import BY_NAME, Intend, Move, SetThrottle
from bot.games.starfighter.rules.movement import movement_points, paths, plot
from bot.games.starfighter.rules.shooting import RANGE, shot_pool, targets
from bot.games.starfighter.state import Craft, Table, View


def scene(view: View, orders: Sequence[Order], focus: str | None) -> Scene:
    table = view.table
    hit = {shot.target for shot in table.shots if shot.hit}
    tokens, tracks, rings = [], [], []
    for craft in table.craft.values():
        side = table.sides.index(craft.side)
        if craft.status == "flying":
            tokens.append(_token(table, craft, hit=craft.tag in hit))
            tracks += [Track(points=[at.point for at in craft.wake], side=side, style="wake")] if craft.wake else []
            rings += _sights(table, craft.at, craft.facing, side) if craft.guns else []
        elif craft.tag in hit:
            tokens.append(Token(label=f"{craft.tag} lost", at=craft.at.point, side=side, kind="marker"))
    for shot in table.shots:
        firer, target = table.craft[shot.firer], table.craft[shot.target]
        tracks.append(
            Track(points=[firer.at.point, target.at.point], side=table.sides.index(firer.side), style="attack")
        )
    if view.side:
        _preview(table, table.sides.index(view.side), orders, focus, tokens, tracks)
    title = (
        f"Turn {table.turn}, {'final' if table.over else BY_NAME[table.stage].title}{' (preview)' * bool(view.side)}"
    )
    places = "; ".join(f"{craft.tag} at {craft.at} facing {craft.facing}" for craft in table.flying())
    alt = shorten(f"Map of {table.name}. {title}. {places}.", 1000)
    board = table.columns, table.rows
    return Scene(title=title, sides=table.sides, tokens=tokens, tracks=tracks, rings=rings, hexes=board, alt=alt)


def _token(table: Table, craft: Craft, *, hit: bool) -> Token:
    """The label carries its initiative (SF-2), and the exhaust its throttle (SF-4)."""
    return Token(
        label=f"{'★' * craft.star}{craft.tag}" + (f" {'①②③④⑤⑥'[craft.initiative - 1]}" if craft.initiative else ""),
        at=craft.at.point,
        side=table.sides.index(craft.side),
        kind="ship",
        heading=degrees(craft.facing),
        exhaust="red" if craft.throttle == "ab" else "orange" if craft.throttle == "high" else None,
        hit=hit,
    )


def _sights(table: Table, at: Hex, facing: Facing, side: int) -> list[Ring]:
    half = 30 if table.options.arc == "cone" else 0.5
    return [Ring(at=at.point, radius=RANGE, side=side, span=((degrees(facing) - half) % 360, degrees(facing) + half))]


def _preview(
    table: Table, side: int, orders: Sequence[Order], focus: str | None, tokens: list[Token], tracks: list[Track]
) -> None:
    """Each drafted move, and where every move open to the craft in hand would end."""
    throttles = {order.unit: order.throttle for order in orders if isinstance(order, SetThrottle)}
    moves = [
        as_move(table, each) if isinstance(each, Intend) else each for each in orders if isinstance(each, Move | Intend)
    ]
    for move in moves:
        flight = plot(table, table.craft[move.unit], move.path)
        tracks.append(Track(points=[at.point for at in flight.hexes], side=side, style="ghost"))
    due = [tag for tag in table.to_move if tag in throttles or any(move.unit == tag for move in moves)]
    for craft in [table.craft[tag] for tag in due if focus in (None, tag)][:1]:
        for path in paths(movement_points(craft, throttles.get(craft.tag))):
            flight = plot(table, craft, path)
            label, heading = "".join(path), degrees(flight.facing)
            tokens.append(Token(label=label, at=flight.end.point, side=side, kind="ship", heading=heading, ghost=True))


def describe(table: Table, craft: Craft) -> tuple[list[str], Sheet]:
    state = f"at {craft.at}, facing {craft.facing}, throttle {craft.throttle or 'not yet set'}"
    state = state if craft.status == "flying" else craft.status
    rows = [
        BoxRow(label="Hull", boxes=craft.hull, lost=craft.hull_lost, note="+1 to be hit, each"),
        BoxRow(label="Cannon", boxes=craft.cannon, lost=craft.cannon_lost),
        BoxRow(label="Engine", boxes=craft.engine, lost=craft.engine_lost, note="−1 MP, then none"),
    ]
    condition = ", ".join(f"{row.label.lower()} {row.boxes - row.lost}/{row.boxes}" for row in rows if row.boxes)
    lines = [
        f"{called(craft)} ({escape(craft.side)}{', Star' * craft.star}): {state}",
        f"{condition.capitalize()}; {count(craft.kills, 'kill')}",
    ]
    for enemy in table.enemies(craft.side) if craft.status == "flying" else []:
        shot = f", in its sights: {shot_pool(craft, enemy).why}" if enemy in targets(table, craft) else ""
        lines.append(f"- {enemy.tag}: {count(craft.at.range_to(enemy.at), 'hex', 'hexes')}{shot}")
    sheet = Sheet(
        title=f"{craft.tag} {craft.name}".strip(),
        subtitle=f"{craft.side}{' Star' * craft.star}, {count(craft.kills, 'kill')}",
        rows=[row for row in rows if row.boxes],
        fittings=[],
        alt=f"Damage sheet of {craft.tag}: {condition}.",
    )
    return lines, sheet
