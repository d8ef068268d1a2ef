"""The board's lines: how each side stands."""

from bot.core.options import unusual
from bot.core.text import count, escape, listed
from bot.games.starfighter.state import Table


def summary(table: Table) -> list[str]:
    lines = [_side_line(table, side) for side in table.sides]
    if table.to_move and not table.over:
        lines.append(f"Still to move: {listed(table.to_move, 40)}")
    return lines + unusual(table.options)


def _side_line(table: Table, side: str) -> str:
    own = [craft for craft in table.craft.values() if craft.side == side]
    strength = f"{len(table.flying(side))} flying"
    if waiting := sum(craft.status == "waiting" for craft in own):
        strength += f", {waiting} to come"
    if side in table.conceded:
        strength = "conceded"
    kills = count(sum(craft.kills for craft in own), "kill")
    goals = [f"{craft.tag} must leave by the {craft.escape} edge" for craft in own if craft.escape]
    return f"**{escape(side)}**: " + "; ".join([strength, kills, *goals])
