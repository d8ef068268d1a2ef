"""Waves, and the end of the mission (SF-15)."""

from bot.core.errors import Illegal
from bot.core.steps import EventLog
from bot.core.text import escape
from bot.games.starfighter.events import Conceded, MissionEnded, WaveArrived
from bot.games.starfighter.rules.movement import next_to_move
from bot.games.starfighter.state import Craft, Table


def _of(table: Table, side: str) -> list[Craft]:
    return [craft for craft in table.craft.values() if craft.side == side]


def bring_in_waves(log: EventLog[Table]) -> None:
    """A side's next wave enters once it has no armed craft on the board. Nobody is repaired in between."""
    table = log.table
    for side in table.sides:
        waiting = [craft for craft in _of(table, side) if craft.status == "waiting"]
        if waiting and not any(craft.cannon_left for craft in table.flying(side)):
            wave = min(craft.wave for craft in waiting)
            arrivals = [craft for craft in waiting if craft.wave == wave]
            for craft in arrivals:
                craft.status = "flying"
            log.tell(WaveArrived(wave, tuple(craft.tag for craft in arrivals)))


def _in_the_fight(table: Table, side: str) -> bool:
    """Whether a side can still win. One with a craft to get across the board lasts as long as that craft can move."""
    present = [craft for craft in _of(table, side) if craft.status in ("flying", "waiting")]
    if any(craft.escape for craft in _of(table, side)):
        return any(craft.escape and not craft.stopped for craft in present)
    return any(craft.cannon_left for craft in present)


def check_escape(log: EventLog[Table]) -> None:
    if escaped := next((craft for craft in log.table.craft.values() if craft.status == "escaped"), None):
        _end(log, escaped.side)


def check_last_side(log: EventLog[Table]) -> None:
    left = [side for side in log.table.sides if _in_the_fight(log.table, side)]
    if len(left) < 2:
        _end(log, left[0] if left else None)


def next_turn(log: EventLog[Table]) -> None:
    if log.table.turn < log.table.last_turn:
        log.table.turn += 1
    else:
        _end(log, None)


def concede(log: EventLog[Table], side: str) -> None:
    table = log.table
    if side in table.conceded:
        raise Illegal(f"{escape(side)} has already conceded.")
    table.conceded.append(side)
    log.tell(Conceded(side))
    for craft in _of(table, side):
        craft.status = "withdrawn" if craft.status in ("flying", "waiting") else craft.status
    # If it was this side's move, that move still closes, empty, so that the next side is asked for its own.
    moving = next_to_move(table) if table.stage == "move" else []
    table.to_move = [tag for tag in table.to_move if table.craft[tag].side != side or table.craft[tag] in moving]
    check_last_side(log)


def _end(log: EventLog[Table], winner: str | None) -> None:
    table = log.table
    table.over, table.winner = True, winner
    log.tell(MissionEnded(winner, tuple((craft.tag, craft.kills) for craft in table.craft.values() if craft.kills)))
