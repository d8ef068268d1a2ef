"""Reinforcements: `add Red 2 destroyer at 90,40 course 9 velocity 6 named Cinder`."""

import re

from bot.core.edits import clauses, side_in
from bot.core.errors import Illegal, Unreadable
from bot.core.text import escape, listed
from bot.core.words import called
from bot.games.fullthrust.edits.editor import read_spot, spot
from bot.games.fullthrust.edits.ships import ShipEditor
from bot.games.fullthrust.fleets import lineup, picking, readers, telling
from bot.games.fullthrust.fleets.launching import (
    MOST_SYSTEMS_IN_ALL,
    MOST_UNITS,
    TOO_MANY,
    TOO_MANY_SYSTEMS,
    as_brought,
    free_tags,
    launch,
    systems_in,
    units_in,
)
from bot.games.fullthrust.fleets.muster import Berth, Force
from bot.games.fullthrust.geometry import bearing, distance, turned
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.rules.setup import fit_to_options
from bot.games.fullthrust.state import Battle

_PICKS = re.compile(r"(.*?)(?:^| )at(?= \(? ?[+-]?\d)", re.IGNORECASE)


def reinforce(battle: Battle, words: Words, name: str, file: bytes | None) -> list[str]:
    """Several stand in ranks about the point. Unless told otherwise they are at rest, facing the nearest enemy."""
    table = battle.table
    side = table.sides[side_in(words, table.sides)]
    if side.conceded:
        raise Illegal(f"{escape(side.name)} has conceded.")
    if not (found := words.match(_PICKS)):
        raise Unreadable("Say what arrives and where, as in `add Red 2 destroyer at 90,40 course 9 velocity 6`.")
    at, tags = read_spot(words), free_tags(side.letter, [*table.ships, *table.groups])
    chosen, notes = _chosen(battle, side.name, found[1].replace('"', "").strip(), file)
    if len(table.ships) + len(table.groups) + units_in(berth.design for berth in chosen) > MOST_UNITS:
        raise Illegal(TOO_MANY)
    if systems_in(berth.design for berth in (*battle.berths().values(), *chosen)) > MOST_SYSTEMS_IN_ALL:
        raise Illegal(TOO_MANY_SYSTEMS)
    if name and len(chosen) > 1:
        raise Illegal("`named` is for one ship. Add each on a line of its own.")
    berths = [berth.enlisted(next(tags)) for berth in chosen]
    berths[0].name = name or berths[0].name
    foes = [ship.at for ship in table.flying_ships() if ship.side != side.name]
    course = turned(12, round(bearing(at, min(foes, key=lambda foe: distance(at, foe), default=at)) / 30))
    editors = [_arrive(battle, berth, side.name, course, words.rest) for berth in berths]
    places = lineup.in_ranks(berths, at, editors[0].unit.course * 30) if berths[1:] else {berths[0].tag: at}
    for editor in editors:
        editor.unit.at = places[editor.unit.tag]
        editor.require_on_table()
    return [line for berth in berths for line in _told(battle, berth)] + notes


def _chosen(battle: Battle, side: str, picks: str, file: bytes | None) -> tuple[list[Berth], list[str]]:
    """The ships, and what to say of the choice.

    A file's design hides one of the battle's by the same name, and that hides a bundled one.
    """
    reading = readers.read_file(file) if file is not None else None
    if picks.lower() in ("", "file", picking.EVERYTHING):
        if reading is None:
            raise Unreadable("Name the designs that arrive, as in `2 destroyer`, or attach a fleet as `file`.")
        if not reading.ships:
            names = listed((escape(each.name) for each in reading.blueprints), 30)
            raise Unreadable(f"That file has designs to pick from. Name some before `at`: {names}.")
        return reading.ships, []
    force = Force(berths=list(as_brought(battle, side).values()))
    if reading:
        picking.shelve(force, reading)
    force.shelf += [*battle.yard.blueprints, *(berth.blueprint for berth in battle.berths().values())]
    picker = picking.Picker(force, name_by_class=False)
    return picker.pick(picks), picker.notes


def _arrive(battle: Battle, berth: Berth, side: str, course: int, helm: str) -> ShipEditor:
    table = battle.table
    ship = launch(table, berth, side, (0, 0), course, 0)
    battle.yard.record(berth)
    editor = ShipEditor(battle, ship, Words(table, helm))
    if helm:
        clauses(editor.words, editor.helm())
    fit_to_options(table.options, [ship], table.aboard(ship))
    return editor


def _told(battle: Battle, berth: Berth) -> list[str]:
    ship = battle.table.ships[berth.tag]
    aboard = listed(group.tag for group in battle.table.aboard(ship))
    return [
        f"{called(ship)} joins {escape(ship.side)}: {escape(ship.design)}, {ship.points} points, at {spot(ship.at)}, "
        f"course {ship.course}, velocity {ship.velocity}{f', with {aboard} aboard' if aboard else ''}.",
        *telling.worn(berth.wear, berth.design),
        *telling.warnings(berth.blueprint, allowed=True),
    ]
