"""Taking worlds and provinces, and winning the war (CW-21)."""

from collections.abc import Collection
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import escape
from bot.games.campaign.events import Conceded, ProvinceTaken, WarEnded, WorldTaken
from bot.games.campaign.rules.battles import close_battles
from bot.games.campaign.rules.capacity import destroy_surplus
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.state import Table


def _occupier(table: Table, hexes: Collection[int], owner: str, home: str) -> str | None:
    """Who takes a place: the enemy with the most ships there, if its owner's alliance has none. Allies give back."""
    fleets = [fleet for fleet in table.fleets.values() if fleet.at in hexes]
    if not fleets or any(table.alliance(fleet.race) == table.alliance(owner) for fleet in fleets):
        return None
    race = max(fleets, key=lambda fleet: len(fleet.ships)).race
    return home if table.alliance(home) == table.alliance(race) and not table.races[home].conceded else race


def occupy(turn: TurnContext) -> None:
    table = turn.table
    for world in list(table.worlds.values()):
        if race := _occupier(table, [world.at], world.owner, world.home):
            table.worlds[world.at] = replace(world, owner=race)
            turn.tell(WorldTaken(world.at, race))
    for place, province in enumerate(table.provinces):
        owners = {table.alliance(table.worlds[at].owner) for at in province.hexes if at in table.worlds}
        race = _occupier(table, province.hexes, province.owner, province.home)
        if race and table.alliance(province.owner) not in owners:
            table.provinces[place] = replace(province, owner=race)
            turn.tell(ProvinceTaken(province.hexes, race))


def race_score(table: Table, race: str) -> float:
    worlds = (world for world in table.worlds.values() if world.owner == race)
    taken = sum(world.points for world in worlds if table.alliance(world.home) != table.alliance(race))
    return table.races[race].points + taken


def score(table: Table, alliance: str) -> float:
    return sum(race_score(table, race.name) for race in table.races.values() if race.alliance == alliance)


def check_end(turn: TurnContext, *, turn_over: bool) -> None:
    """End the war if one alliance alone holds a capital, or on points once every alliance has had its turn."""
    table = turn.table
    standing = [
        alliance
        for alliance in table.alliances
        if any(table.worlds[race.capital].owner == race.name for race in table.members(alliance))
    ]
    scores = {alliance: score(table, alliance) for alliance in standing}
    leaders = [alliance for alliance in standing if scores[alliance] == max(scores.values())]
    target = table.victory.target
    round_over = turn_over and table.turn % len(table.alliances) == 0
    won_early = round_over and target is not None and len(leaders) == 1 and scores[leaders[0]] >= target
    if len(standing) < 2 or won_early or (turn_over and table.turn >= table.last_turn):
        table.over, table.winner = True, leaders[0] if len(leaders) == 1 else None
        turn.tell(WarEnded(table.winner, tuple((alliance, score(table, alliance)) for alliance in table.alliances)))


def concede(turn: TurnContext, name: str) -> None:
    """Take a race out of the war. Its ships leave the map, and its worlds lie open."""
    table = turn.table
    if table.races[name].conceded:
        raise Illegal(f"{escape(name)} has already conceded.")
    table.races[name] = replace(table.races[name], conceded=True)
    turn.tell(Conceded(name))
    check_end(turn, turn_over=False)
    if not table.over:
        for fleet in table.fleets_of(name):
            del table.fleets[fleet.tag]
        destroy_surplus(TurnContext(table, turn.step))
        close_battles(turn)
