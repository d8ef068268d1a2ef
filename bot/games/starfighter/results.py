"""How each side has fared: its kills, its losses and its best pilots."""

from collections import Counter
from collections.abc import Sequence

from bot.core.game import BEST, EventJson, SideResult
from bot.core.text import count
from bot.core.words import called
from bot.games.starfighter.state import Craft, Table


def results(table: Table, events: Sequence[EventJson]) -> list[SideResult]:
    hits: Counter[str] = Counter()
    fates = {}
    for event in events:
        if event["kind"] == "Fired":
            hits[event["firer"]] += event["roll"]["score"]
        elif event["kind"] == "Destroyed":
            fates[event["craft"]] = f" by {event['by']} on turn {event['turn']}"

    def score(craft: Craft) -> tuple[bool, int, int]:
        return craft.status == "escaped", craft.kills, hits[craft.tag]

    def result(side: str) -> SideResult:
        own = [craft for craft in table.craft.values() if craft.side == side]
        losses = [f"{called(each)}, destroyed{fates.get(each.tag, '')}" for each in own if each.status == "destroyed"]
        losses += [f"{called(each)}, withdrawn" for each in own if each.status == "withdrawn"]
        ranked = sorted((craft for craft in own if any(score(craft))), key=score, reverse=True)
        best = [f"{called(craft)}: {_deeds(*score(craft))}" for craft in ranked[:BEST]]
        return SideResult(side, count(sum(craft.kills for craft in own), "kill"), losses, best)

    return [result(side) for side in table.sides]


def _deeds(escaped: bool, kills: int, hits: int) -> str:
    deeds = {"escaped": escaped, count(kills, "kill"): kills, count(hits, "hit"): hits}
    return ", ".join(deed for deed, done in deeds.items() if done)
