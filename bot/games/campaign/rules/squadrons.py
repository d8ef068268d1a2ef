"""Assigning casual counters, and buying and transferring their fighters (5H.11, 5H.13, 5H.25, 5H.33)."""

from dataclasses import replace

from bot.core.errors import Illegal
from bot.games.campaign.components import CraftKind, Fleet, Ship, Squadron
from bot.games.campaign.rules.capacity import FULL_SQUADRON, canonical_race, capacity, reasons_barred, room
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.state import Table


def counters_for(race: str) -> int:
    return 2 if canonical_race(race) in ("lyran", "gorn") else 4


def in_use(table: Table, race: str) -> list[Squadron]:
    """The race's assigned counters, which count against the limit even when empty (5H.11)."""
    return [each for each in counters(table, race) if each.fleet]


def in_play(table: Table, craft: CraftKind) -> bool:
    return table.options.heavy_fighters if craft == "heavy" else table.options.pf_flotillas


def counters(table: Table, race: str) -> list[Squadron]:
    """The race's counters, assigned or spare, of the kinds that are in play."""
    return [each for each in table.squadrons.values() if each.race == race and in_play(table, each.craft)]


def unit_price(table: Table, craft: CraftKind) -> float:
    return table.options.heavy_fighter_cost if craft == "heavy" else table.economy.pf


def check_casual_limit(table: Table) -> None:
    """Refuse a limit that the opening position is already over."""
    for race in table.races:
        if (used := len(in_use(table, race))) > table.options.casual_limit:
            raise Illegal(f"5H.11: {race} starts with {used} counters assigned, which would be over the limit.")


def check_place(table: Table, squadron: Squadron, fleet: Fleet) -> None:
    """Refuse a fleet to which the counter cannot be assigned, for any reason but supply."""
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


def assigned_fleet(table: Table, squadron: Squadron) -> Fleet:
    if not squadron.fleet:
        raise Illegal(f"5H.21: **{squadron.tag}** needs ships first. Write `{squadron.tag} assign <fleet>`.")
    return table.fleets[squadron.fleet]


def check_room(table: Table, squadron: Squadron, number: int) -> None:
    fleet = assigned_fleet(table, squadron)
    if squadron.strength + number > FULL_SQUADRON:
        raise Illegal(f"5H.24: a squadron holds up to six, and **{squadron.tag}** has {squadron.strength}.")
    if number > room(table, squadron):
        why = " ".join(reasons_barred(table, fleet.ships, fleet.race)[:3])
        raise Illegal(
            f"5H.24: **{fleet.tag}**'s ships can carry {capacity(table, fleet.ships, fleet.race)}, which leaves room"
            f" for {room(table, squadron)}, not {number}. {why}".rstrip()
        )


def carriers(table: Table, fleet: Fleet, race: str) -> list[Ship]:
    """The race's ships in a fleet that can operate heavy fighters, even in an ally's fleet (5H.25)."""
    return [each for each in fleet.ships if table.factors(each).berths and each.race == race and not each.captured]


def free_berths(table: Table, ship: Ship) -> int:
    return table.factors(ship).berths - ship.heavy


def berths_to_buy(table: Table, fleet: Fleet) -> int:
    return sum(min(ship.lent, free_berths(table, ship)) for ship in carriers(table, fleet, fleet.race))


def change_berthed(table: Table, fleet: Fleet, race: str, number: int) -> None:
    """Put heavy fighters into the fleet's carriers, those that have lent first, or with a minus take them out."""
    for _ in range(abs(number)):
        ships = carriers(table, table.fleets[fleet.tag], race)
        if number > 0:
            ship = max((each for each in ships if free_berths(table, each)), key=lambda each: each.lent)
            table.update_ships(fleet.tag, [replace(ship, heavy=ship.heavy + 1, lent=max(0, ship.lent - 1))])
        else:
            ship = max(ships, key=lambda each: each.heavy)
            table.update_ships(fleet.tag, [replace(ship, heavy=ship.heavy - 1, lent=ship.lent + 1)])


def remove_counters_not_in_play(turn: TurnContext) -> None:
    """Take away the kinds of counter that the options have turned off."""
    table = turn.table
    table.squadrons = {tag: each for tag, each in table.squadrons.items() if in_play(table, each.craft)}


def partners(table: Table, squadron: Squadron) -> list[str]:
    """What it might exchange heavy fighters with (5H.25)."""
    fleet = table.fleets.get(squadron.fleet or "")
    if not fleet or squadron.craft != "heavy":
        return []
    near = table.friends(table.alliance(fleet.race), fleet.at)
    own = (mate for mate in near if mate.race == fleet.race)
    others = (each.tag for mate in own for each in table.aboard(mate, "heavy") if each != squadron)
    return [*(each.tag for each in near if carriers(table, each, fleet.race)), *others]
