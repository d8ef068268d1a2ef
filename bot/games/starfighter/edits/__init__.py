"""The GM's edits: `B1 at 8,6 facing NE hull 2`, `add Red at 3,20 facing S`, `turns 30`."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from string import digits

from bot.core.edits import clauses, side_in, split_name, turn_limit
from bot.core.errors import Illegal, Unreadable
from bot.core.hexes import Hex
from bot.core.scenarios import MOST_TURNS
from bot.core.steps import EventLog
from bot.core.text import escape, tidy
from bot.core.words import Words, called
from bot.games.starfighter.edits.editor import Editor
from bot.games.starfighter.rules import victory
from bot.games.starfighter.scenario import MOST, MOST_CRAFT
from bot.games.starfighter.state import Craft, Table


def edit(table: Table, line: str, file: bytes | None) -> list[str]:
    if file is not None:
        raise Illegal("Starfighter has no fleet files. Write `add Red at 3,20 facing S`, with no `file`.")
    words = Words(tidy(line), list(table.craft.values()))
    verb = words.keyword("add", "reinforce", "turns", "remove", "destroy")
    if verb == "turns":
        return [turn_limit(words, table)]
    said = _add(table, words.rest) if verb in ("add", "reinforce") else _change(table, words, verb)
    _settle(table)
    return [said]


def _change(table: Table, words: Words[Craft], verb: str | None) -> str:
    """Edit one craft. `verb` is a `remove` or `destroy` that came before its tag."""
    craft = words.unit()
    if verb:
        words.finish()
        words = Words(verb, [])
    if craft.status not in ("flying", "waiting") and not words.rest.lower().startswith("return"):
        raise Illegal(f"{called(craft)} is {craft.status}. `{craft.tag} return` brings it back.")
    editor = Editor(table, craft, words)
    said = clauses(words, editor.clauses())
    editor.check()
    return f"{called(craft)}: {'; '.join(said)}."


def _add(table: Table, line: str) -> str:
    """A standard craft (SF-14), or one built like another."""
    line, name = split_name(line)
    words = Words(line, list(table.craft.values()))
    side = side_in(words, table.sides)
    if len(table.craft) >= MOST_CRAFT:
        raise Illegal(f"A mission may have up to {MOST_CRAFT} craft.")
    build = words.unit().model_dump(include=set(MOST)) if words.keyword("like") else {}
    first = next(craft for craft in table.craft.values() if craft.side == side)
    tag = next(tag for number in count(1) if (tag := f"{first.tag.rstrip(digits)}{number}") not in table.craft)
    craft = table.craft[tag] = Craft(tag=tag, name=name, side=side, at=Hex(0, 0), facing=first.facing, **build)
    editor = Editor(table, craft, words)
    parts = {part: partial(editor.set, part, int(part != "cannon"), most) for part, most in MOST.items()}
    clauses(words, {"at": editor.move, "facing": editor.face, "star": editor.promote, **parts})
    if craft.at == (0, 0):
        raise Unreadable("Say where it arrives, as in `add Red at 3,20 facing S`.")
    editor.check()
    star = "Star, " if craft.star else ""
    built = ", ".join(f"{part} {getattr(craft, part)}" for part in MOST)
    return f"{called(craft)} joins {escape(side)} at {craft.at}, facing {craft.facing}: {star}{built}."


def _settle(table: Table) -> None:
    """Bring the order of movement, the shot markers and the result into line with an edit."""
    able = [craft.tag for craft in table.flying() if not craft.stopped]
    table.to_move = [tag for tag in table.to_move if tag in able]
    if table.stage == "throttle":
        table.to_move += [tag for tag in able if tag not in table.to_move]
    table.shots = [shot for shot in table.shots if all(table.craft[tag].wake for tag in (shot.firer, shot.target))]
    # Judged afresh, since a later line of the same edit may bring a beaten side back.
    table.over, table.winner = False, None
    victory.check_last_side(EventLog(table, ""))


def examples(table: Table) -> Iterator[tuple[str, str]]:
    """Edits to start from, for autocomplete. Each is legal as it stands."""
    yield f"turns {min(MOST_TURNS, table.last_turn + 5)}", "change the turn limit"
    for craft in (craft for side in table.sides for craft in table.flying(side)[:1]):
        yield f"add {craft.side} like {craft.tag} at {craft.at} facing {craft.facing}", "bring in reinforcements"
    for craft in (craft for craft in table.craft.values() if craft.side not in table.conceded):
        tag = craft.tag
        if craft.status != "flying":
            place = " at 1,1" if table.edge_crossed(craft.at) else ""
            yield f"{tag} return{place}", "put it on the board"
            continue
        yield f"{tag} at {craft.at} facing {craft.facing}", "move it"
        if table.stage != "throttle":
            yield f"{tag} throttle {craft.throttle or 'high'}", "set its throttle"
        for part in MOST:
            left = getattr(craft, part) - getattr(craft, f"{part}_lost")
            yield f"{tag} {part} {left}", f"the {part} left, or -1 for a change"
        yield f"{tag} repair", "mend all its damage"
        yield f"{tag} kills +1", "change its points"
        yield f"{tag} remove", "it withdraws"
        yield f"{tag} destroy", "nobody gets the kill"
