"""What every order provides: its verbs, its parsing, its check, its description and its menu choices."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.core.orders import Choice, Order
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Unit

type Verbs = Mapping[type[Unit], tuple[str, ...]]

LAUNCH_MENU = "Launch and more"


@dataclass(frozen=True, slots=True)
class UnitOrder[Given: Unit](Order):
    """An order to a ship, a group or a marker. A new one sets `verbs`, `kind` and `answers`, and defines `__str__`."""

    verbs: ClassVar[Verbs] = {}  # for each type of unit that can be given it
    synonyms: ClassVar[Mapping[str, str]] = {}  # other words for its verbs, which no help lists

    @classmethod
    def read(cls, unit: Given, words: Words, verb: str) -> Order:
        """Parse what follows the verb. Refuse only what could never be legal."""
        return cls(unit.tag)

    @classmethod
    def read_without_verb(cls, unit: Given, words: Words) -> Order | None:
        """Parse a line that has no verb, if it is this order."""
        return None

    def add_order(self, table: Table, stage: str, unit: Given, draft: Sequence[Order]) -> list[Order]:
        """The draft with this order last in it and its defaults filled in, or raise `Illegal`."""
        return with_order(draft, self)

    def describe(self, table: Table) -> str:
        """In a few words, what it would do."""
        return ""

    @classmethod
    def choices(cls, table: Table, stage: str, unit: Given, draft: Sequence[Order]) -> Iterable[Choice]:
        """Its menu entries. Those that `add_order` refuses are weeded out later."""
        return ()

    @classmethod
    def last_choices(cls, table: Table, stage: str, unit: Given, draft: Sequence[Order]) -> Iterable[Choice]:
        """Menu entries that are listed after every order's `choices`."""
        return ()

    @classmethod
    def completions(cls, unit: Given) -> Iterable[Order]:
        """Further orders for autocomplete, which are too many for a menu."""
        return ()

    @classmethod
    def warnings(cls, table: Table, draft: Sequence[Order]) -> list[str]:
        """What is wrong with a draft's orders of this kind taken together, though each is legal."""
        return []


def line_of(*words: object) -> str:
    """Join the words of an order's line, leaving out any that are empty, None or False."""
    return " ".join(str(word) for word in words if word)
