"""Each race's losses and best fleets, for the report of a game."""

from collections import Counter
from collections.abc import Sequence

from bot.core.game import BEST, EventJson, SideResult
from bot.core.text import code, count, escape
from bot.games.campaign.components import Race
from bot.games.campaign.narration import tallied
from bot.games.campaign.rules.victory import race_score
from bot.games.campaign.state import Table


def results(table: Table, events: Sequence[EventJson]) -> list[SideResult]:
    return [_result(table, race, events) for race in table.races.values()]


def _result(table: Table, race: Race, events: Sequence[EventJson]) -> SideResult:
    losses = [event for event in events if event["kind"] == "Lost"]
    wrecks = (each for loss in losses for each in loss["casualties"] if each["destroyed"])
    ships = tallied(each["code"] for each in wrecks if each["race"] == race.name)
    casual = sum(number for loss in losses for source, number in loss["craft"] if source[:2] == f"{race.tag}H")
    stranded = (event for event in events if event["kind"] == "Stranded" and event["craft"] == "heavy")
    casual += sum(event["number"] for event in stranded if event["race"] == race.name)
    worlds = (
        f"the world {escape(each.name)}" for each in table.worlds.values() if each.home == race.name != each.owner
    )
    damage: Counter[str] = Counter()
    kills: Counter[str] = Counter()
    for loss in (each for each in losses if each["by"][0] == race.tag):
        damage[loss["by"]] += loss["damage"]
        kills[loss["by"]] += sum(each["destroyed"] for each in loss["casualties"])
    score = f"{race_score(table, race.name):g} VP"
    if race.alliance != race.name:
        score += f" for {escape(race.alliance)}"
    lost = list(worlds)
    if ships:
        lost.append(code(ships, 400))
    if casual:
        lost.append(count(casual, "casual heavy fighter"))
    best = [_deeds(tag, dealt, kills[tag]) for tag, dealt in damage.most_common(BEST)]
    return SideResult(race.name, score, lost, best)


def _deeds(tag: str, damage: int, kills: int) -> str:
    text = f"**{tag}** led {damage} damage"
    return f"{text}, destroying {count(kills, 'unit')}" if kills else text
