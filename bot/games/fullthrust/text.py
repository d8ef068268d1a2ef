"""Phrases that reports, drafts and fleet lists share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.core.pictures import Point


def rough_coordinates(point: tuple[float, float]) -> str:
    """A point to a tenth of a mu, as a player would type it."""
    return ",".join(f"{each:z.1f}".removesuffix(".0") for each in point)


def tallied(kinds: Iterable[str]) -> str:
    """A list that gives each kind once, with its number if there are several."""
    return ", ".join(f"{number} × {kind}" if number > 1 else kind for kind, number in Counter(kinds).items())


def either(names: Sequence[str]) -> str:
    """Alternatives, as in "one, two or three"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def coordinates(point: Point) -> str:
    """A point to a hundredth of a mu, as an order's line gives it."""
    return ",".join(f"{value:z.2f}".rstrip("0").rstrip(".") for value in point)


def mu(length: float) -> str:
    """A length to the hundredth at which it is judged (GEO-1)."""
    return f"{length:.2f}".removesuffix("0") + " mu"
