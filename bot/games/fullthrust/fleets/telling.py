"""What was understood, in words and as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from bot.core.text import count, escape, listed
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.muster import Berth, Blueprint, Muster, Yard
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.races import RACES
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import tallied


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


def refits(table: Table, yard: Yard) -> list[str]:
    """A scenario has no points limit, so all are told what a side's load-outs have added."""
    return [
        f"**{escape(side)}** has changed its load-outs, from {points} points to {fleet_points(table, side)}."
        for side, points in yard.issued.items()
    ]


def headline(blueprint: Blueprint) -> str:
    design = blueprint.design
    return f"{RACES[design.race].title}, mass {design.mass}, {design.points} points"


def offer(name: str, ship: Berth) -> str:
    """For a menu: what picking that name would bring."""
    blueprint = ship.blueprint
    told = headline(blueprint) if name == blueprint.name else f"{blueprint.name}: {headline(blueprint)}"
    return told if ship.wear.is_new else f"{told}; worn, and worth {ship.wear.worth(ship.design)}"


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
    for (blueprint, allowed, wear), run in groupby(berths, lambda berth: (berth.blueprint, berth.allowed, berth.wear)):
        sisters, design = list(run), blueprint.design
        names = [each.tag if each.name == blueprint.name else f"{each.tag} {each.name}".strip() for each in sisters]
        title = ", ".join(filter(None, names)) or (f"{len(sisters)} ships" if len(sisters) > 1 else "")
        heading = f"**{escape(blueprint.name)}**"
        if title:
            heading += f" ({escape(title)})"
        heading += f": {headline(blueprint)}"
        if table and (fighters := fighter_points(table, [sisters[0].tag])):
            heading += f", and {fighters} for fighters"
        lines += [
            heading,
            f"-# {_frame(design)}; {', '.join(map(str, design.systems)) or 'no systems'}",
            *([f"-# Fighters: {tallied(map(str, design.fighters))}"] if design.fighters else []),
            *worn(wear, design),
            *warnings(blueprint, allowed=allowed),
        ]
    return lines


def _frame(design: Design) -> str:
    facts = [f"{design.mass_used} mass used", f"hull {_slashed(design.rows)}"]
    if any(design.armour):
        facts.append(f"armour {_slashed(design.armour)}")
    if design.traits.uses_power:
        facts.append(f"power {design.power}")
    else:
        facts.append(f"thrust {design.thrust}{'A' if design.advanced_drive else ''}")
    if design.ftl:
        facts.append("FTL")
    return ", ".join(facts)


def worn(wear: Wear, design: Design) -> list[str]:
    amounts = {
        "hull lost": wear.hull_lost,
        "armour lost": _slashed(wear.armour_lost) if any(wear.armour_lost) else "",
        "biomass spent": wear.biomass_spent,
        "damaged": listed(wear.damaged, 30),
        "wrecked": listed(wear.wrecked, 30),
        "spent": listed(wear.spent, 30),
    }
    facts = [f"{amount} {what}" for what, amount in amounts.items() if amount]
    facts += [f"{left} left in {label}" for label, left in (wear.salvoes_left | wear.fighters_left).items()]
    told = "; ".join(facts)
    return [f"Worn, and worth {wear.worth(design)} points: {told}."] if told else []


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
        "points": berth.wear.worth(design),
        "wear": berth.wear.model_dump(exclude_defaults=True),
        "quoted_points": blueprint.quoted,
        "remarks": blueprint.remarks,
    }
