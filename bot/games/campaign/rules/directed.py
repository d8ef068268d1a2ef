"""Directed damage: one enemy unit a round, at a price (CW-17)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.games.campaign.rules.battles import foe
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.hits import LossTally, in_force, open_hits
from bot.games.campaign.ship_lists import Pick, Piece, matching, pieces
from bot.games.campaign.state import Combatant, Ship, Table


@dataclass(frozen=True, slots=True)
class DirectedHit:
    piece: Piece
    kill: bool
    cost: int


def _steps(table: Table, ship: Ship) -> list[int]:
    """The defence of each side that it has left."""
    cripple = [table.factors(replace(ship, crippled=True)).defence] * bool(table.design(ship).back)
    return cripple if ship.crippled else [table.factors(ship).defence, *cripple]


def _aims(table: Table, combatant: Combatant, piece: Piece) -> Iterator[DirectedHit]:
    """A mauler pays one for one, up to its attack factor."""
    whole = [ship for ship in piece if len(_steps(table, ship)) > 1]
    crippling = sum(_steps(table, ship)[0] for ship in whole)
    for kill, defence in ((False, crippling), (True, sum(sum(_steps(table, ship)) for ship in piece))):
        if kill or whole:
            mauled = min(defence, combatant.mauler)
            yield DirectedHit(piece, kill, mauled + (defence - mauled) * table.combat.directed)


def aims(table: Table, combatant: Combatant) -> list[DirectedHit]:
    """A group's carrier can be hit only as far as its escorts have been, or with them."""
    found: list[DirectedHit] = []
    for piece in pieces(ship for _, ship in in_force(table, foe(table, combatant))):
        found += _aims(table, combatant, piece)
        if len(piece) > 1:
            carrier, *escorts = piece
            found += [aim for escort in escorts for aim in _aims(table, combatant, (escort,))]
            if all(escort.crippled for escort in escorts):
                found += [aim for aim in _aims(table, combatant, (carrier,)) if not aim.kill]
    return found


def affordable(table: Table, combatant: Combatant) -> list[DirectedHit]:
    return [aim for aim in aims(table, combatant) if aim.cost <= (foe(table, combatant).owed or 0)]


def best_hit(table: Table, combatant: Combatant) -> DirectedHit | None:
    """Only a kill is worth paying double for: the largest."""
    kills = (aim for aim in affordable(table, combatant) if aim.kill)
    return max(kills, key=lambda aim: sum(table.design(ship).front.defence for ship in aim.piece), default=None)


def named_hit(table: Table, combatant: Combatant, pick: Pick, kill: bool) -> DirectedHit | None:
    """A ship is crippled, unless it is a cripple or the order says `kill`."""
    open_to = affordable(table, combatant)
    for piece in matching(table, dict.fromkeys(aim.piece for aim in open_to), pick, ""):
        if found := [aim for aim in open_to if aim.piece == piece and (aim.kill or not kill)]:
            return found[0]
    return None


def strike(turn: TurnContext, target: Combatant, aim: DirectedHit) -> None:
    table, tally = turn.table, LossTally(turn, target)
    for ship in aim.piece[::-1]:
        steps = len(_steps(table, ship))
        for _ in range(steps if aim.kill else steps - 1):
            tally.take(next(hit for hit in open_hits(table, target) if hit.ship and hit.ship.id == ship.id))
    tally.settle(aim.cost, directed=True, owed=(target.owed or 0) - aim.cost, carried=target.carried)
