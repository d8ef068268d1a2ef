"""Ship designs as a scenario file writes them, with their mass and points by the Fleet Book system."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase
from typing import Annotated, Any, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from bot.core.files import Section
from bot.core.text import count, tidy
from bot.games.fullthrust.geometry import ARCS, Arc
from bot.games.fullthrust.systems import Kind, System

MOST_SYSTEMS = 150
_FORWARD: tuple[Arc, ...] = ("FP", "F", "FS")
_FITTING = re.compile(
    r"(?:(?P<number>\d{1,3}) ?x? ?)?(?P<kind>[a-z]+)[ -]?(?P<rating>\d{1,3})?(?P<arcs>(?:[ ,/]+[a-z]+)*)"
)
_RATINGS = {
    "beam": range(1, 7),
    "torpedo": range(1, 2),
    "screen": range(1, 3),
    "magazine": range(1, 100),
    "hold": range(1, 1000),
}
_PLAIN = {"fcs": (1, 4), "adfc": (2, 8), "pds": (1, 3), "needle": (2, 6), "salvo": (3, 9), "hangar": (9, 27)}
_AIMED = ("beam", "torpedo", "needle", "salvo")
_MOST_ARCS = {"torpedo": 3, "needle": 1, "salvo": 3}
_TRAITS = {"fast", "heavy", "long-range", "kinetic"}
_ROLES = {"standard", "interceptor", "attack"}
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]


@dataclass(frozen=True, slots=True)
class Fitting:
    number: int
    kind: str
    rating: int
    arcs: tuple[Arc, ...]


def _read_fitting(text: Any) -> Fitting:
    found = _FITTING.fullmatch(" ".join(tidy(str(text)).lower().split()))
    if not found or found["kind"] not in (*_RATINGS, *_PLAIN):
        raise ValueError(f"'{text}' is not a system. The systems are: {', '.join(sorted((*_RATINGS, *_PLAIN)))}")
    kind, rating = found["kind"], int(found["rating"] or 1)
    if kind in ("beam", "magazine", "hold") and not found["rating"]:
        raise ValueError(f"'{text}' needs a number after it: a beam's class, a magazine's loads or a hold's mass")
    if rating not in (allowed := _RATINGS.get(kind, range(1, 2))):
        raise ValueError(f"'{text}': the number after {kind} can be no more than {allowed[-1]}, and at least 1")
    words = re.findall(r"[A-Z]+", found["arcs"].upper())
    if words and (kind not in _AIMED or not set(words) <= {*ARCS, "ALL"}):
        raise ValueError(f"'{text}': only weapons have arcs, which are {' '.join(ARCS)}, or 'all'")
    arcs = ARCS if "ALL" in words else tuple(arc for arc in ARCS if arc in words) or _usual_arcs(kind, rating)
    if len(arcs) > (most := _MOST_ARCS.get(kind, len(ARCS))):
        raise ValueError(f"'{text}': a {kind} covers at most {count(most, 'arc')}")
    number = int(found["number"] or 1)
    # A level-2 screen is two generators.
    return Fitting(number * rating, kind, 1, arcs) if kind == "screen" else Fitting(number, kind, rating, arcs)


def _usual_arcs(kind: str, rating: int) -> tuple[Arc, ...]:
    if kind not in _AIMED or (kind, rating) == ("beam", 1):
        return ARCS
    return _FORWARD if kind == "salvo" or (kind, rating) == ("beam", 2) else ("F",)


def _read_fighters(text: Any) -> dict[str, Any]:
    words = set(re.sub(r"long[ _]?range", "long-range", tidy(str(text)).lower()).split())
    if not words or not words <= _TRAITS | _ROLES or len(words & _ROLES) > 1:
        raise ValueError(
            f"'{text}' is not a fighter type. Use one of {', '.join(sorted(_ROLES))}, "
            f"with any of {', '.join(sorted(_TRAITS))}"
        )
    return {"role": next(iter(words & _ROLES), "standard")} | {word.replace("-", "_"): True for word in words & _TRAITS}


class Design(Section):
    mass: int = Field(ge=1, le=2000)
    hull: int = Field(ge=1, le=400)
    armour: int = Field(default=0, ge=0, le=100)
    thrust: int = Field(ge=0, le=12)
    ftl: bool = False
    merchant: bool = False
    systems: list[Annotated[Fitting, BeforeValidator(_read_fitting)]] = []
    fighters: list[Annotated[dict[str, Any], BeforeValidator(_read_fighters)]] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(fitting.number for fitting in self.systems) > MOST_SYSTEMS:
            raise ValueError(f"a design may have up to {MOST_SYSTEMS} systems")
        if len(self.fighters) > self._count("hangar"):
            groups, hangars = count(len(self.fighters), "fighter group"), count(self._count("hangar"), "hangar")
            raise ValueError(f"it has {groups} and {hangars}")
        if self._count("salvo") and not self._count("magazine"):
            raise ValueError("a salvo launcher needs a magazine, such as 'magazine 3' for three loads")
        return self

    def _count(self, kind: str) -> int:
        return sum(fitting.number for fitting in self.systems if fitting.kind == kind)

    def _percent(self, percent: int) -> int:
        """Rounded half up, and at least 1."""
        return max(1, (self.mass * percent + 50) // 100) if percent else 0

    def _parts(self) -> list[tuple[int, int]]:
        """The mass and points of each part."""
        screens = self._count("screen")
        screen = max(3 * screens, self._percent(5 * screens))
        frame = self.hull + self.armour + self._percent(5 * self.thrust) + self._percent(10 * self.ftl)
        fittings = [_cost(fitting) for fitting in self.systems for _ in range(fitting.number)]
        return [(frame, 2 * frame), (screen, 3 * screen), *fittings]

    @property
    def mass_used(self) -> int:
        return sum(mass for mass, _ in self._parts())

    @property
    def points(self) -> int:
        """Fighters are extra."""
        return self.mass + sum(points for _, points in self._parts())

    @property
    def crew(self) -> int:
        return math.ceil(self.mass / (50 if self.merchant else 20))

    def fit_out(self) -> list[System]:
        """A launcher draws on the next magazine listed, or failing that the last."""
        systems = [System(label="drive", kind="drive", steps=min(2, self.thrust))] if self.thrust else []
        systems += [System(label="ftl", kind="ftl")] if self.ftl else []
        seen: Counter[str] = Counter()
        for fitting in self.systems:
            family = f"beam{fitting.rating}" if fitting.kind == "beam" else fitting.kind
            for _ in range(fitting.number):
                label, kind = f"{family}-{_LETTERS[seen[family]]}", cast(Kind, fitting.kind)
                loads = fitting.rating if kind == "magazine" else 0
                systems.append(System(label=label, kind=kind, rating=fitting.rating, arcs=fitting.arcs, loads=loads))
                seen[family] += 1
        for place, system in enumerate(systems):
            if system.kind == "salvo":
                candidates = systems[place:] + systems[place::-1]
                system.magazine = next(other.label for other in candidates if other.kind == "magazine")
        return systems


def _cost(fitting: Fitting) -> tuple[int, int]:
    kind, rating, extra_arcs = fitting.kind, fitting.rating, len(fitting.arcs) - 1
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind == "hold":
        return rating, 0
    if kind == "beam":
        mass = 1 if rating == 1 else 2 + (extra_arcs > 2) if rating == 2 else 2 ** (rating - 3) * (4 + extra_arcs)
    else:
        mass = {"torpedo": 4 + extra_arcs, "magazine": 2 * rating, "screen": 0}[kind]
    return mass, 3 * mass
