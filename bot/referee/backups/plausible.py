"""Whether a map out of somebody's file is one that a game could have made. Drawing it to find out might never end."""

from collections.abc import Iterable

from bot.core.pictures import Map, Ring, Scene, Theatre, Token, Track

LARGEST_NUMBER = 10**7
LARGEST_BOARD = 99  # hexes each way
LARGEST_RING = 100
MOST_PIECES = 5000  # with the markers and split groups of the largest battle
MOST_POINTS = 10 * MOST_PIECES  # of all its tracks


def is_plausible(public: Map) -> bool:
    return _is_theatre(public) if isinstance(public, Theatre) else _is_scene(public)


def _within(numbers: Iterable[float], least: float, most: float) -> bool:
    return all(least <= number <= most for number in numbers)


def _is_scene(scene: Scene) -> bool:
    points = [*(token.at for token in scene.tokens), *(at for track in scene.tracks for at in track.points)]
    numbers = [number for point in (*points, *scene.close_up, *(r.at for r in scene.rings)) for number in point]
    angles = [*(token.heading or 0 for token in scene.tokens), *(a for ring in scene.rings for a in ring.span or ())]
    pieces: list[Token | Track | Ring] = [*scene.tokens, *scene.tracks, *scene.rings]
    reach = 4 * LARGEST_BOARD if scene.hexes else LARGEST_NUMBER
    return (
        len(scene.tokens) + len(scene.rings) <= MOST_PIECES
        and len(points) <= MOST_POINTS
        and all(track.points for track in scene.tracks)
        and _within(numbers, -reach, reach)
        and _within(scene.hexes or (), 1, LARGEST_BOARD)
        and _within(scene.table or (), 0, LARGEST_NUMBER)
        and _within(angles, -720, 720)
        and _within((ring.radius for ring in scene.rings), 0, LARGEST_RING)
        and _within((each.side for each in pieces), 0, len(scene.sides) - 1)
    )


def _is_theatre(theatre: Theatre) -> bool:
    stacks, sectors, routes = theatre.stacks, theatre.sectors, theatre.routes
    places = [*(each.at for each in stacks), *(each.at for each in sectors), *(at for r in routes for at in r.places)]
    owners = [side for sector in sectors for side in (sector.owner or 0, *sector.supplies)]
    figures = [*(sector.points for sector in sectors), *(n for each in stacks for n in (each.strength, each.fighters))]
    return (
        not theatre.reach  # only a preview has it
        and len(stacks) <= MOST_PIECES
        and len(places) <= MOST_POINTS
        and all(route.places for route in routes)
        and _within(theatre.size, 1, LARGEST_BOARD)
        and all(_within((place[axis] for place in places), 1, theatre.size[axis]) for axis in (0, 1))
        and _within(figures, 0, LARGEST_NUMBER)
        and _within([*owners, *(each.side for each in stacks), *(r.side for r in routes)], 0, len(theatre.sides) - 1)
    )
