"""A craft's state in words, and its damage sheet."""

from bot.core.pictures import BoxRow, Sheet
from bot.core.text import count, escape
from bot.core.words import called
from bot.games.starfighter.rules.shooting import shot_pool, targets
from bot.games.starfighter.state import Craft, Table


def describe(table: Table, craft: Craft) -> tuple[list[str], Sheet]:
    state = f"at {craft.at}, facing {craft.facing}, throttle {craft.throttle or 'not yet set'}"
    state = state if craft.status == "flying" else craft.status
    engine = f"−{craft.engine_lost} MP" if craft.engine_lost else ""
    if craft.stopped:
        engine = "adrift"
    hull = f"+{craft.hull_lost} to be hit" if craft.hull_lost else ""
    rows = [
        BoxRow(label="Hull", boxes=craft.hull, lost=craft.hull_lost, note=hull),
        BoxRow(label="Cannon", boxes=craft.cannon, lost=craft.cannon_lost),
        BoxRow(label="Engine", boxes=craft.engine, lost=craft.engine_lost, note=engine),
    ]
    condition = ", ".join(f"{row.label.lower()} {row.boxes - row.lost}/{row.boxes}" for row in rows if row.boxes)
    lines = [
        f"{called(craft)} ({escape(craft.side)}{', Star' if craft.star else ''}): {state}",
        f"{condition.capitalize()}; {count(craft.kills, 'kill')}",
    ]
    if craft.status == "flying":
        for enemy in table.enemies(craft.side):
            shot = f", in its sights: {shot_pool(craft, enemy).why}" if enemy in targets(table, craft) else ""
            lines.append(f"- {enemy.tag}: {count(craft.at.range_to(enemy.at), 'hex', 'hexes')}{shot}")
    sheet = Sheet(
        title=f"{craft.tag} {craft.name}".strip(),
        subtitle=f"{craft.side}{' Star' if craft.star else ''}, {state}",
        sides=table.sides,
        side=table.sides.index(craft.side),
        figure=(str(craft.kills), "kill" if craft.kills == 1 else "kills"),
        rows=[row for row in rows if row.boxes],
        cards=[],
        alt=f"Damage sheet of {craft.tag}: {condition}.",
    )
    return lines, sheet
