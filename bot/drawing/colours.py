"""The pictures' colours, and which side gets which."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

Colour = tuple[int, int, int]
SideColours = dict[int | None, Colour]

SPACE = (12, 16, 32)
FRAME = (4, 8, 16)
BRIGHT = (240, 244, 252)
MUTED = (152, 172, 208)

BLUE = (84, 176, 255)
RED = (255, 108, 84)
GOLD = (248, 220, 76)
GREEN = (56, 216, 156)
PURPLE = (200, 140, 255)
WHITE = (232, 232, 232)
ORANGE = (255, 164, 48)
CYAN = (88, 232, 240)
PINK = (255, 148, 200)
GREY = (160, 164, 172)

# The first six follow Okabe and Ito's colour-blind-safe hues, lightened for a dark ground.
SIDE_COLOURS = (BLUE, RED, GOLD, GREEN, PURPLE, WHITE, ORANGE, CYAN, PINK, GREY)
COLOUR_WORDS = {
    word: colour
    for colour, words in {
        BLUE: "blue azure",
        RED: "red crimson scarlet",
        GOLD: "gold yellow",
        GREEN: "green emerald",
        PURPLE: "purple violet",
        WHITE: "white silver",
        ORANGE: "orange amber",
        CYAN: "cyan teal",
        PINK: "pink magenta",
        GREY: "grey gray black",
    }.items()
    for word in words.split()
}
TOO_ALIKE = 75  # as a distance in RGB: red and orange, or blue and cyan


@lru_cache(maxsize=1024)
def mix(colour: Colour, strength: float, ground: Colour = SPACE) -> Colour:
    """A fainter shade of a colour. It is opaque, so faint lines don't add up to a bright one where they cross."""
    red, green, blue = (round(under + (over - under) * strength) for over, under in zip(colour, ground, strict=True))
    return red, green, blue


def side_colours(names: Sequence[str]) -> list[Colour]:
    """Each side's colour: the one in its name, or else its usual one, or else the first that is unlike those taken."""
    chosen: dict[int, Colour] = {}
    for side, name in enumerate(names):
        named = (COLOUR_WORDS[word] for word in re.findall(r"\w+", name.lower()) if word in COLOUR_WORDS)
        if (colour := next(named, None)) and colour not in chosen.values():
            chosen[side] = colour
    for side in range(len(names)):
        if side not in chosen:
            usual = SIDE_COLOURS[side % len(SIDE_COLOURS)]
            chosen[side] = max((usual, *SIDE_COLOURS), key=lambda colour: _contrast(colour, list(chosen.values())))
    return [chosen[side] for side in range(len(names))]


def colours_by_side(names: Sequence[str]) -> SideColours:
    """Each side's colour by its index, and grey for whatever belongs to no side."""
    return defaultdict(lambda: GREY, enumerate(side_colours(names)))


def _contrast(colour: Colour, taken: list[Colour]) -> float:
    """How far a colour is from the nearest one taken. All that are far enough score the same."""
    return min([TOO_ALIKE, *(math.dist(colour, other) for other in taken)])
