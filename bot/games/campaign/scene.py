"""The strategic map, and its private preview."""

from collections.abc import Sequence
from itertools import product

from bot.core.orders import Order
from bot.core.pictures import MapHex, MapUnit, Route, StrategicMap
from bot.core.text import shorten
from bot.games.campaign.components import Fleet
from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import numbered, place
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.trial import table_after
from bot.games.campaign.rules.movement import hexes_left, open_ways
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.rules.supply import supplied, supply_grid
from bot.games.campaign.rules.victory import race_score
from bot.games.campaign.stages import BY_NAME, ROUND
from bot.games.campaign.state import Table, View


def scene(view: View, orders: Sequence[Order], focus: str | None) -> StrategicMap:
    table, sides = view.table, list(view.table.races)
    step = "final" if table.over else f"{table.mover}: {BY_NAME[table.stage].title}"
    title = f"Turn {table.turn}, {step}"
    if view.side:
        title += " (preview)"
    places = "; ".join(f"{fleet.tag} at {numbered(fleet.at)}" for fleet in table.fleets.values())
    strategic_map = StrategicMap(
        title=title,
        sides=sides,
        alliances=[[sides.index(name) for name in sides if table.alliance(name) == each] for each in table.alliances],
        notes=[f"{race.ep:g} EP, {race_score(table, race.name):g} VP" for race in table.races.values()],
        size=table.size,
        sectors=_map_hexes(table),
        stacks=[_stack(table, fleet) for fleet in table.fleets.values()],
        alt=shorten(f"Map of {table.name}. {title}. {places}.", 1000),
    )
    if view.side and table.stage not in ROUND:
        _add_preview(strategic_map, view, orders, focus)
    else:
        moved = (fleet for fleet in table.fleets.values() if fleet.wake)
        strategic_map.routes = [_route(table, fleet.tag, (*fleet.wake, fleet.at), ghost=False) for fleet in moved]
    return strategic_map


def _map_hexes(table: Table) -> list[MapHex]:
    sides = list(table.races)
    areas = [supply_grid(table, name).area for name in sides]
    owners = {at: each.owner for each in table.provinces for at in each.hexes}
    owners |= {world.at: world.owner for world in table.worlds.values()}
    battles = {combatant.at for combatant in table.combatants.values()}
    sectors = []
    for column, row in product(range(1, table.size[0] + 1), range(1, table.size[1] + 1)):
        at = 100 * column + row
        world = table.worlds.get(at)
        sectors.append(
            MapHex(
                at=(column, row),
                owner=sides.index(owners[at]) if at in owners else None,
                supplies=[side for side, area in enumerate(areas) if at in area],
                world=world.rank if world else None,
                name=world.name if world else "",
                points=round(world.points) if world else 0,
                battle=at in battles,
            )
        )
    return sectors


def _stack(table: Table, fleet: Fleet, *, ghost: bool = False) -> MapUnit:
    return MapUnit(
        label=fleet.tag,
        at=place(fleet.at),
        side=list(table.races).index(fleet.race),
        kind="base" if table.is_fixed(fleet) else "fleet",
        strength=compot(table, [fleet]),
        fighters=sum(each.strength for each in table.aboard(fleet, "heavy")),
        supplied=supplied(table, fleet),
        ghost=ghost,
    )


def _route(table: Table, tag: str, hexes: Sequence[int], *, ghost: bool) -> Route:
    side = list(table.races).index(table.race_of(tag).name)
    return Route(places=[place(at) for at in hexes], side=side, style="ghost" if ghost else "wake")


def _add_preview(strategic_map: StrategicMap, view: View, orders: Sequence[Order], focus: str | None) -> None:
    table, then = view.table, table_after(view, orders)
    moves = [
        each
        for order in orders
        if isinstance(order, CampaignOrder)
        for each in order.effects
        if isinstance(each, Moved)
    ]
    strategic_map.routes = [_route(table, move.fleet, (move.start, *move.path), ghost=True) for move in moves]
    ghosts = (
        fleet for tag, fleet in then.fleets.items() if tag not in table.fleets or table.fleets[tag].at != fleet.at
    )
    strategic_map.stacks += [_stack(then, fleet, ghost=True) for fleet in ghosts]
    if (
        (fleet := table.fleets.get(focus or ""))
        and table.stage != "retrograde"
        and table.alliance(fleet.race) == table.mover
    ):
        strategic_map.reach = [
            place(at) for at in open_ways(table, fleet, fleet.at, hexes_left(table, fleet)) if at != fleet.at
        ]
