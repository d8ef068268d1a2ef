"""How many ships, groups and systems one battle may have."""

from collections.abc import Iterable, Sequence

from bot.games.fullthrust.designs import Design

MOST_UNITS = 500
TOO_MANY = f"A battle may have up to {MOST_UNITS} ships and groups."
MOST_SYSTEMS_IN_ALL = 10_000  # the largest ships in the books have about 30 each
TOO_MANY_SYSTEMS = f"A battle's ships may have up to {MOST_SYSTEMS_IN_ALL:,} systems in all."


def units_in(designs: Iterable[Design]) -> int:
    """The ships and fighter groups that one ship of each design comes to."""
    return sum(1 + len(design.fighters) for design in designs)


def systems_in(designs: Iterable[Design]) -> int:
    """The systems that one ship of each design comes to. An entry of none counts, as every ship keeps a copy."""
    return sum(len(each.unsupported) + sum(entry.number or 1 for entry in each.systems) for each in designs)


def too_big(designs: Sequence[Design]) -> str | None:
    """Why one battle cannot hold a ship of each of these designs, if it cannot."""
    if units_in(designs) > MOST_UNITS:
        return TOO_MANY
    return TOO_MANY_SYSTEMS if systems_in(designs) > MOST_SYSTEMS_IN_ALL else None
