"""The systems on a ship's damage sheet."""

from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator
from pydantic.dataclasses import dataclass

from bot.games.fullthrust.geometry import ARCS, Arc
from bot.games.fullthrust.registry import KINDS, spec_of

if TYPE_CHECKING:
    from bot.games.fullthrust.specs.base import Spec


def _known(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError("that is not a kind of system")
    return kind


@dataclass(slots=True, kw_only=True)
class System:
    """One system on one ship, and its state. Its `spec` has its rules."""

    label: str  # "beam2-a"
    kind: Annotated[str, AfterValidator(_known)]  # its name, or that of the system that it stands in for
    rating: int = 1  # a weapon's class
    arcs: tuple[Arc, ...] = ARCS
    mass: int = 1  # what a ship that uses power pays to run or to regrow it
    steps: int = 1  # the hits that put it out of action
    hits: int = 0
    wrecked: int = 0  # the hits that are beyond repair
    used: bool = False  # fired this turn, in either mode
    spent: bool = False  # a one-shot weapon that has been fired
    ready_turn: int = 1  # when it can next act
    loads: int = 0  # standard salvoes, in a magazine or a rack
    extended: int = 0  # extended-range salvoes
    magazine: str | None = None  # the one that feeds a launcher; a rack is its own
    side: str | None = None  # whose it is, if an enemy put it there

    @property
    def spec(self) -> Spec:
        return spec_of(self.label, self.kind)

    @property
    def family(self) -> str:
        return self.label.partition("-")[0]

    @property
    def working(self) -> bool:
        return self.hits < self.steps and not self.spent

    def goes_by(self, name: str) -> bool:
        """Whether a name is its label, its family such as "beam2", or its kind."""
        return name in (self.label, self.kind, self.family)

    @property
    def salvoes(self) -> str:
        """Its loads, as a file writes them."""
        return f"{self.loads} + {self.extended} er" if self.extended else str(self.loads)

    def knock_out(self) -> None:
        """Take one hit. Salvoes are lost with their magazine or rack."""
        self.hits += 1
        self.loads = self.extended = 0

    def fire(self) -> None:
        self.used, self.spent = True, self.spec.one_shot
