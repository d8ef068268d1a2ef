"""Production: repairs first, then squadrons, then hulls."""

from collections import Counter
from dataclasses import replace

from bot.games.campaign.menus.production import buildable
from bot.games.campaign.orders import Assign, Build, Buy, Repair, Support
from bot.games.campaign.pilot.building import Hull, best_buy
from bot.games.campaign.pilot.staff import Staff
from bot.games.campaign.pilot.topics import SPENDING
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.capacity import FULL_SQUADRON, capacity, room
from bot.games.campaign.rules.production import can_repair
from bot.games.campaign.rules.supply import grid, linked

SQUADRONS = 2


def spend(staff: Staff) -> None:
    policy = staff.doctrine(SPENDING)
    for fleet in staff.fleets:
        if can_repair(staff.table, fleet):
            staff.give(Repair(fleet.tag))
    _support(staff)
    if policy == "all":
        _equip(staff)
    if policy != "repairs":
        _build(staff)


def _support(staff: Staff) -> None:
    for fleet in staff.fleets:
        table = staff.table
        if fleet.support and linked(table, fleet):
            staff.give(Support(fleet.tag, None))
        elif not (fleet.support or fleet.stocked):
            for ally in (
                each for each in table.members(staff.race.alliance) if fleet.at in grid(table, each.name).area
            ):
                staff.give(Support(fleet.tag, "expedition", ally.name))


def _equip(staff: Staff) -> None:
    """A battle force has room for one squadron, so each goes to a different fleet: the largest."""
    name = staff.race.name
    own = squadrons.counters(staff.table, name)
    fleets = sorted(staff.table.fleets_of(name), key=lambda fleet: -len(fleet.ships))[:SQUADRONS]
    for fleet in fleets:
        table = staff.table
        enough = sum(each.craft == "heavy" for each in squadrons.in_use(table, name)) >= SQUADRONS
        if not enough and capacity(table, fleet.ships, name) >= FULL_SQUADRON and not table.aboard(fleet, "heavy"):
            spare = (each.tag for each in own if each.craft == "heavy" and not table.squadrons[each.tag].fleet)
            staff.give(Assign(next(spare, ""), fleet.tag))
    for tag in (each.tag for each in own):
        table = staff.table
        price = squadrons.unit_price(table, table.squadrons[tag].craft)
        # At most half of what is left, so that hulls are built too.
        funds = int(table.races[name].ep / 2 // price) if price else FULL_SQUADRON
        if (number := min(room(table, table.squadrons[tag]), funds)) > 0:
            staff.give(Buy(tag, number))


def _build(staff: Staff) -> None:
    """The most attack factors for the money that the slips allow."""
    table = staff.table
    race = table.races[staff.race.name]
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
        staff.give(Build(race.tag, tuple(replace(pick, count=number) for pick, number in picks.items())))
