"""Choices for the steps of a battle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from bot.core.orders import Choice, Order
from bot.games.campaign import orders
from bot.games.campaign.drafting import accepting_losses
from bot.games.campaign.rules import directed, retreat
from bot.games.campaign.rules.battles import foe
from bot.games.campaign.rules.forces import AvailableForces
from bot.games.campaign.rules.hits import in_force
from bot.games.campaign.ship_lists import MOST_OF_A_KIND, Pick, pick_of, pieces, with_one
from bot.games.campaign.state import Combatant, Table, View


def choices(view: View, stage: str, combatant: Combatant, own: Sequence[Order]) -> Iterator[Choice]:
    table, tag = view.table, combatant.lead
    if stage == "forces":
        yield from (Choice(order, "Battle force") for order in dict.fromkeys(_forces(table, combatant, own)))
        yield from (Choice(orders.Intensity(tag, level), "Intensity") for level in (None, 1, 2, 3, 4))
    elif stage == "directed":
        yield from (Choice(orders.Direct(tag, targets), "Direct damage at") for targets in (None, ()))
        yield from (Choice(order, "Direct damage at") for order in dict.fromkeys(_targets(table, combatant)))
    elif stage == "losses":
        yield from (
            Choice(accepting_losses(view, stage, own, order), menu) for order, menu in _losses(table, combatant, own)
        )
    elif stage == "retreat":
        yield from (Choice(order, "Retreat") for order in dict.fromkeys(_retreats(table, combatant, own)))


def _squadrons(table: Table, combatant: Combatant) -> list[str]:
    fleets = table.friends(combatant.alliance, combatant.at)
    return [squadron.tag for fleet in fleets for squadron in table.aboard(fleet) if squadron.strength]


def _forces(table: Table, combatant: Combatant, own: Sequence[Order]) -> Iterator[orders.Force]:
    """The best force, less a squadron or a class; and the drafted force, with one more left out or named."""
    tag, mobile, race = combatant.lead, AvailableForces(table, combatant).mobile, table.race_of(combatant.lead).name
    drafted = next((order for order in own if isinstance(order, orders.Force)), orders.Force(tag))
    yield orders.Force(tag)
    for squadron in _squadrons(table, combatant):
        yield orders.Force(tag, (), (squadron,))
        if squadron not in drafted.squadrons:
            yield orders.Force(tag, drafted.ships, (*drafted.squadrons, squadron), drafted.best)
    ships = Counter(pick_of(table, piece, race) for piece in pieces(mobile))
    yield from (orders.Force(tag, with_one(drafted.ships, ship), drafted.squadrons, drafted.best) for ship in ships)
    yield from (
        orders.Force(tag, (replace(ship, count=min(number, MOST_OF_A_KIND)),)) for ship, number in ships.items()
    )
    yield from (orders.Force(tag, (ship,), best=False) for ship in ships)


def _targets(table: Table, combatant: Combatant) -> Iterator[Order]:
    enemy = foe(table, combatant)
    if enemy.owed is not None:
        yield from (directed.order_for(table, combatant, aim) for aim in directed.affordable(table, combatant))
        return
    for piece in pieces(ship for fleet in table.friends(enemy.alliance, enemy.at) for ship in fleet.ships):
        yield from (orders.Direct(combatant.lead, (pick_of(table, piece),), kill) for kill in (False, True))


def _losses(table: Table, combatant: Combatant, own: Sequence[Order]) -> Iterator[tuple[orders.Take, str]]:
    tag = combatant.lead
    drafted = next((order for order in own if isinstance(order, orders.Take)), orders.Take(tag))
    items = _losable(table, combatant)
    yield from ((orders.Take(tag, (), policy), "Losses") for policy in get_args(orders.LossPolicy))
    yield from ((orders.Take(tag, (item,)), "Losses") for item in items)
    if drafted.first:
        yield from ((orders.Take(tag, _then(drafted.first, item), drafted.policy), "Then lose") for item in items)
        yield from ((orders.Take(tag, drafted.first, policy), "Then lose") for policy in get_args(orders.LossPolicy))


def _losable(table: Table, combatant: Combatant) -> list[Pick | orders.CraftLoss]:
    """All that a list of losses could name. A whole ship may be crippled, and then destroyed as a cripple."""
    race = table.race_of(combatant.lead).name
    if combatant.owed is None:
        ships = [ship for fleet in table.friends(combatant.alliance, combatant.at) for ship in fleet.ships]
        sources = _squadrons(table, combatant)
    else:
        ships = [ship for _, ship in in_force(table, combatant)]
        sources = [tag for tag in combatant.squadrons if table.squadrons[tag].strength]
    if any(ship.fighters or ship.heavy for ship in ships):
        sources.append("fighters")
    if any(ship.pfs for ship in ships):
        sources.append("pfs")
    cripples = [replace(ship, crippled=True) for ship in ships if table.design(ship).back]
    hulls = dict.fromkeys(pick_of(table, (replace(ship, pods=()),), race) for ship in (*ships, *cripples))
    return [*(orders.CraftLoss(source, count) for source in sources for count in (None, 1)), *hulls]


def _then(
    first: Sequence[Pick | orders.CraftLoss], item: Pick | orders.CraftLoss
) -> tuple[Pick | orders.CraftLoss, ...]:
    """The list with one more loss at its end, counted with the last if they are alike."""
    last = first[-1]
    if last.count and item.count and replace(last, count=1) == item:
        return *first[:-1], replace(last, count=last.count + 1)
    return *first, item


def _retreats(table: Table, combatant: Combatant, own: Sequence[Order]) -> Iterator[orders.Retreat]:
    """Each condition, and then the drafted one with another round or hex."""
    tag = combatant.lead
    yield from (orders.Retreat(tag, nerve) for nerve in ("never", "outgunned", "weaker", "now"))
    drafted = [order for order in own if isinstance(order, orders.Retreat) and not order.is_idle]
    for order in (orders.Retreat(tag), *drafted):
        yield from (replace(order, rounds=rounds) for rounds in range(table.round + 1, table.combat.rounds))
        yield from (replace(order, to=at) for at in retreat.ways_out(table, combatant))
