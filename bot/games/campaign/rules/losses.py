"""General damage, which its owner allocates. What is left over or overpaid carries into the next round (CW-16)."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.campaign.components import Combatant
from bot.games.campaign.rules.capacity import destroy_surplus, spare_capacity
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.hits import Hit, LossTally, after_hit, can_be_crippled, open_hits
from bot.games.campaign.ship_lists import Pick, matching
from bot.games.campaign.state import Table

LossPolicy = Literal["spread", "fighters", "sacrifice"]


@dataclass(frozen=True, slots=True)
class CraftLoss:
    """So many `fighters` or `pfs` from ships, or from the squadron with this tag. With no count, all."""

    source: str
    count: int | None = None

    def __str__(self) -> str:
        return f"{self.count} {self.source}" if self.count else self.source


def damage_due(combatant: Combatant) -> int:
    return (combatant.damage_to_take or 0) + max(0, combatant.carried)


def must_pay(hits: list[Hit], left: int) -> bool:
    """Whether more must be lost: until what is left is under half of the smallest defence factor in the force."""
    return left > 0 and bool(hits) and 2 * left >= min(hit.absorbs for hit in hits)


def _at_once(hit: Hit, left: int) -> int:
    """How many times over a hit can be taken in one step: a ship's craft all go together, as far as the damage goes."""
    if not (hit.ship and hit.bay):
        return 1
    aboard: int = math.ceil(getattr(hit.ship, hit.bay))
    return min(aboard, max(1, left // hit.absorbs))


def _named(table: Table, hits: list[Hit], item: Pick | CraftLoss, race: str) -> Hit | None:
    """The hit that an item of a list means. `F5` cripples one, and `(F5)` destroys a cripple."""
    if isinstance(item, CraftLoss):
        return next((hit for hit in hits if hit.source == item.source), None)
    hulls = {(hit.ship,): hit for hit in hits if hit.ship and not hit.bay and hit.ship.crippled == item.members[0][1]}
    return next((hulls[piece[0],] for piece in matching(table, hulls, item, race)), None)


def _by_policy(table: Table, hits: list[Hit], left: int, policy: LossPolicy) -> Hit:
    """The next hit to take. Carriers' craft come back free, so they go first, and hulls are dearest."""

    def rank(hit: Hit) -> tuple[float, ...]:
        if hit.bay:
            return 0, hit.absorbs
        if not hit.ship:  # a casual squadron, which goes before a hull by policy, or for the last point or two
            return (1 if policy == "fighters" or left <= 2 else 3), hit.absorbs
        design, factors = table.design(hit.ship), table.factors(hit.ship)
        precious = not design.speed or bool(factors.fighters or factors.heavy or factors.pfs)
        dies = not can_be_crippled(table, hit.ship)
        if policy == "sacrifice":
            return 2, precious, design.front.defence, not dies
        if dies:
            return 4, precious, design.front.defence
        return 2, precious, hit.absorbs > left, design.command > 8, abs(hit.absorbs - left)

    hit = min(hits, key=rank)
    riders = [each for each in hits if each.squadron and each.fleet == hit.fleet]
    if not (hit.ship and riders) or hit.bay:
        return hit
    # Fighters that this hit would strand may as well absorb some damage.
    fleet, ship = table.fleets[hit.fleet], hit.ship
    after = (after_hit(table, ship) if each.id == ship.id else each for each in fleet.ships)
    fleet = replace(fleet, ships=tuple(filter(None, after)))
    return next(
        (each for each in riders if spare_capacity(table, fleet, table.squadrons[each.squadron or ""].craft) < 0), hit
    )


def take_item(tally: LossTally, item: Pick | CraftLoss, damage: int) -> bool:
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


def take_the_rest(tally: LossTally, policy: LossPolicy) -> None:
    """Absorb by a policy whatever damage the tally has not yet paid, and settle it."""
    table, combatant, damage = tally.table, tally.combatant, damage_due(tally.combatant)
    while must_pay(hits := open_hits(table, combatant), damage - tally.paid):
        hit = _by_policy(table, hits, damage - tally.paid, policy)
        tally.take(hit, _at_once(hit, damage - tally.paid))
    # Damage beyond a force that has been wiped out is lost.
    rest = damage - tally.paid if hits else min(0, damage - tally.paid)
    tally.settle(damage, directed=False, damage_to_take=None, carried=min(0, combatant.carried) + rest)


def take_unallocated(turn: TurnContext) -> None:
    """Spread the damage of each combatant that has given no order for it."""
    for lead in [lead for lead, combatant in turn.table.combatants.items() if combatant.damage_to_take is not None]:
        take_the_rest(LossTally(turn, turn.table.combatants[lead]), "spread")
        destroy_surplus(turn)
