"""Reading the order language: `B1 throttle ab`, `B1 F F L F`, `B1 tail R2`, `B1 fire R2`."""

import re

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Clear, Order
from bot.core.text import code, tidy
from bot.core.words import Words, called
from bot.games.starfighter.orders import Aim, Fire, Hold, HoldFire, Intention, Move, SetThrottle
from bot.games.starfighter.state import Craft, Table, Throttle

_THROTTLES: dict[str, Throttle] = {"low": "low", "high": "high", "ab": "ab", "afterburner": "ab", "afterburners": "ab"}
_INITIALS: dict[str, Throttle] = {"l": "low", "h": "high"}  # only after "throttle", since L is also a turn
_AIMS: dict[str, Aim] = {"chase": "chase", "tail": "tail", "evade": "evade", "run": "run"}
_FIRING = ("fire", "shoot", "open fire", "attack")
_WEAPONS = (
    "all weapons",
    "all guns",
    "weapons",
    "guns",
    "cannons",
    "cannon",
    "everything",
)  # a craft has only one kind
_PATH = re.compile(r"(?:(?:forward|left|right|[flr])[ ,-]*){1,20}(?![a-z])", re.IGNORECASE)
_SPELT = re.compile("(F)ORWARD|(L)EFT|(R)IGHT")
_STEP = re.compile("LL|RR|[FLR]")
_TAIL = re.compile(r"get on (.+?)(?:'s?|(?<=\d)s)? (?:tail|six)", re.IGNORECASE)


def read(table: Table, line: str) -> Order:
    line = _TAIL.sub(r"tail \1", tidy(line).strip())
    return Words(line, list(table.craft.values())).one_reading(_read)


def _read(words: Words[Craft]) -> Order:
    craft = words.unit()
    verb = words.keyword("throttle", *_FIRING, "hold", "clear", *_THROTTLES, *_AIMS)
    if verb == "throttle":
        settings = _THROTTLES | _INITIALS
        if setting := words.keyword(*settings):
            return SetThrottle(craft.tag, settings[setting])
        raise Unreadable("A throttle is `low`, `high` or `ab`.")
    if verb in _THROTTLES:
        words.keyword("throttle")
        return SetThrottle(craft.tag, _THROTTLES[verb])
    if verb in _AIMS:
        return Intention(craft.tag, _AIMS[verb], _enemy(craft, words) if words and verb in ("chase", "tail") else None)
    if verb in _FIRING:
        targets = [_target(craft, words)]
        while words.keyword("else"):
            targets.append(_target(craft, words))
        return Fire(craft.tag, tuple(targets))
    if verb == "hold":
        return HoldFire(craft.tag) if words.keyword("fire") else Hold(craft.tag)
    if verb == "clear":
        return Clear(craft.tag)
    words.keyword("move", "fly")
    if path := words.match(_PATH):
        steps = _STEP.findall(_SPELT.sub(r"\1\2\3 ", path[0].upper()))
        return Move(craft.tag, tuple(steps), withdraw=bool(words.keyword("withdraw")))
    raise Unreadable(
        f"{code(words.rest or '…')} is no order. {called(craft)} takes `throttle low`, `high` or `ab`; "
        "a move such as `F F L F`; `chase`, `tail`, `evade` or `run`; and `fire`."
    )


def _target(craft: Craft, words: Words[Craft]) -> str:
    words.keyword(*_WEAPONS)
    target = _enemy(craft, words)
    words.keyword("with")
    words.keyword(*_WEAPONS)
    return target


def _enemy(craft: Craft, words: Words[Craft]) -> str:
    words.skip_preposition()
    other = words.unit()
    if other.side == craft.side:
        raise Illegal(f"That order needs an enemy, not {called(other)}.")
    return other.tag
