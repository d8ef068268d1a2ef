"""Where fleets go: to be mended, at the enemy, to each other, or towards the front."""

from collections.abc import Iterator

from bot.games.campaign.ai.planner import Planner
from bot.games.campaign.ai.survey import ReactionZones, Survey, reaction_zones
from bot.games.campaign.ai.topics import POSTURE, REACT, RETROGRADE
from bot.games.campaign.components import Fleet
from bot.games.campaign.hexes import Path, beside, distance, distance_to_nearest
from bot.games.campaign.orders.hold import Hold
from bot.games.campaign.orders.join import Join
from bot.games.campaign.orders.move import Move
from bot.games.campaign.orders.react import React
from bot.games.campaign.orders.retrograde import Retrograde
from bot.games.campaign.rules.movement import hexes_left, open_ways, retrograde_paths, speed
from bot.games.campaign.rules.production import repair_points
from bot.games.campaign.rules.reaction import can_react
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.rules.supply import supply_grid
from bot.games.campaign.state import Reaction, Table

FULL_FLEET = 8  # ships: enough for a battle force
EDGE, DESPERATE = 1.1, 0.85  # the odds that it wants before it attacks
OVERWHELMING = 2
_REACTIONS: dict[str, Reaction] = {"stronger": "stronger", "always": "always", "never": "never"}


def _is_damaged(fleet: Fleet, share: float) -> bool:
    return sum(ship.crippled for ship in fleet.ships) >= share * len(fleet.ships)


def manoeuvre(planner: Planner) -> None:
    table = planner.view.table
    if planner.race.alliance != table.mover:
        for fleet in planner.fleets:
            if fleet.tag not in planner.view.reactions and can_react(table, fleet):
                planner.give(React(fleet.tag, _REACTIONS[planner.doctrine(REACT, fleet.tag)], once=True))
        return
    # A fleet that the player has given work, or that others are sent to join, is left alone.
    busy = {order.unit for order in planner.draft if not isinstance(order, React)}
    busy |= {getattr(order, "fleet", None) or "" for order in planner.draft if not isinstance(order, Hold)}
    free = [each for each in planner.fleets if each.tag not in busy and speed(table, each) > 3]
    free = [each for each in free if planner.doctrine(POSTURE, each.tag) == "attack"]
    free.sort(key=lambda fleet: -compot(table, [fleet]))
    home = planner.race.capital
    raiders, guards = _threat_to_capital(planner)
    for fleet in [*sorted(free[1:], key=lambda fleet: distance(fleet.at, home)), *free[:1]]:
        # The strongest goes home last, and only if the enemy outweighs it too.
        needed = raiders > guards + compot(table, [fleet]) if fleet is free[0] else raiders > OVERWHELMING * guards
        if needed and planner.give(_going(fleet, home)):
            raiders, guards = _threat_to_capital(planner)
    undecided = {fleet.tag for fleet in planner.undecided}
    zones = reaction_zones(table, planner.race.alliance)
    for fleet in (each for each in free if each.tag in undecided):
        for order in _options(planner, fleet, zones):
            if planner.give(order):
                break


def _going(fleet: Fleet, at: int) -> Move | Hold:
    return Hold(fleet.tag) if at == fleet.at else Move(fleet.tag, (at,))


def _options(planner: Planner, fleet: Fleet, zones: ReactionZones) -> Iterator[Move | Join | Hold]:
    """The orders that a fleet might be given, the best first."""
    table, tag, alliance = planner.table, fleet.tag, planner.race.alliance
    ways = open_ways(table, fleet, fleet.at, hexes_left(table, fleet))
    held = table.held_against(alliance)
    clear = [at for at in ways if at not in held]
    if _is_damaged(fleet, 0.5) and (docks := repair_points(table, fleet.race)) and clear:
        yield _going(fleet, min(clear, key=lambda at: (distance_to_nearest(at, docks), at)))
    # Only a raiding party is risked out of supply.
    supplied = beside(supply_grid(table, fleet.host or fleet.race).area, table.size)
    survey = Survey(planner, zones)
    own = survey.compot([fleet])
    targets = (at for at in ways if (at in held or at in table.worlds) and (at in supplied or len(fleet.ships) < 4))
    values = {at: _attack_value(planner, survey, fleet, own, at, ways[at]) for at in targets}
    yield from (_going(fleet, at) for at in sorted(values, key=lambda at: -values[at]) if values[at] > 0)
    if len(fleet.ships) < FULL_FLEET:
        larger = (each for each in table.fleets_of(fleet.race) if len(each.ships) > len(fleet.ships))
        yield from (Join(tag, each.tag) for each in larger if each.at in ways and speed(table, each) > 3)
    safe = (at for at in _stations(table, fleet, clear) if survey.reacting(ways[at]) <= own)
    yield from (_going(fleet, at) for at in safe)


def _threat_to_capital(planner: Planner) -> tuple[int, int]:
    """The ComPot that could reach the capital next turn, and that which is sure to be there."""
    table, race = planner.table, planner.race
    raiders = [each for each in table.enemies(race.alliance) if distance(each.at, race.capital) <= speed(table, each)]
    undecided = {each.tag for each in planner.undecided}
    guards = [each for each in table.friends(race.alliance, race.capital) if each.tag not in undecided]
    return compot(table, raiders), compot(table, guards)


def _attack_value(planner: Planner, survey: Survey, fleet: Fleet, own: int, at: int, way: Path) -> float:
    """What going there is worth, or 0 if the odds are poor. Fleets that could come too count, on both sides."""
    table, alliance = planner.table, planner.race.alliance
    world, theirs = table.worlds.get(at), survey.compot(table.enemies(alliance, at))
    defending = world is not None and table.alliance(world.owner) == alliance
    points = world.points if world and (theirs or not defending) else 0
    if not (points or theirs) or survey.reacting(way[:-1]) > own:
        return 0
    reacting = survey.reacting(way)
    if not theirs:
        if reacting > own:
            return 0
        return points if len(fleet.ships) < FULL_FLEET else 0.4 * points
    there, against = table.friends(alliance, at), theirs + reacting
    if survey.compot(there) >= OVERWHELMING * against and fleet.at != at:
        return 0
    # The first to arrive must be able to stand alone, in case the others are held up.
    if not there and own < against / OVERWHELMING:
        return 0
    helpers = (each for each, left in survey.yet_to_move if 0 < distance(each.at, at) <= left)
    ours = survey.compot([*there, *(each for each in helpers if each is fleet or not _is_damaged(each, 0.5))])
    if ours < against * (DESPERATE if defending or survey.is_behind else EDGE):
        return 0
    return points + theirs / 15 + (10 if there else 0)


def _stations(table: Table, fleet: Fleet, clear: list[int]) -> list[int]:
    """Hexes to wait in, the best first: in supply, near the enemy's worlds, and at a base if that is close."""
    alliance = table.alliance(fleet.race)
    supply = supply_grid(table, fleet.host or fleet.race)
    theirs = [world.at for world in table.worlds.values() if table.alliance(world.owner) != alliance]
    goals = frozenset(theirs or [fleet.at])
    company = {each.at for each in table.friends(alliance) if each.tag != fleet.tag}

    def rank(at: int) -> tuple[float, ...]:
        far = max(2, distance_to_nearest(at, goals))
        shelter = (2.5 if at in supply.points else 0) + (1 if at in company else 0)
        return at not in supply.area, far - shelter, distance(fleet.at, at), at

    return sorted(clear, key=rank)


def pull_back(planner: Planner) -> None:
    for fleet in planner.fleets:
        table = planner.table
        open_to, repairs = retrograde_paths(table, fleet), repair_points(table, fleet.race)
        docks = [at for at in open_to if at in repairs]
        damaged = planner.doctrine(RETROGRADE, fleet.tag) == "damaged" and _is_damaged(fleet, 0.25)
        if docks and damaged and fleet.at not in repairs:
            planner.give(Retrograde(fleet.tag, min(docks, key=lambda at: distance(fleet.at, at))))
        elif open_to:
            planner.give(Hold(fleet.tag))
