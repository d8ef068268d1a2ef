"""The edits that suit a unit of any kind."""

from dataclasses import dataclass

from bot.core.edits import Clauses, amount, change
from bot.core.errors import Illegal, Unreadable
from bot.core.pictures import Point
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.notation import Words, point
from bot.games.fullthrust.rules.damage import score
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit

MOST_POINTS = 1_000_000
MOST_VELOCITY = 200
FURTHEST = 10_000


def point_text(at: Point) -> str:
    return f"{round(at[0], 2):g},{round(at[1], 2):g}"


def read_point(words: Words) -> Point:
    """Read the point that follows `at`."""
    at = point(words)
    if at is None or max(map(abs, at)) > FURTHEST:
        raise Unreadable(f"`at` needs a point after it, such as `at 30,42`, within {FURTHEST} mu of 0,0.")
    return at


@dataclass
class Editor[Kind: Unit]:
    """Edits one unit. Each clause is a method that reads its own values from the line, and says what it changed."""

    battle: Battle
    unit: Kind
    words: Words

    @property
    def table(self) -> Table:
        return self.battle.table

    def clauses(self) -> Clauses:
        """The method for each word that can start a clause."""
        return {"at": self.move, "to": self.move, "remove": self.remove, "destroy": self.destroy}

    def set(self, field: str, least: int, most: int, what: str = "") -> str:
        """Set a field to the line's next number, or change it by a signed one. `what` is its name to players."""
        what, old = what or field, getattr(self.unit, field)
        setattr(self.unit, field, amount(self.words, what, round(old), least, most))
        return change(what, f"{old:.10g}", getattr(self.unit, field))

    def move(self) -> str:
        """Move the unit, and its escorts with it."""
        old, at, escorts = self.unit.at, read_point(self.words), self.table.escorts(self.unit)
        for unit in (self.unit, *escorts):
            unit.at, unit.wake = at, []
        return change("at", point_text(old), point_text(at)) + (
            f", with {listed(each.tag for each in escorts)}" if escorts else ""
        )

    def require_on_table(self) -> None:
        if self.table.size and self.unit.status == "flying" and not self.table.contains(self.unit.at):
            raise Illegal(
                f"{called(self.unit)} would be at {point_text(self.unit.at)}, and the table runs from 0,0 to "
                f"{point_text(self.table.size)}. Place it with `at`."
            )

    def remove(self) -> str:
        """Take the unit out of play. Nobody scores for it."""
        self.words.finish()
        going = self._with_dependants()
        for unit in going:
            if isinstance(unit, Marker):
                unit.status = "spent"
            else:
                unit.status = "withdrawn"
        return f"removed{_with_the_others(going)}"

    def destroy(self) -> str:
        """Destroy the unit. Every enemy scores, as for an accident."""
        self.words.finish()
        going, points = self._with_dependants(), 0
        for unit in going:
            unit.status = "destroyed"
            if isinstance(unit, Ship):
                points += unit.points
            else:
                if isinstance(unit, Group):
                    points += unit.strength * unit.points_each
                unit.strength = 0
        score(self.table, self.unit.side, self.unit, points)
        return f"destroyed{_with_the_others(going)}" + (f", for {points} points to each enemy" if points else "")

    def _with_dependants(self) -> list[Unit]:
        """The unit, with the groups aboard it or the parts split from it."""
        unit: Unit = self.unit
        parts = [group for group in self.table.flying_groups() if group.part_of == unit.tag]
        return [unit, *(self.table.aboard(unit) if isinstance(unit, Ship) else parts)]


def _with_the_others(going: list[Unit]) -> str:
    return f", with {listed(unit.tag for unit in going[1:])}" if len(going) > 1 else ""
