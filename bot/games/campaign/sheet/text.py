"""The text of `/unit`: a fleet with its squadrons, capacity and ComPot; a squadron; or a race's economy."""

from collections import Counter

from bot.core.errors import Refusal
from bot.core.text import code, count, escape, listed
from bot.games.campaign.components import Fleet, Race, Squadron
from bot.games.campaign.counters import Design
from bot.games.campaign.hexes import distance, numbered
from bot.games.campaign.names import is_race
from bot.games.campaign.narration import where
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.capacity import NOUNS, capacity, room, why_barred
from bot.games.campaign.rules.economy import income
from bot.games.campaign.rules.movement import speed
from bot.games.campaign.rules.strength import compot, equivalents, squadron_compot
from bot.games.campaign.rules.supply import linked, supplied
from bot.games.campaign.rules.victory import race_score
from bot.games.campaign.ship_lists import Piece, pick_of, pieces, write_list
from bot.games.campaign.state import Table, View


def unit_text(view: View, tag: str) -> list[str]:
    table = view.table
    if tag in table.fleets:
        return _fleet(view, table.fleets[tag])
    if tag in table.squadrons:
        squadron = table.squadrons[tag]
        host = table.fleets.get(squadron.fleet or "")
        at = f", at {where(table, host.at)}" if host else ""
        return [
            f"### {tag}, {squadron.race}{at}",
            _squadron(table, squadron),
            *([_capacity(table, host)] if host and squadron.craft == "heavy" else []),
        ]
    if not is_race(tag):
        raise Refusal(f"There is no fleet **{tag}** on the map.")
    return _race(table, table.race_of(tag))


def _squadron(table: Table, squadron: Squadron) -> str:
    noun = NOUNS[squadron.craft]
    if not squadron.fleet:
        return f"**{squadron.tag}** is a spare counter for {noun}s: `{squadron.tag} assign <fleet>`."
    idle = "" if supplied(table, table.fleets[squadron.fleet]) else " It cannot function out of supply (5H.23)."
    return (
        f"**{squadron.tag}** with {squadron.fleet}: {count(squadron.strength, noun)}, ComPot"
        f" {squadron_compot(table, squadron)}, room for {room(table, squadron)} more.{idle}"
    )


def _piece(table: Table, fleet: Fleet, piece: Piece) -> tuple[str, str]:
    factors = " + ".join(str(table.factors(ship)) for ship in piece)
    craft = {
        "fighter": sum(s.fighters for s in piece),
        "heavy fighter": sum(s.heavy for s in piece),
        "PF": sum(s.pfs for s in piece),
    }
    aboard = "".join(f", {number:g} {noun}{'' if number == 1 else 's'}" for noun, number in craft.items() if number)
    carried = capacity(table, piece, fleet.race)
    links = (
        f"carries {carried}"
        if carried
        else f"carries none ({(why_barred(table, piece[0], fleet.race) or '').partition(':')[0]})"
    )
    command = max(table.design(ship).command for ship in piece)
    return str(pick_of(table, piece, fleet.race)), f"factors {factors}, command {command}{aboard}, {links}"


def _supply(table: Table, fleet: Fleet) -> str:
    support = ""
    if fleet.support:
        support = f" It is {'adopted by' if fleet.support == 'adopted' else 'an expedition with'} {fleet.host}."
    if linked(table, fleet):
        return f"In supply from the capital.{support}"
    return f"{'Supplied, but not from its capital' if supplied(table, fleet) else '⚠️ Out of supply'}.{support}"


def _capacity(table: Table, fleet: Fleet) -> str:
    carried = sum(each.strength for each in table.aboard(fleet, "heavy"))
    most = capacity(table, fleet.ships, fleet.race)
    return f"{fleet.tag} has capacity for **{most}** casual heavy fighters, with {carried} aboard."


def _fleet(view: View, fleet: Fleet) -> list[str]:
    table, alliance = view.table, view.table.alliance(fleet.race)
    kinds = Counter(_piece(table, fleet, piece) for piece in pieces(fleet.ships))
    near = sorted(table.enemies(alliance), key=lambda enemy: distance(fleet.at, enemy.at))[:5]
    ranges = (
        f"{each.tag} at {numbered(each.at)} ({distance(fleet.at, each.at)} away, ComPot {compot(table, [each])})"
        for each in near
    )
    return [
        f"### {fleet.tag} {escape(fleet.name)}".rstrip() + f", {fleet.race}, at {where(table, fleet.at)}",
        f"{code(write_list(table, fleet.ships, fleet.race), 400)}: ComPot **{compot(table, [fleet])}**, pins"
        f" like {equivalents(table, [fleet]).value:g} ships, speed {speed(table, fleet)}. {_supply(table, fleet)}",
        _capacity(table, fleet),
        *(_squadron(table, each) for each in table.aboard(fleet)),
        *(f"- {times(number, code(name))} {facts}" for (name, facts), number in kinds.items()),
        *([f"Your standing order: `react {view.reactions[fleet.tag]}`."] if fleet.tag in view.reactions else []),
        *([f"-# Nearest enemies: {listed(ranges)}."] if near else []),
    ]


def _race(table: Table, race: Race) -> list[str]:
    earned = sum(amount for _, amount in income(table, race.name))
    counters = squadrons.counters(table, race.name)
    designs = (table.designs[key] for key in race.designs.values())
    fleets = (f"{fleet.tag} at {numbered(fleet.at)}" for fleet in table.fleets_of(race.name))
    return [
        f"### {race.tag} {race.name}, of {escape(race.alliance)}",
        f"**{race.ep:g} EP**, and {race_score(table, race.name):g} VP. It earns {earned:g} a"
        f" turn, and can build {count(race.shipyard, 'ship')} at {where(table, race.capital)}.",
        f"Fleets and bases: {listed(fleets, 20) or 'none'}.",
        *(_squadron(table, each) for each in counters if each.fleet),
        f"Spare counters: {listed(each.tag for each in counters if not each.fleet) or 'none'}. It uses"
        f" {len(squadrons.in_use(table, race.name))} of the {table.options.casual_limit} allowed at once (5H.11).",
        "**Price list**, with attack-defence(fighters)/crippled",
        *(_price_line(each) for each in designs if each.cost is not None),
    ]


def _price_line(design: Design) -> str:
    line = f"- `{design.code}` **{design.cost:g} EP**: {str(design).removesuffix('/None')}"
    return f"{line}, command {design.command}" if design.command else line


def times(number: int, name: str) -> str:
    return f"{number} × {name}" if number > 1 else name
