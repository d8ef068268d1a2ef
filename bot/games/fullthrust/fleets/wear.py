"""The damage and spent stores that a ship brings from an earlier battle, as a fleet file writes them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, NonNegativeInt

from bot.core.files import Name, Section
from bot.core.text import count, listed, tidy
from bot.games.fullthrust.designs import MOST_LAYERS, Design
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.registry import HANGARS, MAGAZINES
from bot.games.fullthrust.units import GROUP_SIZE, Ship
from bot.games.fullthrust.units.systems import System


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Label = Annotated[Name, Field(max_length=40), BeforeValidator(lambda text: tidy(str(text)).lower())]
Labels = Annotated[list[Label], BeforeValidator(_as_list)]


class Wear(Section):
    """What a ship has lost. A new ship has the default for everything."""

    hull_lost: NonNegativeInt = 0
    armour_lost: Annotated[list[NonNegativeInt], BeforeValidator(_as_list)] = []  # outermost first
    biomass_spent: NonNegativeInt = 0
    damaged: Labels = []  # once for each hit
    wrecked: Labels = []  # the same, beyond repair
    spent: Labels = []
    salvoes_left: dict[Label, Label] = {}  # by magazine
    fighters_left: dict[Label, Annotated[int, Field(ge=0, le=GROUP_SIZE)]] = {}  # by hangar

    @property
    def wear(self) -> Wear:
        """Only the wear, from a ship's entry in a file, which has other keys too."""
        return Wear(**self.model_dump(include=set(Wear.model_fields)))

    @property
    def is_new(self) -> bool:
        return not self.model_dump(exclude_defaults=True)

    def check(self, design: Design) -> None:
        """Raise a ValueError if the design could not have come to this."""
        if self.biomass_spent and not design.traits.has_biomass:
            raise ValueError("only a Sa'Vasku ship has biomass to spend")
        if (gone := self.hull_lost + self.biomass_spent) >= design.hull:
            raise ValueError(f"it has lost {gone} of its {design.hull} hull boxes, and must have one left")
        self._check_armour(design)
        self._check_systems(design)

    def _check_armour(self, design: Design) -> None:
        shell = [boxes for boxes in design.armour if boxes]
        fits = len(self.armour_lost) == len(shell) and all(
            lost <= boxes for lost, boxes in zip(self.armour_lost, shell, strict=True)
        )
        if not fits and (any(self.armour_lost) or len(self.armour_lost) > MOST_LAYERS):
            raise ValueError(f"its armour is {shell or 0}, so it cannot have lost {self.armour_lost}")

    def _check_systems(self, design: Design) -> None:
        systems = {system.label: system for system in design.fit_out()}
        hits = Counter(self.damaged + self.wrecked)
        _require(hits, systems.values(), "system")
        _require(self.spent, (each for each in systems.values() if each.spec.one_shot), "one-shot weapon")
        _require(self.salvoes_left, (each for each in systems.values() if each.kind in MAGAZINES), "magazine")
        _require(self.fighters_left, (each for each in systems.values() if each.kind in HANGARS), "hangar")
        for label, number in hits.items():
            if number > systems[label].steps:
                raise ValueError(f"{label} is listed {number} times, and takes {count(systems[label].steps, 'hit')}")
        if len(self.spent) > len(systems):
            raise ValueError(f"it lists {len(self.spent)} spent weapons, which is more than it has")
        for label, loads in self.salvoes_left.items():
            load_magazine(systems[label], loads)

    def apply_to(self, ship: Ship) -> None:
        """Give this wear to a new ship on the table."""
        ship.hull_lost, ship.consumed = self.hull_lost, self.biomass_spent
        ship.shell_lost = list(self.armour_lost) if any(self.armour_lost) else []
        for label, loads in self.salvoes_left.items():
            load_magazine(ship.system(label), loads)
        for system in map(ship.system, self.spent):
            system.spent, system.loads, system.extended = True, 0, 0
        for system in map(ship.system, self.damaged + self.wrecked):
            system.knock_out()
        for system in map(ship.system, self.wrecked):
            system.wrecked += 1

    def worth(self, design: Design) -> int:
        """The points of a ship with this wear. Half of its points go with its hull and armour, box by box."""
        lost = self.hull_lost + self.biomass_spent + sum(self.armour_lost)
        return design.points - design.points * lost // (2 * (design.hull + sum(design.armour)))

    @classmethod
    def of(cls, ship: Ship, design: Design, fighters_left: Mapping[str, int]) -> Wear:
        """The wear that a ship has now. Systems that its design lacks, such as core systems, are left out."""
        pairs = [(ship.system(new.label), new) for new in design.fit_out()]
        depleted = [old for old, new in pairs if old.working and old.salvoes != new.salvoes]
        return cls(
            hull_lost=ship.hull_lost,
            armour_lost=ship.shell_lost if ship.armour_lost else [],
            biomass_spent=ship.consumed,
            damaged=[old.label for old, _ in pairs for _ in range(old.hits - old.wrecked)],
            wrecked=[old.label for old, _ in pairs for _ in range(old.wrecked)],
            spent=[old.label for old, _ in pairs if old.spent or (old.spec.one_shot and old in depleted)],
            salvoes_left={old.label: old.salvoes for old in depleted if old.kind in MAGAZINES},
            fighters_left=dict(fighters_left),
        )


def load_magazine(magazine: System, loads: str) -> None:
    """Set a magazine's loads from text such as "1 + 2 er", or raise a ValueError."""
    entry = magazine.spec.with_setting(SystemEntry(magazine.spec.name, rating=magazine.mass), loads)
    magazine.loads, magazine.extended = entry.loads, entry.extended


def _require(labels: Iterable[str], systems: Iterable[System], what: str) -> None:
    """Raise a ValueError unless each label is that of one of these systems."""
    known = [system.label for system in systems]
    for label in labels:
        if label not in known:
            raise ValueError(f"it has no {what} '{label}'. It has: {listed(known, 30) or 'none'}")
