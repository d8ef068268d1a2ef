"""Who is looking, and who may see."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet

type Viewer = AbstractSet[str]
"""The sides whose knowledge someone has."""

type Audience = frozenset[str] | None
"""The sides that may see an event or a roll, or None for everybody."""

PUBLIC: Viewer = frozenset()  # the channel, or a spectator


def only(*sides: str) -> Audience:
    """The audience of something that is kept from everybody else."""
    return frozenset(sides)


def may_see(viewer: Viewer, audience: Iterable[str] | None) -> bool:
    return audience is None or not viewer.isdisjoint(audience)


def sole_side(viewer: Viewer) -> str | None:
    """Orders are drafted and previewed for one side at a time, so a view names its side only if it has just one."""
    return next(iter(viewer)) if len(viewer) == 1 else None
