"""Refuses a backup that no game could have made, before playing or drawing it, which might never end."""

from collections.abc import Iterable

from bot.core.errors import BadFile
from bot.core.pictures import BattleMap, Map, Ring, StrategicMap, Token, Track
from bot.core.scenarios import MOST_TURNS
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.records import frames
from bot.referee.seating import seats
from bot.storage.history import Past

LARGEST_NUMBER = 10**7
LARGEST_BOARD = 99  # hexes each way
LARGEST_RING = 100
LONGEST_SIDE, LONGEST_OTHER_NAME = 60, 120
MOST_PIECES = 5000  # with the markers and split groups of the largest battle
MOST_POINTS = 10 * MOST_PIECES  # of all its tracks


def check_position(match: Match) -> None:
    info, status, units = match.info, match.status, match.game.display.units(match.full_view())
    sides, topics = set(status.sides), {topic.name: topic.answers for topic in match.game.topics}
    answers = [each for side in info.doctrine.values() for unit in side.values() for each in unit.items()]
    must = {
        "its seats do not match its sides": {seat.side for seat in info.seats} == sides
        and len({seat.id for seat in info.seats}) == len(info.seats)
        and all(len(match.team(side)) <= seats.MOST_PLAYERS for side in sides)
        and not any(seat.computer and seat.user for seat in info.seats),
        "a name is too long, or has a line break": all(
            len(name) <= LONGEST_OTHER_NAME and "\n" not in name
            for name in (status.name, *(unit.name for unit in units))
        )
        and all(0 < len(side) <= LONGEST_SIDE and "\n" not in side for side in sides),
        "a unit has a bad tag, or no side": all(unit.side in sides and _is_tag(unit.tag) for unit in units)
        and all(_is_tag(tag) for seat in info.seats for tag in seat.units),
        "it has doctrine that this game does not": all(answer in topics.get(topic, ()) for topic, answer in answers),
        "its turn is not one of the game's": 0 <= status.turn <= status.last_turn + 1 <= MOST_TURNS + 1,
        "its map is one that no game could have": is_plausible(match.game.display.map(match.full_view())),
        "it is both over and still going": info.phase == "over" or not status.over,
    }
    if fault := next((fault for fault, holds in must.items() if not holds), None):
        raise BadFile(f"The backup can't be used: {fault}.")


def check_replay(match: Match, past: Past) -> None:
    """Check every frame, since a rewind can bring back one that a later map hides."""
    moments = set()
    for frame in frames.parse(frames.latest(match), (text for _, _, text in past.frames)):
        if not is_plausible(frame.map):
            raise BadFile("The backup can't be used: a map of its replay is one that no game could have.")
        moments.add((frame.turn, frame.caption))
    if len(moments) > (match.status.turn + 1) * (len(match.game.stages) + 1):
        raise BadFile("The backup can't be used: its replay has more maps than a game could.")


def _is_tag(tag: str) -> bool:
    """Tags are never escaped, and ride in buttons' ids."""
    return 0 < len(tag) <= 20 and escape(tag) == tag and ":" not in tag and tag.split() == [tag]


def is_plausible(public: Map) -> bool:
    return _is_strategic_map(public) if isinstance(public, StrategicMap) else _is_battle_map(public)


def _within(numbers: Iterable[float], least: float, most: float) -> bool:
    return all(least <= number <= most for number in numbers)


def _is_battle_map(scene: BattleMap) -> bool:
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


def _is_strategic_map(strategic_map: StrategicMap) -> bool:
    stacks, sectors, routes = strategic_map.stacks, strategic_map.sectors, strategic_map.routes
    places = [*(each.at for each in stacks), *(each.at for each in sectors), *(at for r in routes for at in r.places)]
    owners = [side for sector in sectors for side in (sector.owner or 0, *sector.supplies)]
    figures = [*(sector.points for sector in sectors), *(n for each in stacks for n in (each.strength, each.fighters))]
    return (
        not strategic_map.reach  # only a preview has it
        and len(stacks) <= MOST_PIECES
        and len(places) <= MOST_POINTS
        and all(route.places for route in routes)
        and _within(strategic_map.size, 1, LARGEST_BOARD)
        and all(_within((place[axis] for place in places), 1, strategic_map.size[axis]) for axis in (0, 1))
        and _within(figures, 0, LARGEST_NUMBER)
        and _within(
            [*owners, *(each.side for each in stacks), *(r.side for r in routes)], 0, len(strategic_map.sides) - 1
        )
    )
