"""Production: repairs first, then squadrons, then hulls."""

from collections import Counter
from dataclasses import replace

from bot.games.campaign.ai.building import Hull, best_buy
from bot.games.campaign.ai.planner import Planner
from bot.games.campaign.ai.topics import SPENDING
from bot.games.campaign.orders.assign import Assign
from bot.games.campaign.orders.build import Build, buildable
from bot.games.campaign.orders.buy import Buy
from bot.games.campaign.orders.repair import Repair
from bot.games.campaign.orders.support import Support
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.capacity import FULL_SQUADRON, capacity, room
from bot.games.campaign.rules.production import can_repair
from bot.games.campaign.rules.supply import linked, supply_grid

SQUADRONS = 2


def spend(planner: Planner) -> None:
    policy = planner.doctrine(SPENDING)
    for fleet in planner.fleets:
        if can_repair(planner.table, fleet):
            planner.give(Repair(fleet.tag))
    _support(planner)
    if policy == "all":
        _equip(planner)
    if policy != "repairs":
        _build(planner)


def _support(planner: Planner) -> None:
    for fleet in planner.fleets:
        table = planner.table
        if fleet.support and linked(table, fleet):
            planner.give(Support(fleet.tag, None))
        elif not (fleet.support or fleet.began_in_supply):
            for ally in (
                each for each in table.members(planner.race.alliance) if fleet.at in supply_grid(table, each.name).area
            ):
                planner.give(Support(fleet.tag, "expedition", ally.name))


def _equip(planner: Planner) -> None:
    """Assign and fill squadrons, one to each of the largest fleets, since a battle force has room for one."""
    name = planner.race.name
    own = squadrons.counters(planner.table, name)
    fleets = sorted(planner.table.fleets_of(name), key=lambda fleet: -len(fleet.ships))[:SQUADRONS]
    for fleet in fleets:
        table = planner.table
        enough = sum(each.craft == "heavy" for each in squadrons.in_use(table, name)) >= SQUADRONS
        if not enough and capacity(table, fleet.ships, name) >= FULL_SQUADRON and not table.aboard(fleet, "heavy"):
            spare = (each.tag for each in own if each.craft == "heavy" and not table.squadrons[each.tag].fleet)
            planner.give(Assign(next(spare, ""), fleet.tag))
    for tag in (each.tag for each in own):
        table = planner.table
        price = squadrons.unit_price(table, table.squadrons[tag].craft)
        # At most half of what is left, so that hulls are built too.
        funds = int(table.races[name].ep / 2 // price) if price else FULL_SQUADRON
        if (number := min(room(table, table.squadrons[tag]), funds)) > 0:
            planner.give(Buy(tag, number))


def _build(planner: Planner) -> None:
    """The most attack factors for the money that the slips allow."""
    table = planner.table
    race = table.races[planner.race.name]
    designs = {
        pick: table.designs[race.designs[pick.members[0][0]]]
        for pick in buildable(table, race)
        if len(pick.members) == 1
    }
    hulls = [
        Hull(pick, each.cost or 0, each.front.attack)
        for pick, each in designs.items()
        if each.role == "ship" and not each.marks
    ]
    if picks := Counter(hull.pick for hull in best_buy(hulls, race.ep, race.shipyard - race.built)):
        planner.give(Build(race.tag, tuple(replace(pick, count=number) for pick, number in picks.items())))
