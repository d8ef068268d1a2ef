"""Events in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.core.events import SMALL_PRINT, Event, EventText, NotFollowed
from bot.core.text import code, count, escape, listed
from bot.games.campaign import events
from bot.games.campaign.components import Casualty
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.capacity import NOUNS
from bot.games.campaign.state import Table

_FATES = {"destroyed": True, "crippled": False}


def where(table: Table, at: int) -> str:
    return f"{numbered(at)} {escape(table.worlds[at].name)}" if at in table.worlds else numbered(at)


def tallied(codes: Iterable[str]) -> str:
    return ", ".join(f"{number}x{name}" if number > 1 else name for name, number in Counter(codes).items())


def force(event: events.Mustered) -> str:
    return ", ".join([event.ships, *(f"{tag} ({strength})" for tag, strength in event.squadrons)])


def points(carried: int) -> str:
    return count(abs(carried), "plus point" if carried > 0 else "minus point")


def _hurt(casualties: Sequence[Casualty]) -> list[str]:
    fates = {fate: tallied(each.code for each in casualties if each.destroyed == dead) for fate, dead in _FATES.items()}
    return [f"{ships} {fate}" for fate, ships in fates.items() if ships]


def losses(event: events.Lost) -> str:
    nouns = {"fighters": "fighter", "pfs": "PF"}
    craft = [count(number, nouns[what]) if what in nouns else f"{number} of {what}" for what, number in event.craft]
    parts = _hurt(event.casualties)
    if craft:
        parts.append(f"{', '.join(craft)} lost")
    return "; ".join(parts)


def _ended(table: Table, event: events.BattleEnded) -> EventText:
    end = f"{escape(event.holder)} holds" if event.holder else "Neither side holds"
    hurt = {race: _hurt([each for each in event.casualties if each.race == race]) for race in table.races}
    for tag, number in Counter(event.downed).items():
        squadron = table.squadrons[tag]
        hurt[squadron.race].append(f"{tag} lost {count(number, NOUNS[squadron.craft])}")
    tolls = "".join(f"\n💥 {race}: {'; '.join(parts)}" for race, parts in hurt.items() if parts)
    return EventText(f"🛡️ **{end} {where(table, event.at)}**, after {count(event.rounds, 'round')}.{tolls}")


def _spent(event: events.Spent) -> EventText:
    cost = f"for {event.cost:g} EP"
    match event:
        case events.Built():
            return EventText(f"{event.race} builds {code(event.ships)} in **{event.fleet}**, {cost}.")
        case events.Repaired():
            return EventText(f"**{event.fleet}** repairs {code(event.ships)}, {cost}.", routine=True)
        case events.Bought():
            return EventText(f"**{event.unit}** buys {count(event.number, NOUNS[event.craft])}, {cost}.", routine=True)
        case events.Supported(how="upkeep"):
            return EventText(f"{event.race} supports ships in **{event.fleet}**, {cost}.", routine=True)
        case events.Supported():
            what = "is adopted by" if event.how == "adopted" else "becomes an expedition in the grid of"
            return EventText(f"**{event.fleet}** {what} {event.host}, {cost} a turn.")
    raise TypeError(event)


def _moved(table: Table, event: events.Moved) -> EventText:
    verb = {"move": "moves", "reaction": "reacts", "retreat": "retreats", "retrograde": "pulls back"}[event.how]
    end = f"**{event.fleet}** {verb} from {numbered(event.start)} to {where(table, event.path[-1])}"
    if event.pinned:
        end += ", where it is pinned"
    if not event.supplied:
        end += ", out of supply"
    return EventText(end + ".", routine=event.how in ("move", "retrograde") and event.supplied and not event.pinned)


def _round(event: events.RoundFought) -> EventText:
    rating, name = sum(fire.intensity for fire in event.fire), f"{numbered(event.at)}, round {event.round}"
    scores = ", ".join(f"{fire.force.lead} scores {fire.damage}" for fire in event.fire)
    working = (
        f"{name}: {fire.force.lead} {code(force(fire.force), 300)}, intensity {fire.intensity} of {rating}:"
        f" `{fire.roll}` {fire.percent:g}% of {fire.force.compot} = {fire.damage}"
        + (f", with {points(fire.carried)}" if fire.carried else "")
        for fire in event.fire
    )
    return EventText(f"{name}: {scores}.", tuple(working), routine=True)


def _squadron(event: Event) -> EventText | None:
    match event:
        case events.Assigned(fleet=None):
            return EventText(f"The empty counter **{event.squadron}** is taken off.", routine=True)
        case events.Assigned():
            return EventText(f"**{event.squadron}** is assigned to **{event.fleet}**.", routine=True)
        case events.Transferred():
            return EventText(f"**{event.giver}** passes {count(event.number, 'heavy fighter')} to **{event.taker}**.")
        case events.Stranded():
            lost = count(event.number, NOUNS[event.craft])
            left = f"its ships can carry only {event.capacity}" if event.capacity else "no ship is left to carry it"
            return EventText(f"💥 **{event.squadron}** loses {lost}: {left} (5H.24).")
        case events.CutOff():
            idle = f" {listed(event.squadrons)} cannot function (5H.23)." if event.squadrons else ""
            return EventText(f"⚠️ **{event.fleet}** is out of supply.{idle}")
    return None


def _battle(table: Table, event: Event) -> EventText | None:
    match event:
        case events.BattleBegan():
            sides = f"{listed(event.attackers)} against {listed(event.defenders)}"
            return EventText(f"⚔️ **Battle at {where(table, event.at)}**: {sides}.")
        case events.RoundFought():
            return _round(event)
        case events.Lost():
            # The battle's end sums these up.
            how = f"{event.damage} directed by {event.by}" if event.directed else str(event.damage)
            return EventText(f"{SMALL_PRINT}↳ {event.lead} takes {how}: {losses(event)}.", routine=True)
        case events.Captured():
            return EventText(
                f"**{event.fleet}** captures {code(event.ship)}.", (f"Capture by {event.fleet}: `{event.roll}`",)
            )
        case events.BattleEnded():
            return _ended(table, event)
    return None


def narrate(table: Table, event: Event) -> EventText:
    match event:
        case events.Earned():
            sources = ", ".join(f"{amount:g} from {source}" for source, amount in event.sources)
            return EventText(
                f"💰 Turn {table.turn}: **{event.race}** earns {event.income:g} EP, and has {event.treasury:g}.",
                (f"{event.race}'s income: {sources or 'none'}",),
            )
        case events.Spent():
            return _spent(event)
        case events.SupportEnded():
            return EventText(f"**{event.fleet}** is back on its own supply{', unpaid for' if event.unpaid else ''}.")
        case events.Detached():
            ships = ", ".join([event.ships, *event.squadrons])
            return EventText(f"**{event.parent}** detaches {code(ships)} as **{event.fleet}**.", routine=True)
        case events.Moved():
            return _moved(table, event)
        case events.Joined():
            return EventText(f"**{event.fleet}** joins **{event.into}**, with {code(event.ships)}.", routine=True)
        case NotFollowed():
            return EventText(f"{code(event.line)} could not be followed: {event.reason}")
        case events.WorldTaken():
            return EventText(f"🚩 **{event.race}** takes {where(table, event.at)}.")
        case events.ProvinceTaken():
            return EventText(f"{event.race} takes the province {numbered(event.hexes[0])}-{numbered(event.hexes[-1])}.")
        case events.Conceded():
            return EventText(f"**{event.race}** concedes.")
        case events.WarEnded():
            scores = ", ".join(f"{escape(alliance)} {score:g}" for alliance, score in event.scores)
            result = f"**{escape(event.winner)}** wins the war" if event.winner else "The war is drawn"
            return EventText(f"🏁 {result}. Victory points: {scores}.")
    if text := _squadron(event) or _battle(table, event):
        return text
    raise TypeError(event)
