"""The GM's edits: `B1 at 30,42 hull -3`, `add Red destroyer at 90,40`, `score Blue +50`."""

from bot.core.edits import amount, change, clauses, side_in, split_name, turn_limit
from bot.core.errors import Illegal
from bot.core.text import escape, tidy
from bot.core.words import called
from bot.games.fullthrust.edits.consistency import restore_consistency
from bot.games.fullthrust.edits.craft import GroupEditor, MarkerEditor
from bot.games.fullthrust.edits.editor import MOST_POINTS
from bot.games.fullthrust.edits.reinforcements import reinforce
from bot.games.fullthrust.edits.ships import ShipEditor
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import Group, Ship, Unit


def edit(battle: Battle, line: str, file: bytes | None) -> list[str]:
    """Carry out one line of an edit, and say what changed. `file` is a fleet to take reinforcements from."""
    table = battle.table
    words = Words(table, tidy(line))
    verb = words.keyword("add", "reinforce", "score", "points", "turns", "remove", "destroy")
    if verb in ("add", "reinforce"):
        rest, name = split_name(words.rest)
        changes = reinforce(battle, Words(table, rest), name.replace(" ,", ","), file)
    elif verb in ("score", "points"):
        changes = [_score(table, words)]
    elif verb == "turns":
        changes = [_turns(table, words)]
    else:
        changes = [_unit(battle, words, verb)]
    return changes + restore_consistency(battle)


def _score(table: Table, words: Words) -> str:
    side = table.sides[side_in(words, table.sides)]
    old, side.score = side.score, amount(words, "score", side.score, 0, MOST_POINTS)
    words.finish()
    return f"**{escape(side.name)}**: {change('points destroyed', old, side.score)}."


def _turns(table: Table, words: Words) -> str:
    old, told = table.last_turn, turn_limit(words, table)
    for ship in table.ships.values():
        if ship.adrift_until == old:  # for the rest of the battle
            ship.adrift_until = table.last_turn
    return told


def _unit(battle: Battle, words: Words, verb: str | None) -> str:
    """Edit one unit. `verb` is `remove` or `destroy`, if the line put that before the unit."""
    table, unit = battle.table, words.unit()
    if table.find(unit.tag) is not unit:
        raise Illegal(f"There is no **{unit.tag}** on the table.")
    if table.sides[unit.side].conceded:
        raise Illegal(f"{escape(unit.side)} has conceded.")
    if verb:
        words.finish()
        words = Words(table, verb)
    editor = _editor_for(battle, unit, words)
    if unit.status not in ("flying", "aboard") and not words.rest.lower().startswith("return"):
        way_back = f" `{unit.tag} return` brings it back." if "return" in editor.clauses() else ""
        raise Illegal(f"{called(unit)} is {unit.status}.{way_back}")
    changes = clauses(words, editor.clauses())
    if isinstance(unit, Ship):
        editor.require_on_table()
    return f"{called(unit)}: {'; '.join(changes)}."


def _editor_for(battle: Battle, unit: Unit, words: Words) -> ShipEditor | GroupEditor | MarkerEditor:
    if isinstance(unit, Ship):
        return ShipEditor(battle, unit, words)
    if isinstance(unit, Group):
        return GroupEditor(battle, unit, words)
    return MarkerEditor(battle, unit, words)
