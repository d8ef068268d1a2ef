"""`dogfight`: start one, hit back at the escort that drove the group off, or pick targets in a furball."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.notation import Words, groups
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import check_driven_off, describe_shot, in_reach, nearest, on_table, why_unable
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.rules.attacks import dogfight_targets, strike_targets
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.interception import driven_off_by
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group


@dataclass(frozen=True, slots=True)
class Dogfight(UnitOrder[Group]):
    targets: tuple[str, ...]
    kind = "attack"
    answers = ("attacks", "retaliation", "furballs")
    verbs = {Group: ("dogfight",)}

    @classmethod
    def read(cls, group: Group, words: Words, verb: str) -> Order:
        return cls(group.tag, groups(words, group, friend=False))

    @property
    def stages(self) -> tuple[str, ...]:
        return self.answers if len(self.targets) == 1 else ("furballs",)

    def __str__(self) -> str:
        return line_of(self.unit, "dogfight", *self.targets)

    def add_order(self, table: Table, stage: str, group: Group, draft: Sequence[Order]) -> list[Order]:
        if stage == "furballs":
            return with_order(draft, _in_furball(table, group, self.targets))
        if stage == "attacks":
            _check_challenge(table, group, self.targets[0])
        elif table.stage == "retaliation":  # if it is written ahead, the escort is not yet known
            _check_retaliation(table, group, self.targets[0])
        return with_order(draft, self)

    def describe(self, table: Table) -> str:
        group = table.groups[self.unit]
        level = max(table.groups[tag].defence for tag in self.targets)
        return describe_shot(group, table[self.targets[0]], [dogfight_pool(group, level, group.strength)])

    @classmethod
    def choices(cls, table: Table, stage: str, group: Group, draft: Sequence[Order]) -> Iterator[Choice]:
        if stage == "attacks":
            yield from (Choice(cls(group.tag, (other.tag,)), "Attack") for other in dogfight_targets(table, group))
        elif stage == "furballs":
            yield from _furball_choices(table, group, draft)
        elif table.stage == "retaliation":
            yield Choice(cls(group.tag, (driven_off_by(table, group).tag,)), "Driven off")


def _check_challenge(table: Table, group: Group, tag: str) -> None:
    if why := why_unable(group):
        raise Illegal(f"{called(group)} can't declare an attack: it {why}.")
    target = on_table(table, tag)
    length = distance(group.at, target.at)
    if length > CONTACT:
        raise Illegal(
            f"{called(group)} can't dogfight {called(target)}: it is {mu(length)} away, and contact is {CONTACT}. "
            + in_reach(group, strike_targets(table, group), "In range to `attack`")
        )


def _check_retaliation(table: Table, group: Group, tag: str) -> None:
    check_driven_off(table, group)
    escort = driven_off_by(table, group)
    if tag != escort.tag:
        legal = Dogfight(group.tag, (escort.tag,))
        raise Illegal(f"{called(group)} may dogfight only the escort that drove it off: `{legal}`.")


def _furball_targets(table: Table, group: Group) -> list[str]:
    """Its foes, followed, until attacks are all revealed, by the other enemy groups that could join them."""
    enemies = [foe.tag for foe in foes(table, group)]
    if table.stage != "furballs":
        others = (other for other in table.flying_groups() if other.side != group.side and other.tag not in enemies)
        enemies += [other.tag for other in nearest(group, others)]
    return enemies


def _in_furball(table: Table, group: Group, names: Sequence[str]) -> Dogfight:
    """The order against those named that are in its furball. A group's name stands for any part of it (INT-7)."""
    enemies = _furball_targets(table, group)
    found = {name: [tag for tag in enemies if name in (tag, table.groups[tag].part_of)] for name in names}
    targets = tuple(dict.fromkeys(tag for tags in found.values() for tag in tags))
    if not targets:
        raise Illegal(
            f"{called(group)} must pick from the enemies in its furball: {listed(enemies) or 'it is in none'}."
        )
    omitted = " ".join(f"**{name}** is not in its furball." for name, tags in found.items() if not tags)
    return Dogfight(group.tag, targets, omitted=omitted)


def _furball_choices(table: Table, group: Group, draft: Sequence[Order]) -> Iterator[Choice]:
    """Each enemy alone, all its foes, and then one more beside those that the draft picks."""
    enemies = _furball_targets(table, group)
    picked = next((line.targets for line in lines_of(draft, group) if isinstance(line, Dogfight)), ())
    options = [*((tag,) for tag in enemies), tuple(foe.tag for foe in foes(table, group))]
    options += [tuple(tag for tag in enemies if tag == added or tag in picked) for added in enemies]
    yield from (Choice(Dogfight(group.tag, targets), "Target") for targets in dict.fromkeys(options) if targets)
