"""`break if`: stop a battle plan and ask its player, when a loss of some kind happens."""

from bot.core.errors import Unreadable
from bot.core.events import Event
from bot.core.orders import Break
from bot.core.text import listed
from bot.games.fullthrust.events import Destroyed, ShipHit, ThresholdChecked
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.stages import BREAKS
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units.parts import whole_tag


def read_break(words: Words) -> Break:
    condition = words.keyword(*BREAKS)
    if condition is None:
        raise Unreadable("A break is one of: " + listed(f"`break if {each}`" for each in BREAKS) + ".")
    return Break("", condition, "activation")


def condition_met(view: View, event: Event) -> str | None:
    """The condition that an event meets for the view's side, if any."""
    table = view.table
    match event:
        case Destroyed(tag, side) if side == view.side:
            if tag in table.ships:
                return "ship lost"
            if whole_tag(tag) in table.groups:
                return "group lost"
        case ThresholdChecked(ship=tag, lost=lost) | ShipHit(target=tag, wrecked=lost):
            if lost and table.ships[tag].side == view.side:
                return "system lost"
    return None
