"""The part of the state that holds designs. Until the start, players' own ships are rebuilt from their muster."""

from pydantic import BaseModel

from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.wear import Wear


class Blueprint(BaseModel):
    """A design as it was read from a file."""

    name: str
    design: Design
    id: str = ""  # what a Fleet Manager fleet calls it
    original: str = ""  # its Fleet Manager JSON, to which such a fleet may give another load-out
    quoted: int | None = None  # the points that its file gives
    remarks: list[str] = []  # how it was read, where that may surprise


class Berth(BaseModel):
    """One ship. It has its own copy of the design, for its load-out."""

    name: str
    blueprint: Blueprint
    tag: str = ""
    wear: Wear = Wear()
    allowed: bool = False  # the GM lets it fly without what is unsupported

    @property
    def design(self) -> Design:
        return self.blueprint.design

    @property
    def needs_ruling(self) -> bool:
        return bool(self.design.unsupported) and not self.allowed

    def enlisted(self, tag: str) -> Berth:
        """Without what was kept only to read other files by."""
        blueprint = self.blueprint.model_copy(update={"id": "", "original": ""})
        return self.model_copy(update={"tag": tag, "blueprint": blueprint})


class Force(BaseModel):
    berths: list[Berth] = []
    shelf: list[Blueprint] = []  # uploaded to be picked from, newest first
    latest: int = 0  # how many of them came in the last file
    reserve: list[Berth] = []  # those files' own ships, each with its name, load-out and wear


class Yard(BaseModel):
    """The designs of the ships that no player mustered: a scenario's, and reinforcements. Each is stored once."""

    blueprints: list[Blueprint] = []
    built: dict[str, int] = {}  # each ship's place in that list
    worn: dict[str, Wear] = {}  # what each ship brought from an earlier battle, if anything
    issued: dict[str, int] = {}  # a side's points as the scenario had them, once its load-outs have been changed

    def record(self, berth: Berth) -> None:
        if berth.blueprint not in self.blueprints:
            self.blueprints.append(berth.blueprint)
        self.built[berth.tag] = self.blueprints.index(berth.blueprint)
        if not berth.wear.is_new:
            self.worn[berth.tag] = berth.wear


class Muster(BaseModel):
    limit: int | None
    forces: dict[str, Force]

    @property
    def berths(self) -> dict[str, Berth]:
        return {berth.tag: berth for force in self.forces.values() for berth in force.berths}
