"""The parts that orders are made of: other units, systems and points."""

import re
from collections.abc import Callable, Sequence

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Clear, Order
from bot.core.pictures import Point
from bot.core.text import code, listed
from bot.core.words import called
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.units import Group, Marker, Ship, Unit
from bot.games.fullthrust.units.systems import System

NOUNS: dict[type, str] = {Ship: "ship", Group: "fighter group", Marker: "marker"}
Verbs = dict[str, Callable[..., Order]]
_NUMBER = r"[+-]?\d{1,6}(?:\.\d{1,9})?"
_POINT = re.compile(rf"\(? ?({_NUMBER})(?: ?, ?| )({_NUMBER})(?![\d.]) ?\)?")


def other_unit[Kind: Unit](words: Words, unit: Unit, *kinds: type[Kind], friend: bool) -> Kind:
    words.skip_preposition()
    other = words.unit()
    if not isinstance(other, kinds) or (other.side == unit.side) != friend or other.tag == unit.tag:
        wanted = " or ".join(NOUNS[kind] for kind in kinds)
        raise Illegal(f"That order needs {'another friendly' if friend else 'an enemy'} {wanted}, not {called(other)}.")
    return other


def enemy(words: Words, unit: Unit) -> Unit:
    kinds: tuple[type[Unit], ...] = (Ship, Group, Marker)
    return other_unit(words, unit, *kinds, friend=False)


def system_of(words: Words, ship: Ship, systems: Sequence[System], what: str) -> str:
    if name := words.system(systems):
        return name
    has = listed(dict.fromkeys(system.family for system in systems), 20) or "none"
    typed = f" called {code(words.rest, 30)}" if words else " named in that line"
    raise Unreadable(f"{called(ship)} has no {what}{typed}. It has: {has}.")


def point(words: Words) -> Point | None:
    found = words.match(_POINT)
    return (round(float(found[1]), 2), round(float(found[2]), 2)) if found else None


def groups(words: Words, unit: Unit, *, friend: bool) -> tuple[str, ...]:
    tags = [other_unit(words, unit, Group, friend=friend).tag]
    while words.keyword(",", "and") or words:
        tags.append(other_unit(words, unit, Group, friend=friend).tag)
    return tuple(dict.fromkeys(tags))


def hold(unit: Unit, words: Words) -> Order:
    words.keyword("fire")
    return Hold(unit.tag, isinstance(unit, Ship))


def clear(unit: Unit, _: Words) -> Order:
    return Clear(unit.tag)
