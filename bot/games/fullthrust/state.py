"""A battle: the table that everyone sees, and what each side keeps sealed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.core.cache import Cache
from bot.core.pictures import Point
from bot.games.fullthrust.fleets.models import DesignLibrary, FleetShip, PlayerFleets
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.units import Group, Marker, Ship, Unit

Stance = Literal["pursue", "drive-off"]
Task = Literal["close", "standoff", "escort", "land", "to", "stay"]


class Side(BaseModel):
    name: str
    letter: str  # starts the tags of its groups and markers
    score: int = 0  # the points that it has destroyed
    conceded: bool = False
    zone: tuple[Point, Point] | None = None  # where it deploys: the low corner, then the high
    missiles: int = 0  # launched so far, since a missile keeps its tag from turn to turn


class Interception(BaseModel):
    escort: str
    group: str


class Table(BaseModel):
    name: str
    last_turn: int
    size: Point | None
    options: Options
    sides: dict[str, Side]
    ships: dict[str, Ship]
    groups: dict[str, Group]
    markers: dict[str, Marker] = {}
    turn: int = 1
    stage: str = "orders"
    initiative: list[str] = []  # the winner first
    active: str | None = None  # whose activation it is
    leavers: list[str] = []  # groups that are leaving dogfights
    interceptions: list[Interception] = []  # not yet answered
    driven_off: list[Interception] = []  # not yet decided whether to hit back
    over: bool = False
    winner: str | None = None

    def find(self, tag: str | None) -> Unit | None:
        return (self.ships.get(tag) or self.groups.get(tag) or self.markers.get(tag)) if tag else None

    def __getitem__(self, tag: str) -> Unit:
        return self.ships.get(tag) or self.groups.get(tag) or self.markers[tag]

    def craft(self, tag: str) -> Group | Marker:
        return self.groups.get(tag) or self.markers[tag]

    def live(self, tag: str | None) -> Unit | None:
        """The unit, if it is on the table."""
        unit = self.find(tag)
        return unit if unit and unit.status == "flying" else None

    def all_units(self) -> list[Unit]:
        """Every unit, whether or not it is on the table."""
        return [*self.ships.values(), *self.groups.values(), *self.markers.values()]

    def flying_ships(self, side: str | None = None) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.status == "flying" and side in (None, ship.side)]

    def flying_groups(self, side: str | None = None) -> list[Group]:
        return [group for group in self.groups.values() if group.status == "flying" and side in (None, group.side)]

    def flying_markers(self, side: str | None = None) -> list[Marker]:
        return [marker for marker in self.markers.values() if marker.status == "flying" and side in (None, marker.side)]

    def flying(self, side: str | None = None) -> list[Unit]:
        return [*self.flying_ships(side), *self.flying_groups(side), *self.flying_markers(side)]

    def enemies(self, side: str) -> list[Unit]:
        units: Iterable[Unit] = chain(self.ships.values(), self.groups.values(), self.markers.values())
        return [unit for unit in units if unit.side != side and unit.status == "flying"]

    def aboard(self, ship: Ship) -> list[Group]:
        return [group for group in self.groups.values() if group.status == "aboard" and group.carrier == ship.tag]

    def escorts(self, charge: Unit) -> list[Group]:
        return [group for group in self.groups.values() if group.charge == charge.tag and group.status == "flying"]

    def contains(self, point: Point) -> bool:
        return self.size is None or all(0 <= round(at, 2) <= edge for at, edge in zip(point, self.size, strict=True))


class Mission(BaseModel):
    model_config = ConfigDict(frozen=True)

    task: Task
    target: str | None = None
    point: Point | None = None
    range: float = 0
    provisional: bool = False  # a pilot's holding pattern, which it may end unasked


class Sealed(BaseModel):
    missions: dict[str, Mission] = Field(default_factory=dict)
    stances: dict[str, Stance] = Field(default_factory=dict)


class Battle(BaseModel):
    table: Table
    sealed: dict[str, Sealed]
    player_fleets: PlayerFleets | None = None  # if players bring their own fleets
    library: DesignLibrary = DesignLibrary()

    def fleet_ships(self, side: str | None = None) -> dict[str, FleetShip]:
        """The name, class and load-out of each ship, by tag."""
        ships, library = self.table.ships, self.library
        fleet_ships = (self.player_fleets.ships if self.player_fleets else {}) | {
            tag: FleetShip(tag=tag, name=ships[tag].name, ship_class=library.classes[place], allowed=True)
            for tag, place in library.class_index.items()
        }
        return {tag: fleet_ship for tag, fleet_ship in fleet_ships.items() if side in (None, ships[tag].side)}


@dataclass(frozen=True, slots=True)
class View:
    """All that one side, or a spectator, may know. Other sides' secrets cannot be reached from it."""

    table: Table
    side: str | None
    sealed: Sealed
    # The computer's suggestions are worked out again after each line, mostly from the same figures.
    cache: Cache = field(default_factory=Cache, init=False, compare=False, repr=False)
