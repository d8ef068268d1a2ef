"""Step 1: who moves first."""

from collections.abc import Mapping, Sequence

from bot.core.dice import Pool
from bot.core.hexes import FACINGS, turned
from bot.core.steps import StepContext, roll_off
from bot.games.starfighter.events import InitiativeRolled
from bot.games.starfighter.rules.shooting import targets
from bot.games.starfighter.state import Craft, Table

TAILING_FACINGS = {facing: [turned(facing, sides) for sides in (-1, 0, 1)] for facing in FACINGS}  # SF-3


def tailing(table: Table, craft: Craft) -> list[Craft]:
    """Those that it could shoot, and whose facing is within 60° of its own (SF-3)."""
    return [target for target in targets(table, craft) if target.facing in TAILING_FACINGS[craft.facing]]


def roll_initiative(turn: StepContext[Table]) -> None:
    """A d6 a craft, and they move from low to high. Only those who tie roll again (SF-2)."""
    table = turn.table
    tags = [craft.tag for craft in table.flying()]
    ranking, rolls = roll_off(tags, lambda tag, attempt: turn.roll(Pool(1), "initiative", tag, "", attempt))
    for roll in rolls[: len(tags)]:
        table.craft[roll.identity.unit].initiative = roll.score
    quarries = {tag: {quarry.tag for quarry in tailing(table, table.craft[tag])} for tag in tags}
    hunted = set[str]().union(*quarries.values())
    tailed = [tag for tag in reversed(ranking) if tag in hunted]
    order = [*_quarries_first(tailed, quarries), *(tag for tag in reversed(ranking) if tag not in tailed)]
    table.to_move = [tag for tag in order if not table.craft[tag].stopped]
    for craft in table.flying():
        craft.wake = [] if craft.stopped else craft.wake
    turn.tell(InitiativeRolled(tuple(rolls), tuple(order), tuple(tailed)))


def _quarries_first(tailed: Sequence[str], quarries: Mapping[str, set[str]]) -> list[str]:
    """Low to high, but each before its own tailer; a loop falls back on initiative (SF-3)."""
    ahead = {tag: _ahead_of(tag, quarries) for tag in tailed}
    follows = {tag: {other for other in ahead[tag] if tag not in ahead[other]} for tag in tailed}
    order: list[str] = []
    for _ in tailed:
        order.append(next(tag for tag in tailed if tag not in order and follows[tag] <= set(order)))
    return order


def _ahead_of(tag: str, quarries: Mapping[str, set[str]]) -> set[str]:
    """Those that it tails, those that they tail, and so on."""
    found: set[str] = set()
    edge = {tag}
    while edge := {quarry for each in edge for quarry in quarries[each]} - found:
        found |= edge
    return found
