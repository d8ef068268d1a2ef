"""What stops a battle plan that says `break if`."""

from bot.core.events import Event
from bot.games.fullthrust.events import Destroyed, ShipHit, ThresholdChecked
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units.parts import whole_tag


def condition_met(view: View, event: Event) -> str | None:
    table = view.table
    match event:
        case Destroyed(tag, side) if side == view.side:
            return "ship lost" if tag in table.ships else "group lost" if whole_tag(tag) in table.groups else None
        case ThresholdChecked(ship=tag, lost=lost) | ShipHit(target=tag, wrecked=lost) if lost:
            return "system lost" if table.ships[tag].side == view.side else None
    return None
