"""Fighters' decisions after they have flown: attacks, interceptions and dogfights."""

from collections.abc import Iterator

from bot.core.dice import Pool
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.orders import Dogfight, Hold, Intercept, Respond, Retaliate, Strike
from bot.games.fullthrust.pilot.topics import INTERCEPT, INTERCEPTED
from bot.games.fullthrust.pilot.values import appeal, edge
from bot.games.fullthrust.rules.attacks import dogfight_targets, weapons_for, within_strike
from bot.games.fullthrust.rules.dogfights import foes, parting_targets
from bot.games.fullthrust.rules.interception import intruders, likely_interceptor
from bot.games.fullthrust.rules.missiles import prey
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.units import Group, Salvo, Ship, Unit


def attack(view: View, group: Group, doctrine: Doctrine) -> Iterator[Order]:
    """The target of its mission if that is in reach, or else the best there is."""
    table = view.table
    mission = view.sealed.missions.get(group.tag)
    quarry = mission.target if mission else None
    rivals = [other for other in dogfight_targets(table, group) if other.tag == quarry or edge(group, other) > 1.5]
    if rivals and not group.charge and (group.role == "interceptor" or quarry in table.groups):
        yield Dogfight(group.tag, (max(rivals, key=lambda other: (other.tag == quarry, edge(group, other))).tag,))
        return

    def liking(option: tuple[Unit, str | None, Pool]) -> tuple[bool, float, float]:
        target, _, pool = option
        return target.tag == quarry and 2 * pool.dice >= group.strength, *appeal(doctrine, group, target, pool.mean)

    options = [
        (target, store, pool)
        for target in within_strike(table, group)
        for store, pool in weapons_for(table, group, target).items()
        if store is None or _worth_a_store(table, group, target, pool)
    ]
    if not options:
        yield Hold(group.tag, by_ship=False)
        return
    target, store, _ = max(options, key=liking)
    if isinstance(target, Ship) and distance(group.at, target.at) <= CONTACT and store != "missile":
        yield Strike(group.tag, target.tag, True, _soft_spot(target), store)
    else:
        yield Strike(group.tag, target.tag, store=store)


def _worth_a_store(table: Table, group: Group, target: Unit, pool: Pool) -> bool:
    """Ordnance waits for a ship and a good shot, until the last turn."""
    return isinstance(target, Ship) and (table.turn == table.last_turn or pool.mean > group.strength)


def missile_attack(view: View, missile: Salvo, doctrine: Doctrine) -> Iterator[Order]:
    mission = view.sealed.missions.get(missile.tag)
    quarry = mission.target if mission else None
    target = max(prey(view.table, missile), key=lambda ship: (ship.tag == quarry, appeal(doctrine, missile, ship, 7)))
    yield Strike(missile.tag, target.tag)


def _soft_spot(ship: Ship) -> str | None:
    """Wrecking a system is worth the lost re-rolls, unless the ship is nearly dead."""
    if ship.hull_left <= 5:
        return None
    return "fcs" if ship.working("fcs") else "drive" if ship.working("drive") else None


def parting_shot(view: View, group: Group, doctrine: Doctrine) -> Iterator[Order]:
    target = max(parting_targets(view.table, group), key=lambda foe: appeal(doctrine, group, foe, group.strength))
    yield Strike(group.tag, target.tag)


def intercept(view: View, escort: Group, doctrine: Doctrine) -> Iterator[Order]:
    table = view.table
    answer = doctrine.on(INTERCEPT, escort.tag)
    attackers = sorted(intruders(table, escort), key=lambda group: -group.strength)
    if answer == "never":
        yield Hold(escort.tag, by_ship=False)
        return
    # Escorts of one charge take different attackers.
    place = [other.tag for other in table.escorts(table[escort.charge or ""])].index(escort.tag)
    target = attackers[place % len(attackers)]
    pursue = answer == "pursue" or (answer == "best" and edge(escort, target) >= 1)
    yield Intercept(escort.tag, target.tag, "pursue" if pursue else "drive-off")


def respond(view: View, group: Group, doctrine: Doctrine) -> Iterator[Order]:
    answer = doctrine.on(INTERCEPTED, group.tag)
    escort = likely_interceptor(view.table, group)
    hopeful = escort is not None and edge(group, escort) > 1 and group.strength <= escort.strength
    yield Respond(group.tag, fight=answer == "fight" or (answer == "best" and hopeful))


def retaliate(view: View, group: Group, doctrine: Doctrine) -> Iterator[Order]:
    escort = likely_interceptor(view.table, group)
    answer = doctrine.on(INTERCEPTED, group.tag)
    if answer == "fight" or (answer == "best" and escort is not None and edge(group, escort) > 1):
        yield Retaliate(group.tag)
    else:
        yield Hold(group.tag, by_ship=False)


def pick_foe(view: View, group: Group, doctrine: Doctrine) -> Iterator[Order]:
    def liking(foe: Group) -> tuple[float, float]:
        return appeal(doctrine, group, foe, dogfight_pool(group, foe.defence, group.strength).mean)

    yield Dogfight(group.tag, (max(foes(view.table, group), key=liking).tag,))
