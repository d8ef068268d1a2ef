"""What each side is asked at each stage."""

from collections.abc import Iterator

from bot.core.orders import Decision
from bot.games.starfighter.rules import movement, shooting
from bot.games.starfighter.state import Craft, Table


def decisions(table: Table) -> list[Decision]:
    if table.over:
        return []
    if table.stage == "move":
        return [_move_decision(craft, due=True) for craft in movement.next_to_move(table) if craft.status == "flying"]
    return [each for side in table.sides for each in asked(table, table.stage, side)]


def asked(table: Table, stage: str, side: str) -> list[Decision]:
    """A side's decisions at a stage. A craft with one target, or whose turn to move has not come, is not asked."""
    own = table.flying(side)
    if stage == "throttle":
        return [Decision(stage, side, craft.tag) for craft in own if movement.picks_throttle(table, craft)]
    if stage == "move":
        due = [craft.tag for craft in movement.next_to_move(table)] if table.stage == stage else table.to_move
        moving = (table.craft[tag] for tag in table.to_move)
        return [
            _move_decision(each, due=each.tag in due)
            for each in moving
            if each.side == side and each.status == "flying"
        ]
    if stage != "fire":
        return []
    if table.stage != stage:
        return [Decision(stage, side, craft.tag) for craft in own if any(within_reach(table, craft))]
    shots = {craft.tag: len(shooting.targets(table, craft)) for craft in own}
    return [Decision(stage, side, tag, forced=number == 1) for tag, number in shots.items() if number]


def within_reach(table: Table, craft: Craft) -> Iterator[Craft]:
    """The enemies that might be in range once everything has moved."""

    def furthest(each: Craft) -> int:
        return movement.movement_points(each, "ab") if each.tag in table.to_move else 0

    enemies, reach = table.enemies(craft.side) if craft.cannon_left else [], shooting.RANGE + furthest(craft)
    return (each for each in enemies if craft.at.range_to(each.at) <= reach + furthest(each))


def _move_decision(craft: Craft, *, due: bool) -> Decision:
    has_choice = due and len(movement.paths(movement.movement_points(craft))) > 1
    return Decision("move", craft.side, craft.tag, forced=not has_choice)
