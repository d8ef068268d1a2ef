"""Checks and phrases that every stage's refusals share."""

from collections.abc import Iterable, Sequence

from bot.core.dice import Pool
from bot.core.orders import Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.legality.omissions import Unavailable
from bot.games.fullthrust.rules.firing import sheltered
from bot.games.fullthrust.state import Table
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


def exposed(table: Table, tag: str) -> Unit:
    """A unit that ships and point defence may fire at."""
    unit = on_table(table, tag)
    if sheltered(table, unit):
        raise Unavailable(f"{called(unit)} is in a dogfight, and in this battle nothing outside may fire into one.")
    return unit


def put(draft: Sequence[Order], order: Order) -> list[Order]:
    return [*(earlier for earlier in draft if not order.replaces(earlier)), order]


def own(draft: Sequence[Order], unit: Unit) -> list[Order]:
    return [order for order in draft if order.unit == unit.tag]


def nearest(unit: Unit, others: Iterable[Unit]) -> list[Unit]:
    return sorted(others, key=lambda other: distance(unit.at, other.at))


def mu(length: float) -> str:
    """The figure shown is the figure judged (GEO-1)."""
    return f"{length:.2f}".removesuffix("0") + " mu"


def in_reach(unit: Unit, others: Iterable[Unit], heading: str = "In range") -> str:
    names = listed((f"{other.tag} ({mu(distance(unit.at, other.at))})" for other in nearest(unit, others)), 8)
    return f"{heading}: {names or 'nothing'}."


def odds(firer: Unit, target: Unit, pools: Sequence[Pool]) -> str:
    dice, mean = count(sum(pool.dice for pool in pools), "die", "dice"), sum(pool.mean for pool in pools)
    shot = f"{mu(distance(firer.at, target.at))}, {dice}, ≈{mean:.1f}"
    if isinstance(target, Ship):
        return f"{shot} damage"
    return f"{shot} kills" + (f", but it has only {target.strength}" if round(mean, 1) > target.strength else "")


def why_silent(ship: Ship) -> str:
    """Why it cannot attack."""
    condition = ship.barred_from("attack")
    return condition.reason if condition else "has no working fire control"


def unable(group: Group, *, with_ordnance: bool = False) -> str | None:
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
