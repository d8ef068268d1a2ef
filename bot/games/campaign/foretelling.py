"""In a few words, what a drafted order would do."""

from bot.core.events import Event
from bot.core.orders import Order
from bot.core.text import count, escape, listed
from bot.games.campaign import events, orders
from bot.games.campaign.grid import numbered
from bot.games.campaign.narration import force, losses, points
from bot.games.campaign.pilot.topics import DIRECT, LOSSES, REACT
from bot.games.campaign.rules.forces import odds
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.state import Table


def _move(table: Table, event: events.Moved) -> str:
    at = event.path[-1]
    world = f" to {escape(table.worlds[at].name)}" if at in table.worlds else ""
    enemies = [table.fleets[tag] for tag in event.meets if tag in table.fleets]
    return (
        (f"retreats to {numbered(at)}" if event.how == "retreat" else count(len(event.path), "hex", "hexes") + world)
        + f", pinned at {numbered(at)}" * event.pinned
        + f", fights {listed(event.meets, 3)} (ComPot {compot(table, enemies)})" * bool(enemies)
        + ", out of supply" * (not event.supplied)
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
            return f"ComPot {event.compot}: {force(event)}"
        case events.Lost():
            return f"{event.damage} damage: {losses(event)}" + f"; {points(event.carried)}" * bool(event.carried)
    return ""


def _intention(table: Table, order: Order) -> str:
    """For an order whose effect is not known until the dice are."""
    camp = table.camps.get(order.unit)
    match order:
        case orders.React():
            return REACT.answers.get(order.when or "", "as doctrine says")
        case orders.Intensity():
            return "adds to the enemy's; the higher the sum, the more both lose"
        case orders.Direct() if order.targets:
            return "if it is in their force, and the damage will pay"
        case orders.Direct():
            return DIRECT.answers["none" if order.targets == () else "best"]
        case orders.Take():
            return "these first" if order.first else LOSSES.answers[order.habit]
        case orders.Retreat() if camp:
            return "battle forces are now {} against {}".format(*odds(table, camp))
        case orders.Hold(fleet=True) if order.unit in table.fleets:
            return f"stays at {numbered(table.fleets[order.unit].at)}"
    return ""


def foretell(table: Table, order: Order) -> str:
    effects = order.effects if isinstance(order, orders.Line) else ()
    return "; ".join(filter(None, (_effect(table, event) for event in effects))) or _intention(table, order)
