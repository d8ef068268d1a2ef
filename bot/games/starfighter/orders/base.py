"""What every order provides: its verbs, its parsing, its check, its description and its menu choices."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.words import Words, called
from bot.games.starfighter.rules.context import RuleOrder
from bot.games.starfighter.state import Craft, Table, View


@dataclass(frozen=True, slots=True)
class CraftOrder(RuleOrder):
    """A new order sets `verbs`, `kind` and `answers`, and defines `read`, `__str__`, `check` and `apply`."""

    verbs: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def read(cls, words: Words[Craft], craft: Craft, verb: str) -> Order:
        """Parse what follows the verb."""
        raise NotImplementedError

    def check(self, table: Table, stage: str, craft: Craft) -> Order:
        """The order as it goes into the draft, or a refusal."""
        return self

    def describe(self, view: View, craft: Craft) -> str:
        """In a few words, what it would do."""
        return ""

    @classmethod
    def choices(cls, table: Table, craft: Craft) -> Iterable[Choice]:
        """The orders worth offering. Those that would not work are weeded out later."""
        return ()


_WHERE = {"waiting": "has not arrived yet", "destroyed": "has been destroyed"}


def on_board(table: Table, tag: str) -> Craft:
    craft = table.craft[tag]
    if craft.status != "flying":
        raise Illegal(f"{called(craft)} {_WHERE.get(craft.status, 'has left the board')}.")
    return craft


def read_enemy(craft: Craft, words: Words[Craft]) -> str:
    words.skip_preposition()
    other = words.unit()
    if other.side == craft.side:
        raise Illegal(f"That order needs an enemy, not {called(other)}.")
    return other.tag
