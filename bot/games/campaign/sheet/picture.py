"""The picture that goes with `/unit`: a fleet's ships and squadrons, or a race's fleets."""

from collections import Counter
from collections.abc import Iterable

from bot.core.pictures import BoxRow, Sheet, SystemCard
from bot.core.text import count, shorten
from bot.games.campaign.components import Fleet, Race, Ship, Squadron
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.capacity import FULL_SQUADRON, NOUNS, capacity
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.rules.victory import race_score
from bot.games.campaign.sheet.text import times
from bot.games.campaign.state import Table

MOST_CARDS = 36


def unit_picture(table: Table, tag: str) -> Sheet | None:
    """A squadron is shown with the fleet that carries it, so a spare counter has no picture."""
    if squadron := table.squadrons.get(tag):
        return _fleet(table, table.fleets[squadron.fleet]) if squadron.fleet else None
    return _fleet(table, table.fleets[tag]) if tag in table.fleets else _race(table, table.race_of(tag))


def _fleet(table: Table, fleet: Fleet) -> Sheet:
    world = f" {table.worlds[fleet.at].name}" if fleet.at in table.worlds else ""
    strength, room = compot(table, [fleet]), capacity(table, fleet.ships, fleet.race)
    supply = "" if supplied(table, fleet) else ", out of supply"
    key = f"Its ships can carry {count(room, 'heavy fighter')}."
    if any(ship.crippled for ship in fleet.ships):
        key += " Those in brackets are crippled."
    cards = _ships(table, fleet.ships)
    ships = ", ".join(card.label for card in cards)
    return Sheet(
        title=f"{fleet.tag} {fleet.name}".strip(),
        subtitle=f"{fleet.race}, at {numbered(fleet.at)}{world}" + supply,
        sides=list(table.races),
        side=list(table.races).index(fleet.race),
        figure=(str(strength), "ComPot"),
        rows=_squadrons(table.aboard(fleet)),
        cards=cards,
        key=key,
        alt=shorten(f"Sheet of {fleet.tag}, ComPot {strength}: {ships}.", 1000),
    )


def _ships(table: Table, ships: Iterable[Ship]) -> list[SystemCard]:
    kinds = Counter(
        (
            "+".join([table.design(ship).code, *(table.designs[pod].code for pod in ship.pods)]),
            str(table.factors(ship)),
            ship.crippled,
            bool(table.design(ship).speed),
        )
        for ship in ships
    )
    return [
        SystemCard(
            label=times(number, f"({name})" if crippled else name),
            condition="impaired" if crippled else "working",
            note=f"factors {factors}",
            glyph="ship" if moves else "base",
        )
        for (name, factors, crippled, moves), number in kinds.items()
    ]


def _squadrons(squadrons: Iterable[Squadron]) -> list[BoxRow]:
    return [
        BoxRow(
            label=each.tag,
            boxes=FULL_SQUADRON,
            lost=0,
            vacant=FULL_SQUADRON - each.strength,
            note=f"{NOUNS[each.craft]}s",
        )
        for each in squadrons
    ]


def _race(table: Table, race: Race) -> Sheet:
    fleets = table.fleets_of(race.name)
    cards = [
        SystemCard(
            label=f"{fleet.tag} at {numbered(fleet.at)}",
            condition="working" if supplied(table, fleet) else "impaired",
            note=f"ComPot {compot(table, [fleet])}" if supplied(table, fleet) else "out of supply",
            glyph="base" if table.is_fixed(fleet) else "ship",
        )
        for fleet in fleets
    ]
    return Sheet(
        title=f"{race.tag} {race.name}",
        subtitle=f"{race.alliance}, {race.ep:g} EP, {race_score(table, race.name):g} VP",
        sides=list(table.races),
        side=list(table.races).index(race.name),
        figure=(str(sum(compot(table, [fleet]) for fleet in fleets)), "ComPot"),
        rows=_squadrons(each for fleet in fleets for each in table.aboard(fleet)),
        cards=cards[:MOST_CARDS],
        key=f"And {len(cards) - MOST_CARDS} more." if len(cards) > MOST_CARDS else "",
        alt=shorten(f"Fleets of {race.name}: {', '.join(card.label for card in cards) or 'none'}.", 1000),
    )
