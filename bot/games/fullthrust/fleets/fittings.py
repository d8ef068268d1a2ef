"""The systems of a design as our files write them, such as "2 beam3 F FS"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.core.text import count, lowered
from bot.games.fullthrust.geometry import ARCS, Arc
from bot.games.fullthrust.systems import PULSER_SETTINGS, Kind

FORWARD: tuple[Arc, ...] = ("FP", "F", "FS")
LOAD_MASS, EXTENDED_LOAD_MASS = 2, 3
USUAL_SETTING = "M"


@dataclass(frozen=True, slots=True)
class Pattern:
    kind: Kind
    most_arcs: int = 0  # 0 for what is not aimed
    usual_arcs: tuple[Arc, ...] = ("F",)
    number: str = ""  # what the number after its name means, if it must have one
    highest: int = 1
    mass: int = 0  # 0 if it varies, and `costs.mass_of` works it out
    points_a_mass: int = 3


PATTERNS = {
    "beam": Pattern("beam", 6, number="class", highest=6),
    "torpedo": Pattern("torpedo", 3, highest=2),
    "needle": Pattern("needle", 1, mass=2),
    "submunition": Pattern("submunition", 1, mass=1),
    "salvo": Pattern("salvo", 3, FORWARD, mass=3),
    "rack": Pattern("rack", 3, FORWARD),
    "missile": Pattern("missile", mass=2),
    "magazine": Pattern("magazine"),
    "fcs": Pattern("fcs", mass=1, points_a_mass=4),
    "adfc": Pattern("adfc", mass=2, points_a_mass=4),
    "pds": Pattern("pds", mass=1),
    "screen": Pattern("screen", highest=2),
    "hangar": Pattern("hangar", mass=9),
    "hold": Pattern("hold", number="mass", highest=1999, points_a_mass=0),
    "tender": Pattern("hold", number="capacity", highest=999),
    "kgun": Pattern("kgun", 1, number="class", highest=6, points_a_mass=4),
    "mkp": Pattern("mkp", 1, mass=1, points_a_mass=4),
    "scattergun": Pattern("scattergun", mass=1, points_a_mass=5),
    "pulser": Pattern("pulser", 6, points_a_mass=5),
    "plasma": Pattern("plasma", 3, FORWARD, number="class", highest=9),
    "shroud": Pattern("shroud"),
    "stinger": Pattern("stinger", 3, FORWARD, mass=2),
    "pod": Pattern("pod", 1, mass=3),
    "spicule": Pattern("pds", mass=1),
    "cortex": Pattern("fcs", mass=1, points_a_mass=4),
    "node": Pattern("screen"),
    "womb": Pattern("hangar", mass=3),
}
ORGANS = ("stinger", "pod", "spicule", "cortex", "node", "womb")
_SMALL_GUNS: dict[tuple[str, int], tuple[int, tuple[Arc, ...]]] = {  # the most arcs, and the usual ones
    ("beam", 1): (6, ARCS),
    ("beam", 2): (6, FORWARD),
    ("kgun", 1): (6, ARCS),
    ("kgun", 2): (2, ("F",)),
}
_FITTING = re.compile(r"(?:(?P<number>\d{1,3}) ?x? ?)?(?P<name>[a-z]+)(?P<rest>.*)")
_MOUNT = re.compile(r"[ -]?(?P<rating>\d{1,4})?(?P<words>(?:(?:^|[ ,/-]+)[a-z]+)*)")
_WEIGHED_TENDER = re.compile(r"(?P<bay>[\dx ]*tender ?\d+),? mass (?P<mass>[1-9]\d{0,3})")
_LOADS = re.compile(
    r"(?:(\d{1,3})\b(?! ?e)(?: standard)?)?[ +]*(?:(\d{1,3}) ?(?:er|extended))?[ ,]*(?:mass (\d{1,3}))?"
)


@dataclass(frozen=True, slots=True)
class Fitting:
    name: str
    number: int = 1
    rating: int = 1  # a class, a pulser's setting, or the size of a hold or magazine
    arcs: tuple[Arc, ...] = ARCS
    loads: int = 0
    extended: int = 0
    mass: int = 0  # of a tender bay, where its capacity does not set that

    @property
    def family(self) -> str:
        has_class = PATTERNS[self.name].number == "class" or (self.name == "torpedo" and self.rating > 1)
        return f"{self.name}{self.rating}" if has_class else self.name

    @property
    def setting(self) -> str:
        """The part that a load-out can change."""
        if self.name == "magazine":
            return f"{self.loads} + {self.extended} er" if self.extended else str(self.loads)
        return PULSER_SETTINGS[self.rating - 1] if self.name == "pulser" else "er" * self.extended

    def __str__(self) -> str:
        pattern = PATTERNS[self.name]
        words = [str(self.number) * (self.number != 1), self.family, self.setting]
        if pattern.number and pattern.number != "class":
            words.append(str(self.rating))
        if self.name == "magazine" and self.rating != _weight(self.loads, self.extended):
            words.append(f"mass {self.rating}")
        if self.mass:
            words.append(f"mass {self.mass}")
        if pattern.most_arcs:
            words += ["all"] if self.arcs == ARCS else sorted(self.arcs, key=("AP", "FP", "F", "FS", "AS", "A").index)
        return " ".join(filter(None, words))


@lru_cache(maxsize=4096)  # designs are read again whenever a battle is copied
def read_fitting(text: str) -> Fitting:
    if weighed := _WEIGHED_TENDER.fullmatch(lowered(text)):
        return replace(read_fitting(weighed["bay"]), mass=int(weighed["mass"]))
    found = _FITTING.fullmatch(lowered(text))
    if found and found["name"] == "magazine":
        return replace(read_magazine(found["rest"].lstrip(" -")), number=int(found["number"] or 1))
    mount = found and found["name"] in PATTERNS and _MOUNT.fullmatch(found["rest"])
    if not found or not mount:
        raise ValueError(f"'{text}' is not a system. The systems are: {', '.join(sorted(PATTERNS))}")
    name, number, rating = found["name"], int(found["number"] or 1), int(mount["rating"] or 1)
    pattern, words = PATTERNS[name], re.findall(r"[A-Z]+", mount["words"].upper())
    if pattern.number and not mount["rating"]:
        raise ValueError(f"'{text}' needs a number after it: its {pattern.number}")
    if not 1 <= rating <= pattern.highest:
        raise ValueError(f"'{text}': the number after {name} can be no more than {pattern.highest}, and at least 1")
    if name == "screen":  # a level-2 screen is two generators
        number, rating = number * rating, 1
    if name == "pulser":
        rating = 1 + PULSER_SETTINGS.index(_take(words, *PULSER_SETTINGS) or USUAL_SETTING)
    extended = name == "rack" and bool(_take(words, "ER"))
    arcs = _arcs(text, name, rating, words)
    return Fitting(name, number, rating, arcs, loads=int(name == "rack" and not extended), extended=int(extended))


def read_magazine(text: str, capacity: int | None = None) -> Fitting:
    """Its standard loads, its extended-range ones and its mass, of which any may be left out."""
    found = _LOADS.fullmatch(text)
    if not found or not any(found.groups()):
        raise ValueError("a magazine needs a number after it, as in '3' for three loads, '1 + 2 er' or '2 mass 8'")
    loads, extended, mass = (int(number or 0) for number in found.groups())
    if not (found[1] or found[2]):
        loads = (capacity or mass) // LOAD_MASS
    needed = _weight(loads, extended)
    capacity = capacity or (mass if found[3] else needed)
    if needed > capacity or not capacity:
        raise ValueError(
            f"those loads take {needed} mass ({LOAD_MASS} each, or {EXTENDED_LOAD_MASS} at extended range), "
            f"and the magazine holds {capacity}"
        )
    return Fitting("magazine", rating=capacity, loads=loads, extended=extended)


def _weight(loads: int, extended: int) -> int:
    return LOAD_MASS * loads + EXTENDED_LOAD_MASS * extended


def _take(words: list[str], *wanted: str) -> str | None:
    return next((words.pop(place) for place, word in enumerate(words) if word in wanted), None)


def _arcs(text: str, name: str, rating: int, words: list[str]) -> tuple[Arc, ...]:
    pattern = PATTERNS[name]
    most, usual = _SMALL_GUNS.get((name, rating), (pattern.most_arcs, pattern.usual_arcs))
    if words and (not most or not set(words) <= {*ARCS, "ALL"}):
        raise ValueError(f"'{text}': only weapons have arcs, which are {' '.join(ARCS)}, or 'all'")
    if not most:
        return ARCS
    arcs = tuple(arc for arc in ARCS if "ALL" in words or arc in (words or usual))
    if len(arcs) > most:
        raise ValueError(f"'{text}': a {name} like this covers at most {count(most, 'arc')}")
    return arcs
