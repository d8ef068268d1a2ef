"""Numbered hexes: 0603 is column 6, row 3, and is kept as the number 603."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain

from bot.core.hexes import FACINGS, Hex

Size = tuple[int, int]
Path = tuple[int, ...]


def numbered(at: int) -> str:
    return f"{at:04}"


def place(at: int) -> Hex:
    """The column and row of a numbered hex. Rows run down the map and not up, which changes no distance."""
    return Hex(*divmod(at, 100))


def off_the_map(at: int, size: Size) -> str:
    return f"{numbered(at)} is off the map, which runs from 0101 to {size[0]:02}{size[1]:02}"


def on_map(at: int, size: Size) -> bool:
    return all(1 <= part <= edge for part, edge in zip(place(at), size, strict=True))


@lru_cache(maxsize=2**14)
def distance(start: int, end: int) -> int:
    return place(start).range_to(place(end))


@lru_cache(maxsize=2**12)
def distance_to_nearest(start: int, ends: frozenset[int]) -> int:
    """The distance to the nearest of these hexes, or 0 if there are none."""
    return min([distance(start, end) for end in ends], default=0)


@cache
def neighbours(at: int, size: Size) -> Path:
    around = (place(at).towards(facing) for facing in FACINGS)
    return tuple(100 * column + row for column, row in around if 1 <= column <= size[0] and 1 <= row <= size[1])


def beside(hexes: Iterable[int], size: Size) -> frozenset[int]:
    return _beside(frozenset(hexes), size)


@lru_cache(maxsize=256)
def _beside(hexes: frozenset[int], size: Size) -> frozenset[int]:
    return frozenset(chain.from_iterable([neighbours(at, size) for at in hexes]))


def within(starts: frozenset[int], most: int, size: Size, stops: frozenset[int] = frozenset()) -> frozenset[int]:
    """The hexes in reach of any of `starts`, by a way that may end in one of `stops` but not pass through."""
    found = edge = starts
    for _ in range(most):
        reached = beside(edge, size) - found
        found, edge = found | reached, reached - stops
    return found


@lru_cache(maxsize=512)
def paths(
    start: int, most: int, size: Size, stops: frozenset[int] = frozenset(), avoided: frozenset[int] = frozenset()
) -> Mapping[int, Path]:
    """A shortest way to each hex in reach, less the start. A way may end in one of `stops`, but not pass through."""
    found: dict[int, Path] = {start: ()}
    edge = [start]
    for _ in range(most):
        reached = []
        for at in sorted(edge, key=avoided.__contains__):
            for near in neighbours(at, size):
                if near not in found:
                    found[near] = (*found[at], near)
                    if near not in stops:
                        reached.append(near)
        edge = reached
    return found
