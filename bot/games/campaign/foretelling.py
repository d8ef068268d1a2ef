"""In a few words, what a drafted order would do."""

from bot.core.events import Event
from bot.core.orders import Order
from bot.core.text import count, escape, listed
from bot.games.campaign import events, orders
from bot.games.campaign.ai.topics import REACT
from bot.games.campaign.hexes import distance, numbered
from bot.games.campaign.names import is_race
from bot.games.campaign.narration import force, losses, points
from bot.games.campaign.rules.forces import intensity_by_odds, odds
from bot.games.campaign.rules.reaction import can_react, reach
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.ship_lists import Pick
from bot.games.campaign.stages import ROUND
from bot.games.campaign.state import Table

_POLICIES = {
    "spread": "cripple many before losing any",
    "fighters": "fighters and squadrons before ships",
    "sacrifice": "lose ships whole, and keep the rest fit",
}
_INTENSITIES = {1: "the lightest losses", 2: "lighter losses", 3: "heavier losses", 4: "the heaviest losses"}


def _threat(table: Table, event: events.Moved) -> str:
    """Whose reach the path crosses. Whether they will react is their secret."""
    near = [
        each
        for each in table.enemies(table.mover)
        if each.tag not in event.meets
        and can_react(table, each)
        and min(distance(each.at, at) for at in event.path) <= reach(table, each)
    ]
    return f"; {listed((each.tag for each in near), 3)} ({compot(table, near)}) may react" if near else ""


def _move(table: Table, event: events.Moved) -> str:
    at = event.path[-1]
    world = f" to {escape(table.worlds[at].name)}" if at in table.worlds else ""
    enemies = [table.fleets[tag] for tag in event.meets if tag in table.fleets]
    return (
        (f"retreats to {numbered(at)}" if event.how == "retreat" else count(len(event.path), "hex", "hexes") + world)
        + f", pinned at {numbered(at)}" * event.pinned
        + f", fights {listed(event.meets, 3)} (ComPot {compot(table, enemies)})" * bool(enemies)
        + ", out of supply" * (not event.supplied)
        + (_threat(table, event) if event.how == "move" else "")
    )


def _effect(table: Table, event: Event) -> str:
    match event:
        case events.Spent():
            what = f"{event.ships}: " if isinstance(event, events.Repaired) else ""
            into = f", into {event.fleet}" if isinstance(event, events.Built) else ""
            return f"{what}{event.cost:g} EP, leaving {event.left:g}{into}"
        case events.Moved():
            return _move(table, event)
        case events.Detached():
            return f"forms {event.fleet}"
        case events.Transferred():
            return count(event.number, "heavy fighter")
        case events.Stranded():
            return f"destroys {event.number} of {event.squadron}"
        case events.Assigned(fleet=None):
            return f"takes {event.squadron} off"
        case events.Mustered():
            combatant = table.camps.get(event.lead)
            against = f" against up to {odds(table, combatant)[1]} at {numbered(combatant.at)}" if combatant else ""
            return f"ComPot {event.compot}{against}: {force(event)}"
        case events.Lost():
            return f"{event.damage} damage: {losses(event)}" + f"; {points(event.carried)}" * bool(event.carried)
    return ""


def _loss_in_words(table: Table, item: Pick | orders.CraftLoss) -> str:
    if isinstance(item, orders.CraftLoss):
        nouns = {"fighters": "fighter", "pfs": "PF"}
        if item.source not in nouns:
            return f"lose {item.count or 'all'} of {item.source}"
        return f"lose {count(item.count, nouns[item.source])}" if item.count else f"lose the {nouns[item.source]}s"
    name, crippled = item.members[0]
    number = "the" if item.count == 1 else item.count
    if crippled:
        return f"destroy {number} crippled {name}"
    can_be_crippled = any(design.back for design in table.designs.values() if design.code == name)
    return f"{'cripple' if can_be_crippled else 'destroy'} {number} {name}"


def _losses_in_words(table: Table, order: orders.Take) -> str:
    if not order.first:
        return _POLICIES[order.policy]
    first, *rest = (_loss_in_words(table, item) for item in order.first)
    text = ", then ".join([f"{first} first", *rest])
    return f"{text}, even if that strands fighters" if order.anyway else text


def _intention(table: Table, order: Order) -> str:
    """For an order whose effect is not known until the dice are."""
    combatant = table.camps.get(order.unit)
    match order:
        case orders.React():
            return REACT.answers.get(order.when or "", "as doctrine says")
        case orders.Intensity(level=int(level)):
            return f"{_INTENSITIES[level]}, for both sides"
        case orders.Intensity() if combatant:
            return f"now {intensity_by_odds(table, combatant)}; each round 4 if stronger, 1 if much weaker, else 2"
        case orders.Direct() if order.targets:
            return f"{'destroy' if order.kill else 'cripple'} it, if it fights and the damage will pay"
        case orders.Direct():
            return "they choose all their losses" if order.targets == () else "destroy the largest unit that it can"
        case orders.Take():
            return _losses_in_words(table, order)
        case orders.Transfer():
            return "once, after the next round, if there are fighters and room then"
        case orders.Retreat(nerve="never") if combatant and combatant.alliance == table.mover:
            return f"until round {table.combat.rounds}, after which an attacker must go"
        case orders.Retreat() if combatant:
            limit = "only if it falls below two thirds of their ComPot; " * (order.nerve == "outgunned")
            return limit + "now {} against {}".format(*odds(table, combatant))
        case orders.Hold(at=int(at)):
            return f"stays at {numbered(at)}"
        case orders.Hold() if is_race(order.unit):
            return "builds nothing"
        case orders.Hold() if table.stage in ROUND and order.unit in table.squadrons:
            return f"no transfer; it has {table.squadrons[order.unit].strength}"
        case orders.Hold(fleet=False):
            return "buys nothing" if table.stage == "production" else "no transfer"
        case orders.Hold():
            return "stays where it is formed"
        case orders.Assign() if fleet := table.fleets.get(order.fleet or ""):
            return f"{escape(fleet.name)} at {numbered(fleet.at)}".lstrip()
    return ""


def describe_order(table: Table, order: Order) -> str:
    effects = order.effects if isinstance(order, orders.Line) else ()
    told = "; ".join(filter(None, dict.fromkeys(_effect(table, event) for event in effects)))
    if told and isinstance(order, orders.Retreat) and table.stage != "retreat":
        return f"{_intention(table, order)}; as things stand it {told} after the round"
    return told or _intention(table, order)
