"""What was understood, in words and as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from bot.core.text import count, escape, listed
from bot.games.fullthrust.fleets.muster import Berth, Blueprint, Muster
from bot.games.fullthrust.state import Table

_RACES = {"human": "Human", "kravak": "Kra'Vak", "phalon": "Phalon", "savasku": "Sa'Vasku"}


def fighter_points(table: Table, carriers: Iterable[str]) -> int:
    tags = set(carriers)
    return sum(group.strength * group.points_each for group in table.groups.values() if group.carrier in tags)


def fleet_points(table: Table, side: str) -> int:
    ships = [ship for ship in table.ships.values() if ship.side == side]
    return sum(ship.points for ship in ships) + fighter_points(table, (ship.tag for ship in ships))


def total(table: Table, side: str, limit: int | None) -> str:
    ships, points = sum(ship.side == side for ship in table.ships.values()), fleet_points(table, side)
    over = f" ⚠️ That is {points - limit} over the limit." if limit and points > limit else ""
    return f"**{escape(side)}**: {count(ships, 'ship')}, {points}{f' of {limit}' if limit else ''} points.{over}"


def briefing(table: Table, muster: Muster) -> list[str]:
    points = ", ".join(f"{escape(side)} {fleet_points(table, side)}" for side in table.sides)
    limit = f"up to {muster.limit} points" if muster.limit else "with no points limit"
    doubtful = [tag for tag, berth in muster.berths.items() if berth.needs_ruling]
    ruling = [f"⚠️ The GM has yet to rule on {listed(doubtful)}: see `/fleet list`."] if doubtful else []
    return [f"Bring a fleet with `/fleet add`, {limit}. Points so far: {points}.", *ruling]


def headline(blueprint: Blueprint) -> str:
    design = blueprint.design
    return f"{_RACES[design.race]}, mass {design.mass}, {design.points} points"


def warnings(blueprint: Blueprint, *, allowed: bool = False) -> list[str]:
    design = blueprint.design
    lines = [f"-# {remark}" for remark in blueprint.remarks]
    # The ship builder has counted fighters in its total since 2026.
    if blueprint.quoted not in (None, design.points, design.points + sum(each.points for each in design.fighters)):
        lines.append(f"-# Its file says {blueprint.quoted} points.")
    if design.mass_used > design.mass:
        lines.append(f"⚠️ It carries {design.mass_used} mass of parts on a mass of {design.mass}.")
    if design.unsupported:
        state = "The GM lets it fly without" if allowed else "⚠️ Not supported"
        lines.append(f"{state}: {'; '.join(map(escape, design.unsupported))}.")
    return lines


def catalogue(blueprints: Iterable[Blueprint]) -> list[str]:
    return [line for each in blueprints for line in (f"**{escape(each.name)}**: {headline(each)}", *warnings(each))]


def ships(berths: Sequence[Berth], table: Table | None = None) -> list[str]:
    """Sister ships share an entry."""
    lines = []
    for (blueprint, allowed), run in groupby(berths, lambda berth: (berth.blueprint, berth.allowed)):
        sisters, design = list(run), blueprint.design
        names = [f"{each.tag} {each.name * (each.name != blueprint.name)}".strip() for each in sisters]
        title = ", ".join(filter(None, names)) or (f"{len(sisters)} ships" if len(sisters) > 1 else "")
        fighters = fighter_points(table, [sisters[0].tag]) if table else 0
        frame = [
            f"{design.mass_used} mass used",
            f"hull {_slashed(design.rows)}",
            f"armour {_slashed(design.armour)}" * any(design.armour),
            f"power {design.power}" if design.alive else f"thrust {design.thrust}{'A' * design.advanced_drive}",
            "FTL" * design.ftl,
        ]
        lines += [
            f"**{escape(blueprint.name)}**{f' ({escape(title)})' * bool(title)}: {headline(blueprint)}"
            + f", and {fighters} for fighters" * bool(fighters),
            f"-# {', '.join(filter(None, frame))}; {', '.join(map(str, design.systems)) or 'no systems'}",
            *([f"-# Fighters: {', '.join(map(str, design.fighters))}"] if design.fighters else []),
            *warnings(blueprint, allowed=allowed),
        ]
    return lines


def _slashed(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


def record(berth: Berth) -> dict[str, Any]:
    blueprint, design = berth.blueprint, berth.design
    return design.model_dump(mode="json") | {
        "name": berth.name or blueprint.name,
        "tag": berth.tag or None,
        "design": blueprint.name,
        "hull": design.rows,
        "advanced": design.advanced_drive,
        "mass_used": design.mass_used,
        "points": design.points,
        "quoted_points": blueprint.quoted,
        "remarks": blueprint.remarks,
    }
