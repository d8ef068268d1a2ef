"""One unit in detail: its state, and the range and arc to each enemy."""

from itertools import batched

from bot.core.pictures import Sheet
from bot.core.text import count, escape, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.orders.checks import nearest, on_table
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.rules.area_defence import declared_targets
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import pool_at
from bot.games.fullthrust.rules.flight import flight_limits
from bot.games.fullthrust.rules.ship_fire import aim, ready_guns
from bot.games.fullthrust.sheet.picture import course_or_facing, damage_sheet, group_sheet
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import GROUP_SIZE, Group, Marker, Ship, Unit

NEAREST = 5


def describe(view: View, tag: str) -> tuple[list[str], Sheet | None]:
    """The lines and the picture that `/unit` shows."""
    table = view.table
    unit = table.find(tag) or on_table(table, tag)
    heading = f"{called(unit)} ({escape(unit.side)})"
    if isinstance(unit, Ship):
        lines, sheet = _ship(table, unit, heading), damage_sheet(table, unit)
    elif isinstance(unit, Group):
        lines, sheet = _group(view, unit, heading), group_sheet(table, unit)
    else:
        lines, sheet = _marker(view, unit, heading), None
    if unit.status == "aboard":
        return lines, sheet
    if unit.status != "flying":
        return [*lines, f"It is {unit.status}."], sheet
    ranges = [_range(table, unit, enemy) for enemy in nearest(unit, table.enemies(unit.side))]
    lines += [
        f"At {unit.at[0]:.2f},{unit.at[1]:.2f}. Range to each enemy:",
        *(f"- {each}" for each in ranges[:NEAREST]),
    ]
    # The rest run on in small print, or a fleet action's would push the sheet off a phone.
    rest = batched(ranges[NEAREST:], NEAREST, strict=False)
    return [*lines, *(f"-# {' · '.join(some)}" for some in rest)], sheet


def _ship(table: Table, ship: Ship, heading: str) -> list[str]:
    design = f"{escape(ship.design)}, " if ship.design != ship.name else ""
    screen = f", screen {ship.screen}" if ship.screen else ""
    armour = f"armour {ship.armour - ship.armour_lost}/{ship.armour}, " if ship.armour else ""
    parties = count(ship.parties, "repair party", "repair parties")
    power_or_parties = f"power {ship.generated}" if ship.traits.uses_power else parties
    lines = [
        f"{heading}: {design}mass {ship.mass}, {ship.points} points",
        f"{course_or_facing(ship).capitalize()}, velocity {ship.velocity}, thrust {ship.thrust}{screen}",
        f"Hull {ship.hull_left}/{ship.hull}, {armour}{power_or_parties}",
    ]
    if conditions := _conditions(ship):
        lines.append(f"It is {listed(conditions)}.")
    if lost := listed((system.label for system in ship.systems if system.hits), 30):
        lines.append(f"Damaged: {lost}")
    if aboard := listed(f"{group.tag} ({group.strength} {group.type})" for group in table.aboard(ship)):
        lines.append(f"Aboard: {aboard}")
    return lines


def _conditions(ship: Ship) -> list[str]:
    conditions = []
    if ship.drift is not None:
        conditions.append(f"drifting on a bearing of {ship.drift:.0f}°")
    if ship.rolled:
        conditions.append("rolled, so that its arcs are mirrored")
    conditions += [condition.on_sheet(ship) for condition in ship.conditions]
    if (power := ship.power).total:
        conditions.append(f"holding power A{power.attack} D{power.defence} R{power.repair}")
    return conditions


def _group(view: View, group: Group, heading: str) -> list[str]:
    factors = "" if group.factors is None else f", {count(group.factors, 'attack')} left"
    lines = [f"{heading}: {group.strength} of {GROUP_SIZE} {group.type} fighters{factors}"]
    if group.quality != "average" or group.broken:
        lines.append(f"Pilots: {group.quality}{', broken' if group.broken else ''}")
    if group.load or group.stores:
        lines.append(f"Ordnance: {listed(f'{number} {name}' for name, number in group.stores.items()) or 'all spent'}")
    if group.status == "aboard":
        ready = f"may launch from turn {group.ready_turn}" if group.ready_turn else "cannot be re-armed"
        return [*lines, f"It is aboard {group.carrier}, and {ready}."]
    least, most = flight_limits(group, view.table.options)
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


def _marker(view: View, marker: Marker, heading: str) -> list[str]:
    what = {
        "salvo": f"a salvo of {count(marker.strength, 'missile')}",
        "missile": f"a missile on course {marker.course}, which burns out after turn {marker.last_turn}",
        "bolt": f"a plasma bolt of strength {marker.strength}",
    }
    lines = [f"{heading}: {what[marker.type]}, attacking {listed(declared_targets(marker)) or 'nothing yet'}"]
    if mission := view.sealed.missions.get(marker.tag):
        lines.append(f"Mission, seen only by your side: `{Fly(marker.tag, mission)}`")
    return lines


def _range(table: Table, unit: Unit, enemy: Unit) -> str:
    facts = [mu(distance(unit.at, enemy.at))]
    dice = 0
    if isinstance(unit, Ship):
        heading = None if isinstance(enemy, Ship) else enemy.arrival_heading
        facts.append("arc " + "/".join(arcs_to(unit.at, unit.course, enemy.at, heading)))
        dice = sum(pool.dice for _, pool in aim(table, unit, ready_guns(unit), enemy))
    elif isinstance(unit, Group) and (pool := pool_at(table, unit, enemy)):
        dice = pool.dice
    if dice:
        facts.append(count(dice, "die", "dice"))
    return f"{enemy.tag}: {', '.join(facts)}"
