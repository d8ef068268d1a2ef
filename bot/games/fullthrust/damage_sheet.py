"""A ship's damage sheet: its boxes, and a card for each system."""

from collections.abc import Iterator

from bot.core.pictures import BoxRow, Fitting, Glyph, Sheet
from bot.core.text import count, shorten
from bot.games.fullthrust.geometry import span
from bot.games.fullthrust.rules.repair import LEECH_DAMAGE
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import GUNS, PULSER_SETTINGS, Kind, System
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship

_THRESHOLDS = ("check 6", "check 5+", "check 4+", "")
_GLYPHS: dict[Kind, Glyph] = {
    "drive": "drive",
    "ftl": "jump",
    "fcs": "sensor",
    "adfc": "sensor",
    "pds": "defence",
    "screen": "screen",
    "shroud": "screen",
    "magazine": "store",
    "hold": "store",
    "hangar": "craft",
    "core": "core",
}


def pointing(ship: Ship) -> str:
    """Under vector movement its bow need not point along its course."""
    return f"{'course' if ship.drift is None else 'facing'} {ship.course}"


def damage_sheet(table: Table, ship: Ship) -> Sheet:
    state = f"{pointing(ship)}, V{ship.velocity}{', rolled' * ship.rolled}" if ship.status == "flying" else ship.status
    fittings = [_fitting(table, ship, system) for system in ship.systems]
    labels = ", ".join(each.label + (" (lost)" if each.condition == "lost" else "") for each in fittings)
    return Sheet(
        title=f"{ship.tag} {ship.name}".strip(),
        subtitle=ship.side + f" {ship.design}" * (ship.design != ship.name) + f", {state}",
        sides=list(table.sides),
        side=list(table.sides).index(ship.side),
        figure=(f"{ship.hull_left}/{ship.hull}", "biomass" if ship.generators else "hull"),
        key="" if ship.generators else "★ a repair party. A row's check is made when its last box is lost.",
        rows=[*_armour(ship), *(_biomass(ship) if ship.generators else _hull(ship))],
        fittings=fittings,
        alt=shorten(f"Damage sheet of {ship.tag}: hull {ship.hull_left} of {ship.hull}. {labels}.", 1000),
    )


def group_sheet(table: Table, group: Group) -> Sheet:
    state = f"V{group.velocity:g}" if group.status == "flying" else group.status
    return Sheet(
        title=group.tag,
        subtitle=f"{group.side} {group.type} fighters, {state}",
        sides=list(table.sides),
        side=list(table.sides).index(group.side),
        figure=(f"{group.strength}/{GROUP_SIZE}", "fighters"),
        rows=[BoxRow(label="Fighters", boxes=GROUP_SIZE, lost=GROUP_SIZE - group.strength)],
        fittings=[
            Fitting(label=name, condition="working", note=f"{number} left", glyph="store")
            for name, number in group.stores.items()
        ],
        alt=f"Sheet of {group.tag}: {group.strength} of {GROUP_SIZE} fighters.",
    )


def _armour(ship: Ship) -> Iterator[BoxRow]:
    layers = len(ship.shell)
    for number, (boxes, left) in enumerate(zip(ship.shell, ship.layers, strict=True), 1):
        label = f"Shell {number}" if layers > 1 else "Carapace" if ship.generators else "Armour"
        note = {1: "outer", layers: "inner"}.get(number, "") if layers > 1 else ""
        yield BoxRow(label=label, boxes=boxes, lost=boxes - left, note=note)


def _hull(ship: Ship) -> Iterator[BoxRow]:
    start = 0
    for number, (boxes, note) in enumerate(zip(ship.rows, _THRESHOLDS, strict=True), 1):
        stars = [box - start - 1 for box in ship.crew_boxes if start < box <= start + boxes]
        lost = min(boxes, max(0, ship.hull_lost - start))
        if boxes:
            yield BoxRow(label=f"Hull {number}", boxes=boxes, lost=lost, stars=stars, note=note)
        start += boxes


def _biomass(ship: Ship) -> Iterator[BoxRow]:
    """What it has spent comes off the far end, and is shown apart so as not to pass for damage."""
    start = 0
    for row, (boxes, power) in enumerate(zip(ship.rows, ship.generators, strict=True)):
        unspent = min(boxes, max(0, ship.hull - ship.consumed - start))
        lost = min(unspent, max(0, ship.hull_lost - start))
        note = f"power {power}" if row >= ship.rows_lost else "power lost"
        yield BoxRow(label=f"Biomass {row + 1}", boxes=unspent, lost=lost, note=note)
        start += boxes
    if ship.consumed:
        yield BoxRow(label="Spent", boxes=ship.consumed, lost=ship.consumed)


def _fitting(table: Table, ship: Ship, system: System) -> Fitting:
    if system.kind == "leech":
        return Fitting(label=system.label, condition="impaired", note=f"{LEECH_DAMAGE} a turn")
    aft = table.options.aft_fire and system.kind in GUNS
    aimed = system.kind in (*GUNS, "salvo", "rack", "plasma")
    return Fitting(
        label=system.label,
        condition="lost" if not system.working else "impaired" if system.hits else "working",
        note=_note(table, ship, system),
        arcs=[span(arc) for arc in system.arcs if arc != "A" or aft] if aimed else [],
        glyph=_GLYPHS.get(system.kind),
    )


def _note(table: Table, ship: Ship, system: System) -> str:
    if not system.working:
        return "wrecked" if system.wrecked else "spent" if system.spent else ""
    if system.kind == "plasma" and system.ready_turn > table.turn:
        return f"from turn {system.ready_turn}"
    if system.used:
        return "fired"
    match system.kind:
        case "drive":
            return f"thrust {'to ' * bool(ship.generators)}{ship.thrust}{'A' * ship.advanced}"
        case "magazine":
            return count(system.loads, "load") + (f", {system.extended} ER" if system.extended else "")
        case "rack":
            return "ER" if system.extended else ""
        case "pulser":
            return f"set {PULSER_SETTINGS[system.rating - 1]}"
        case "shroud":
            return "raised" if ship.shrouded else ""
        case "screen" if ship.generators:
            return f"takes {system.mass} power"
        case "hangar":
            return next((group.tag for group in table.aboard(ship) if group.hangar == system.label), "empty")
    return ""
