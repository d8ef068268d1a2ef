"""What a game wants drawn, as data: a battle map, a strategic map, a unit's sheet or a chart of odds.

Positions are in the game's own units, with +y up. Angles are degrees clockwise from up.
Maps are stored in replay frames and queued posts, so renaming one of their fields needs an upgrade step.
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
    hull: float = 1  # the share of it that is left


class Track(BaseModel):
    """A line on the map: a move already made (a wake), a drafted move (a ghost), or an arrow at an attack's target."""

    points: list[Point]
    side: int
    style: Literal["wake", "ghost", "attack"]


class Ring(BaseModel):
    """A range circle or, with a span (clockwise, from and to), a fire arc."""

    at: Point
    radius: float
    side: int
    span: tuple[float, float] | None = None


class BattleMap(BaseModel):
    """A map of a battle, on an open table or a hex board. It is cropped to its tokens and tracks."""

    title: str
    sides: list[str]
    tokens: list[Token]
    tracks: list[Track] = []
    rings: list[Ring] = []
    table: Point | None = None  # the corner opposite (0, 0); None is open space
    hexes: tuple[int, int] | None = None  # a board of so many columns and rows, laid out by `core.hexes`
    close_up: list[Point] = []  # crop to these alone, and leave out the tokens that fall beyond the picture
    alt: str


ColumnRow = tuple[int, int]  # column and row of a numbered hex: 0101 is top left, and even columns sit half a hex lower


class MapHex(BaseModel):
    """One hex of a strategic map. Those with nothing to show are left out."""

    at: ColumnRow
    owner: int | None = None
    supplies: list[int] = []  # the sides whose supply reaches it
    world: Literal["capital", "major", "minor"] | None = None
    name: str = ""
    points: int = 0  # towards victory
    battle: bool = False


class MapUnit(BaseModel):
    """A fleet or a base on a strategic map. A ghost is where the viewer's own draft would put it."""

    label: str
    at: ColumnRow
    side: int
    kind: Literal["fleet", "base"]
    strength: int
    fighters: int = 0  # in the squadrons that it carries
    supplied: bool = True
    ghost: bool = False


class Route(BaseModel):
    """A fleet's path through hexes: a move already made (a wake), or a drafted one (a ghost)."""

    places: list[ColumnRow]
    side: int
    style: Literal["wake", "ghost"]


class StrategicMap(BaseModel):
    """A campaign's map of numbered hexes, always drawn whole."""

    title: str
    sides: list[str]
    alliances: list[list[int]]  # of sides
    notes: list[str]  # a few words beside each side's name
    size: ColumnRow
    sectors: list[MapHex]
    stacks: list[MapUnit]
    routes: list[Route] = []
    reach: list[ColumnRow] = []  # where the selected fleet could go
    alt: str


class BoxRow(BaseModel):
    """Damage boxes, crossed off from the left."""

    label: str
    boxes: int
    lost: int
    vacant: int = 0  # the last boxes, which are there to be filled
    stars: list[int] = []  # which boxes, counted from 0, carry a mark
    note: str = ""


Glyph = Literal["drive", "jump", "sensor", "defence", "screen", "store", "core", "craft", "ship", "base"]


class SystemCard(BaseModel):
    """One system on a sheet."""

    label: str
    condition: Literal["working", "impaired", "lost"]
    note: str = ""
    arcs: list[tuple[float, float]] = []  # spans clockwise from the bow
    glyph: Glyph | None = None  # shown if it has no arcs


class Sheet(BaseModel):
    title: str
    subtitle: str
    rows: list[BoxRow]
    cards: list[SystemCard]
    sides: list[str] = []  # as on the map, whose colour and hull the sheet takes
    side: int = 0
    figure: tuple[str, str] = ("", "")  # the number that matters most, and what it counts
    key: str = ""
    alt: str


class Chart(BaseModel):
    """A bar chart, with a bar for each whole number from `first` up."""

    title: str
    subtitle: str
    axis: str
    first: int
    shares: list[float]  # of 1
    alt: str


Map = BattleMap | StrategicMap
Picture = Map | Sheet | Chart
