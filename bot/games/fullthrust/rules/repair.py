"""Step 5A: damage control (SEQ-14), and what follows from damage that is not mended."""

from collections import Counter

from bot.core.dice import Roll
from bot.games.fullthrust.events import CoreLost, RepairTried
from bot.games.fullthrust.orders import Dump, Repair
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.damage import hit_ship, sink
from bot.games.fullthrust.rules.movement import withdraw
from bot.games.fullthrust.rules.notices import not_followed
from bot.games.fullthrust.rules.play import StepContext
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Ship

MOST_PARTIES = 3
REGROWTH = 4  # what a Sa'Vasku repair needs
REGROWTH_BIOMASS = 1  # what it uses if it succeeds
REACTOR_EXPLODES = 5  # or more
LEECH_DAMAGE = 2


def repairable(ship: Ship) -> list[System]:
    """Only threshold losses can be mended. Salvoes are lost with their magazine or rack, so that is not mended."""
    return [each for each in ship.systems if each.hits > each.wrecked and each.kind not in ("magazine", "rack")]


def budget(ship: Ship) -> int:
    """Its damage control parties or, for a Sa'Vasku ship with biomass to spare, its repair pool."""
    return (ship.power.repair if ship.hull_left > REGROWTH_BIOMASS else 0) if ship.generators else ship.parties


def best_effort(ship: Ship, system: System) -> int:
    """The most that can usefully be spent on it: three parties, or its mass in power."""
    return system.mass if ship.generators else MOST_PARTIES


def mending_faces(ship: Ship, parties: int) -> range:
    """The faces on which a repair succeeds."""
    return range(REGROWTH, 7) if ship.generators else range(1, parties + 1)


def melting(ship: Ship) -> bool:
    return any(not system.working for system in ship.named("reactor"))


def has_work(ship: Ship) -> bool:
    return melting(ship) or bool(budget(ship) and repairable(ship))


def has_choice(ship: Ship) -> bool:
    damaged = repairable(ship)
    return melting(ship) or (len(damaged) > 1 and budget(ship) < sum(best_effort(ship, each) for each in damaged))


def roll_repairs(play: StepContext) -> None:
    """One die a system, which must not exceed the parties on it. A drive regains one step."""
    for order in play.given(Repair):
        ship, effort = play.table.ships[order.unit], order.parties or 0
        if not budget(ship):
            not_followed(play, order, "Its earlier repairs used the last biomass that it could spare.")
            continue
        system, roll = ship.system(order.system), play.roll(D6, "repair", order.unit, order.system)
        fixed = roll.score in mending_faces(ship, effort)
        play.tell(RepairTried(order.unit, order.system, effort, roll, fixed))
        if fixed:
            ship.mend(system)
            ship.consumed += REGROWTH_BIOMASS if ship.generators else 0


def fester(play: StepContext) -> None:
    """Leeches feed, a broken reactor explodes on a 5 or 6 unless it is dumped, and air runs out."""
    turn, dumped = play.table.turn, {order.unit for order in play.given(Dump)}
    for ship in play.table.fleet():
        if ship.adrift_until is not None and ship.adrift_until <= turn:
            ship.adrift_until = None
        if melting(ship) and ship.tag in dumped:
            _core_lost(play, ship, "reactor", None, fatal=False)
            withdraw(play.table, ship)
        elif melting(ship):
            roll = play.roll(D6, "reactor", ship.tag)
            _core_lost(play, ship, "reactor", roll, fatal=roll.score >= REACTOR_EXPLODES)
        if ship.status == "flying" and ship.air_until is not None and ship.air_until <= turn:
            _core_lost(play, ship, "lifesupport", None, fatal=True)
        feeding = Counter(leech.side for leech in ship.named("leech") if leech.ready_turn <= turn)
        for side, leeches in feeding.items():
            if ship.status == "flying":
                hit_ship(play, ship, ship, 0, Damage(Counter({0: LEECH_DAMAGE * leeches})), side)


def _core_lost(play: StepContext, ship: Ship, system: str, roll: Roll | None, *, fatal: bool) -> None:
    play.tell(CoreLost(ship.tag, system, roll, fatal))
    if fatal:
        sink(play, ship.side, ship)
