"""General damage, which its owner allocates. What is left over or overpaid carries into the next round (CW-16)."""

import math
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import code, listed
from bot.games.campaign.events import Stranded
from bot.games.campaign.hexes import numbered
from bot.games.campaign.orders import CraftLoss, LossPolicy, Take
from bot.games.campaign.rules.battles import combatant_of
from bot.games.campaign.rules.capacity import capacity, refuse_stranding, spare
from bot.games.campaign.rules.hits import Hit, LossTally, after_hit, open_hits
from bot.games.campaign.rules.turn import TurnContext
from bot.games.campaign.ship_lists import Pick, joined, matching, written
from bot.games.campaign.state import Combatant, Table


def due(combatant: Combatant) -> int:
    return (combatant.owed or 0) + max(0, combatant.carried)


def must_pay(hits: list[Hit], left: int) -> bool:
    """Until what is left is under half of the smallest defence factor in the force."""
    return left > 0 and bool(hits) and 2 * left >= min(hit.absorbs for hit in hits)


def _at_once(hit: Hit, left: int) -> int:
    """How many times over a hit can be taken in one step: a ship's craft all go together, as far as the damage goes."""
    if not (hit.ship and hit.bay):
        return 1
    aboard: int = math.ceil(getattr(hit.ship, hit.bay))
    return min(aboard, max(1, left // hit.absorbs))


def _named(table: Table, hits: list[Hit], item: Pick | CraftLoss, race: str) -> Hit | None:
    """`F5` cripples one, and `(F5)` destroys a cripple."""
    if isinstance(item, CraftLoss):
        return next((hit for hit in hits if hit.source == item.source), None)
    hulls = {(hit.ship,): hit for hit in hits if hit.ship and not hit.bay and hit.ship.crippled == item.members[0][1]}
    return next((hulls[piece[0],] for piece in matching(table, hulls, item, race)), None)


def _by_policy(table: Table, hits: list[Hit], left: int, policy: LossPolicy) -> Hit:
    """Carriers' craft come back free, so they go first. Casual ones must be bought again, and hulls are dearest."""

    def rank(hit: Hit) -> tuple[float, ...]:
        if hit.bay or not hit.ship:
            return (0 if hit.bay else 1 if policy == "fighters" else 3 if left > 2 else 1.5), hit.absorbs
        design, factors = table.design(hit.ship), table.factors(hit.ship)
        precious = not design.speed or bool(factors.fighters or factors.heavy or factors.pfs)
        dies = after_hit(table, hit.ship) is None
        if policy == "sacrifice":
            return 2, precious, design.front.defence, not dies
        if dies:
            return 4, precious, design.front.defence
        return 2, precious, hit.absorbs > left, design.command > 8, abs(hit.absorbs - left)

    hit = min(hits, key=rank)
    if not hit.ship or hit.bay:
        return hit
    # Fighters that this hit would strand may as well absorb some damage.
    fleet, ship = table.fleets[hit.fleet], hit.ship
    after = (after_hit(table, ship) if each.id == ship.id else each for each in fleet.ships)
    fleet = replace(fleet, ships=tuple(filter(None, after)))
    riders = (each for each in hits if each.squadron and each.fleet == fleet.tag)
    return next((each for each in riders if spare(table, fleet, table.squadrons[each.squadron or ""].craft) < 0), hit)


def _check_names(table: Table, combatant: Combatant, order: Take) -> None:
    fleets = table.friends(combatant.alliance, combatant.at)
    ships = [ship for fleet in fleets for ship in fleet.ships]
    codes = {table.design(ship).code for ship in ships}
    sources = {"fighters", "pfs", *(each.tag for fleet in fleets for each in table.aboard(fleet))}
    if any(isinstance(item, Pick) and len(item.members) > 1 for item in order.first):
        raise Illegal("Losses are taken a ship at a time, so name a group's members apart.")
    there = (
        item.source in sources if isinstance(item, CraftLoss) else item.members[0][0] in codes for item in order.first
    )
    if order.first and not any(there):
        raise Illegal(
            f"You have no {code(joined(order.first))} at {numbered(combatant.at)}: {code(written(table, ships), 400)}."
        )


def _check_risk(table: Table, combatant: Combatant, order: Take) -> None:
    """Before the dice, nobody can tell whether the list will strand fighters, and after them nobody may be asked."""
    named = {item.members[0][0] for item in order.first if isinstance(item, Pick)}
    at_risk = [
        f"**{squadron.tag}**"
        for fleet in table.friends(combatant.alliance, combatant.at)
        if capacity(table, [ship for ship in fleet.ships if table.design(ship).code in named], fleet.race)
        for squadron in table.aboard(fleet)
        if squadron.strength
    ]
    if at_risk and not order.anyway:
        raise Illegal(
            f"5H.24: those ships carry {listed(at_risk)}, so in some round that could destroy fighters for want of"
            f" ships. If you mean it, send {code(str(replace(order, anyway=True)))}."
        )


def _take_item(tally: LossTally, item: Pick | CraftLoss, damage: int) -> bool:
    """Take as many of one item as it says, while damage is left. False if the force has none to give."""
    table, combatant = tally.table, tally.combatant
    wanted, taken = item.count or damage, 0
    while taken < wanted and must_pay(hits := open_hits(table, combatant), damage - tally.paid):
        if not (hit := _named(table, hits, item, table.race_of(combatant.lead).name)):
            return bool(taken)
        number = min(wanted - taken, _at_once(hit, damage - tally.paid))
        tally.take(hit, number)
        taken += number
    return True


def take(turn: TurnContext, order: Take) -> None:
    """The list is followed as far as the damage goes, passing over what is not in the force."""
    table, combatant = turn.table, combatant_of(turn, order.unit)
    _check_names(table, combatant, order)
    if combatant.owed is None:
        _check_risk(table, combatant, order)
        return
    tally, damage, start = LossTally(turn, combatant), due(combatant), len(turn.logged_events)
    missing = [item for item in order.first if not _take_item(tally, item, damage)]
    # Only the list needs confirming, since habit strands only what cannot be saved.
    refuse_stranding(order, [each.event for each in turn.logged_events[start:] if isinstance(each.event, Stranded)])
    while must_pay(hits := open_hits(table, combatant), damage - tally.paid):
        hit = _by_policy(table, hits, damage - tally.paid, order.policy)
        tally.take(hit, _at_once(hit, damage - tally.paid))
    # Damage beyond a force that has been wiped out is lost.
    rest = damage - tally.paid if hits else min(0, damage - tally.paid)
    tally.settle(damage, directed=False, owed=None, carried=min(0, combatant.carried) + rest)
    if missing:
        turn.not_followed(order, f"The force had no {code(joined(missing))} left to lose, so that was passed over.")
