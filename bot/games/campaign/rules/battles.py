"""Opening and closing battles. All of a turn's battles are fought side by side, a round at a time (CW-13)."""

from dataclasses import replace

from bot.core.errors import Illegal
from bot.games.campaign.events import BattleBegan, BattleEnded
from bot.games.campaign.grid import numbered
from bot.games.campaign.rules.turn import Turn
from bot.games.campaign.state import Camp, Fleet, Table


def _lead(table: Table, fleets: list[Fleet]) -> str:
    """The largest fleet that can move gives the orders for all its alliance in the hex."""
    return max(fleets, key=lambda fleet: (not table.is_fixed(fleet), len(fleet.ships))).tag


def open_battles(turn: Turn) -> None:
    table, mover = turn.table, turn.table.mover
    table.round = 1
    for at in sorted({fleet.at for fleet in table.friends(mover)} & {fleet.at for fleet in table.enemies(mover)}):
        defender = table.alliance(table.enemies(mover, at)[0].race)
        fleets = {alliance: table.friends(alliance, at) for alliance in (mover, defender)}
        for alliance, enemy in ((mover, defender), (defender, mover)):
            lead = _lead(table, fleets[alliance])
            table.camps[lead] = Camp(at, alliance, enemy, lead)
        for fleet in fleets[mover]:
            table.put(replace(fleet, fought=True))
        attackers, defenders = (tuple(fleet.tag for fleet in each) for each in fleets.values())
        turn.tell(BattleBegan(at, attackers, defenders))


def camp_of(turn: Turn, tag: str) -> Camp:
    table = turn.table
    if tag in table.camps:
        return table.camps[tag]
    fleet = turn.fleet(tag)
    for camp in table.camps.values():
        if (camp.at, camp.alliance) == (fleet.at, table.alliance(fleet.race)):
            raise Illegal(f"CW-13: **{camp.lead}** gives the orders for the battle at {numbered(camp.at)}.")
    raise Illegal(f"**{tag}** is in no battle.")


def foe(table: Table, camp: Camp) -> Camp:
    return next(each for each in table.camps.values() if (each.at, each.alliance) == (camp.at, camp.enemy))


def close_battles(turn: Turn, *, out_of_time: bool = False) -> None:
    """End each battle that one side has left, and find a new lead where the old one has gone."""
    table = turn.table
    camps, table.camps = list(table.camps.values()), {}
    for camp in camps:
        ours, theirs = table.friends(camp.alliance, camp.at), table.friends(camp.enemy, camp.at)
        if ours and theirs and not out_of_time:
            lead = camp.lead if any(fleet.tag == camp.lead for fleet in ours) else _lead(table, ours)
            first_lead = camp.first_lead if lead == camp.lead else camp.first_lead or camp.lead
            table.camps[lead] = replace(camp, lead=lead, first_lead=first_lead)
        elif camp.alliance == table.mover:
            holder = None if bool(ours) == bool(theirs) else camp.alliance if ours else camp.enemy
            casualties = tuple(casualty for each in camps if each.at == camp.at for casualty in each.casualties)
            downed = tuple(tag for each in camps if each.at == camp.at for tag in each.downed)
            turn.tell(BattleEnded(camp.at, holder, table.round, casualties, downed))
