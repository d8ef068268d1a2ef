"""What a fighter group or an ordnance marker can be told."""

import re
from functools import partial

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.notation.fire import fire, point_defence
from bot.games.fullthrust.notation.phrases import Verbs, clear, enemy, groups, hold, other_unit, point, system_of
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.orders.ordnance import FireSalvo
from bot.games.fullthrust.orders.respond import Respond, Retaliate
from bot.games.fullthrust.state import Mission, Stance
from bot.games.fullthrust.units import Group, Marker, Ship, Unit

_RANGE = re.compile(r"(\d{1,3}(?:\.\d{1,2})?)(?![\d.]) ?(?:mu)?", re.IGNORECASE)


def _close(group: Group, words: Words) -> Order:
    return Fly(group.tag, Mission(task="close", target=enemy(words, group).tag))


def _standoff(group: Group, words: Words) -> Order:
    target = enemy(words, group)
    words.keyword("at", ",")
    length = words.match(_RANGE)
    if length is None:
        raise Unreadable(f"Give the range to keep, as in `{group.tag} standoff {target.tag} 2`.")
    return Fly(group.tag, Mission(task="standoff", target=target.tag, range=float(length[1])))


def _escort(group: Group, words: Words) -> Order:
    kinds: tuple[type[Unit], ...] = (Ship, Group)
    return Fly(group.tag, Mission(task="escort", target=other_unit(words, group, *kinds, friend=True).tag))


def _land(group: Group, words: Words) -> Order:
    carrier = other_unit(words, group, Ship, friend=True).tag if words else group.carrier
    return Fly(group.tag, Mission(task="land", target=carrier))


def _to(group: Group, words: Words) -> Order:
    at = point(words)
    if at is None:
        raise Unreadable(f"Give a point as x,y, as in `{group.tag} to 30,42`.")
    return Fly(group.tag, Mission(task="to", point=at))


def _intercept(group: Group, words: Words) -> Order:
    stance, target = _stance(words), None
    if stance is None and words:
        target = other_unit(words, group, Group, friend=False).tag
        stance = _stance(words)
    if stance is None:
        raise Unreadable(f"End with the stance: `{group.tag} intercept {target or '<group>'} pursue` or `drive-off`.")
    return Intercept(group.tag, target, stance)


def _stance(words: Words) -> Stance | None:
    if words.keyword("pursue"):
        words.keyword("to destroy")
        return "pursue"
    return "drive-off" if words.keyword("drive-off") else None


def _respond(group: Group, words: Words, *, fight: bool) -> Order:
    words.keyword("past", "against")
    return Respond(group.tag, fight, other_unit(words, group, Group, friend=False).tag if words else None)


def _attack(group: Group, words: Words) -> Order:
    target = enemy(words, group)
    named = words.keyword("with")
    store = words.store(group)
    if named and store is None:
        raise Unreadable(f"{called(group)} carries no such ordnance. It has: {listed(group.stores) or 'none'}.")
    ace, close = bool(words.keyword("ace")), bool(words.keyword("close"))
    system = (
        system_of(words, target, target.surface, "surface system")
        if (words or ace) and isinstance(target, Ship)
        else None
    )
    return Strike(group.tag, target.tag, close or (system is not None and not ace), system, store, ace)


def _salvo(group: Group, words: Words) -> Order:
    if words.keyword("none"):
        return FireSalvo(group.tag, None)
    words.skip_preposition()
    aim = point(words) or other_unit(words, group, Ship, friend=False).tag
    words.keyword("with")
    return FireSalvo(group.tag, aim, words.store(group))


def _quarry(marker: Marker, words: Words) -> str:
    if marker.type != "missile":
        raise Illegal(f"{called(marker)} stays where it was placed, and picks its own target.")
    return other_unit(words, marker, Ship, friend=False).tag


def _hold_missile(marker: Marker, words: Words) -> Order:
    if marker.type != "missile":
        raise Unreadable(f"{called(marker)} cannot be held back. It takes `fire`.")
    return hold(marker, words)


GROUP_VERBS: Verbs = {
    "close": _close,
    "standoff": _standoff,
    "escort": _escort,
    "land": _land,
    "to": _to,
    "stay": lambda group, _: Fly(group.tag, Mission(task="stay")),
    "salvo": _salvo,
    "attack": _attack,
    "dogfight": lambda group, words: Dogfight(group.tag, groups(words, group, friend=False)),
    "intercept": _intercept,
    "fight": partial(_respond, fight=True),
    "continue": partial(_respond, fight=False),
    "retaliate": lambda group, _: Retaliate(group.tag),
    "pd": point_defence,
    "fire": fire,
    "hold": hold,
    "clear": clear,
}
MARKER_VERBS: Verbs = {
    "close": lambda marker, words: Fly(marker.tag, Mission(task="close", target=_quarry(marker, words))),
    "attack": lambda marker, words: Strike(marker.tag, _quarry(marker, words)),
    "fire": fire,
    "hold": _hold_missile,
    "clear": clear,
}
