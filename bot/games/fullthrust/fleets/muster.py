"""The part of the state that holds players' own fleets. The table's ships are rebuilt from it until the start."""

from pydantic import BaseModel

from bot.games.fullthrust.designs import Design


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
    allowed: bool = False  # the GM lets it fly without what is unsupported

    @property
    def design(self) -> Design:
        return self.blueprint.design

    @property
    def needs_ruling(self) -> bool:
        return bool(self.design.unsupported) and not self.allowed


class Force(BaseModel):
    berths: list[Berth] = []
    shelf: list[Blueprint] = []  # uploaded to be picked from, newest first
    latest: int = 0  # how many of them came in the last file


class Muster(BaseModel):
    limit: int | None
    forces: dict[str, Force]

    @property
    def berths(self) -> dict[str, Berth]:
        return {berth.tag: berth for force in self.forces.values() for berth in force.berths}
