"""Directed damage: one enemy unit a round, at a price (CW-17)."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.games.campaign.components import Combatant, Ship
from bot.games.campaign.rules.battles import opponent
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.hits import LossTally, can_be_crippled, hull_hit, in_force
from bot.games.campaign.ship_lists import Pick, Piece, matching, pieces
from bot.games.campaign.state import Table


class DirectedHit(NamedTuple):
    piece: Piece
    kill: bool
    cost: int


def _defences(table: Table, ship: Ship) -> list[int]:
    """The defence of each side that the ship has left, with its pods."""
    now = table.factors(ship).defence
    return [now, table.factors(ship, flipped=True).defence] if can_be_crippled(table, ship) else [now]


def _hits_on(table: Table, combatant: Combatant, piece: Piece) -> Iterator[DirectedHit]:
    """Crippling the piece, if any of it can be, and destroying it. A mauler pays one for one, up to its attack."""

    def cost(defence: int) -> int:
        mauled = min(defence, combatant.mauler)
        return mauled + (defence - mauled) * table.combat.directed

    defences = [_defences(table, ship) for ship in piece]
    if fronts := [sides[0] for sides in defences if len(sides) > 1]:
        yield DirectedHit(piece, kill=False, cost=cost(sum(fronts)))
    yield DirectedHit(piece, kill=True, cost=cost(sum(map(sum, defences))))


def possible_hits(table: Table, combatant: Combatant) -> Iterator[DirectedHit]:
    """Every way to direct damage. A group's carrier can be hit only as far as its escorts have been, or with them."""
    for piece in pieces(ship for _, ship in in_force(table, opponent(table, combatant))):
        yield from _hits_on(table, combatant, piece)
        if len(piece) > 1:
            carrier, *escorts = piece
            yield from (shot for escort in escorts for shot in _hits_on(table, combatant, (escort,)))
            if all(escort.crippled for escort in escorts):
                yield from (shot for shot in _hits_on(table, combatant, (carrier,)) if not shot.kill)


def affordable(table: Table, combatant: Combatant) -> Iterator[DirectedHit]:
    """The hits that this round's damage will pay for."""
    damage = opponent(table, combatant).damage_to_take or 0
    return (shot for shot in possible_hits(table, combatant) if shot.cost <= damage)


def best_hit(table: Table, combatant: Combatant) -> DirectedHit | None:
    """The largest kill that can be paid for, since only a kill is worth the price."""
    kills = (shot for shot in affordable(table, combatant) if shot.kill)
    return max(kills, key=lambda shot: sum(table.design(ship).front.defence for ship in shot.piece), default=None)


def named_hit(table: Table, combatant: Combatant, pick: Pick, kill: bool) -> DirectedHit | None:
    """The hit on a named unit, if it can be paid for. It cripples, unless that is done or the order says `kill`."""
    open_to = list(affordable(table, combatant))
    for piece in matching(table, dict.fromkeys(shot.piece for shot in open_to), pick, ""):
        if found := [shot for shot in open_to if shot.piece == piece and (shot.kill or not kill)]:
            return found[0]
    return None


def strike(turn: TurnContext, target: Combatant, shot: DirectedHit) -> None:
    table, tally = turn.table, LossTally(turn, target)
    for ship in shot.piece[::-1]:
        steps = len(_defences(table, ship))
        for _ in range(steps if shot.kill else steps - 1):
            fleet, now = next(pair for pair in in_force(table, target) if pair[1].id == ship.id)
            tally.take(hull_hit(table, fleet, now))
    tally.settle(
        shot.cost, directed=True, damage_to_take=(target.damage_to_take or 0) - shot.cost, carried=target.carried
    )
