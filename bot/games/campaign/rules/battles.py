"""Opening and closing battles. All of a turn's battles are fought side by side, a round at a time (CW-13)."""

from dataclasses import replace

from bot.core.errors import Illegal
from bot.games.campaign.components import Combatant, Fleet
from bot.games.campaign.events import BattleBegan, BattleEnded
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.state import Table


def _lead(table: Table, fleets: list[Fleet]) -> str:
    """The fleet that gives its alliance's orders in a hex: the largest that can move."""
    return max(fleets, key=lambda fleet: (not table.is_fixed(fleet), len(fleet.ships))).tag


def open_battles(turn: TurnContext) -> None:
    table, mover = turn.table, turn.table.mover
    table.round = 1
    for at in sorted({fleet.at for fleet in table.friends(mover)} & {fleet.at for fleet in table.enemies(mover)}):
        defender = table.alliance(table.enemies(mover, at)[0].race)
        fleets = {alliance: table.friends(alliance, at) for alliance in (mover, defender)}
        for alliance, enemy in ((mover, defender), (defender, mover)):
            lead = _lead(table, fleets[alliance])
            table.combatants[lead] = Combatant(at, alliance, enemy, lead)
        for fleet in fleets[mover]:
            table.put(replace(fleet, fought=True))
        attackers, defenders = (tuple(fleet.tag for fleet in each) for each in fleets.values())
        turn.tell(BattleBegan(at, attackers, defenders))


def combatant_of(turn: TurnContext, tag: str) -> Combatant:
    table = turn.table
    if tag in table.combatants:
        return table.combatants[tag]
    fleet = turn.fleet(tag)
    for combatant in table.combatants.values():
        if (combatant.at, combatant.alliance) == (fleet.at, table.alliance(fleet.race)):
            raise Illegal(f"CW-13: **{combatant.lead}** gives the orders for the battle at {numbered(combatant.at)}.")
    raise Illegal(f"**{tag}** is in no battle.")


def opponent(table: Table, combatant: Combatant) -> Combatant:
    return next(
        each for each in table.combatants.values() if (each.at, each.alliance) == (combatant.at, combatant.enemy)
    )


def close_battles(turn: TurnContext, *, out_of_time: bool = False) -> None:
    """End each battle that one side has left, and find a new lead where the old one has gone."""
    table = turn.table
    combatants, table.combatants = list(table.combatants.values()), {}
    for combatant in combatants:
        ours, theirs = table.friends(combatant.alliance, combatant.at), table.friends(combatant.enemy, combatant.at)
        if ours and theirs and not out_of_time:
            lead = combatant.lead if any(fleet.tag == combatant.lead for fleet in ours) else _lead(table, ours)
            first_lead = combatant.first_lead if lead == combatant.lead else combatant.first_lead or combatant.lead
            table.combatants[lead] = replace(combatant, lead=lead, first_lead=first_lead)
        elif combatant.alliance == table.mover:
            present = [side for side, fleets in ((combatant.alliance, ours), (combatant.enemy, theirs)) if fleets]
            holder = present[0] if len(present) == 1 else None
            casualties = tuple(
                casualty for each in combatants if each.at == combatant.at for casualty in each.casualties
            )
            downed = tuple(tag for each in combatants if each.at == combatant.at for tag in each.downed)
            turn.tell(BattleEnded(combatant.at, holder, table.round, casualties, downed))


def squadrons_present(table: Table, combatant: Combatant) -> list[str]:
    """The tags of the combatant's squadrons in the battle hex that are not empty."""
    fleets = table.friends(combatant.alliance, combatant.at)
    return [squadron.tag for fleet in fleets for squadron in table.aboard(fleet) if squadron.strength]
