"""Ship classes, and their factors as a counter prints them: `6-8(3)/3-4`."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.core.text import tidy

Role = Literal[
    "ship",
    "battleship",
    "tug",
    "pod",
    "tender",
    "police",
    "andromedan",
    "auxiliary",
    "monitor",
    "frd",
    "convoy",
    "pdu",
    "base",
]
FLOTILLA = 6  # PFs
_MARKS = {"◆": "scout", "■": "escort", "✛": "mauler", "✚": "mauler", "T": "tug", "U": "tug"}
_ASIDES = re.compile(r"<\d+>|\[\d+\]|[\s\ufe0f◆■✛✚PTUGF]")
_SIDE = re.compile(r"(\d{1,2})(?:-(\d{1,2}))?(?:\((?:(\d{1,2})H)?(\d{0,2})(▲?)\))?")


@dataclass(frozen=True, slots=True)
class Factors:
    attack: int = 0
    defence: int = 0
    fighters: float = 0
    heavy: int = 0  # factors, of which a carrier's heavy fighter gives 4/3
    pfs: int = 0

    def __add__(self, other: Factors) -> Factors:
        return Factors(
            self.attack + other.attack,
            self.defence + other.defence,
            self.fighters + other.fighters,
            self.heavy + other.heavy,
            self.pfs + other.pfs,
        )

    def __str__(self) -> str:
        text = str(self.attack) if self.attack == self.defence else f"{self.attack}-{self.defence}"
        if self.pfs:
            text += "P"
        heavy = f"{self.heavy}H" if self.heavy else ""
        fighters = f"{self.fighters:g}".replace(".5", "▲") if self.fighters else ""
        return f"{text}({heavy}{fighters})" if heavy or fighters else text

    @property
    def berths(self) -> int:
        """How many heavy fighters it holds: 8H is six, and 4H three (5H.25)."""
        return self.heavy * 3 // 4


@dataclass(frozen=True, slots=True)
class Design:
    code: str
    front: Factors
    back: Factors | None
    role: Role
    command: int
    speed: int
    cost: float | None  # None if it cannot be built
    marks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.front}/{self.back}"


def read_counter(text: str) -> tuple[Factors, Factors | None, tuple[str, ...]]:
    """The front, the crippled side, and what the symbols on the front mark it as."""
    front, _, back = tidy(text).upper().partition("/")
    marks = tuple(dict.fromkeys(name for symbol, name in _MARKS.items() if symbol in front))
    return _read_side(front), None if back.strip() in ("", "NONE") else _read_side(back), marks


def _read_side(text: str) -> Factors:
    found = _SIDE.fullmatch(_ASIDES.sub("", text))
    if not found:
        raise ValueError("write a counter as attack-defence(fighters)/crippled side, such as 8/4 or 6-8(3)/3-4")
    attack, defence, heavy, fighters, half = found.groups()
    return Factors(
        int(attack),
        int(defence or attack),
        int(fighters or 0) + (0.5 if half else 0.0),
        int(heavy or 0),
        FLOTILLA if "P" in text else 0,
    )
