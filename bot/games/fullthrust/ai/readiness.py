"""Step 1A, once the moves are settled: shrouds, drones, power and ordnance."""

from collections.abc import Iterator, Mapping, Sequence

from bot.core.orders import Order
from bot.games.fullthrust.ai.barrage import Barrage
from bot.games.fullthrust.ai.chart import Contact, fire
from bot.games.fullthrust.ai.missiles import lead_ordnance
from bot.games.fullthrust.orders import Defend, Fire, FireSalvo, Grow, Jump, SetPower, Shroud, Switch
from bot.games.fullthrust.rules.gun_pools import reach
from bot.games.fullthrust.rules.power import affords
from bot.games.fullthrust.rules.readiness import most_growable
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import GUNS
from bot.games.fullthrust.units import GROUP_SIZE

QUIET_RANGE = 24  # beyond this a stinger die costs so much that drones are the better use of power


def switched_on(lines: Sequence[Order], kind: type[Switch]) -> bool:
    return any(isinstance(line, kind) and line.number for line in lines)


def make_ready(
    barrage: Barrage, me: Contact, lines: Sequence[Order], later: Sequence[Order], ends: Mapping[str, complex]
) -> Iterator[Order]:
    """`lines` are the ship's so far, `later` its lines for later steps, and `ends` where its side's ships will be."""
    ship, table, foes = me.ship, barrage.table, barrage.foes
    if ship.jump_turn or ship.adrift_until:
        return
    gap = min((abs(foe.coasts_to - ends[ship.tag]) for foe in foes), default=0)
    if ship.generators:
        yield from _grow(table, me, lines) if gap > QUIET_RANGE else ()
        yield SetPower(ship.tag)
    if switched_on(lines, Shroud) or switched_on(lines, Jump):
        return
    ordnance = list(lead_ordnance(barrage, me, lines, ends.values()))
    yield from ordnance
    firing = ordnance or any(isinstance(line, FireSalvo) and line.aim for line in lines)
    firing_later = any(isinstance(line, Defend | Fire) for line in later)
    if ship.working("shroud") and not (firing or firing_later) and _outranged(table, me, foes, ends[ship.tag], gap):
        yield Shroud(ship.tag)


def _grow(table: Table, me: Contact, lines: Sequence[Order]) -> Iterator[Grow]:
    """While they will have time to fight, and no more than a third of its biomass goes on them."""
    ship = me.ship
    most = min(most_growable(table, ship), (ship.hull_left - 2 * ship.hull // 3) // GROUP_SIZE)
    wanted = (Grow(ship.tag, groups) for groups in range(most, 0, -1))
    if table.turn + 2 < table.last_turn and (grow := next((it for it in wanted if affords(ship, [*lines, it])), None)):
        yield grow


def _outranged(table: Table, me: Contact, foes: Sequence[Contact], end: complex, gap: float) -> bool:
    """It will be under fire with no answer, and has no use for its point defence."""
    ship = me.ship
    if me.armed and any(group.side != ship.side for group in table.wings()):
        return False
    if me.armed and any(foe.launchers for foe in foes):
        return False
    furthest = max(map(reach, ship.working(*GUNS)), default=0) if ship.can_attack else 0
    closing = max((foe.thrust for foe in foes), default=0)
    threatened = any(fire(foe.firepower, (end - foe.coasts_to) / foe.heading) for foe in foes)
    return (threatened or not me.armed) and (not furthest or gap > furthest + closing)
