"""A ship's damage sheet: its boxes, and a card for each system."""

from collections.abc import Iterator

from bot.core.pictures import BoxRow, Sheet, SystemCard
from bot.core.text import shorten
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship

_THRESHOLDS = ("check 6", "check 5+", "check 4+", "")


def course_or_facing(ship: Ship) -> str:
    """Where its bow points, which under vector movement need not be along its course."""
    return f"{'course' if ship.drift is None else 'facing'} {ship.course}"


def damage_sheet(table: Table, ship: Ship) -> Sheet:
    state = (
        f"{course_or_facing(ship)}, V{ship.velocity}{', rolled' if ship.rolled else ''}"
        if ship.status == "flying"
        else ship.status
    )
    cards = [system.spec.card(table, ship, system) for system in ship.systems]
    labels = ", ".join(each.label + (" (lost)" if each.condition == "lost" else "") for each in cards)
    return Sheet(
        title=f"{ship.tag} {ship.name}".strip(),
        subtitle=ship.side + (f" {ship.design}" if ship.design != ship.name else "") + f", {state}",
        sides=list(table.sides),
        side=list(table.sides).index(ship.side),
        figure=(f"{ship.hull_left}/{ship.hull}", "biomass" if ship.traits.has_biomass else "hull"),
        key="" if ship.traits.has_biomass else "★ a repair party. A row's check is made when its last box is lost.",
        rows=[*_armour(ship), *(_biomass(ship) if ship.traits.has_biomass else _hull(ship))],
        cards=cards,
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
        cards=[
            SystemCard(label=name, condition="working", note=f"{number} left", glyph="store")
            for name, number in group.stores.items()
        ],
        alt=f"Sheet of {group.tag}: {group.strength} of {GROUP_SIZE} fighters.",
    )


def _armour(ship: Ship) -> Iterator[BoxRow]:
    layers = len(ship.shell)
    for number, (boxes, left) in enumerate(zip(ship.shell, ship.layers, strict=True), 1):
        if layers > 1:
            label, note = f"Shell {number}", {1: "outer", layers: "inner"}.get(number, "")
        else:
            label, note = "Carapace" if ship.traits.has_biomass else "Armour", ""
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
    """Its rows of biomass. What it has spent is shown apart, so as not to look like damage."""
    start = 0
    for row, (boxes, power) in enumerate(zip(ship.rows, ship.generators, strict=True)):
        unspent = min(boxes, max(0, ship.hull - ship.consumed - start))
        lost = min(unspent, max(0, ship.hull_lost - start))
        note = f"power {power}" if row >= ship.rows_lost else "power lost"
        yield BoxRow(label=f"Biomass {row + 1}", boxes=unspent, lost=lost, note=note)
        start += boxes
    if ship.consumed:
        yield BoxRow(label="Spent", boxes=ship.consumed, lost=ship.consumed)
