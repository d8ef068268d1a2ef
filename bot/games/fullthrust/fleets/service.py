"""Full Thrust's side of the `/fleet` commands. `bot.core.fleets` says what each method is for."""

from collections.abc import Sequence
from typing import Any

from bot.core.errors import Refusal
from bot.core.fleets import AddResult, Fleets, Pickable
from bot.core.text import count, escape, listed, plain
from bot.games.fullthrust.fleets import changes, descriptions, lineup, loadouts, picking, readers, survivors
from bot.games.fullthrust.fleets.models import FleetList, FleetShip, PlayerFleets, ShipClass
from bot.games.fullthrust.fleets.offers import keep_upload, on_offer
from bot.games.fullthrust.fleets.placing import ships_as_brought
from bot.games.fullthrust.fleets.readers.contents import FileContents
from bot.games.fullthrust.state import Battle, Table


class FullThrustFleets(Fleets[Battle]):
    def open(self, sides: int, points: int | None, turns: int) -> Battle:
        return lineup.open_battle(sides, points, turns)

    def add(self, state: Battle, side: str, source: bytes | str | None, picks: str | None) -> AddResult:
        fleet_list = changes.player_fleets(state).by_side[side]
        lines: list[str] = []
        ships: list[FleetShip] = []
        if source is not None:
            contents = _read(source, fleet_list.uploaded_classes)
            keep_upload(fleet_list, contents)
            lines, ships = [_heading(contents), *contents.notes], contents.ships
        if picks and not (ships and picks.strip().lower() == picking.EVERYTHING):
            try:
                picker = picking.Picker(fleet_list)
                ships = picker.pick(picks)
                lines += picker.notes
            except Refusal as refusal:
                if source is None:
                    raise
                # The file is kept, so that the pick can be tried again without it.
                lines, ships = [f"❌ {refusal}", *lines], []
        if not ships:
            return AddResult(lines + _ask_to_pick(fleet_list, has_file=source is not None), pick=True)
        return AddResult(lines + changes.add_ships(state, side, ships))

    def offers(self, state: Battle, side: str) -> list[Pickable]:
        fleet_list = changes.player_fleets(state).by_side[side]
        uploaded = {
            each.name
            for each in (*fleet_list.uploaded_classes, *(ship.ship_class for ship in fleet_list.uploaded_ships))
        }
        choices = picking.Picker(fleet_list).choices().items()
        return [
            Pickable(name, descriptions.offer(name, ship), ship.ship_class.name in uploaded) for name, ship in choices
        ]

    def complete_picks(self, state: Battle, side: str, typed: str) -> list[str]:
        return picking.Picker(changes.player_fleets(state).by_side[side]).complete(typed)

    def remove(self, state: Battle, tags: Sequence[str]) -> list[str]:
        return changes.remove_ships(state, tags)

    def allow(self, state: Battle, tags: Sequence[str] | None) -> list[str]:
        return changes.allow_unsupported(state, tags)

    def change_loadout(self, state: Battle, tag: str, text: str) -> list[str]:
        return changes.change_loadout(state, tag, text)

    def complete_loadout(self, state: Battle, tag: str, typed: str) -> list[str]:
        earlier, semicolon, last = typed.rpartition(";")
        last = " ".join(last.lower().split())
        if tag in state.table.groups:
            lines = loadouts.fighter_loadouts_like(last)
        else:
            lines = loadouts.lines_like(changes.ship_tagged(state, tag).design, last)
        return [f"{earlier}{semicolon} {line}".strip() for line in lines if line.lower().startswith(last)]

    def describe(self, state: Battle, side: str) -> list[str]:
        limit = state.player_fleets.limit if state.player_fleets else None
        fleet_ships = list(ships_as_brought(state, side).values())
        return [descriptions.total(state.table, side, limit), *descriptions.ships(fleet_ships, state.table)]

    def export(self, state: Battle, side: str) -> tuple[str, list[str]]:
        return survivors.fleet_file(state, side)

    def briefing(self, state: Battle) -> list[str]:
        if state.player_fleets:
            return descriptions.briefing(state.table, state.player_fleets)
        return descriptions.loadout_changes(state.table, state.library)

    def close(self, state: Battle) -> list[str]:
        if state.player_fleets is None:
            return self.briefing(state)
        if faults := _why_not_ready(state.table, state.player_fleets):
            raise Refusal("\n".join(["The battle can't start yet.", *faults]))
        for fleet_list in state.player_fleets.by_side.values():
            fleet_list.uploaded_classes, fleet_list.uploaded_ships, fleet_list.classes_in_last_file = [], [], 0
        allowed = [tag for tag, ship in state.player_fleets.ships.items() if ship.allowed]
        return [f"By the GM's ruling, {listed(allowed)} will fly incomplete: see `/fleet list`."] if allowed else []

    def check(self, source: bytes, catalogues: Sequence[bytes]) -> tuple[list[str], dict[str, Any]]:
        contents = _read(source, [each for file in catalogues for each in readers.read_file(file).classes])
        fleet_ships = (
            contents.ships
            or contents.scenario_ships
            or [FleetShip(name="", ship_class=each) for each in contents.classes]
        )
        record = {"source": contents.source, "notes": list(map(plain, contents.notes))}
        lines = [_heading(contents), *contents.notes, *descriptions.ships(fleet_ships)]
        return lines, record | {"ships": [descriptions.record(fleet_ship) for fleet_ship in fleet_ships]}


def _read(source: bytes | str, known: Sequence[ShipClass]) -> FileContents:
    return readers.read_code(source, known) if isinstance(source, str) else readers.read_file(source, known)


def _heading(contents: FileContents) -> str:
    return f"Read {contents.source}, with {count(len(contents.classes), 'design')}."


def _ask_to_pick(fleet_list: FleetList, *, has_file: bool) -> list[str]:
    """How to pick, and the classes to pick from: those of the file just given, or else all."""
    classes = fleet_list.last_file_classes if has_file else on_offer(fleet_list)
    example = ", ".join(each.name.replace("`", "'") for each in classes[:2])
    how = f"Pick from the menu, or with `/fleet add ships:` and a list such as `2 {example}`"
    return [f"{how}; `all` takes one of each." if has_file else f"{how}.", *descriptions.catalogue(classes)]


def _why_not_ready(table: Table, fleets: PlayerFleets) -> list[str]:
    faults = []
    for side, fleet_list in fleets.by_side.items():
        if not fleet_list.ships:
            faults.append(f"**{escape(side)}** has no ships. Its player, or the GM, brings them with `/fleet add`.")
        if fleets.limit and descriptions.fleet_points(table, side) > fleets.limit:
            faults.append(descriptions.total(table, side, fleets.limit))
    if unruled := [tag for tag, ship in fleets.ships.items() if ship.needs_ruling]:
        faults.append(f"There is no ruling yet on {listed(unruled)}, which `/fleet list` shows. {changes.HOW_TO_RULE}")
    return faults
