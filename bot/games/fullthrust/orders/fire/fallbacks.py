"""What a ship's `fire` line comes to when its turn arrives: a fallback, or as much of it as can still be fired."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import Illegal
from bot.core.text import code
from bot.games.fullthrust.orders.fire.guns import allot
from bot.games.fullthrust.orders.fire.volley import Volley, Volleys
from bot.games.fullthrust.orders.omissions import Unavailable, legal_parts, omission
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.ship_fire import named_guns
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship


@dataclass(frozen=True, slots=True)
class _Part:
    """One thing that a volley asks for."""

    place: int  # of the volley in the line
    asks: Literal["weapon", "system", "power"]
    weapon: str = ""  # none is all that bear


def best_plan(table: Table, ship: Ship, plans: Sequence[Volleys]) -> tuple[Volleys, str]:
    """The first plan that can fire at all of its targets, or else at any; and what has been left out of it."""
    reduced: list[tuple[Volleys, str]] = []
    refusals: list[Illegal] = []
    for plan in plans:
        try:
            volleys, omitted = _as_much_as_possible(table, ship, plan)
        except Illegal as refusal:
            refusals.append(refusal)
            continue
        if {volley.target for volley in volleys} == {volley.target for volley in plan}:
            return volleys, omitted
        reduced.append((volleys, omitted))
    if reduced:
        return reduced[0]
    raise refusals[0]


def can_fire_all(table: Table, ship: Ship, volleys: Sequence[Volley]) -> bool:
    """Whether all of it can be fired."""
    with suppress(Illegal):
        return bool(allot(table, ship, volleys))
    return False


def _as_much_as_possible(table: Table, ship: Ship, volleys: Volleys) -> tuple[Volleys, str]:
    try:
        return allot(table, ship, volleys), ""
    except Unavailable:
        kept, reasons = legal_parts(_parts(volleys), lambda parts: allot(table, ship, _rebuilt(ship, volleys, parts)))
        if not any(part.asks == "weapon" for part in kept):
            raise
    return allot(table, ship, _rebuilt(ship, volleys, kept)), _omitted(volleys, kept, reasons)


def _omitted(volleys: Sequence[Volley], kept: Sequence[_Part], reasons: Mapping[_Part, Illegal]) -> str:
    """Say what was left out. Where other guns still fire at the target, give the cause and then name those."""
    sentences, others = [], []
    for place, volley in enumerate(volleys):
        firing = [part.weapon for part in kept if part.place == place and part.weapon]
        causes = []
        for part, reason in reasons.items():
            if part.place != place:
                continue
            if firing and part.weapon and isinstance(reason, Unavailable) and reason.cause:
                causes.append(reason.cause)
            else:
                others.append((_words(volley, part), reason))
        if causes:
            verb = "fires" if len(firing) == 1 else "fire"
            sentences.append(f"{' and '.join(causes)}, so only {code(' '.join(firing))} {verb} at **{volley.target}**.")
    return " ".join([*sentences, omission(others)]).strip()


def _parts(volleys: Sequence[Volley]) -> list[_Part]:
    """All that the volleys ask for. Weapons come first, since an aim or power means nothing without them."""
    numbered = list(enumerate(volleys))
    parts = [_Part(place, "weapon", name) for place, volley in numbered for name in volley.weapons or [""]]
    parts += [_Part(place, "system") for place, volley in numbered if volley.system]
    parts += [_Part(place, "power") for place, volley in numbered if volley.power is not None]
    return parts


def _rebuilt(ship: Ship, volleys: Sequence[Volley], parts: Sequence[_Part]) -> list[Volley]:
    rebuilt = []
    for place, volley in enumerate(volleys):
        if names := [part.weapon for part in parts if part.place == place and part.asks == "weapon"]:
            weapons = tuple(filter(None, names))
            system = volley.system if _Part(place, "system") in parts else None
            power = volley.power if _Part(place, "power") in parts else None
            loadable = any(volley.load in GUNS[gun.kind].loads for gun in named_guns(ship.systems, weapons))
            load = volley.load if loadable else None
            rebuilt.append(replace(volley, weapons=weapons, system=system, power=power, load=load))
    return rebuilt


def _words(volley: Volley, part: _Part) -> str:
    words = {"weapon": part.weapon, "system": f"at {volley.system}", "power": f"power {volley.power}"}
    return f"{volley.target} {words[part.asks]}".strip()
