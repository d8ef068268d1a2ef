"""Whom a line is for: the seat that commands its unit, and the units that `all` stands for."""

from collections.abc import Sequence

from bot.core.errors import Refusal
from bot.core.orders import Clear, Command, Order, Stage
from bot.core.text import escape, lowered
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.lines import SentLines, unit_of
from bot.referee.drafting.stage_choice import open_stage_draft, open_stages, stage_for
from bot.referee.match import Match
from bot.referee.match_info import Seat


def read(match: Match, seats: Sequence[Seat], line: str) -> tuple[Order, Sequence[Seat]]:
    """A player's order, and those of their seats that it is for."""
    if line.lower() == str(Clear("")):
        return Clear(""), seats
    name, _, rest = line.partition(" ")
    if rest.lower() == "clear":
        # A unit's lines can be cleared even if it no longer exists.
        for seat in seats:
            stored = match.drafts.lines.get(seat.side, {}).values()
            for tag in (unit_of(text) for texts in stored for text in texts):
                if tag.lower() == name.lower() and match.commander(seat.side, tag) is seat:
                    return Clear(tag), [seat]
    order = match.game.orders.read(match.view({seat.side for seat in seats}), line)
    return order, [_commander(match, seats, order.unit)] if order.unit else seats


def _commander(match: Match, seats: Sequence[Seat], unit: str) -> Seat:
    """Which of a player's seats commands the unit, or a refusal."""
    side = match.game.display.unit(match.view({seat.side for seat in seats}), unit).side
    if all(seat.side != side for seat in seats):
        raise Refusal(f"**{unit}** belongs to {escape(side)}, and you command {escape(seats[0].side)}.")
    commander = match.commander(side, unit)
    if commander not in seats:
        raise Refusal(f"**{unit}** is commanded by {commander.holder}.")
    return commander


def for_each_unit(
    match: Match, seats: Sequence[Seat], command: Command | None, heading: Stage | None, line: str
) -> SentLines:
    """A line for `all` becomes one for each unit that is asked at the stage that it is meant for."""
    word, _, rest = line.partition(" ")
    if word.lower() != "all" or not rest or _starts_with_a_name(match, seats, line):
        return [(heading, line)]
    if rest.lower() == "clear":
        units = [unit for seat in seats for unit in _units_with_lines(match, seat, command, heading)]
        each = [(heading, f"{unit} clear") for unit in units]
    else:
        each = _for_each_asked(match, seats, command, heading, rest)
    return list(dict.fromkeys(each)) or [(heading, line)]


def _starts_with_a_name(match: Match, seats: Sequence[Seat], line: str) -> bool:
    """Whether `all` is only the first word of a unit's name, such as All Hands."""
    names = (lowered(unit.name) for unit in match.game.display.units(match.view({seat.side for seat in seats})))
    return any(" " in name and lowered(line).startswith(f"{name} ") for name in names)


def _units_with_lines(match: Match, seat: Seat, command: Command | None, heading: Stage | None) -> list[str]:
    stages = [heading] if heading else open_stages(match, seat, command)
    units = (order.unit for stage in stages for order in Draft(match, seat.side, stage).written())
    return [unit for unit in units if unit and match.commander(seat.side, unit) is seat]


def _for_each_asked(
    match: Match, seats: Sequence[Seat], command: Command | None, heading: Stage | None, words: str
) -> SentLines:
    current = match.status.stage
    asked = []  # each with the stage at which its unit is asked, and the one that the line would go to
    for seat in seats:
        stages = open_stages(match, seat, command) or [current]
        if heading and heading in match.stages_left:
            stages = [heading]
        for stage in stages:
            texts = [f"{unit} {words}" for unit in open_stage_draft(match, seat, command, stage).units]
            asked += [(text, stage, _stage_of(match, seat, command, heading, text)) for text in texts]
    meant = {goes_to for _, _, goes_to in asked if goes_to}
    if command:
        meant = {stage for stage in meant if stage.takes(command)} or meant
    each: SentLines = []
    for text, asked_at, goes_to in asked:
        if goes_to in meant and (asked_at in meant or asked_at is current or asked_at.predictable):
            each.append((heading, text))
        elif asked_at in meant:
            each.append((asked_at, text))
        elif not meant and asked_at is (heading or current):
            each.append((heading, text))
    return each


def _stage_of(match: Match, seat: Seat, command: Command | None, heading: Stage | None, line: str) -> Stage | None:
    try:
        return stage_for(match, match.read(seat.side, line), open_stages(match, seat, command), heading, command)
    except Refusal:
        return None
