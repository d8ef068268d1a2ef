"""A mission. It is public, apart from whom each craft is chasing. A throttle is secret only while it is a draft."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import BaseModel, model_validator

from bot.core.hexes import Facing, Hex
from bot.games.starfighter.options import Options

Throttle = Literal["low", "high", "ab"]
Edge = Literal["N", "E", "S", "W"]


class Craft(BaseModel):
    tag: str
    name: str
    side: str
    star: bool = False
    hull: int = 3  # SF-14
    cannon: int = 2
    engine: int = 2
    escape: Edge | None = None  # its side wins if it leaves by this edge, and loses if it cannot
    wave: int = 1
    at: Hex
    facing: Facing
    status: Literal["waiting", "flying", "destroyed", "withdrawn", "escaped"] = "flying"
    hull_lost: int = 0
    cannon_lost: int = 0
    engine_lost: int = 0
    kills: int = 0
    initiative: int = 0
    throttle: Throttle | None = None
    wake: list[Hex] = []

    @property
    def guns(self) -> int:
        return self.cannon - self.cannon_lost

    @property
    def stopped(self) -> bool:
        return self.engine_lost >= self.engine


class ShotMarker(BaseModel):
    """Kept for the map, until the next craft moves."""

    firer: str
    target: str
    hit: bool


class Table(BaseModel):
    name: str
    last_turn: int
    columns: int
    rows: int
    options: Options
    sides: list[str]
    craft: dict[str, Craft]
    turn: int = 1
    stage: str = "initiative"
    to_move: list[str] = []  # in order
    shots: list[ShotMarker] = []
    quarries: dict[str, str] = {}  # whom each craft has flown at this turn; only its own side may know
    default_stars: list[str] = []  # those that the scenario did not name
    never_stars: list[str] = []  # the scenario says that these are not
    conceded: list[str] = []
    over: bool = False
    winner: str | None = None

    @model_validator(mode="after")
    def _find_default_stars(self) -> Self:
        """Format 1 did not store why a craft is a Star. A side's only Star is one by default if it is listed first."""
        if "default_stars" in self.model_fields_set:
            return self
        for side in self.sides[:1] if self.options.solo else self.sides:
            own = [craft for craft in self.craft.values() if craft.side == side]
            stars = [craft for craft in own if craft.star]
            if own and stars == own[:1]:
                self.default_stars.append(own[0].tag)
            elif own and not stars:
                self.never_stars.append(own[0].tag)
        return self

    def flying(self, side: str | None = None) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.status == "flying" and side in (None, craft.side)]

    def enemies(self, side: str) -> list[Craft]:
        return [craft for craft in self.flying() if craft.side != side]

    def edge_crossed(self, at: Hex) -> Edge | None:
        if 1 <= at.row <= self.rows:
            return "W" if at.column < 1 else "E" if at.column > self.columns else None
        return "S" if at.row < 1 else "N"


@dataclass(frozen=True, slots=True)
class View:
    table: Table
    side: str | None
