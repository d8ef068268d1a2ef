"""Checks and phrases that every stage's refusals share."""

from collections.abc import Iterable, Sequence

from bot.core.dice import Pool
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.orders.omissions import Unavailable
from bot.games.fullthrust.rules.firing import sheltered
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group, Ship, Unit
from bot.games.fullthrust.units.parts import whole_tag

_WHERE = {"aboard": "is still in its hangar", "destroyed": "has been destroyed", "withdrawn": "has withdrawn"}


def on_table(table: Table, tag: str) -> Unit:
    unit = table.find(tag)
    if unit is None or unit.status != "flying":
        if unit is None and whole_tag(tag) in table.groups:
            raise Unavailable(f"**{tag}** has not been split from **{whole_tag(tag)}**.")
        if isinstance(unit, Ship) and unit.will_leave:
            raise Unavailable(f"**{tag}** will have left {unit.will_leave}.")
        raise Unavailable(f"**{tag}** {_WHERE.get(unit.status if unit else '', 'is not on the table')}.")
    return unit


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
    dice, mean = count(sum(pool.dice for pool in pools), "die", "dice"), sum(pool.mean for pool in pools)
    shot = f"{mu(distance(firer.at, target.at))}, {dice}, ≈{mean:.1f}"
    if isinstance(target, Ship):
        return f"{shot} damage"
    return f"{shot} kills" + (f", but it has only {target.strength}" if round(mean, 1) > target.strength else "")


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
