"""The systems on a ship's damage sheet."""

from typing import Literal, get_args

from pydantic import BaseModel

from bot.games.fullthrust.geometry import ARCS, Arc

Gun = Literal["beam", "torpedo", "needle", "submunition", "kgun", "mkp", "scattergun", "pulser", "stinger", "pod"]
Launcher = Literal["salvo", "rack", "missile", "plasma"]
Kind = (
    Gun
    | Launcher
    | Literal["drive", "ftl", "fcs", "adfc", "pds", "screen", "shroud", "magazine", "hangar", "hold", "core", "leech"]
)
GUNS: tuple[Gun, ...] = get_args(Gun)
LAUNCHERS: tuple[Launcher, ...] = get_args(Launcher)
ONE_SHOT: tuple[Kind, ...] = ("submunition", "mkp", "scattergun", "rack", "missile")
PULSER_SETTINGS = "CML"  # a pulser's rating is 1, 2 or 3


class System(BaseModel):
    """Sa'Vasku organs are the kinds that they stand in for: a cortex is an fcs, a spicule a pds, a screen node a
    screen, and a womb a hangar. Only their labels differ."""

    label: str  # "beam2-a"
    kind: Kind
    rating: int = 1  # a weapon's class
    arcs: tuple[Arc, ...] = ARCS
    mass: int = 1  # what a Sa'Vasku ship pays to run or to regrow it
    steps: int = 1  # the hits that put it out of action
    hits: int = 0
    wrecked: int = 0  # the hits that are beyond repair
    used: bool = False  # fired this turn, in either mode
    spent: bool = False  # a one-shot weapon that has been fired
    ready_turn: int = 1  # when a plasma launcher can next fire, or a leech first feeds
    loads: int = 0  # standard salvoes, in a magazine or a rack
    extended: int = 0  # extended-range salvoes
    magazine: str | None = None  # the one that feeds a launcher; a rack is its own
    side: str | None = None  # whose leech it is

    @property
    def family(self) -> str:
        return self.label.partition("-")[0]

    @property
    def working(self) -> bool:
        return self.hits < self.steps and not self.spent

    def goes_by(self, name: str) -> bool:
        """Its label, its family such as "beam2", or its kind."""
        return name in (self.label, self.kind, self.family)

    @property
    def salvoes(self) -> str:
        """Its loads, as a file writes them."""
        return f"{self.loads} + {self.extended} er" if self.extended else str(self.loads)

    def knock_out(self) -> None:
        """One hit. Salvoes are lost with their magazine or rack."""
        self.hits += 1
        self.loads = self.extended = 0

    def fire(self) -> None:
        self.used, self.spent = True, self.kind in ONE_SHOT
