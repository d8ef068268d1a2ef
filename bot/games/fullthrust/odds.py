"""The shots that `/odds` knows. Each sets up stand-in units, and asks the rules which dice they would roll."""

from collections.abc import Iterator
from typing import Any, cast

from pydantic.dataclasses import dataclass

from bot.core.dice import Pool
from bot.core.errors import Refusal
from bot.core.odds_table import OddsAnswer, OddsQuestion, OddsTable
from bot.games.fullthrust.geometry import CONTACT, Mu, distance
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.registry import SCREENS, SPECS
from bot.games.fullthrust.rules.pools import BEST_DEFENCE, fighter_pool, store_pool
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.units import BEST_SCREEN, GROUP_SIZE, Group, Marker, Ship, Unit
from bot.games.fullthrust.units.craft import MarkerType
from bot.games.fullthrust.units.ships import bare_ship
from bot.games.fullthrust.units.stores import STORES


@dataclass(slots=True, kw_only=True)
class _TargetGroup(Group):
    """Any defence level can be asked about, though only heavy fighters have one in play."""

    level: int

    @property
    def defence(self) -> int:
        return self.level


def _group(strength: int, **traits: Any) -> Group:
    return Group(tag="", side="", carrier="", hangar="", strength=strength, **traits)


def _fighters(name: str, about: str, **traits: Any) -> OddsRow:
    def dice(target: Unit, length: Mu, strength: int) -> Pool | None:
        return fighter_pool(_group(strength, **traits), target, length, Options())

    return OddsRow(name, about, dice, flown=True)


def _store(name: str, about: str, store: str) -> OddsRow:
    def dice(target: Unit, length: Mu, strength: int) -> Pool | None:
        return store_pool(_group(strength), store, target, length)

    return OddsRow(name, about, dice, flown=True)


def _rows() -> Iterator[OddsRow]:
    yield _fighters("fighters", "A group of standard fighters")
    for spec in SPECS.values():
        yield from spec.odds_rows()
    yield _fighters("interceptors", "A group of interceptors", role="interceptor")
    yield _fighters("attack-fighters", "A group of attack fighters", role="attack")
    yield _fighters("kinetic-fighters", "A group of Kra'Vak fighters", kinetic=True)
    yield _store("fighter-missiles", "One factor of missiles from each fighter", "missile")
    for name, store in STORES.items():
        if store.kind == "torpedo":
            about = f"A torpedo from each fighter: {store.reach} mu bands, {store.warhead} warhead"
            yield _store(f"fighter-{name}", about, name)


def _marker(kind: str) -> Marker:
    return Marker(tag="", side="", ship="", at=(0, 0), type=cast(MarkerType, kind))


TARGETS = {
    "ship": "a ship",
    "fighters": "a fighter group",
    "salvo": "a salvo",
    "missile": "a More Thrust missile",
    "bolt": "a plasma bolt",
}
_RESULTS = {"ship": "damage", "fighters": "kills", "salvo": "kills", "missile": "kills", "bolt": "hits"}


def _target(name: str, level: int) -> Unit:
    if name == "ship":
        if level > BEST_SCREEN:
            raise Refusal(f"A ship's screens go up to level {BEST_SCREEN}; further generators are spares.")
        screens = [next(iter(SCREENS.values())).sample()] * level
        return bare_ship(thrust=0, velocity=0, systems=screens)
    if name == "fighters":
        if level > BEST_DEFENCE + 1:
            raise Refusal(f"Give a defence level from 0 to {BEST_DEFENCE + 1}. Heavy fighters have 1, and others 0.")
        return _TargetGroup(tag="", side="", carrier="", hangar="", heavy=level > 0, level=level)
    if level:
        raise Refusal(f"Only ships and fighters have a level, so leave it out for {TARGETS[name]}.")
    return _marker(name)


class FullThrustOdds(OddsTable):
    targets = TARGETS

    def __init__(self) -> None:
        self._rows = {row.name: row for row in _rows()}
        self.weapons = {name: row.about for name, row in self._rows.items()}

    def answer(self, question: OddsQuestion) -> OddsAnswer:
        weapon, length = self._rows[question.weapon], distance((0, 0), (question.range, 0))
        if weapon.flown and question.count > GROUP_SIZE:
            raise Refusal(f"A group has at most {GROUP_SIZE} fighters, so give a count from 1 to {GROUP_SIZE}.")
        target = _target(question.target, question.level)
        at_ship = isinstance(target, Ship)
        level = f" with {'screen' if at_ship else 'DL'} {question.level}" if question.level else ""
        where = "at point blank" if length <= CONTACT else f"at {length:g} mu"
        result = _RESULTS[question.target]
        pool = weapon.dice(target, length, question.count)
        note = weapon.note if at_ship else ""
        return OddsAnswer(
            f"{question.count} × {question.weapon}", f"{TARGETS[question.target]}{level}, {where}", result, pool, note
        )
