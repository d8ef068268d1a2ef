"""A design and its load-out, as Fleet Manager's JSON has them."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from bot.games.fullthrust.designs import MOST_SYSTEMS
from bot.games.fullthrust.fleets.readers.contents import one_line
from bot.games.fullthrust.fleets.readers.parts import ForeignModel
from bot.games.fullthrust.geometry import Arc
from bot.games.fullthrust.races import RACES

GENERATOR = "power_generator"


class ManagedSystem(ForeignModel):
    type: Annotated[str, AfterValidator(str.lower)]
    uid: str = ""
    rating: int | None = Field(default=None, alias="class")
    arcs: list[Arc] = Field(default=[], max_length=12)
    level: int = Field(default=1, ge=1, le=9)
    bays: int = Field(default=1, ge=1, le=99)
    capacity: int = 0
    mass: int = 0
    feeds: list[str] = Field(default=[], max_length=MOST_SYSTEMS)
    load: str = "std"


class _Fighters(ForeignModel):
    hangar: str = ""
    type: str


class _Magazine(ForeignModel):
    magazine: str
    salvos: list[str] = Field(max_length=1000)


class _Pulser(ForeignModel):
    pulser: str
    mode: str


class Loadout(ForeignModel):
    fighters: list[_Fighters] = Field(default=[], max_length=MOST_SYSTEMS)
    magazines: list[_Magazine] = Field(default=[], max_length=MOST_SYSTEMS)
    pulsers: list[_Pulser] = Field(default=[], max_length=MOST_SYSTEMS)

    def settings_of(self, system: ManagedSystem) -> list[str]:
        """The words that our files put between a weapon's name and its arcs."""
        modes = [each.mode for each in self.pulsers if each.pulser == system.uid]
        return [*modes, "er"] if system.load == "er" else modes


class _Source(ForeignModel):
    npv_book: int | None = None


class ManagedDesign(ForeignModel):
    id: str = Field(default="", max_length=200)
    name: str = ""
    race: str = "human"
    hull_kind: str = "warship"
    tmf: int
    hull_boxes: int
    hull_rows: int = 4
    armour: int = 0
    armour_layers: list[int] | None = None
    thrust: int
    ftl: bool = False
    systems: list[ManagedSystem] = Field(max_length=MOST_SYSTEMS)
    default_loadout: Loadout | None = None
    source: _Source | None = None

    @property
    def layers(self) -> list[int]:
        """Its armour, innermost first."""
        return self.armour_layers if self.armour_layers and any(self.armour_layers) else [self.armour]

    def frame(self) -> dict[str, Any]:
        """All but its systems and fighters, under the keys of our own designs."""
        uses_power = self.race in RACES and RACES[self.race].traits.uses_power
        return {
            "race": self.race,
            "mass": self.tmf,
            "hull": self.hull_boxes,
            "armour": self.layers[::-1] if any(self.layers) else [],
            "thrust": None if uses_power and not self.thrust else self.thrust,
            "power": sum(system.capacity for system in self.systems if system.type == GENERATOR),
            "ftl": self.ftl,
            "merchant": self.hull_kind == "merchant",
        }


def fleet_book_only(data: Any) -> Any:
    """Refuse a design or a fleet built under other rules, before its systems are read, since their arcs differ."""
    if isinstance(data, dict) and (rules := data.get("ruleset", "fb")) != "fb":
        name, rules = one_line(str(data.get("name", "it"))), one_line(str(rules), 20)
        raise ValueError(f"{name} is built under the {rules} rules, and Airboss flies Fleet Book (fb) designs")
    return data


BookDesign = Annotated[ManagedDesign, BeforeValidator(fleet_book_only)]
