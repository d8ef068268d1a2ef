"""A fighter group's own fire, whether in 2C, 3C or 4A."""

from bot.core.dice import Pool
from bot.games.fullthrust.events import CaughtInBlast, Lapsed, Shot
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.rules.damage import Damage, hit_craft, hit_ship, lose_craft, remove_if_gone
from bot.games.fullthrust.rules.play import Play
from bot.games.fullthrust.rules.pools import fighter_pool
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Salvo, Ship, SmallCraft, Unit


def sheltered(unit: Unit) -> bool:
    """Nothing outside may fire into a dogfight (ATK-9)."""
    return isinstance(unit, Group) and unit.dogfight is not None


def pool_at(table: Table, group: Group, target: Unit, *, at_system: bool = False) -> Pool | None:
    if sheltered(target):
        return None
    return fighter_pool(group, target, distance(group.at, target.at), table.options, at_system=at_system)


def declared_pool(table: Table, group: Group) -> Pool | None:
    """Its declared attack, with the fighters that it has now (SEQ-12)."""
    attack = group.attack
    target = table.live(attack.target) if attack else None
    return pool_at(table, group, target, at_system=attack.system is not None) if attack and target else None


def make_attack(play: Play, group: Group) -> None:
    attack, pool = group.attack, declared_pool(play.table, group)
    if attack is None or pool is None:
        lapse(play, group)
        return
    group.attack = None
    target = play.table[attack.target]
    if not isinstance(target, Ship):
        fire_at_craft(play, group, target, pool)
        return
    group.fired = True
    shot = Shot("", play.roll(pool, "fire", group.tag))
    damage = Damage(needled=[attack.system] * shot.roll.faces.count(6) if attack.system else [])
    damage.add_beams(shot)
    hit_ship(play, group, target, distance(group.at, target.at), damage)


def lapse(play: Play, group: Group) -> None:
    """A declared target cannot be changed (SEQ-12)."""
    if group.attack:
        play.tell(Lapsed(group.tag, group.attack.target))
        group.attack = None


def fire_at_craft(play: Play, group: Group, target: SmallCraft, pool: Pool) -> None:
    group.fired = True
    length = distance(group.at, target.at)
    kills = hit_craft(play, group, [target], length, [Shot("", play.roll(pool, "fire", group.tag))])
    if kills and isinstance(target, Salvo) and length <= CONTACT:
        # Each missile killed in a close attack takes a fighter with it on a 6 (ATK-8).
        roll = play.roll(Pool(kills, (0, 0, 0, 0, 0, 1), why="needs 6"), "blast", group.tag)
        play.tell(CaughtInBlast(group.tag, roll, lose_craft(play.table, target.side, group, roll.score)))
        remove_if_gone(play, group)
