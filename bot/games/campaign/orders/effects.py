"""In a few words, the events that trying an order caused."""

from collections.abc import Iterable

from bot.core.events import Event
from bot.core.text import count, escape, listed
from bot.games.campaign import events
from bot.games.campaign.hexes import distance, numbered, within
from bot.games.campaign.narration import losses, points
from bot.games.campaign.rules.reaction import LONGEST_REACH, can_react, reach
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.state import Table


def describe_effects(table: Table, effects: Iterable[Event]) -> str:
    phrases = dict.fromkeys(_effect(table, event) for event in effects)
    return "; ".join(phrase for phrase in phrases if phrase)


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
        case events.Lost():
            carried = f"; {points(event.carried)}" if event.carried else ""
            return f"{event.damage} damage: {losses(event)}{carried}"
    return ""


def _move(table: Table, event: events.Moved) -> str:
    at = event.path[-1]
    text = count(len(event.path), "hex", "hexes")
    if event.how == "retreat":
        text = f"retreats to {numbered(at)}"
    elif at in table.worlds:
        text += f" to {escape(table.worlds[at].name)}"
    if event.pinned:
        text += f", pinned at {numbered(at)}"
    if enemies := [table.fleets[tag] for tag in event.meets if tag in table.fleets]:
        text += f", fights {listed(event.meets, 3)} (ComPot {compot(table, enemies)})"
    if not event.supplied:
        text += ", out of supply"
    if event.how == "move":
        text += _threat(table, event)
    return text


def _threat(table: Table, event: events.Moved) -> str:
    """Whose reach the path crosses. Whether they will react is their secret."""
    within_reach = within(frozenset(event.path), LONGEST_REACH, table.size)
    near = [
        each
        for each in table.enemies(table.mover)
        if each.at in within_reach
        and each.tag not in event.meets
        and can_react(table, each)
        and min(distance(each.at, at) for at in event.path) <= reach(table, each)
    ]
    return f"; {listed((each.tag for each in near), 3)} ({compot(table, near)}) may react" if near else ""
