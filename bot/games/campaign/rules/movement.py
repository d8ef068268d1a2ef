"""Operational and retrograde movement. A squadron is wherever its fleet is (5H.31)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import count
from bot.games.campaign.components import Fleet
from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import Path, beside, distance, numbered, paths
from bot.games.campaign.rules import pinning
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.fleets import check_merge, detach, merge, slowest
from bot.games.campaign.rules.production import repair_points
from bot.games.campaign.rules.reaction import react
from bot.games.campaign.rules.supply import supplied, supply_grid
from bot.games.campaign.state import Table


def speed(table: Table, fleet: Fleet) -> int:
    return slowest(table, fleet.ships)


def hexes_left(table: Table, fleet: Fleet) -> int:
    """How far the fleet can still move this turn. Out of supply, it has half speed (CW-10)."""
    if fleet.halted:
        return 0
    allowance = speed(table, fleet) if fleet.began_in_supply else speed(table, fleet) // 2
    return max(0, allowance - fleet.moved)


def open_ways(table: Table, fleet: Fleet, start: int, most: int) -> Mapping[int, Path]:
    """A path to each hex in reach, round the enemy and, where it costs nothing, out of its reach."""
    held = table.held_against(table.alliance(fleet.race))
    return paths(start, most, table.size, held, beside(held, table.size))


def plot(table: Table, fleet: Fleet, waypoints: Sequence[int]) -> Path:
    if table.is_fixed(fleet) or fleet.halted:
        raise Illegal(f"**{fleet.tag}** {'has been pinned, and is done moving' if fleet.halted else 'cannot move'}.")
    left, stops = hexes_left(table, fleet), [fleet.at, *waypoints]
    legs = list(map(distance, stops, waypoints, strict=False))
    if sum(legs) > left:
        why = "" if fleet.began_in_supply else ", at half speed for want of supply"
        raise Illegal(f"CW-10: that is {count(sum(legs), 'hex', 'hexes')}, and **{fleet.tag}** can move {left}{why}.")
    route: Path = ()
    for place, (start, goal) in enumerate(zip(stops, waypoints, strict=False)):
        most = left - len(route) - sum(legs[place + 1 :])
        route += open_ways(table, fleet, start, most).get(goal) or paths(start, most, table.size)[goal]
    return route


def travel(turn: TurnContext, fleet: Fleet, waypoints: Sequence[int], *, press_on: bool = False) -> Fleet:
    """Move a fleet hex by hex, until it arrives or is pinned."""
    table, start, route = turn.table, fleet.at, plot(turn.table, fleet, waypoints)
    done: list[int] = []
    reactions: list[Moved] = []
    for at in route:
        if short := pinning.shortfall(table, fleet):
            guard = pinning.rearguard(table, fleet) if press_on else None
            if guard:
                table.put(replace(detach(turn, fleet, guard, ()), halted=True))
                fleet = table.fleets[fleet.tag]
            elif done:
                fleet = table.put(replace(fleet, halted=True))
                break
            else:
                raise Illegal(
                    f"CW-11: **{fleet.tag}** is pinned at {numbered(start)}. The enemy holds {short[0]:g} ship"
                    f" equivalents there, and {short[1]:g} would stay."
                )
        fleet = table.put(replace(fleet, at=at, moved=fleet.moved + 1, wake=(*fleet.wake, fleet.at)))
        done.append(at)
        reactions += react(turn, at)
    if done:
        meets = tuple(enemy.tag for enemy in table.enemies(table.alliance(fleet.race), fleet.at))
        turn.tell(Moved(fleet.tag, start, tuple(done), "move", fleet.halted, meets, supplied(table, fleet)))
    for reaction in reactions:
        turn.tell(reaction)
    return fleet


def go_and_join(turn: TurnContext, fleet: Fleet, tag: str) -> None:
    check_merge(turn.table, fleet, into := turn.fleet(tag))
    if fleet.at != into.at:
        fleet = travel(turn, fleet, [into.at])
    if fleet.at == into.at:
        merge(turn, fleet, into)


def retrograde_paths(table: Table, fleet: Fleet) -> Mapping[int, Path]:
    """Where a fleet that fought may pull back to: a supply or repair point, by an open path (CW-20)."""
    alliance = table.alliance(fleet.race)
    if not fleet.fought or table.enemies(alliance, fleet.at) or not supplied(table, fleet):
        return {}
    supply = supply_grid(table, fleet.host or fleet.race)
    points = (supply.points | repair_points(table, fleet.race)) - supply.held
    ways = paths(fleet.at, speed(table, fleet), table.size, supply.blocked)
    return {at: way for at, way in ways.items() if way and at in points}
