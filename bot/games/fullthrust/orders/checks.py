"""Checks and phrases that several orders share."""

from collections.abc import Iterable, Sequence

from bot.core.dice import Pool
from bot.core.errors import Illegal
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.orders.omissions import Unavailable
from bot.games.fullthrust.rules.activation import activatable, can_activate
from bot.games.fullthrust.rules.firing import sheltered
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group, Ship, Unit
from bot.games.fullthrust.units.parts import whole_tag

_WHERE = {"aboard": "is still in its hangar", "destroyed": "has been destroyed", "withdrawn": "has withdrawn"}


def on_table(table: Table, tag: str) -> Unit:
    """The unit with that tag, or a refusal that says where it is."""
    unit = table.find(tag)
    if unit and unit.status == "flying":
        return unit
    if unit is None and whole_tag(tag) in table.groups:
        raise Unavailable(f"**{tag}** has not been split from **{whole_tag(tag)}**.")
    if isinstance(unit, Ship) and unit.will_leave:
        raise Unavailable(f"**{tag}** will have left {unit.will_leave}.")
    status = unit.status if unit else ""
    raise Unavailable(f"**{tag}** {_WHERE.get(status, 'is not on the table')}.")


def open_target(table: Table, tag: str) -> Unit:
    """A unit that ships and point defence may fire at."""
    unit = on_table(table, tag)
    if sheltered(table, unit):
        raise Unavailable(f"{called(unit)} is in a dogfight, and in this battle nothing outside may fire into one.")
    return unit


def nearest(unit: Unit, others: Iterable[Unit]) -> list[Unit]:
    return sorted(others, key=lambda other: distance(unit.at, other.at))


def in_reach(unit: Unit, others: Iterable[Unit], heading: str = "In range") -> str:
    names = listed((f"{other.tag} ({mu(distance(unit.at, other.at))})" for other in nearest(unit, others)), 8)
    return f"{heading}: {names or 'nothing'}."


def describe_shot(firer: Unit, target: Unit, pools: Sequence[Pool]) -> str:
    """The range, the number of dice, and the damage or kills to expect."""
    dice, mean = count(sum(pool.dice for pool in pools), "die", "dice"), sum(pool.mean for pool in pools)
    shot = f"{mu(distance(firer.at, target.at))}, {dice}, ≈{mean:.1f}"
    if isinstance(target, Ship):
        return f"{shot} damage"
    if round(mean, 1) > target.strength:
        return f"{shot} kills, but it has only {target.strength}"
    return f"{shot} kills"


def why_cannot_attack(ship: Ship) -> str:
    """Why it cannot attack."""
    condition = ship.barred_from("attack")
    return condition.reason if condition else "has no working fire control"


def why_unable(group: Group, *, with_ordnance: bool = False) -> str | None:
    """Why a group can take no new action this turn."""
    if group.dogfight:
        return "is in a dogfight"
    if group.fired:
        return "has already fired this turn"
    if group.intercepted:
        return "has made an interception this turn"
    if group.broken:
        return "has lost its nerve, and must land to recover it"
    return "has no attack factors left, and must land to refill" if group.exhausted and not with_ordnance else None


def why_not_on_guard(group: Group) -> str | None:
    """Why a group cannot act as an escort, if it cannot."""
    if why := why_unable(group):
        return why
    return None if group.charge else "is not escorting anything"


def check_driven_off(table: Table, group: Group) -> None:
    if all(each.group != group.tag for each in table.driven_off):
        raise Illegal(f"{called(group)} has not been driven off.")


def check_can_activate(table: Table, unit: Unit) -> None:
    if not can_activate(table, unit):
        others = listed(other.tag for other in activatable(table, unit.side)) or "nothing"
        raise Illegal(f"{called(unit)} {_why_cannot_activate(unit)}. You can activate: {others}.")


def _why_cannot_activate(unit: Unit) -> str:
    if (isinstance(unit, Ship) and unit.activated) or (isinstance(unit, Group) and unit.fired):
        return "has already had its activation this turn"
    if isinstance(unit, Group) and unit.attack and unit.charge:
        return f"is an escort, and attacks when {unit.charge} activates"
    return "has nothing to fire at"
