"""What a ship can be told, apart from how to move."""

import re
from collections.abc import Callable

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.notation.fire import fire, point_defence
from bot.games.fullthrust.notation.phrases import Verbs, clear, groups, hold, other_unit, point, system_of
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.orders.deploy import Deploy
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.ordnance import FireBolt, FireMissile, FireOrdnance, FireSalvo
from bot.games.fullthrust.orders.power import SetPower
from bot.games.fullthrust.orders.repair import Repair
from bot.games.fullthrust.rules.launch import launcher_kinds, ready_groups
from bot.games.fullthrust.units import Ship

_PARTIES = re.compile(r"(?:with )?(\d{1,3})(?: part(?:y|ies))?", re.IGNORECASE)
_POOL = re.compile(r",? ?(m(?:ove)?|a(?:ttack)?|d(?:efen[cs]e)?|r(?:epair)?) ?(\d{1,3})", re.IGNORECASE)
_POOLS = {"m": "move", "a": "attack", "d": "defence", "r": "repair"}
_LAUNCHED = {"salvo": "salvo", "salvoes": "salvo", "missile": "missile", "missiles": "missile", "bolt": "bolt"}
_HEADING = re.compile(r",? ?(c(?:ourse)?|heading|v(?:elocity)?|speed) ?(\d{1,3})", re.IGNORECASE)


def _launch(ship: Ship, words: Words) -> Order:
    if words.keyword("none"):
        return Launch(ship.tag, ())
    if kind := words.keyword(*_LAUNCHED):
        return VERBS[_LAUNCHED[kind]](ship, words)
    everything = words.keyword("all")
    words.keyword("fighter groups", "fighters", "groups")
    if everything or not words:
        ready = ready_groups(words.table, ship)
        if not ready:
            raise Illegal(f"{called(ship)} has no fighters aboard that are ready to launch.")
        return Launch(ship.tag, tuple(group.tag for group in ready))
    return Launch(ship.tag, groups(words, ship, friend=True))


def _fire(ship: Ship, words: Words) -> Order:
    if kind := words.keyword(*_LAUNCHED):
        return VERBS[_LAUNCHED[kind]](ship, words)
    return fire(ship, words)


def _repair(ship: Ship, words: Words) -> Order:
    system = system_of(words, ship, ship.systems, "system")
    parties = words.match(_PARTIES)
    return Repair(ship.tag, system, int(parties[1]) if parties else None)


def _ordnance(kind: type[FireOrdnance]) -> Callable[[Ship, Words], Order]:
    def read(ship: Ship, words: Words) -> Order:
        if words.keyword("none"):
            return kind(ship.tag, None)
        words.skip_preposition()
        aim = (kind is not FireMissile and point(words)) or other_unit(words, ship, Ship, friend=False).tag
        launchers = ship.fitted(launcher_kinds(kind.kind))
        return kind(ship.tag, aim, system_of(words, ship, launchers, "launcher") if words else None)

    return read


def _power(ship: Ship, words: Words) -> Order:
    pools = {}
    while found := words.match(_POOL):
        pools[_POOLS[found[1][0].lower()]] = int(found[2])
    if not pools and not words.keyword("auto"):
        raise Unreadable(f"Give any of the pools, as in `{ship.tag} power M4 A12 D5 R0`, or `{ship.tag} power auto`.")
    return SetPower(ship.tag, pools.get("move"), pools.get("attack"), pools.get("defence"), pools.get("repair"))


def _deploy(ship: Ship, words: Words) -> Order:
    words.skip_preposition()
    at, given = point(words), {}
    while found := words.match(_HEADING):
        given["c" if found[1][0].lower() in "ch" else "v"] = int(found[2])
    if at is None or not 1 <= given.get("c", 12) <= 12:
        raise Unreadable(
            f"Give a point and a course from 1 to 12, as in `{ship.tag} deploy 10,40 course 3 velocity 8`."
        )
    return Deploy(ship.tag, at, given.get("c"), given.get("v"))


VERBS: Verbs = {
    "deploy": _deploy,
    "launch": _launch,
    "salvo": _ordnance(FireSalvo),
    "bolt": _ordnance(FireBolt),
    "missile": _ordnance(FireMissile),
    "power": _power,
    "pd": point_defence,
    "fire": _fire,
    "repair": _repair,
    "hold": hold,
    "clear": clear,
}
