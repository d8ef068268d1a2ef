"""What each side is asked at each stage."""

from bot.core.orders import Decision
from bot.games.starfighter.rules import movement, shooting
from bot.games.starfighter.state import Craft, Table


def decisions(table: Table) -> list[Decision]:
    every = [] if table.over else [each for side in table.sides for each in asked(table, table.stage, side)]
    due = [craft.tag for craft in movement.next_to_move(table)]
    return [decision for decision in every if table.stage != "move" or decision.unit in due]


def asked(table: Table, stage: str, side: str) -> list[Decision]:
    """A side's decisions at a stage. A craft with one target, or whose turn to move has not come, is not asked."""
    own = table.flying(side)
    if stage == "throttle":
        return [Decision(stage, side, craft.tag) for craft in own if movement.picks_throttle(table, craft)]
    if stage == "move":
        due = [craft.tag for craft in movement.next_to_move(table)] if table.stage == stage else table.to_move
        moving = [tag for tag in table.to_move if table.craft[tag].side == side and table.craft[tag].status == "flying"]
        return [Decision(stage, side, tag, forced=tag not in due or not _has_choice(table, tag)) for tag in moving]
    if stage != "fire":
        return []
    if table.stage != stage:
        return [Decision(stage, side, craft.tag) for craft in own if within_reach(table, craft)]
    shots = {craft.tag: len(shooting.targets(table, craft)) for craft in own}
    return [Decision(stage, side, tag, forced=number == 1) for tag, number in shots.items() if number]


def within_reach(table: Table, craft: Craft) -> list[Craft]:
    """The enemies that might be in range once everything has moved, the nearest first."""

    def furthest(each: Craft) -> int:
        return movement.movement_points(each, "ab") if each.tag in table.to_move else 0

    enemies = (
        sorted(table.enemies(craft.side), key=lambda enemy: craft.at.range_to(enemy.at)) if craft.cannon_left else []
    )
    return [each for each in enemies if craft.at.range_to(each.at) <= shooting.RANGE + furthest(craft) + furthest(each)]


def _has_choice(table: Table, tag: str) -> bool:
    return len(movement.paths(movement.movement_points(table.craft[tag]))) > 1
