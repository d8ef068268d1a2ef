"""Describing fleets, classes and wear, in words and as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from bot.core.text import count, escape, listed
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.models import DesignLibrary, FleetShip, PlayerFleets, ShipClass
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.races import RACES
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import tallied


def fighter_points(table: Table, carriers: Iterable[str]) -> int:
    """The points of the fighters that belong to these carriers."""
    tags = set(carriers)
    return sum(group.strength * group.points_each for group in table.groups.values() if group.carrier in tags)


def fleet_points(table: Table, side: str) -> int:
    """The points of a side's ships and their fighters."""
    ships = [ship for ship in table.ships.values() if ship.side == side]
    return sum(ship.points for ship in ships) + fighter_points(table, (ship.tag for ship in ships))


def total(table: Table, side: str, limit: int | None) -> str:
    """A side's ships and points, against the limit."""
    ships = count(sum(ship.side == side for ship in table.ships.values()), "ship")
    points = fleet_points(table, side)
    if not limit:
        return f"**{escape(side)}**: {ships}, {points} points."
    over = f" ⚠️ That is {points - limit} over the limit." if points > limit else ""
    return f"**{escape(side)}**: {ships}, {points} of {limit} points.{over}"


def briefing(table: Table, player_fleets: PlayerFleets) -> list[str]:
    """What the board says while players are bringing their fleets."""
    points = ", ".join(f"{escape(side)} {fleet_points(table, side)}" for side in table.sides)
    limit = f"up to {player_fleets.limit} points" if player_fleets.limit else "with no points limit"
    unruled = [tag for tag, fleet_ship in player_fleets.ships.items() if fleet_ship.needs_ruling]
    ruling = [f"⚠️ The GM has yet to rule on {listed(unruled)}: see `/fleet list`."] if unruled else []
    return [f"Bring a fleet with `/fleet add`, {limit}. Points so far: {points}.", *ruling]


def loadout_changes(table: Table, library: DesignLibrary) -> list[str]:
    """What each side's load-outs have added to a scenario, which has no points limit to hold them to."""
    return [
        f"**{escape(side)}** has changed its load-outs, from {points} points to {fleet_points(table, side)}."
        for side, points in library.original_points.items()
    ]


def headline(ship_class: ShipClass) -> str:
    """A class's race, mass and points."""
    design = ship_class.design
    return f"{RACES[design.race].title}, mass {design.mass}, {design.points} points"


def offer(name: str, ship: FleetShip) -> str:
    """For a menu: what picking that name would bring."""
    ship_class = ship.ship_class
    text = headline(ship_class) if name == ship_class.name else f"{ship_class.name}: {headline(ship_class)}"
    return text if ship.wear.is_new else f"{text}; worn, and worth {ship.wear.worth(ship.design)}"


def warnings(ship_class: ShipClass, *, allowed: bool = False) -> list[str]:
    """What may surprise a player in how a class was read."""
    design = ship_class.design
    lines = [f"-# {remark}" for remark in ship_class.remarks]
    # The ship builder has counted fighters in its total since 2026.
    if ship_class.quoted not in (None, design.points, design.points + sum(each.points for each in design.fighters)):
        lines.append(f"-# Its file says {ship_class.quoted} points.")
    if design.mass_used > design.mass:
        lines.append(f"⚠️ It carries {design.mass_used} mass of parts on a mass of {design.mass}.")
    if design.unsupported:
        state = "The GM lets it fly without" if allowed else "⚠️ Not supported"
        lines.append(f"{state}: {'; '.join(map(escape, design.unsupported))}.")
    return lines


def catalogue(classes: Iterable[ShipClass]) -> list[str]:
    """Each class's headline and warnings."""
    return [line for each in classes for line in (f"**{escape(each.name)}**: {headline(each)}", *warnings(each))]


def ships(fleet_ships: Sequence[FleetShip], table: Table | None = None) -> list[str]:
    """The full details of some ships. Identical ships that are listed together share an entry."""
    lines = []
    for (ship_class, allowed, wear), run in groupby(fleet_ships, attrgetter("ship_class", "allowed", "wear")):
        design = ship_class.design
        lines.append(_heading(list(run), table))
        lines.append(f"-# {_describe_hull(design)}; {', '.join(map(str, design.systems)) or 'no systems'}")
        if design.fighters:
            lines.append(f"-# Fighters: {tallied(map(str, design.fighters))}")
        lines += worn(wear, design) + warnings(ship_class, allowed=allowed)
    return lines


def _heading(sisters: Sequence[FleetShip], table: Table | None) -> str:
    ship_class = sisters[0].ship_class
    names = [each.tag if each.name == ship_class.name else f"{each.tag} {each.name}".strip() for each in sisters]
    heading = f"**{escape(ship_class.name)}**"
    if any(names):
        heading += f" ({escape(', '.join(filter(None, names)))})"
    elif len(sisters) > 1:
        heading += f" ({len(sisters)} ships)"
    heading += f": {headline(ship_class)}"
    if table and (fighters := fighter_points(table, [sisters[0].tag])):
        heading += f", and {fighters} for fighters"
    return heading


def _describe_hull(design: Design) -> str:
    facts = [f"{design.mass_used} mass used", f"hull {with_slashes(design.rows)}"]
    if any(design.armour):
        facts.append(f"armour {with_slashes(design.armour)}")
    if design.traits.uses_power:
        facts.append(f"power {design.power}")
    else:
        facts.append(f"thrust {design.thrust}{'A' if design.advanced_drive else ''}")
    if design.ftl:
        facts.append("FTL")
    return ", ".join(facts)


def worn(wear: Wear, design: Design) -> list[str]:
    """A line that lists a ship's wear, if it has any."""
    amounts = {
        "hull lost": wear.hull_lost,
        "armour lost": with_slashes(wear.armour_lost) if any(wear.armour_lost) else "",
        "biomass spent": wear.biomass_spent,
        "damaged": listed(wear.damaged, 30),
        "wrecked": listed(wear.wrecked, 30),
        "spent": listed(wear.spent, 30),
    }
    facts = [f"{amount} {what}" for what, amount in amounts.items() if amount]
    facts += [f"{left} left in {label}" for label, left in (wear.salvoes_left | wear.fighters_left).items()]
    text = "; ".join(facts)
    return [f"Worn, and worth {wear.worth(design)} points: {text}."] if text else []


def with_slashes(numbers: Iterable[int]) -> str:
    """Layers or rows as the Fleet Books write them: 4/3/3."""
    return "/".join(map(str, numbers))


def record(fleet_ship: FleetShip) -> dict[str, Any]:
    """A ship as JSON, for `airboss check`."""
    ship_class, design = fleet_ship.ship_class, fleet_ship.design
    return design.model_dump(mode="json") | {
        "name": fleet_ship.name or ship_class.name,
        "tag": fleet_ship.tag or None,
        "design": ship_class.name,
        "hull": design.rows,
        "advanced": design.advanced_drive,
        "mass_used": design.mass_used,
        "points": fleet_ship.wear.worth(design),
        "wear": fleet_ship.wear.model_dump(exclude_defaults=True),
        "quoted_points": ship_class.quoted,
        "remarks": ship_class.remarks,
    }
