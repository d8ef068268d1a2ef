"""What a game wants drawn, as data: a map's scene, a unit's sheet and a chart of odds.

Positions are in the game's own units, with +y up. Angles are degrees clockwise from up.
"""

from typing import Literal

from pydantic import BaseModel

Point = tuple[float, float]


class Token(BaseModel):
    """A unit on the map. A ghost is where the viewer's own draft would put it, or could."""

    label: str
    at: Point
    side: int  # an index into Scene.sides
    kind: Literal["ship", "squadron", "marker"]
    heading: float | None = None
    ghost: bool = False
    exhaust: Literal["orange", "red"] | None = None
    hit: bool = False


class Track(BaseModel):
    """A wake is a move already made, a ghost track a move drafted, and an attack an arrow at a target."""

    points: list[Point]
    side: int
    style: Literal["wake", "ghost", "attack"]


class Ring(BaseModel):
    """A range circle or, with a span (clockwise, from and to), a fire arc."""

    at: Point
    radius: float
    side: int
    span: tuple[float, float] | None = None


class Scene(BaseModel):
    title: str
    sides: list[str]
    tokens: list[Token]
    tracks: list[Track] = []
    rings: list[Ring] = []
    table: Point | None = None  # the corner opposite (0, 0); None is open space
    hexes: tuple[int, int] | None = None  # a board of so many columns and rows, laid out by `core.hexes`
    close_up: list[Point] = []  # crop to these alone, and leave out the tokens that fall beyond the picture
    alt: str


class BoxRow(BaseModel):
    """Damage boxes, crossed off from the left."""

    label: str
    boxes: int
    lost: int
    stars: list[int] = []  # which boxes, counted from 0, carry a mark
    note: str = ""


class Fitting(BaseModel):
    """One system on a sheet."""

    label: str
    condition: Literal["working", "impaired", "lost"]
    note: str = ""
    arcs: list[tuple[float, float]] = []  # spans clockwise from the bow


class Sheet(BaseModel):
    title: str
    subtitle: str
    rows: list[BoxRow]
    fittings: list[Fitting]
    alt: str


class Chart(BaseModel):
    """A bar for each whole number from `first` up."""

    title: str
    subtitle: str
    axis: str
    first: int
    shares: list[float]  # of 1
    alt: str


Picture = Scene | Sheet | Chart
