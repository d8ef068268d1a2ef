"""A fighter group's own fire, whether in 2C, 3C or 4A."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.dice import Pool
from bot.games.fullthrust.events import CaughtInBlast, Lapsed, MoraleTested
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.context import EventLog, StepContext
from bot.games.fullthrust.rules.damage import hit_craft, hit_ship, lose_craft, remove_if_gone
from bot.games.fullthrust.rules.firing import LineOfFire, NoShot, dice_or_none, dogfighting, firing_solution
from bot.games.fullthrust.rules.notices import declaration, not_followed
from bot.games.fullthrust.rules.pools import (
    D6,
    FIGHTER_BAND,
    SIXES,
    dogfight_pool,
    fighter_pool,
    fighter_reach,
    store_pool,
    store_reach,
)
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Attack, Group, Marker, Ship, SmallCraft, Unit
from bot.games.fullthrust.units.craft import PILOT_BONUS
from bot.games.fullthrust.units.stores import STORES

ACES_AIMED_DIE = Pool(1, (0, 0, 0, 0, 1, 1), why="needs 5+")


def as_ranged(length: Mu) -> Mu:
    """The range at which ranged fire counts, which gains nothing from point blank (DEF-11, DEF-12)."""
    return max(length, FIGHTER_BAND)


@dataclass(slots=True)
class FighterFire:
    """A group's attack from outside a dogfight, into which it cannot fire (ATK-9)."""

    ranged: bool
    store: str | None = None
    at_system: bool = False
    ace_apart: bool = False

    def can_reach_dogfights(self, options: Options) -> bool:
        return False

    def dice(self, line: LineOfFire[Group, Unit]) -> Pool | NoShot:
        group, target, options = line.firer, line.target, line.table.options
        length = as_ranged(line.length) if self.ranged else line.length
        if length > (store_reach(STORES[self.store]) if self.store else fighter_reach(group)):
            return NoShot.OUT_OF_RANGE
        if self.store:
            return store_pool(group, self.store, target, length) or NoShot.NO_EFFECT
        pool = fighter_pool(group, target, length, options, at_system=self.at_system, ace_apart=self.ace_apart)
        return pool or NoShot.NO_EFFECT


@dataclass(slots=True)
class DogfightFire:
    """A group's fire at foes in its own dogfight, whose best defence level is `level`."""

    level: int

    def can_reach_dogfights(self, options: Options) -> bool:
        return True

    def dice(self, line: LineOfFire[Group, Group]) -> Pool | NoShot:
        return dogfight_pool(line.firer, self.level, line.firer.strength)


def dogfight_dice(table: Table, group: Group, targets: Sequence[Group]) -> Pool:
    weapon = DogfightFire(max(target.defence for target in targets))
    return dice_or_none(firing_solution(LineOfFire(table, group, targets[0]), weapon)) or Pool(0)


def attack_solution(table: Table, group: Group, target: Unit, attack: Attack | None = None) -> Pool | NoShot:
    """The dice of an attack, or why there are none. It is a standard attack unless `attack` says more."""
    if attack is None:
        weapon = FighterFire(ranged=bool(group.charge))
    else:
        at_system = attack.system is not None and not attack.ace
        weapon = FighterFire(attack.manner == "ranged", attack.store, at_system, attack.ace)
    return firing_solution(LineOfFire(table, group, target), weapon)


def pool_at(table: Table, group: Group, target: Unit, attack: Attack | None = None) -> Pool | None:
    return dice_or_none(attack_solution(table, group, target, attack))


def declared_pool(table: Table, group: Group) -> Pool | None:
    """Its declared attack, with the fighters that it has now (SEQ-12)."""
    target = table.live(group.attack.target) if group.attack else None
    return pool_at(table, group, target, group.attack) if target else None


def make_attack(context: StepContext, group: Group) -> None:
    attack, pool = group.attack, declared_pool(context.table, group)
    if attack is None or pool is None:
        lapse(context, group)
        return
    group.attack = None
    if not _passes_morale(context, group):
        return
    target = context.table[attack.target]
    if not isinstance(target, Ship):
        fire_at_craft(context, group, target, pool, attack.store, close=attack.manner == "close")
        return
    group.spend(attack.store)
    aimed = shot = context.shoot(pool, "fire", group.tag, attack.store or "")
    damage = Damage().add(shot, "half" if attack.store and STORES[attack.store].kind == "torpedo" else "normal")
    if attack.ace:
        aimed = context.shoot(ACES_AIMED_DIE, "fire", group.tag, "ace")
        damage.add(aimed, "bypass")
    if attack.system:  # ATK-5, ORD-5
        damage.wrecks += [attack.system] * aimed.roll.faces.count(6)
    hit_ship(context, group, target, distance(group.at, target.at), damage)


def _passes_morale(context: StepContext, group: Group) -> bool:
    """Roll morale, if it is in play. A depleted group must roll no more than its strength. Turkeys always roll."""
    strength = group.strength + sum(
        part.strength for part in context.table.flying_groups() if part.part_of == group.tag
    )
    if not context.table.options.morale or (strength == GROUP_SIZE and group.quality != "turkey"):
        return True
    roll = context.roll(D6, "morale", group.tag)
    most = strength + PILOT_BONUS[group.quality]
    group.failures = 0 if roll.score <= most else group.failures + 1
    context.tell(MoraleTested(group.tag, roll, most, group.broken))
    return not group.failures


def lapse(log: EventLog, group: Group, why: str = "") -> None:
    """Cancel a declared attack that cannot be made, since its target cannot be changed (SEQ-12)."""
    if attack := group.attack:
        log.tell(Lapsed(group.tag, attack.target))
        why = why or _why_no_shot(log.table, attack.target)
        not_followed(log, declaration(group.tag, attack), f"{why} The attack lapsed.")
        group.attack = None


def _why_no_shot(table: Table, tag: str) -> str:
    target = table.live(tag)
    if target is None:
        return f"**{tag}** was gone by then."
    return f"**{tag}** was in a dogfight by then." if dogfighting(target) else f"Too few were left to reach **{tag}**."


def fire_at_craft(
    context: StepContext, group: Group, target: SmallCraft, pool: Pool, store: str | None = None, *, close: bool = False
) -> None:
    group.spend(store)
    length = distance(group.at, target.at)
    kills = hit_craft(context, group, [target], length, [context.shoot(pool, "fire", group.tag, store or "")])
    if kills and close and isinstance(target, Marker) and target.type != "bolt":
        # Each missile killed in a close attack takes a fighter with it on a 6 (ATK-8).
        roll = context.roll(Pool(kills, SIXES, why="needs 6"), "blast", group.tag)
        context.tell(CaughtInBlast(group.tag, roll, lose_craft(context.table, target.side, group, roll.score)))
        remove_if_gone(context, group)
