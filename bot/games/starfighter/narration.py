"""Events in words: the outcome, and then the dice that led to it."""

from collections.abc import Sequence

from bot.core.events import Event, EventText
from bot.core.text import count, escape, listed
from bot.core.words import called
from bot.games.starfighter import events as e
from bot.games.starfighter.state import Table

_LEAVING = {"withdrawn": "leaves the board, and has withdrawn", "escaped": "crosses the board and escapes"}


def _harm(effects: Sequence[str]) -> str:
    """All that one shot's damage dice did, added up."""
    hull = effects.count("1 hull") + 2 * effects.count("2 hull")
    lost = {"hull": hull, "engine": effects.count("engine"), "cannon": effects.count("cannon")}
    parts = [f"{number} {part}" for part, number in lost.items() if number]
    if "destroyed" in effects:
        return "takes a fatal hit"
    if not parts:
        return "is hit in a system that is already dead"
    wasted = effects.count("wasted")
    return f"loses {listed(parts)}" + (f" (and {count(wasted, 'hit')} on systems already dead)" if wasted else "")


def narrate(table: Table, event: Event) -> EventText:
    match event:
        case e.WaveArrived(wave, craft):
            return EventText(f"**Wave {wave}** arrives: {listed(craft)}.")
        case e.InitiativeRolled(rolls, order, tailed):
            dice = ", ".join(f"{roll.identity.unit} {roll.score}" for roll in rolls)
            moving = listed((f"{tag} (tailed)" if tag in tailed else tag for tag in order), 40)
            turn = f"Turn {table.turn}"  # one report can span several
            return EventText(
                f"**{turn}**, order of movement: {moving}.", (f"{turn} initiative, with ties rolled again: `{dice}`",)
            )
        case e.ThrottlesSet(throttles, rolls):
            dice = ", ".join(f"{roll.identity.unit} {roll.score}" for roll in rolls)
            rolled = (f"Throttles, 1-2 low, 3-5 high, 6 afterburner: `{dice}`",) if rolls else ()
            return EventText(
                f"Throttles: {listed((f'**{tag}** {setting}' for tag, setting in throttles), 40)}.", rolled
            )
        case e.Moved(craft, path, at, facing, status):
            return EventText(f"**{craft}** `{' '.join(path)}` {_LEAVING.get(status, f'to {at}, facing {facing}')}.")
        case e.Fired(firer, target, length, roll):
            dice = f"{count(roll.pool.dice, 'die', 'dice')} {roll.pool.why} `{roll}`"
            working = f"{firer} → {target}, {count(length, 'hex', 'hexes')}: {dice} {count(roll.score, 'hit')}"
            return EventText(f"**{firer}** {'hits' if roll.score else 'misses'} {target}.", (working,))
        case e.Damaged(firer, target, roll, effects):
            working = f"{firer} → {target}, damage `{roll}`: 1-2 hull, 3 engine, 4 cannon, 5 two hull, 6 destroyed"
            return EventText(f"{called(table.craft[target])} {_harm(effects)}.", (working,))
        case e.Destroyed(craft, by):
            return EventText(f"💥 {called(table.craft[craft])} is destroyed by {by}.")
        case e.Conceded(side):
            return EventText(f"🏳️ **{escape(side)}** concedes.")
        case e.MissionEnded(winner, kills):
            tally = listed(f"{tag} {number}" for tag, number in kills) or "none"
            return EventText(
                f"🏁 **{f'{escape(winner)} wins' if winner else 'The mission is a draw'}**. Kills: {tally}."
            )
    raise TypeError(f"{table.name} has no words for {event}")
