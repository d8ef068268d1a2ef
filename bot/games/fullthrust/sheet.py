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
from bot.games.fullthrust.rules.point_defence import victims
from bot.games.fullthrust.rules.ship_fire import aim, ready_guns
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.systems import GUNS, PULSER_SETTINGS, System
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
        lines, sheet = (
            [
                f"{heading}: a {unit.type} of strength {unit.strength}, attacking {listed(victims(unit)) or 'nothing yet'}"
            ],
            None,
        )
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
        f"Hull {ship.hull_left}/{ship.hull}, armour {ship.armour - ship.armour_lost}/{ship.armour}, "
        + (f"power {ship.generated}" if ship.generators else count(ship.parties, "repair party", "repair parties")),
        *([f"It is {listed(conditions)}."] if (conditions := _conditions(ship)) else []),
        *([f"Damaged: {lost}"] if lost else []),
        *([f"Aboard: {aboard}"] if aboard else []),
    ]


def _conditions(ship: Ship) -> list[str]:
    power = ship.power
    conditions = {
        f"drifting on a bearing of {ship.drift or 0:.0f}°": ship.drift is not None,
        "rolled, so that its arcs are mirrored": ship.rolled,
        "shrouded": ship.shrouded,
        f"leaving by FTL on turn {ship.jump_turn}": ship.jump_turn,
        f"out of control until turn {ship.adrift_until} ends": ship.adrift_until,
        f"out of air when turn {ship.air_until} ends": ship.air_until,
        f"holding {power.attack} power for attack, {power.defence} for defence and {power.repair} for repair": power.total,
    }
    return [words for words, holds in conditions.items() if holds]


def _group(view: View, group: Group, heading: str) -> list[str]:
    factors = "" if group.factors is None else f", {count(group.factors, 'attack')} left"
    lines = [f"{heading}: {group.strength} of {GROUP_SIZE} {group.type} fighters{factors}"]
    if group.quality != "average" or group.broken:
        lines.append(f"Pilots: {group.quality}{', broken' * group.broken}")
    if group.load or group.stores:
        lines.append(f"Ordnance: {listed(f'{number} {name}' for name, number in group.stores.items()) or 'all spent'}")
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
    rows = [
        BoxRow(label="Armour" if len(ship.shell) == 1 else f"Shell {number}", boxes=boxes, lost=boxes - left)
        for number, (boxes, left) in enumerate(zip(ship.shell, ship.layers, strict=True), 1)
    ]
    start = 0
    for number, (boxes, note) in enumerate(zip(ship.rows, _THRESHOLDS, strict=True), 1):
        stars = [box - start - 1 for box in ship.crew_boxes if start < box <= start + boxes]
        lost = min(boxes, max(0, ship.hull_lost - start))
        if ship.generators:
            # Spent biomass comes off the far end.
            lost += min(boxes, max(0, start + boxes - ship.hull + ship.consumed))
            note = f"power {ship.generators[number - 1]}"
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
        alt=shorten(f"Damage sheet of {ship.tag}: hull {ship.hull_left} of {ship.hull}. {labels}.", 1000),
    )


def _fitting(table: Table, ship: Ship, system: System) -> Fitting:
    notes = {
        "drive": f"thrust {ship.thrust}",
        "magazine": count(system.loads, "load") + (f", {system.extended} ER" if system.extended else ""),
        "rack": "ER" if system.extended else "",
        "pulser": f"set {PULSER_SETTINGS[system.rating - 1]}" if system.kind == "pulser" else "",
        "plasma": f"ready turn {system.ready_turn}" if system.ready_turn > table.turn else "",
        "hangar": next((group.tag for group in table.aboard(ship) if group.hangar == system.label), "empty"),
    }
    return Fitting(
        label=system.label,
        condition="lost" if not system.working else "impaired" if system.hits else "working",
        note="wrecked"
        if system.wrecked and not system.working
        else "spent"
        if system.spent
        else "fired"
        if system.used
        else notes.get(system.kind, ""),
        arcs=[span(arc) for arc in system.arcs if arc != "A" or table.options.aft_fire]
        if system.kind in (*GUNS, "salvo", "rack", "plasma")
        else [],
    )
