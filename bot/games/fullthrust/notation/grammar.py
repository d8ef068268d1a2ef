"""The order language: `<unit> <what>`. Reading refuses only what could never be legal."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Break, Clear, Order
from bot.core.pictures import Point
from bot.core.text import code, listed, tidy
from bot.games.fullthrust import orders
from bot.games.fullthrust.notation.helm import read_move
from bot.games.fullthrust.notation.words import Words, called
from bot.games.fullthrust.rules.launch import ready_groups
from bot.games.fullthrust.state import Mission, Stance, Table
from bot.games.fullthrust.systems import GUNS, System
from bot.games.fullthrust.units import Group, Salvo, Ship, Unit

BREAKS = ("ship lost", "group lost", "system lost")
_NUMBER = r"[+-]?\d{1,6}(?:\.\d{1,9})?"
_POINT = re.compile(rf"\(? ?({_NUMBER})(?: ?, ?| )({_NUMBER})(?![\d.]) ?\)?")
_RANGE = re.compile(r"(\d{1,3}(?:\.\d{1,2})?)(?![\d.]) ?(?:mu)?", re.IGNORECASE)
_PARTIES = re.compile(r"(?:with )?(\d{1,3})(?: part(?:y|ies))?", re.IGNORECASE)
_NOUNS: dict[type, str] = {Ship: "ship", Group: "fighter group", Salvo: "salvo"}
Kind = TypeVar("Kind", bound=Unit)


def read(table: Table, line: str) -> Order:
    line = _spaced(table, tidy(line).strip())
    try:
        # After the tag of a ship named Salvo, "salvo" is the order if it can be.
        return _read(Words(table, line, echoes=False))
    except Unreadable:
        return _read(Words(table, line))


def _read(words: Words) -> Order:
    if words.keyword("break if", "break"):
        condition = words.keyword(*BREAKS)
        if condition is None:
            raise Unreadable("A break is one of: " + listed(f"`break if {each}`" for each in BREAKS) + ".")
        words.finish()
        return Break("", condition, "activation")
    unit = words.unit()
    verbs = _VERBS[type(unit)]
    if verb := words.keyword(*verbs):
        order = verbs[verb](unit, words)
        words.finish()
        return order
    if isinstance(unit, Ship) and (move := read_move(unit, words.rest)):
        return move
    if not words:
        return orders.Fire(unit.tag)
    moves = "a move such as `P1+2`, " if isinstance(unit, Ship) else ""
    raise Unreadable(
        f"{code(words.rest)} is no order for a {_NOUNS[type(unit)]}. "
        f"{called(unit)} takes {moves}{listed((f'`{verb}`' for verb in verbs), 20)}."
    )


def _spaced(table: Table, line: str) -> str:
    """Part a tag from a move typed hard against it, as in B1P2+2."""
    stuck = re.match(r"([a-z]+\d+)(?=[ps]\d|[+-])", line, re.IGNORECASE)
    if stuck and any(tag.lower() == stuck[1].lower() for tag in table.ships):
        return f"{stuck[1]} {line[stuck.end() :]}"
    return line


def _other(words: Words, unit: Unit, *kinds: type[Kind], friend: bool) -> Kind:
    words.skip_preposition()
    other = words.unit()
    if not isinstance(other, kinds) or (other.side == unit.side) != friend or other.tag == unit.tag:
        wanted = " or ".join(_NOUNS[kind] for kind in kinds)
        raise Illegal(f"That order needs {'another friendly' if friend else 'an enemy'} {wanted}, not {called(other)}.")
    return other


def _enemy(words: Words, unit: Unit) -> Unit:
    kinds: tuple[type[Unit], ...] = (Ship, Group, Salvo)
    return _other(words, unit, *kinds, friend=False)


def _system(words: Words, ship: Ship, systems: Sequence[System], what: str) -> str:
    if name := words.system(systems):
        return name
    has = listed(dict.fromkeys(system.family for system in systems), 20) or "none"
    typed = f" called {code(words.rest, 30)}" if words else " named in that line"
    raise Unreadable(f"{called(ship)} has no {what}{typed}. It has: {has}.")


def _point(words: Words) -> Point | None:
    found = words.match(_POINT)
    return (round(float(found[1]), 2), round(float(found[2]), 2)) if found else None


def _launch(ship: Ship, words: Words) -> Order:
    if words.keyword("none"):
        return orders.Launch(ship.tag, ())
    if not words or words.keyword("all"):
        ready = ready_groups(words.table, ship)
        if not ready:
            raise Illegal(f"{called(ship)} has no fighters aboard that are ready to launch.")
        return orders.Launch(ship.tag, tuple(group.tag for group in ready))
    return orders.Launch(ship.tag, _groups(words, ship, friend=True))


def _groups(words: Words, unit: Unit, *, friend: bool) -> tuple[str, ...]:
    tags = [_other(words, unit, Group, friend=friend).tag]
    while words.keyword(",", "and") or words:
        tags.append(_other(words, unit, Group, friend=friend).tag)
    return tuple(dict.fromkeys(tags))


def _salvo(ship: Ship, words: Words) -> Order:
    if words.keyword("none"):
        return orders.FireSalvo(ship.tag, None)
    words.skip_preposition()
    aim = _point(words) or _other(words, ship, Ship, friend=False).tag
    return orders.FireSalvo(ship.tag, aim, _system(words, ship, ship.named("salvo"), "launcher") if words else None)


def _repair(ship: Ship, words: Words) -> Order:
    system = _system(words, ship, ship.systems, "system")
    parties = words.match(_PARTIES)
    return orders.Repair(ship.tag, system, int(parties[1]) if parties else None)


def _adfc(ship: Ship, words: Words) -> Order:
    mode = words.keyword("escort", "area")
    if mode is None:
        raise Unreadable(f"An ADFC has two modes: `{ship.tag} adfc escort <ship>` and `{ship.tag} adfc area`.")
    ward = _other(words, ship, Ship, friend=True).tag if mode == "escort" else None
    return orders.SetAdfc(ship.tag, ward, _system(words, ship, ship.named("adfc"), "ADFC") if words else None)


def _pd(unit: Ship | Group, words: Words) -> Order:
    kinds: tuple[type[Unit], ...] = (Group, Salvo)
    target = _other(words, unit, *kinds, friend=False)
    mounts = []
    while isinstance(unit, Ship) and (words.keyword(",", "with", "and") or words):
        mounts.append(_system(words, unit, unit.named("pds") + unit.named("beam1"), "point defence"))
    return orders.Defend(unit.tag, target.tag, tuple(mounts))


def _fire(unit: Unit, words: Words) -> Order:
    if not words:
        return orders.Fire(unit.tag)
    plans = [[_volley(unit, words)]]
    while words:
        if words.keyword("else"):
            plans.append([])
        plans[-1].append(_volley(unit, words))
    return orders.Fire(unit.tag, tuple(plans[0]), tuple(map(tuple, plans[1:])))


def _volley(unit: Unit, words: Words) -> orders.Volley:
    target = _enemy(words, unit)
    guns = [gun for gun in unit.systems if gun.kind in GUNS] if isinstance(unit, Ship) else []
    weapons: list[str] = []
    system = None
    while True:
        parted = words.keyword(",", "and", "with")
        if weapon := words.system(guns):
            weapons.append(weapon)
        elif parted or not words or words.rest.lower().split()[0] == "else":
            return orders.Volley(target.tag, tuple(weapons), system)
        elif isinstance(target, Ship) and not system and (words.keyword("at") or _needles(weapons)):
            system = _system(words, target, target.systems, "system")
        elif isinstance(unit, Ship):
            _system(words, unit, guns, "weapon")
        else:
            words.finish()
            return orders.Volley(target.tag)


def _needles(weapons: Sequence[str]) -> bool:
    return any(weapon.startswith("needle") for weapon in weapons)


def _close(group: Group, words: Words) -> Order:
    return orders.Fly(group.tag, Mission(task="close", target=_enemy(words, group).tag))


def _standoff(group: Group, words: Words) -> Order:
    target = _enemy(words, group)
    words.keyword("at", ",")
    length = words.match(_RANGE)
    if length is None:
        raise Unreadable(f"Give the range to keep, as in `{group.tag} standoff {target.tag} 2`.")
    return orders.Fly(group.tag, Mission(task="standoff", target=target.tag, range=float(length[1])))


def _escort(group: Group, words: Words) -> Order:
    kinds: tuple[type[Unit], ...] = (Ship, Group)
    return orders.Fly(group.tag, Mission(task="escort", target=_other(words, group, *kinds, friend=True).tag))


def _land(group: Group, words: Words) -> Order:
    carrier = _other(words, group, Ship, friend=True).tag if words else group.carrier
    return orders.Fly(group.tag, Mission(task="land", target=carrier))


def _to(group: Group, words: Words) -> Order:
    point = _point(words)
    if point is None:
        raise Unreadable(f"Give a point as x,y, as in `{group.tag} to 30,42`.")
    return orders.Fly(group.tag, Mission(task="to", point=point))


def _attack(group: Group, words: Words) -> Order:
    target = _enemy(words, group)
    close = bool(words.keyword("close"))
    system = _system(words, target, target.systems, "surface system") if words and isinstance(target, Ship) else None
    return orders.Strike(group.tag, target.tag, close or system is not None, system)


def _intercept(group: Group, words: Words) -> Order:
    stance, target = _stance(words), None
    if stance is None and words:
        target = _other(words, group, Group, friend=False).tag
        stance = _stance(words)
    if stance is None:
        raise Unreadable(f"End with the stance: `{group.tag} intercept {target or '<group>'} pursue` or `drive-off`.")
    return orders.Intercept(group.tag, target, stance)


def _stance(words: Words) -> Stance | None:
    return "pursue" if words.keyword("pursue") else "drive-off" if words.keyword("drive-off") else None


def _hold(unit: Unit, words: Words) -> Order:
    words.keyword("fire")
    return orders.Hold(unit.tag, isinstance(unit, Ship))


def _clear(unit: Unit, _: Words) -> Order:
    return Clear(unit.tag)


_VERBS: dict[type, dict[str, Callable[..., Order]]] = {
    Ship: {
        "launch": _launch,
        "salvo": _salvo,
        "adfc": _adfc,
        "pd": _pd,
        "fire": _fire,
        "repair": _repair,
        "hold": _hold,
        "clear": _clear,
    },
    Group: {
        "close": _close,
        "standoff": _standoff,
        "escort": _escort,
        "land": _land,
        "to": _to,
        "stay": lambda group, _: orders.Fly(group.tag, Mission(task="stay")),
        "attack": _attack,
        "dogfight": lambda group, words: orders.Dogfight(group.tag, _groups(words, group, friend=False)),
        "intercept": _intercept,
        "fight": lambda group, _: orders.Respond(group.tag, fight=True),
        "continue": lambda group, _: orders.Respond(group.tag, fight=False),
        "pd": _pd,
        "fire": _fire,
        "hold": _hold,
        "clear": _clear,
    },
    Salvo: {"fire": _fire, "clear": _clear},
}
