"""`B1 fire R2 else R1`: shoot at the first of these that is in its sights (SF-9)."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import Words, called
from bot.games.starfighter.orders.base import CraftOrder, on_board, read_enemy
from bot.games.starfighter.rules.context import TurnContext
from bot.games.starfighter.rules.decisions import within_reach
from bot.games.starfighter.rules.shooting import RANGE, shot_pool, targets
from bot.games.starfighter.state import Craft, Table, View

# A craft has only one kind of weapon, so these words are read and passed over.
_WEAPONS = ("all weapons", "all guns", "weapons", "guns", "cannons", "cannon", "everything")


@dataclass(frozen=True, slots=True)
class Fire(CraftOrder):
    targets: tuple[str, ...]
    kind = "fire"
    verbs = ("fire", "shoot", "open fire", "attack")
    answers = ("fire",)

    @classmethod
    def read(cls, words: Words[Craft], craft: Craft, verb: str) -> Order:
        tags = [_read_target(craft, words)]
        while words.keyword("else"):
            tags.append(_read_target(craft, words))
        return cls(craft.tag, tuple(tags))

    def __str__(self) -> str:
        return f"{self.unit} fire {' else '.join(self.targets)}"

    def check(self, table: Table, stage: str, craft: Craft) -> Order:
        # Until everything has moved, any of them may yet come into its sights.
        if (
            table.stage != "fire"
            and craft.cannon_left
            and any(each.tag in self.targets for each in table.enemies(craft.side))
        ):
            return self
        sighted = [target.tag for target in targets(table, craft)]
        for tag in self.targets:
            if tag in sighted:
                return Fire(craft.tag, (tag,))
        target = on_board(table, self.targets[0])
        length = craft.at.range_to(target.at)
        if not craft.cannon_left:
            why = "it has no cannon left"
        elif 1 <= length <= RANGE:
            why = "it is not directly ahead"
        else:
            why = f"it is {length} hexes away, and cannon reach 1 to {RANGE}"
        raise Illegal(
            f"{called(craft)} can't fire at {called(target)}: {why}. In its sights: {listed(sighted) or 'nothing'}."
        )

    def apply(self, turn: TurnContext) -> None:
        turn.targets[self.unit] = self.targets[0]

    def describe(self, view: View, craft: Craft) -> str:
        pool = shot_pool(craft, view.table.craft[self.targets[0]])
        if view.table.stage != "fire":
            return f"≈{pool.mean:.1f} hits, if {self.targets[0]} ends in its sights"
        return f"{count(pool.dice, 'die', 'dice')}, ≈{pool.mean:.1f} hits, {pool.why}"

    @classmethod
    def choices(cls, table: Table, craft: Craft) -> Iterable[Choice]:
        if table.stage == "fire":
            enemies = targets(table, craft)
        else:
            enemies = sorted(within_reach(table, craft), key=lambda enemy: craft.at.range_to(enemy.at))
        return [Choice(cls(craft.tag, (enemy.tag,)), "Fire") for enemy in enemies]


def _read_target(craft: Craft, words: Words[Craft]) -> str:
    words.keyword(*_WEAPONS)
    target = read_enemy(craft, words)
    words.keyword("with")
    words.keyword(*_WEAPONS)
    return target
