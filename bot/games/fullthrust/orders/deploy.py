"""`deploy`: where a ship starts, and its course and velocity."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.pictures import Point
from bot.core.words import called
from bot.games.fullthrust.notation import Words, point
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.draft import first_line, with_order
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import coordinates
from bot.games.fullthrust.units import Ship

FASTEST_ENTRY = 20
_HEADING = re.compile(r",? ?(c(?:ourse)?|heading|v(?:elocity)?|speed) ?(\d{1,3})", re.IGNORECASE)
_STARTS_WITH_POINT = re.compile(r"[(\d]\S* ?[, ] ?\d")


@dataclass(frozen=True, slots=True)
class Deploy(UnitOrder[Ship]):
    at: Point
    course: int | None = None
    velocity: int | None = None
    kind = "deploy"
    answers = ("deploy",)
    verbs = {Ship: ("deploy",)}

    @classmethod
    def read(cls, ship: Ship, words: Words, verb: str) -> Order:
        words.skip_preposition()
        at = point(words)
        course = velocity = None
        while found := words.match(_HEADING):
            if found[1].lower().startswith(("c", "heading")):
                course = int(found[2])
            else:
                velocity = int(found[2])
        if at is None or (course is not None and not 1 <= course <= 12):
            raise Unreadable(
                f"Give a point and a course from 1 to 12, as in `{ship.tag} deploy 10,40 course 3 velocity 8`."
            )
        return cls(ship.tag, at, course, velocity)

    @classmethod
    def read_without_verb(cls, ship: Ship, words: Words) -> Order | None:
        if words.table.stage == "deploy" and _STARTS_WITH_POINT.match(words.rest):
            return cls.read(ship, words, "deploy")
        return None

    def __str__(self) -> str:
        velocity = self.velocity is not None and f"velocity {self.velocity}"
        return line_of(self.unit, "deploy", coordinates(self.at), self.course and f"course {self.course}", velocity)

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        zone = table.sides[ship.side].zone
        if zone is None:
            raise Illegal(f"{called(ship)} must deploy where the scenario puts it.")
        (left, bottom), (right, top) = zone
        if not (left <= self.at[0] <= right and bottom <= self.at[1] <= top):
            raise Illegal(f"{called(ship)} must deploy between {coordinates(zone[0])} and {coordinates(zone[1])}.")
        velocity = ship.velocity if self.velocity is None else self.velocity
        if velocity > FASTEST_ENTRY:
            raise Illegal(f"A ship may enter at a velocity of up to {FASTEST_ENTRY}.")
        return with_order(draft, replace(self, course=self.course or ship.course, velocity=velocity))

    @classmethod
    def choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
        """A grid of places in the zone, and each course and velocity. Each menu keeps the others' answers."""
        drafted = first_line(draft, ship, Deploy) or Deploy(ship.tag, ship.at)
        (left, bottom), (right, top) = table.sides[ship.side].zone or (ship.at, ship.at)
        columns, rows = (3, 8) if right - left < top - bottom else (8, 3)
        for column, row in product(range(columns), range(rows)):
            x = left + (right - left) * (column + 0.5) / columns
            y = bottom + (top - bottom) * (row + 0.5) / rows
            yield Choice(replace(drafted, at=(round(x), round(y))), "Place")
        for course in range(1, 13):
            yield Choice(replace(drafted, course=course), "Course")
        for velocity in range(FASTEST_ENTRY + 1):
            yield Choice(replace(drafted, velocity=velocity), "Velocity")
