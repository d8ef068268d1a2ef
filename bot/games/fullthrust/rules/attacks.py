"""Step 3A: fighters' attacks are sealed, and revealed together (SEQ-7)."""

from bot.games.fullthrust.events import Declared
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.orders import Dogfight, Strike
from bot.games.fullthrust.rules.dogfights import challenge, challengers
from bot.games.fullthrust.rules.fighter_fire import lapse, pool_at
from bot.games.fullthrust.rules.interception import on_guard
from bot.games.fullthrust.rules.play import Play
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Attack, Group, Unit


def may_attack(group: Group) -> bool:
    return not (group.dogfight or group.fired or group.exhausted)


def strike_targets(table: Table, group: Group) -> list[Unit]:
    return [enemy for enemy in table.enemies(group.side) if pool_at(table, group, enemy)]


def dogfight_targets(table: Table, group: Group) -> list[Group]:
    return [other for other in table.wings() if other.side != group.side and distance(group.at, other.at) <= CONTACT]


def has_attack(table: Table, group: Group) -> bool:
    return may_attack(group) and bool(dogfight_targets(table, group) or strike_targets(table, group))


def declared(table: Table, order: Strike | Dogfight) -> Attack:
    """Every attack on a ship or marker from point blank is a close attack (ATK-4)."""
    if isinstance(order, Dogfight):
        return Attack(target=order.targets[0], manner="dogfight")
    target = table[order.target]
    close = not isinstance(target, Group) and distance(table[order.unit].at, target.at) <= CONTACT
    return Attack(target=order.target, manner="close" if close else "ranged", system=order.system)


def reveal_attacks(play: Play) -> None:
    table = play.table
    for order in play.orders:
        if isinstance(order, Strike | Dogfight):
            attack = table.groups[order.unit].attack = declared(table, order)
            play.tell(Declared(order.unit, attack.target, attack.manner, attack.system))
    # Escorts meet their charge's attackers only by interception (ATK-9).
    for escort in [group for group in challengers(table) if _challenges_attacker(table, group)]:
        lapse(play, escort)
    challenge(play, [group for group in challengers(table) if not _may_be_intercepted(table, group)])


def _challenged(table: Table, group: Group) -> Group:
    return table.groups[group.attack.target if group.attack else ""]


def _challenges_attacker(table: Table, escort: Group) -> bool:
    attack = _challenged(table, escort).attack
    return attack is not None and attack.target == escort.charge


def _may_be_intercepted(table: Table, group: Group) -> bool:
    """Then its dogfight waits until the escorts have had their say."""
    target = _challenged(table, group)
    mutual = target.attack is not None and (target.attack.target, target.attack.manner) == (group.tag, "dogfight")
    return any(map(on_guard, table.escorts(target) + (table.escorts(group) if mutual else [])))


def start_remaining_dogfights(play: Play) -> None:
    challenge(play, challengers(play.table))
