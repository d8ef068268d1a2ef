"""Changing a fleet before the start. Each change rebuilds the table, and returns lines that say what it did."""

from collections.abc import Iterable, Sequence

from bot.core.errors import Refusal
from bot.core.text import escape, listed
from bot.games.fullthrust.fleets import descriptions, lineup, loadouts
from bot.games.fullthrust.fleets.limits import MOST_UNITS, TOO_MANY, too_big, units_in
from bot.games.fullthrust.fleets.models import FleetShip, PlayerFleets
from bot.games.fullthrust.fleets.placing import free_tags, place_ship, ships_as_brought
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.state import Battle

HOW_TO_RULE = (
    "The GM lets a ship fly without what is unsupported with `/fleet allow`, or takes it out with `/fleet remove`."
)


def player_fleets(state: Battle) -> PlayerFleets:
    """The players' own fleets, or a refusal if the scenario sets them."""
    if state.player_fleets is None:
        raise Refusal("This battle's fleets are set by its scenario. `/game new` with no scenario opens one for yours.")
    return state.player_fleets


def ship_tagged(state: Battle, tag: str) -> FleetShip:
    if ship := ships_as_brought(state).get(tag):
        return ship
    raise Refusal(f"{tag} is not a ship. `/fleet loadout` changes a fighter group, and `empty` there removes it.")


def add_ships(state: Battle, side: str, ships: Sequence[FleetShip]) -> list[str]:
    """Add ships to a side's list, each under the lowest free tag."""
    fleets, letter = player_fleets(state), state.table.sides[side].letter
    if why := too_big([ship.design for ship in (*fleets.ships.values(), *ships)]):
        raise Refusal(why)
    fleet_list = fleets.by_side[side]
    tags = free_tags(letter, (ship.tag for ship in fleet_list.ships))
    added = [ship.with_tag(next(tags)) for ship in ships]
    fleet_list.ships = sorted([*fleet_list.ships, *added], key=lambda ship: int(ship.tag.removeprefix(letter)))
    return _rebuild_player_fleets(state, side, added)


def remove_ships(state: Battle, tags: Sequence[str]) -> list[str]:
    fleets = player_fleets(state)
    sides = dict.fromkeys(state.table.ships[ship_tagged(state, tag).tag].side for tag in tags)
    for fleet_list in fleets.by_side.values():
        fleet_list.ships = [ship for ship in fleet_list.ships if ship.tag not in tags]
    return [line for side in sides for line in _rebuild_player_fleets(state, side, [])]


def allow_unsupported(state: Battle, tags: Sequence[str] | None) -> list[str]:
    """Let these ships, or all, fly without their unsupported parts."""
    every_ship = player_fleets(state).ships.values()
    named = [ship_tagged(state, tag) for tag in tags] if tags else every_ship
    ships = [ship for ship in named if ship.needs_ruling]
    if not ships:
        raise Refusal("There is nothing to rule on there.")
    for ship in ships:
        ship.allowed = True
    return [f"**{ship.tag}** will fly without: {'; '.join(map(escape, ship.design.unsupported))}." for ship in ships]


def change_loadout(state: Battle, tag: str, text: str) -> list[str]:
    """Apply load-out lines, separated by semicolons, to a ship or to the hangar of a group."""
    group = state.table.groups.get(tag)
    ship = ship_tagged(state, group.carrier if group else tag)
    design = ship.design
    for line in filter(str.strip, text.split(";")):
        design = loadouts.change_loadout(design, f"{group.hangar} {line}" if group else line)
    before = loadouts.current(ship.design)
    changed = [line.split()[0] for line in loadouts.current(design) if line not in before]
    if worn := [label for label in changed if label in ship.wear.salvoes_left]:
        raise Refusal(f"{listed(worn)} is as the last battle left it. Change its `salvoes_left` in the fleet file.")
    ship.ship_class = ship.ship_class.model_copy(update={"design": design, "quoted": None})
    side = state.table[tag].side
    if state.player_fleets:
        return _rebuild_player_fleets(state, side, [ship])
    return _rebuild_scenario_fleets(state, side, ship)


def _rebuild_player_fleets(state: Battle, side: str, changed: Sequence[FleetShip]) -> list[str]:
    """Line every ship up again, and describe the side's total and the ships that changed."""
    fleets = player_fleets(state)
    _require_room(fleets.ships.values())
    lineup.line_up(state.table, fleets)
    ruling = [HOW_TO_RULE] if any(ship.needs_ruling for ship in changed) else []
    return [descriptions.total(state.table, side, fleets.limit), *ruling, *descriptions.ships(changed, state.table)]


def _rebuild_scenario_fleets(state: Battle, side: str, changed: FleetShip) -> list[str]:
    """Build every ship again where it stands, and describe the side's total and the ship that changed."""
    table, library = state.table, state.library
    library.original_points.setdefault(side, descriptions.fleet_points(table, side))
    library.record(changed)
    fleet_ships = ships_as_brought(state)
    _require_room(fleet_ships.values())
    table.groups = {}
    for ship in list(table.ships.values()):
        place_ship(table, fleet_ships[ship.tag], ship.side, ship.at, ship.course, ship.velocity)
    apply_options(table)
    return [descriptions.total(table, side, None), *descriptions.ships([changed], table)]


def _require_room(ships: Iterable[FleetShip]) -> None:
    if units_in(ship.design for ship in ships) > MOST_UNITS:
        raise Refusal(TOO_MANY)
