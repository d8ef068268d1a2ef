"""The dice of a round: damage from ComPot and intensity, and now and then a capture (CW-15, CW-19)."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.core.dice import Identity, Pool, Roll
from bot.games.campaign.components import Combatant
from bot.games.campaign.events import Captured, Fire, RoundFought
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.battles import opponent
from bot.games.campaign.rules.context import StageContext
from bot.games.campaign.rules.forces import BattleForce, available_forces, set_force
from bot.games.campaign.ship_lists import write_list
from bot.games.campaign.state import Table


def damage_pool(compot: int, row: Sequence[float]) -> Pool:
    """The die for a round's damage. Each face scores its share of the ComPot, rounded with halves up."""
    one, two, three, four, five, six = (math.floor((compot * percent + 50) / 100) for percent in row)
    return Pool(1, (one, two, three, four, five, six), why=f"{row[0]:g}% to {row[-1]:g}% of ComPot {compot}")


def _roll(turn: StageContext, pool: Pool, purpose: str, combatant: Combatant) -> Roll:
    """Roll for a combatant. The die is the alliance's own in that hex and round, whichever ships fight."""
    table = turn.table
    first = next(race for race in table.races.values() if race.alliance == combatant.alliance)
    return turn.dice.roll(
        Identity(table.turn, turn.step, purpose, first.tag, numbered(combatant.at), table.round), pool
    )


def _mauler(table: Table, force: BattleForce) -> int:
    ships = (ship for ship in force.ships if "mauler" in table.design(ship).marks and not ship.crippled)
    return max((table.factors(ship).attack for ship in ships), default=0)


def fight_round(turn: StageContext) -> None:
    table = turn.table
    for combatant in [each for each in table.combatants.values() if not each.force]:
        best, _ = available_forces(table, combatant).best
        set_force(table, combatant, best)
    for attacker in [combatant for combatant in table.combatants.values() if combatant.alliance == table.mover]:
        combatants, fire = (attacker, opponent(table, attacker)), []
        row = table.combat.table[sum(combatant.intensity for combatant in combatants)]
        for combatant, target in zip(combatants, combatants[::-1], strict=True):
            available = available_forces(table, combatant)
            chosen = available.chosen(combatant)
            force = available.as_event(chosen)
            roll = _roll(turn, damage_pool(force.compot, row), "combat", combatant)
            fire.append(
                Fire(
                    combatant.alliance,
                    force,
                    combatant.intensity,
                    roll,
                    row[roll.faces[0] - 1],
                    roll.score,
                    target.carried,
                )
            )
            # Minus points come off before damage is directed, and plus points go on after.
            minus = min(roll.score, max(0, -target.carried))
            table.combatants[target.lead] = replace(
                table.combatants[target.lead], damage_to_take=roll.score - minus, carried=target.carried + minus
            )
            table.combatants[combatant.lead] = replace(table.combatants[combatant.lead], mauler=_mauler(table, chosen))
        turn.tell(RoundFought(attacker.at, table.round, tuple(fire)))


def roll_for_captures(turn: StageContext) -> None:
    """A side that has destroyed a ship this round may have taken the last such instead, as a cripple."""
    table = turn.table
    for combatant in list(table.combatants.values()):
        wrecks = [
            ship
            for ship in opponent(table, combatant).wrecks
            if table.design(ship).speed > 2 and table.design(ship).back
        ]
        fleets = [fleet for fleet in table.friends(combatant.alliance, combatant.at) if not table.is_fixed(fleet)]
        if not (wrecks and fleets and table.combat.capture):
            continue
        roll = _roll(turn, Pool(2), "capture", combatant)
        if roll.score <= table.combat.capture:
            fleet, wreck = fleets[0], wrecks[-1]
            prize = replace(
                wreck, group=0, crippled=True, captured=wreck.race != fleet.race, fighters=0, heavy=0, pfs=0
            )
            table.put(replace(fleet, ships=(*fleet.ships, prize)))
            turn.tell(Captured(fleet.tag, write_list(table, [replace(prize, captured=False)]), roll))
