"""Step 1A, once the moves are settled: power, ordnance and the orders of a ship's systems."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import ShipEstimate
from bot.games.fullthrust.ai.ordnance import aim_ordnance
from bot.games.fullthrust.ai.ordnance_forecast import OrdnanceForecast
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.ordnance import FireOrdnance
from bot.games.fullthrust.orders.power import SetPower
from bot.games.fullthrust.orders.systems import Switch, open_switches, switched_on
from bot.games.fullthrust.state import Table


@dataclass(frozen=True, slots=True)
class Situation:
    """What a system has to go on, when it suggests an order."""

    table: Table
    me: ShipEstimate
    foes: Sequence[ShipEstimate]
    lines: Sequence[Order]  # the ship's, so far
    end: complex  # where its move ends
    gap: float  # from there to where the nearest enemy would coast


def system_orders(
    forecast: OrdnanceForecast,
    me: ShipEstimate,
    lines: Sequence[Order],
    later: Sequence[Order],
    ends: Mapping[str, complex],
) -> Iterator[Order]:
    """A ship's power, ordnance and system orders.

    `lines` are its own so far, `later` its lines for later steps, and `ends` where its side's ships will be.
    """
    ship, table, foes = me.ship, forecast.table, forecast.foes
    if ship.barred_from("system orders"):
        return
    gap = min((abs(foe.coasts_to - ends[ship.tag]) for foe in foes), default=0)
    situation = Situation(table, me, foes, lines, ends[ship.tag], gap)
    switches = open_switches(table, ship)
    yield from _suggested(situation, (switch for switch in switches if "attack" not in switch.bars))
    if ship.traits.uses_power:
        yield SetPower(ship.tag)
    if switched_on(lines, barring="attack"):
        return
    ordnance = list(aim_ordnance(forecast, me, lines, ends.values()))
    yield from ordnance
    firing = ordnance or any(isinstance(line, FireOrdnance) and line.aim for line in lines)
    if not firing and not any(isinstance(line, Defend | Fire) for line in later):
        yield from _suggested(situation, (switch for switch in switches if "attack" in switch.bars))


def _suggested(situation: Situation, switches: Iterable[type[Switch]]) -> Iterator[Order]:
    for switch in switches:
        if order := switch.suggest(situation):
            yield order
