"""Assigning casual counters, and buying and transferring their fighters (5H.11, 5H.13, 5H.25, 5H.33)."""

from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import count
from bot.games.campaign.events import Assigned, Bought, Transferred
from bot.games.campaign.hexes import numbered
from bot.games.campaign.orders import Assign, Buy, Transfer
from bot.games.campaign.rules.capacity import FULL_SQUADRON, NOUNS, canonical_race, capacity, reasons_barred, room
from bot.games.campaign.rules.economy import pay
from bot.games.campaign.rules.supply import linked, supplied
from bot.games.campaign.rules.turn import TurnContext
from bot.games.campaign.stages import ROUND
from bot.games.campaign.state import CraftKind, Fleet, Ship, Squadron, Table


def counters_for(race: str) -> int:
    return 2 if canonical_race(race) in ("lyran", "gorn") else 4


def in_use(table: Table, race: str) -> list[Squadron]:
    """An assigned counter counts against the limit even when it is empty (5H.11)."""
    return [each for each in counters(table, race) if each.fleet]


def in_play(table: Table, craft: CraftKind) -> bool:
    return table.options.heavy_fighters if craft == "heavy" else table.options.pf_flotillas


def counters(table: Table, race: str) -> list[Squadron]:
    """Assigned or spare, of the kinds that are in play."""
    return [each for each in table.squadrons.values() if each.race == race and in_play(table, each.craft)]


def unit_price(table: Table, craft: CraftKind) -> float:
    return table.options.heavy_fighter_cost if craft == "heavy" else table.economy.pf


def check_casual_limit(table: Table) -> None:
    """Refuse a limit that the opening position is already over."""
    for race in table.races:
        if (used := len(in_use(table, race))) > table.options.casual_limit:
            raise Illegal(f"5H.11: {race} starts with {used} counters assigned, which would be over the limit.")


def check_place(table: Table, squadron: Squadron, fleet: Fleet) -> None:
    """All that an assignment needs but supply."""
    if fleet.race != squadron.race:
        raise Illegal(f"5H.23: foreign ships carry none, and **{fleet.tag}** is {fleet.race}'s.")
    if fleet.support:
        raise Illegal(
            f"5H.26: no casual squadron can serve with adopted or expeditionary ships, as **{fleet.tag}** is."
        )
    if not capacity(table, fleet.ships, fleet.race):
        raise Illegal(" ".join(reasons_barred(table, fleet.ships, fleet.race)[:4]))
    others = [each.tag for each in in_use(table, squadron.race) if each.tag != squadron.tag]
    if in_play(table, squadron.craft) and len(others) >= table.options.casual_limit:
        raise Illegal(
            f"5H.11: a race may have {table.options.casual_limit} casual squadrons and PF flotillas in all, and"
            f" {squadron.race} has {', '.join(others) or 'no room for any'}."
        )


def assign(turn: TurnContext, order: Assign) -> None:
    table, squadron = turn.table, turn.table.squadrons[order.unit]
    if order.fleet == squadron.fleet:
        if table.stage in ROUND:  # a battle's lines stand for every round
            return
        raise Illegal(f"**{squadron.tag}** is {f'with **{order.fleet}** already' if order.fleet else 'not assigned'}.")
    if squadron.strength:
        raise Illegal(
            f"5H.33: only an empty counter can be taken off, and **{squadron.tag}** holds {squadron.strength}. It can"
            f" change fleets with its ships: `{squadron.fleet} split <ships> with {squadron.tag}`."
        )
    if order.fleet:
        check_place(table, squadron, fleet := turn.fleet(order.fleet))
        if not linked(table, fleet):
            raise Illegal(f"5H.33: a counter goes to ships in supply from the capital, and **{fleet.tag}** is not.")
    table.squadrons[squadron.tag] = replace(squadron, fleet=order.fleet)
    turn.tell(Assigned(squadron.tag, order.fleet))


def _fleet_of(table: Table, squadron: Squadron) -> Fleet:
    if not squadron.fleet:
        raise Illegal(f"5H.21: **{squadron.tag}** needs ships first. Write `{squadron.tag} assign <fleet>`.")
    return table.fleets[squadron.fleet]


def check_room(table: Table, squadron: Squadron, number: int) -> None:
    fleet = _fleet_of(table, squadron)
    if squadron.strength + number > FULL_SQUADRON:
        raise Illegal(f"5H.24: a squadron holds up to six, and **{squadron.tag}** has {squadron.strength}.")
    if number > room(table, squadron):
        why = " ".join(reasons_barred(table, fleet.ships, fleet.race)[:3])
        raise Illegal(
            f"5H.24: **{fleet.tag}**'s ships can carry {capacity(table, fleet.ships, fleet.race)}, which leaves room"
            f" for {room(table, squadron)}, not {number}. {why}".rstrip()
        )


def buy(turn: TurnContext, order: Buy) -> None:
    table, squadron = turn.table, turn.table.squadrons.get(order.unit)
    if not order.number:
        return
    fleet = _fleet_of(table, squadron) if squadron else turn.fleet(order.unit)
    craft = squadron.craft if squadron else "heavy"
    if not linked(table, fleet):
        raise Illegal(f"5H.13: {NOUNS[craft]}s are bought in supply from the capital, and **{fleet.tag}** is not.")
    if squadron:
        check_room(table, squadron, order.number)
        table.squadrons[squadron.tag] = replace(squadron, strength=squadron.strength + order.number)
    elif order.number > (lent := berths_to_buy(table, fleet)):
        raise Illegal(
            f"5H.25: **{fleet.tag}** has {count(lent, 'berth')} that a squadron emptied. To fill a squadron, name its"
            f" counter: `{table.races[fleet.race].tag}H1 buy {order.number}`."
        )
    else:
        _berth(table, fleet, fleet.race, order.number)
    cost = order.number * unit_price(table, craft)
    left = pay(table, fleet.race, cost, f"5H.13: {count(order.number, NOUNS[craft])}")
    turn.tell(Bought(fleet.race, cost, left, order.unit, craft, order.number))


def carriers(table: Table, fleet: Fleet, race: str) -> list[Ship]:
    """The race's own that can operate heavy fighters, even in an ally's fleet (5H.25)."""
    return [each for each in fleet.ships if table.factors(each).berths and each.race == race and not each.captured]


def _free(table: Table, ship: Ship) -> int:
    return table.factors(ship).berths - ship.heavy


def berths_to_buy(table: Table, fleet: Fleet) -> int:
    return sum(min(ship.lent, _free(table, ship)) for ship in carriers(table, fleet, fleet.race))


def _berth(table: Table, fleet: Fleet, race: str, number: int) -> None:
    """Into the fleet's carriers, those that have lent fighters first; or, below zero, out of them."""
    for _ in range(abs(number)):
        ships = carriers(table, table.fleets[fleet.tag], race)
        if number > 0:
            ship = max((each for each in ships if _free(table, each)), key=lambda each: each.lent)
            table.update_ships(fleet.tag, [replace(ship, heavy=ship.heavy + 1, lent=max(0, ship.lent - 1))])
        else:
            ship = max(ships, key=lambda each: each.heavy)
            table.update_ships(fleet.tag, [replace(ship, heavy=ship.heavy - 1, lent=ship.lent + 1)])


def _load_and_room(table: Table, unit: Squadron | Fleet, race: str) -> tuple[int, int]:
    """How many heavy fighters it has, and how many more it could take."""
    if isinstance(unit, Squadron):
        return unit.strength, room(table, unit)
    ships = carriers(table, unit, race)
    return sum(ship.heavy for ship in ships), sum(_free(table, ship) for ship in ships)


def _check_partners(turn: TurnContext, squadron: Squadron, other: Squadron | Fleet) -> None:
    table = turn.table
    fleet, theirs = _fleet_of(table, squadron), other if isinstance(other, Fleet) else _fleet_of(table, other)
    if other == squadron or any(isinstance(each, Squadron) and each.craft != "heavy" for each in (squadron, other)):
        raise Illegal("5H.25: heavy fighters pass between a squadron and a carrier, a base or another squadron.")
    berths = isinstance(other, Fleet) and carriers(table, other, squadron.race)
    if other.race != squadron.race and not berths:
        raise Illegal(f"5H.25: heavy fighters stay within their race, and **{other.tag}** is {other.race}'s.")
    if theirs.at != fleet.at:
        raise Illegal(f"5H.25: **{other.tag}** is at {numbered(theirs.at)}, and the squadron at {numbered(fleet.at)}.")
    if isinstance(other, Fleet) and not berths:
        raise Illegal(f"5H.25: **{other.tag}** has no {other.race} carrier or base that can operate heavy fighters.")
    if not supplied(table, fleet) or (isinstance(other, Squadron) and not supplied(table, theirs)):
        raise Illegal(f"5H.23: **{squadron.tag}** is out of supply, so it cannot function.")


def transfer(turn: TurnContext, order: Transfer) -> None:
    table, squadron = turn.table, turn.table.squadrons[order.unit]
    other = table.squadrons.get(order.other) or turn.fleet(order.other)
    _check_partners(turn, squadron, other)
    if table.stage in ROUND and table.stage != "transfers":
        return  # the round's losses will change what each holds
    giver, taker = (squadron, other) if order.way == "to" else (other, squadron)
    held, free = _load_and_room(table, giver, squadron.race)[0], _load_and_room(table, taker, squadron.race)[1]
    if isinstance(other, Squadron) and isinstance(taker, Squadron) and other.fleet == squadron.fleet:
        free = FULL_SQUADRON - taker.strength  # the fleet's load does not change
    number = order.number or min(held, free)
    if number > held:
        raise Illegal(f"5H.25: **{giver.tag}** has {count(held, 'heavy fighter')}, not {number}.")
    if number > free:
        if isinstance(taker, Squadron):
            check_room(table, taker, number)
        raise Illegal(f"5H.25: **{taker.tag}** has {count(free, 'free berth')}, not {number}.")
    for unit, change in ((giver, -number), (taker, number)):
        if isinstance(unit, Squadron):
            table.squadrons[unit.tag] = replace(unit, strength=unit.strength + change)
        else:
            _berth(table, unit, squadron.race, change)
    if number:
        turn.tell(Transferred(number, giver.tag, taker.tag))
    else:
        why = f"**{taker.tag}** has no room" if held else f"**{giver.tag}** has no heavy fighters"
        raise Illegal(f"5H.25: {why}.")
