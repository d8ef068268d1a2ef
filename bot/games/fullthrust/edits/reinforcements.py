"""Reinforcements: `add Red 2 destroyer at 90,40 course 9 velocity 6 named Cinder`."""

import re

from bot.core.edits import clauses, side_in
from bot.core.errors import Illegal, Unreadable
from bot.core.text import escape, listed
from bot.core.words import called
from bot.games.fullthrust.edits.editor import point_text, read_point
from bot.games.fullthrust.edits.ships import ShipEditor
from bot.games.fullthrust.fleets import descriptions, lineup, picking, readers
from bot.games.fullthrust.fleets.limits import (
    MOST_SYSTEMS_IN_ALL,
    MOST_UNITS,
    TOO_MANY,
    TOO_MANY_SYSTEMS,
    systems_in,
    units_in,
)
from bot.games.fullthrust.fleets.models import FleetList, FleetShip
from bot.games.fullthrust.fleets.offers import keep_upload
from bot.games.fullthrust.fleets.placing import free_tags, place_ship, ships_as_brought
from bot.games.fullthrust.geometry import bearing, distance, turned
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.rules.setup import fit_to_options
from bot.games.fullthrust.state import Battle

_PICKS = re.compile(r"(.*?)(?:^| )at(?= \(? ?[+-]?\d)", re.IGNORECASE)


def reinforce(battle: Battle, words: Words, name: str, file: bytes | None) -> list[str]:
    """Bring ships in, in ranks about a point. Unless told otherwise they are at rest, facing the nearest enemy."""
    table = battle.table
    side = table.sides[side_in(words, table.sides)]
    if side.conceded:
        raise Illegal(f"{escape(side.name)} has conceded.")
    if not (found := words.match(_PICKS)):
        raise Unreadable("Say what arrives and where, as in `add Red 2 destroyer at 90,40 course 9 velocity 6`.")
    at, tags = read_point(words), free_tags(side.letter, [*table.ships, *table.groups])
    chosen, notes = _chosen(battle, side.name, found[1].replace('"', "").strip(), file)
    _require_room(battle, chosen)
    if name and len(chosen) > 1:
        raise Illegal("`named` is for one ship. Add each on a line of its own.")
    fleet_ships = [fleet_ship.with_tag(next(tags)) for fleet_ship in chosen]
    fleet_ships[0].name = name or fleet_ships[0].name
    foes = [ship.at for ship in table.flying_ships() if ship.side != side.name]
    course = turned(12, round(bearing(at, min(foes, key=lambda foe: distance(at, foe), default=at)) / 30))
    editors = [_arrive(battle, fleet_ship, side.name, course, words.rest) for fleet_ship in fleet_ships]
    places = (
        lineup.in_ranks(fleet_ships, at, editors[0].unit.course * 30)
        if len(fleet_ships) > 1
        else {fleet_ships[0].tag: at}
    )
    for editor in editors:
        editor.unit.at = places[editor.unit.tag]
        editor.require_on_table()
    return [line for fleet_ship in fleet_ships for line in _describe_arrival(battle, fleet_ship)] + notes


def _require_room(battle: Battle, arriving: list[FleetShip]) -> None:
    table = battle.table
    if len(table.ships) + len(table.groups) + units_in(ship.design for ship in arriving) > MOST_UNITS:
        raise Illegal(TOO_MANY)
    if systems_in(ship.design for ship in (*battle.fleet_ships().values(), *arriving)) > MOST_SYSTEMS_IN_ALL:
        raise Illegal(TOO_MANY_SYSTEMS)


def _chosen(battle: Battle, side: str, picks: str, file: bytes | None) -> tuple[list[FleetShip], list[str]]:
    """The ships, and what to say of the choice.

    A file's design hides one of the battle's by the same name, and that hides a bundled one.
    """
    contents = readers.read_file(file) if file is not None else None
    if picks.lower() in ("", "file", picking.EVERYTHING):
        if contents is None:
            raise Unreadable("Name the designs that arrive, as in `2 destroyer`, or attach a fleet as `file`.")
        if not contents.ships:
            names = listed((escape(each.name) for each in contents.classes), 30)
            raise Unreadable(f"That file has designs to pick from. Name some before `at`: {names}.")
        return contents.ships, []
    fleet_list = FleetList(ships=list(ships_as_brought(battle, side).values()))
    if contents:
        keep_upload(fleet_list, contents)
    fleet_list.uploaded_classes += [
        *battle.library.classes,
        *(fleet_ship.ship_class for fleet_ship in battle.fleet_ships().values()),
    ]
    picker = picking.Picker(fleet_list, name_by_class=False)
    return picker.pick(picks), picker.notes


def _arrive(battle: Battle, fleet_ship: FleetShip, side: str, course: int, helm: str) -> ShipEditor:
    """Put one ship on the table, with the course and velocity that `helm` gives. Its place is set afterwards."""
    table = battle.table
    ship = place_ship(table, fleet_ship, side, (0, 0), course, 0)
    battle.library.record(fleet_ship)
    editor = ShipEditor(battle, ship, Words(table, helm))
    if helm:
        clauses(editor.words, editor.helm())
    fit_to_options(table.options, [ship], table.aboard(ship))
    return editor


def _describe_arrival(battle: Battle, fleet_ship: FleetShip) -> list[str]:
    ship = battle.table.ships[fleet_ship.tag]
    aboard = listed(group.tag for group in battle.table.aboard(ship))
    groups = f", with {aboard} aboard" if aboard else ""
    return [
        f"{called(ship)} joins {escape(ship.side)}: {escape(ship.design)}, {ship.points} points, "
        f"at {point_text(ship.at)}, course {ship.course}, velocity {ship.velocity}{groups}.",
        *descriptions.worn(fleet_ship.wear, fleet_ship.design),
        *descriptions.warnings(fleet_ship.ship_class, allowed=True),
    ]
