"""`salvo`, `bolt` and `missile`: where a ship or a group places an ordnance marker in step 2A."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from bot.core.orders import Choice, Order
from bot.core.pictures import Point
from bot.core.text import count
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.notation import Words, other_unit, point, system_of
from bot.games.fullthrust.orders.base import LAUNCH_MENU, UnitOrder, line_of
from bot.games.fullthrust.orders.checks import nearest, on_table
from bot.games.fullthrust.orders.draft import lines_of, with_order, without_unit
from bot.games.fullthrust.orders.ordnance.launchers import pick_launcher, pick_store
from bot.games.fullthrust.rules.launch import (
    MISSILE_TURNS,
    aim_point,
    launcher_kinds,
    magazine,
    ready_launchers,
    salvo_stores,
)
from bot.games.fullthrust.rules.movement import legal_moves, plot
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import coordinates, mu, rough_coordinates
from bot.games.fullthrust.units import Group, Ship


@dataclass(frozen=True, slots=True)
class FireOrdnance(UnitOrder[Ship | Group]):
    """The base of the three orders. Its `kind` is both its verb and the type of marker that it places."""

    aim: str | Point | None  # a ship, a point, or None to launch nothing
    launcher: str | None = None  # for a group, the store
    answers = ("orders",)

    @classmethod
    def read(cls, unit: Ship | Group, words: Words, verb: str) -> Order:
        if words.keyword("none"):
            return cls(unit.tag, None)
        words.skip_preposition()
        at = None if cls is FireMissile else point(words)
        aim = at or other_unit(words, unit, Ship, friend=False).tag
        if isinstance(unit, Group):
            words.keyword("with")
            return cls(unit.tag, aim, words.store(unit))
        launchers = unit.fitted(launcher_kinds(cls.kind))
        return cls(unit.tag, aim, system_of(words, unit, launchers, "launcher") if words else None)

    @property
    def slot(self) -> Hashable:
        if self.aim is None:
            return None
        return self.launcher or object()  # until it has a launcher it replaces no other line

    @property
    def is_idle(self) -> bool:
        return self.aim is None

    def __str__(self) -> str:
        aim = coordinates(self.aim) if isinstance(self.aim, tuple) else self.aim
        return line_of(self.unit, self.kind, aim or "none", self.launcher)

    @classmethod
    def is_ready(cls, table: Table, unit: Ship | Group) -> bool:
        """Whether the unit could launch this kind of ordnance now."""
        if isinstance(unit, Group):
            return cls is FireSalvo and bool(salvo_stores(unit))
        return bool(ready_launchers(table, unit, launcher_kinds(cls.kind)))

    def add_order(self, table: Table, stage: str, unit: Ship | Group, draft: Sequence[Order]) -> list[Order]:
        if isinstance(unit, Group):  # it launches only once in a turn
            draft = without_unit(draft, unit.tag)
        if self.aim is None:
            return with_order(draft, self)
        if isinstance(self.aim, str):
            on_table(table, self.aim)
        at = aim_point(table, self.aim)
        if isinstance(unit, Group):
            return with_order(draft, replace(self, launcher=pick_store(unit, self.launcher, at)))
        earlier = [line for line in lines_of(draft, unit) if isinstance(line, FireOrdnance)]
        aims = {line.launcher: line.aim for line in earlier if line.launcher and line.aim}
        return with_order(draft, replace(self, launcher=pick_launcher(table, unit, self.kind, self.launcher, at, aims)))

    def describe(self, table: Table) -> str:
        if self.aim is None:
            return ""
        unit, at = table[self.unit], aim_point(table, self.aim)
        enemies = (ship for ship in table.flying_ships() if ship.side != unit.side)
        gaps = [(distance(at, aim_point(table, ship.tag)), ship.tag) for ship in enemies]
        gap, tag = min(gaps, default=(0, ""))
        notes = [mu(distance(unit.at, at))]
        notes.append(f"{gap:.0f} from where {tag} would coast" if gap else f"at {rough_coordinates(at)}")
        if tag and (departure := table.ships[tag].departure(table.turn)):
            notes.append(f"but {tag} leaves {departure} first")
        if isinstance(unit, Ship) and self.kind == "salvo":
            feed = magazine(unit, unit.system(self.launcher or ""))
            notes.append(f"from {count(feed.loads + feed.extended, 'load')}")
        return ", ".join(notes)

    @classmethod
    def choices(cls, table: Table, stage: str, unit: Ship | Group, draft: Sequence[Order]) -> Iterator[Choice]:
        """Aim at where each enemy would be if it coasted, turned hard either way, or braked."""
        if not cls.is_ready(table, unit):
            return
        enemies = nearest(unit, (ship for ship in table.flying_ships() if ship.side != unit.side))
        yield Choice(cls(unit.tag, None), LAUNCH_MENU)
        for enemy in enemies:
            yield Choice(cls(unit.tag, enemy.tag), LAUNCH_MENU)
        if cls is not FireMissile:
            for enemy in enemies[:4]:
                yield from (Choice(cls(unit.tag, at), LAUNCH_MENU) for at in _extreme_positions(table.ships[enemy.tag]))


@dataclass(frozen=True, slots=True)
class FireSalvo(FireOrdnance):
    kind = "salvo"
    verbs = {Ship: ("salvo",), Group: ("salvo",)}


@dataclass(frozen=True, slots=True)
class FireBolt(FireOrdnance):
    kind = "bolt"
    verbs = {Ship: ("bolt",)}


@dataclass(frozen=True, slots=True)
class FireMissile(FireOrdnance):
    kind = "missile"
    verbs = {Ship: ("missile",)}

    def describe(self, table: Table) -> str:
        return f"chases it for up to {MISSILE_TURNS} turns" if self.aim else ""


ORDNANCE_ORDERS: tuple[type[FireOrdnance], ...] = (FireSalvo, FireBolt, FireMissile)
_BY_NOUN = {order.kind: order for order in ORDNANCE_ORDERS} | {"salvoes": FireSalvo, "missiles": FireMissile}


def read_named_ordnance(ship: Ship, words: Words) -> Order | None:
    """Parse the rest of `launch salvo R1` or `fire missile R1`, if that is what the line is."""
    noun = words.keyword(*_BY_NOUN)
    return _BY_NOUN[noun].read(ship, words, noun) if noun else None


def _extreme_positions(ship: Ship) -> list[Point]:
    """Where the ship would be after its hardest turn each way, and its greatest changes of speed."""
    moves = list(legal_moves(ship))
    turn, speed = attrgetter("turn"), attrgetter("speed")
    extremes = [min(moves, key=turn), min(moves, key=speed), max(moves, key=turn), max(moves, key=speed)]
    ends = (plot(ship, move)[-1] for move in extremes if move.thrust)
    return list(dict.fromkeys((round(x, 1), round(y, 1)) for x, y in ends))
