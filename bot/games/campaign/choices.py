"""The orders worth offering in menus and autocomplete. `legality.add_order` weeds out those that would not work.

A list of ships is put together by menu one ship at a time: each choice is the drafted line with one more.
"""

from collections.abc import Iterator, Sequence

from bot.core.orders import Choice, Order
from bot.games.campaign.legality import after
from bot.games.campaign.menus import battle, movement, production
from bot.games.campaign.names import is_race
from bot.games.campaign.stages import ROUND
from bot.games.campaign.state import View


def choices(view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterator[Choice]:
    own = [order for order in draft if order.unit == unit]
    if stage in ROUND and unit in view.table.camps:
        yield from battle.choices(view, stage, view.table.camps[unit], own)
    elif stage == "movement" and unit not in view.table.squadrons:
        yield from movement.choices(view, unit, draft)
    elif stage == "retrograde" and unit in view.table.fleets:
        yield from movement.retrogrades(view.table, view.table.fleets[unit])
    elif unit in view.table.squadrons:
        table = after(view, [order for order in draft if order.unit != unit or order.kind == "assign"])
        yield from production.for_squadron(table, stage, table.squadrons[unit], own)
    elif stage == "production":
        table = after(view, [order for order in draft if order.unit != unit])
        if is_race(unit):
            yield from production.builds(table, table.race_of(unit), own)
        elif unit in table.fleets:
            yield from production.upkeep(table, table.fleets[unit], own)
