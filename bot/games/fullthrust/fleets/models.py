"""The stored models for fleets: ship classes, the ships built to them, and each side's list."""

from pydantic import BaseModel

from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.wear import Wear


class ShipClass(BaseModel):
    """A named design, as it was read from a file."""

    name: str
    design: Design
    id: str = ""  # what a Fleet Manager fleet calls it
    original: str = ""  # its Fleet Manager JSON, to which such a fleet may give another load-out
    quoted: int | None = None  # the points that its file gives
    remarks: list[str] = []  # how it was read, where that may surprise


class FleetShip(BaseModel):
    """One ship in a fleet list. It has its own copy of its class, so that it can have its own load-out."""

    name: str
    ship_class: ShipClass
    tag: str = ""
    wear: Wear = Wear()
    allowed: bool = False  # the GM lets it fly without what is unsupported

    @property
    def design(self) -> Design:
        return self.ship_class.design

    @property
    def needs_ruling(self) -> bool:
        """Whether it has unsupported parts that the GM has not yet let it fly without."""
        return bool(self.design.unsupported) and not self.allowed

    def with_tag(self, tag: str) -> FleetShip:
        """A copy for a fleet list, without what was kept only for reading Fleet Manager's files."""
        ship_class = self.ship_class.model_copy(update={"id": "", "original": ""})
        return self.model_copy(update={"tag": tag, "ship_class": ship_class})


class FleetList(BaseModel):
    """The ships that one side brings, and what it has uploaded to pick them from."""

    ships: list[FleetShip] = []
    uploaded_classes: list[ShipClass] = []  # newest first
    classes_in_last_file: int = 0  # how many of them came in the last file
    uploaded_ships: list[FleetShip] = []  # those files' own ships, each with its name, load-out and wear

    @property
    def last_file_classes(self) -> list[ShipClass]:
        return self.uploaded_classes[: self.classes_in_last_file]


class DesignLibrary(BaseModel):
    """The classes of a scenario's ships and of reinforcements. Each class is stored once."""

    classes: list[ShipClass] = []
    class_index: dict[str, int] = {}  # each ship's place in that list, by tag
    wear: dict[str, Wear] = {}  # what each ship brought from an earlier battle, if anything
    original_points: dict[str, int] = {}  # by side, from before its load-outs were changed

    def record(self, fleet_ship: FleetShip) -> None:
        """Keep a ship's class and wear under its tag."""
        if fleet_ship.ship_class not in self.classes:
            self.classes.append(fleet_ship.ship_class)
        self.class_index[fleet_ship.tag] = self.classes.index(fleet_ship.ship_class)
        if not fleet_ship.wear.is_new:
            self.wear[fleet_ship.tag] = fleet_ship.wear


class PlayerFleets(BaseModel):
    """The fleets that players bring. Until the start, the ships on the table are rebuilt from these."""

    limit: int | None  # points for each side
    by_side: dict[str, FleetList]

    @property
    def ships(self) -> dict[str, FleetShip]:
        return {fleet_ship.tag: fleet_ship for fleet_list in self.by_side.values() for fleet_ship in fleet_list.ships}
