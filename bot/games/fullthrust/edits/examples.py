"""Edits to start from, for autocomplete. Each is legal as it stands."""

from collections.abc import Iterator

from bot.core.scenarios import MOST_TURNS
from bot.games.fullthrust.edits.editor import point_text
from bot.games.fullthrust.registry import MAGAZINES
from bot.games.fullthrust.rules.flight import can_carry, free_hangars
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship

Examples = Iterator[tuple[str, str]]


def examples(table: Table) -> Examples:
    """Each example line, with what it means."""
    sides = [side.name for side in table.sides.values() if not side.conceded]
    yield f"turns {min(MOST_TURNS, table.last_turn + 2)}", "change the turn limit"
    for side in sides:
        yield f"score {side} +10", "change its points"
        for ship in table.flying_ships(side)[:1]:
            helm = f"at {point_text(ship.at)} course {ship.course} velocity {ship.velocity}"
            yield f"add {side} {ship.design} {helm}", "bring in reinforcements"
    units: list[Ship | Group] = [*table.ships.values(), *table.groups.values()]
    for unit in (unit for unit in units if unit.side in sides):
        if unit.status in ("flying", "aboard"):
            lines = _ship(table, unit) if isinstance(unit, Ship) else _group(table, unit)
            yield from ((f"{unit.tag} {line}", meaning) for line, meaning in lines)
            yield f"{unit.tag} remove", "take it out of play, for no points"
            yield f"{unit.tag} destroy", "its enemies score"
        elif isinstance(unit, Ship):
            yield f"{unit.tag} return" + (" at 0,0" if not table.contains(unit.at) else ""), "bring it back"
        elif not any(group.part_of == (unit.part_of or unit.tag) for group in table.groups.values()):
            yield f"{unit.tag} return", "bring it back"
    for marker in table.flying_markers():
        yield f"{marker.tag} at {point_text(marker.at)}", "move it"
        yield f"{marker.tag} strength {marker.strength}", "set its strength"
        yield f"{marker.tag} remove", "take it out of play"


def _ship(table: Table, ship: Ship) -> Examples:
    yield f"at {point_text(ship.at)}", "move it"
    yield f"{'course' if ship.drift is None else 'facing'} {ship.course} velocity {ship.velocity}", "set its heading"
    yield f"hull {ship.hull_left}", "the hull left, or -3 for a change"
    if ship.shell:
        yield f"armour {sum(ship.layers)}", "the armour left"
    yield "repair", "its hull, armour and systems"
    if not ship.traits.grows_drones and free_hangars(table, ship):
        yield "embark standard", "add a fighter group"
    occupied = {group.hangar for group in table.aboard(ship)}
    for system in ship.systems:
        label = system.label
        if system.hits:
            yield f"repair {label}", "mend a system"
        if system.working and label not in occupied:
            yield f"damage {label} 3" if system.spec.has_deadline else f"damage {label}", "knock out a system"
        if system.kind in MAGAZINES and system.working:
            yield f"{label} {system.salvoes}", "set the salvoes left"
        if system.spec.one_shot and not system.hits:
            yield f"{'reload' if system.spent else 'spend'} {label}", "set its stores"


def _group(table: Table, group: Group) -> Examples:
    yield f"at {point_text((table.ships[group.carrier] if group.status == 'aboard' else group).at)}", "move it"
    yield f"strength {group.strength}", "set the fighters left"
    yield "reload", "re-arm it"
    yield from ((f"spend {store}", "use up ordnance") for store in group.stores)
    if not any(each.part_of == (group.part_of or group.tag) for each in table.groups.values()):
        carriers = (
            ship
            for ship in table.flying_ships(group.side)
            if can_carry(table, group, ship) and free_hangars(table, ship)
        )
        if carrier := next(carriers, None):
            yield f"aboard {carrier.tag}", "put it in a hangar"
