"""Step 5B, and the end of the battle."""

from bot.core.errors import Illegal
from bot.core.text import escape
from bot.games.fullthrust.events import BattleEnded, BurntOut, Conceded
from bot.games.fullthrust.registry import SPECS
from bot.games.fullthrust.rules.activation import activatable
from bot.games.fullthrust.rules.context import EventLog, StepContext
from bot.games.fullthrust.rules.dogfights import dissolve
from bot.games.fullthrust.rules.fighter_fire import lapse
from bot.games.fullthrust.rules.movement import withdraw
from bot.games.fullthrust.rules.splitting import reunite
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Power


def clear_marks(context: StepContext) -> None:
    """Reset for the next turn: weapons are free (SEQ-15), skirmishes end (INT-5), factors are spent (ATK-10)."""
    table = context.table
    for group in table.groups.values():
        if group.skirmish:
            group.dogfight = None
    dissolve(table)
    reunite(context)
    for group in table.groups.values():
        if group.spent_factor and group.factors:
            group.factors -= 1
        group.fired = group.spent_factor = group.intercepted = group.skirmish = False
        group.attack, group.foes = None, []
    for ship in table.ships.values():
        ship.activated, ship.thrusted, ship.recovered = False, False, 0
        ship.power = Power()
        for system in ship.systems:
            if system.used:
                system.used = False
    for spec in SPECS.values():
        spec.end_turn(table)
    _clear_markers(context)


def _clear_markers(context: StepContext) -> None:
    """Remove all markers but live missiles. New ones will reuse the tags, so missions on the old ones end."""
    table = context.table
    for missile in table.flying_markers():
        if missile.last_turn <= table.turn:
            missile.status = "spent"
            context.tell(BurntOut(missile.tag))
    gone = table.markers.keys() - {missile.tag for missile in table.flying_markers()}
    for sealed in context.sealed.values():
        sealed.missions = {
            tag: mission for tag, mission in sealed.missions.items() if gone.isdisjoint((tag, mission.target))
        }
    table.markers = {missile.tag: missile for missile in table.flying_markers()}


def next_turn(context: StepContext) -> None:
    """Start the next turn or, at the limit, give the battle to the side that has destroyed the most points."""
    table = context.table
    if table.turn < table.last_turn:
        table.turn += 1
        return
    scores = {side: table.sides[side].score for side in _sides_with_ships(table)}
    leaders = [side for side, score in scores.items() if score == max(scores.values())]
    _end(context, leaders[0] if len(leaders) == 1 else None, on_points=True)


def check_last_side(log: EventLog) -> None:
    """End the battle if only one side has ships, once its enemies' fighters and salvoes have had their shots."""
    table = log.table
    with_ships = _sides_with_ships(table)
    beaten = [side for side in table.sides if side not in with_ships]
    if len(with_ships) > 1 or (
        with_ships and log.step == "4A" and any(any(activatable(table, side)) for side in beaten)
    ):
        return
    _end(log, with_ships[0] if with_ships else None, on_points=False)


def concede(log: EventLog, side: str) -> None:
    """Take a side's forces off the table. Any other sides fight on."""
    table = log.table
    if table.over:
        return
    if table.sides[side].conceded:
        raise Illegal(f"{escape(side)} has already conceded.")
    table.sides[side].conceded = True
    log.tell(Conceded(side))
    others = [other for other in _sides_with_ships(table) if other != side]
    if len(others) < 2:
        _end(log, next(iter(others), None), on_points=False)
        return
    for ship in table.flying_ships(side):
        withdraw(table, ship)
    for group in table.flying_groups(side):
        group.status = "withdrawn"
    for marker in table.flying_markers(side):
        marker.status = "spent"
    for group in table.flying_groups():
        if group.attack and not table.live(group.attack.target):
            lapse(log, group)
    for pending in (table.interceptions, table.driven_off):
        pending[:] = [each for each in pending if table.live(each.escort) and table.live(each.group)]
    dissolve(table)


def _sides_with_ships(table: Table) -> list[str]:
    sides = {ship.side for ship in table.flying_ships()}
    return [side for side in table.sides if side in sides]


def _end(log: EventLog, winner: str | None, *, on_points: bool) -> None:
    table = log.table
    table.over, table.winner = True, winner
    log.tell(BattleEnded(winner, on_points, tuple((side.name, side.score) for side in table.sides.values())))
