"""A mission's stored state. It is public, apart from whom each craft is chasing."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from bot.core.cache import Cache
from bot.core.hexes import Facing, Hex
from bot.games.starfighter.options import Options

Throttle = Literal["low", "high", "ab"]
Edge = Literal["N", "E", "S", "W"]
Path = tuple[str, ...]  # of F, L, R, LL and RR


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
    def cannon_left(self) -> int:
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

    def flying(self, side: str | None = None) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.status == "flying" and side in (None, craft.side)]

    def enemies(self, side: str) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.side != side and craft.status == "flying"]

    def nearest_enemies(self, craft: Craft) -> list[Craft]:
        """All of a craft's enemies, the nearest first."""
        range_to = craft.at.range_to
        return sorted(self.enemies(craft.side), key=lambda enemy: range_to(enemy.at))

    def edge_crossed(self, at: Hex) -> Edge | None:
        """The edge beyond which a hex lies, or None if it is on the board."""
        if at.row < 1:
            return "S"
        if at.row > self.rows:
            return "N"
        if at.column < 1:
            return "W"
        return "E" if at.column > self.columns else None


@dataclass(frozen=True, slots=True)
class View:
    table: Table
    side: str | None
    cache: Cache = field(default_factory=Cache, init=False, compare=False, repr=False)  # nothing moves in a view
