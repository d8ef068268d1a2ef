"""What can be done to a unit of any kind."""

from dataclasses import dataclass

from bot.core.edits import Clauses, amount, change
from bot.core.errors import Illegal, Unreadable
from bot.core.pictures import Point
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.notation.phrases import point
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.rules.damage import score
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit

MOST_POINTS = 1_000_000
MOST_VELOCITY = 200
FURTHEST = 10_000


def spot(at: Point) -> str:
    return f"{round(at[0], 2):g},{round(at[1], 2):g}"


def read_spot(words: Words) -> Point:
    at = point(words)
    if at is None or max(map(abs, at)) > FURTHEST:
        raise Unreadable(f"`at` needs a point after it, such as `at 30,42`, within {FURTHEST} mu of 0,0.")
    return at


@dataclass
class Editor[Kind: Unit]:
    """Each clause reads its own values from the line, and says what it changed."""

    battle: Battle
    unit: Kind
    words: Words

    @property
    def table(self) -> Table:
        return self.battle.table

    def clauses(self) -> Clauses:
        return {"at": self.move, "to": self.move, "remove": self.remove, "destroy": self.destroy}

    def set(self, field: str, least: int, most: int, what: str = "") -> str:
        what, old = what or field, getattr(self.unit, field)
        setattr(self.unit, field, amount(self.words, what, round(old), least, most))
        return change(what, f"{old:.10g}", getattr(self.unit, field))

    def move(self) -> str:
        """Its escorts go with it."""
        old, at, escorts = self.unit.at, read_spot(self.words), self.table.escorts(self.unit)
        for unit in (self.unit, *escorts):
            unit.at, unit.wake = at, []
        return change("at", spot(old), spot(at)) + (f", with {listed(each.tag for each in escorts)}" if escorts else "")

    def require_on_table(self) -> None:
        if self.table.size and self.unit.status == "flying" and not self.table.contains(self.unit.at):
            raise Illegal(
                f"{called(self.unit)} would be at {spot(self.unit.at)}, and the table runs from 0,0 to "
                f"{spot(self.table.size)}. Place it with `at`."
            )

    def remove(self) -> str:
        """Nobody scores for it."""
        self.words.finish()
        going = self._company()
        for unit in going:
            if isinstance(unit, Marker):
                unit.status = "spent"
            else:
                unit.status = "withdrawn"
        return f"removed{_along(going)}"

    def destroy(self) -> str:
        """As for an accident, every enemy scores."""
        self.words.finish()
        going, points = self._company(), 0
        for unit in going:
            unit.status = "destroyed"
            if isinstance(unit, Ship):
                points += unit.points
            else:
                points += unit.strength * unit.points_each if isinstance(unit, Group) else 0
                unit.strength = 0
        score(self.table, self.unit.side, self.unit, points)
        return f"destroyed{_along(going)}" + (f", for {points} points to each enemy" if points else "")

    def _company(self) -> list[Unit]:
        """The unit, with the groups aboard it or the parts split from it."""
        unit: Unit = self.unit
        parts = [group for group in self.table.flying_groups() if group.part_of == unit.tag]
        return [unit, *(self.table.aboard(unit) if isinstance(unit, Ship) else parts)]


def _along(going: list[Unit]) -> str:
    return f", with {listed(unit.tag for unit in going[1:])}" if going[1:] else ""
