"""Phrases that reports, drafts and fleet lists share."""

from collections import Counter
from collections.abc import Iterable, Sequence


def spot(point: tuple[float, float]) -> str:
    """To a tenth of a mu, and as a player would type it."""
    return ",".join(f"{each:z.1f}".removesuffix(".0") for each in point)


def tallied(kinds: Iterable[str]) -> str:
    return ", ".join(f"{number} × {kind}" if number > 1 else kind for kind, number in Counter(kinds).items())


def either(names: Sequence[str]) -> str:
    """Alternatives, as in "one, two or three"."""
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
