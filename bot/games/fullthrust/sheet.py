"""One unit in detail: its state, the range and arc to each enemy, and its damage sheet."""

from bot.core.pictures import BoxRow, Fitting, Sheet
from bot.core.text import count, escape, listed, shorten
from bot.games.fullthrust.geometry import arcs_to, distance, span
from bot.games.fullthrust.legality.common import mu, nearest, on_table
from bot.games.fullthrust.notation.words import called
from bot.games.fullthrust.orders import Fly
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import pool_at
from bot.games.fullthrust.rules.flight import envelope
from bot.games.fullthrust.rules.ship_fire import aim, ready_guns
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.systems import GUNS, System
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship, Unit

_THRESHOLDS = ("check 6", "check 5+", "check 4+", "")


def describe(view: View, tag: str) -> tuple[list[str], Sheet | None]:
    table = view.table
    unit = table.find(tag) or on_table(table, tag)
    heading = f"{called(unit)} ({escape(unit.side)})"
    if isinstance(unit, Ship):
        lines, sheet = _ship(table, unit, heading), _sheet(table, unit)
    elif isinstance(unit, Group):
        lines, sheet = _group(view, unit, heading), None
    else:
        lines, sheet = [f"{heading}: a salvo of {unit.strength}, aimed at {unit.target or 'nothing yet'}"], None
    if unit.status != "flying":
        return [*lines, *([] if unit.status == "aboard" else [f"It is {unit.status}."])], sheet
    ranges = [_range(table, unit, enemy) for enemy in nearest(unit, table.enemies(unit.side))]
    return [*lines, f"At {unit.at[0]:.2f},{unit.at[1]:.2f}. Range to each enemy:", *ranges], sheet


def _ship(table: Table, ship: Ship, heading: str) -> list[str]:
    lost = listed((system.label for system in ship.systems if system.hits), 30)
    aboard = listed(f"{group.tag} ({group.strength} {group.type})" for group in table.aboard(ship))
    return [
        f"{heading}: {escape(ship.design)}, mass {ship.mass}, {ship.points} points",
        f"Course {ship.course}, velocity {ship.velocity}, thrust {ship.thrust}, screen {ship.screen}",
        f"Hull {ship.hull - ship.hull_lost}/{ship.hull}, armour {ship.armour - ship.armour_lost}/{ship.armour}, "
        + count(ship.parties, "repair party", "repair parties"),
        *([f"Damaged: {lost}"] if lost else []),
        *([f"Aboard: {aboard}"] if aboard else []),
    ]


def _group(view: View, group: Group, heading: str) -> list[str]:
    factors = "" if group.factors is None else f", {count(group.factors, 'attack')} left"
    lines = [f"{heading}: {group.strength} of {GROUP_SIZE} {group.type} fighters{factors}"]
    if group.status == "aboard":
        ready = f"may launch from turn {group.ready_turn}" if group.ready_turn else "cannot be re-armed"
        return [*lines, f"It is aboard {group.carrier}, and {ready}."]
    least, most = envelope(group, view.table.options)
    lines.append(f"Velocity {group.velocity:g}: its next flight is {least:.1f} to {most:.1f} mu")
    if group.charge:
        lines.append(f"Escorting {group.charge}")
    if group.dogfight:
        lines.append(f"In a dogfight with {listed(foe.tag for foe in foes(view.table, group))}")
    if group.attack:
        lines.append(f"Declared: {group.attack.manner} attack on {group.attack.target}")
    if mission := view.sealed.missions.get(group.tag):
        lines.append(f"Mission, seen only by your side: `{Fly(group.tag, mission)}`")
    return lines


def _range(table: Table, unit: Unit, enemy: Unit) -> str:
    facts = [mu(distance(unit.at, enemy.at))]
    dice = 0
    if isinstance(unit, Ship):
        facts.append("arc " + "/".join(arcs_to(unit.at, unit.course, enemy.at)))
        dice = sum(pool.dice for _, pool in aim(unit, ready_guns(unit), enemy))
    elif isinstance(unit, Group) and (pool := pool_at(table, unit, enemy)):
        dice = pool.dice
    return f"- {enemy.tag}: " + ", ".join(facts + ([count(dice, "die", "dice")] if dice else []))


def _sheet(table: Table, ship: Ship) -> Sheet:
    rows = [BoxRow(label="Armour", boxes=ship.armour, lost=ship.armour_lost)] if ship.armour else []
    start = 0
    for number, (boxes, note) in enumerate(zip(ship.rows, _THRESHOLDS, strict=True), 1):
        stars = [box - start - 1 for box in ship.crew_boxes if start < box <= start + boxes]
        lost = min(boxes, max(0, ship.hull_lost - start))
        if boxes:
            rows.append(BoxRow(label=f"Hull {number}", boxes=boxes, lost=lost, stars=stars, note=note))
        start += boxes
    state = f"course {ship.course}, V{ship.velocity}" if ship.status == "flying" else ship.status
    labels = ", ".join(system.label + ("" if system.working else " (lost)") for system in ship.systems)
    return Sheet(
        title=f"{ship.tag} {ship.name}".strip(),
        subtitle=f"{ship.side} {ship.design}, {state}",
        rows=rows,
        fittings=[_fitting(table, ship, system) for system in ship.systems],
        alt=shorten(f"Damage sheet of {ship.tag}: hull {ship.hull - ship.hull_lost} of {ship.hull}. {labels}.", 1000),
    )


def _fitting(table: Table, ship: Ship, system: System) -> Fitting:
    notes = {
        "drive": f"thrust {ship.thrust}",
        "magazine": count(system.loads, "load"),
        "hangar": next((group.tag for group in table.aboard(ship) if group.hangar == system.label), "empty"),
    }
    return Fitting(
        label=system.label,
        condition="lost" if not system.working else "impaired" if system.hits else "working",
        note="wrecked"
        if system.wrecked and not system.working
        else "fired"
        if system.used
        else notes.get(system.kind, ""),
        arcs=[span(arc) for arc in system.arcs if arc != "A"] if system.kind in (*GUNS, "salvo") else [],
    )
