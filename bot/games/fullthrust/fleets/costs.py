"""The mass and points of each system, by the Fleet Books."""

from bot.games.fullthrust.fleets.fittings import PATTERNS, Fitting


def share(mass: int, percent: int) -> int:
    """Rounded half up, and at least 1."""
    return max(1, (mass * percent + 50) // 100) if percent else 0


def points_of(fitting: Fitting, mass: int) -> int:
    return mass * PATTERNS[fitting.name].points_a_mass


def mass_of(fitting: Fitting, ship_mass: int, earlier: int) -> int:
    """The mass of one mount, on a ship that already has `earlier` of its family."""
    rating, arcs = fitting.rating, len(fitting.arcs)
    match fitting.name:
        case "beam":
            return 1 if rating == 1 else 2 + (arcs > 3) if rating == 2 else (3 + arcs) << (rating - 3)
        case "torpedo":
            return (3 + arcs) * rating
        case "kgun":
            return 2 if rating == 1 else 2 + arcs if rating == 2 else 3 * rating - 4
        case "pulser":
            return 2 + (arcs > 1) + (arcs > 3)
        case "plasma":
            return 5 * rating
        case "rack":
            return 4 + fitting.extended
        case "magazine" | "hold":
            return rating
        case "tender":
            return fitting.mass or share(rating, 150)
        case "shroud":
            return share(ship_mass, 5)
        case "node":
            return _screen(ship_mass, 1)
        case "screen":  # the whole screen is rounded once
            return _screen(ship_mass, earlier + 1) - _screen(ship_mass, earlier)
    return PATTERNS[fitting.name].mass


def _screen(ship_mass: int, level: int) -> int:
    return max(3 * level, share(ship_mass, 5 * level))
