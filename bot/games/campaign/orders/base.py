"""What every order provides: its verbs, its parsing, its line, its description and its menu choices."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import code, count
from bot.games.campaign.events import Stranded
from bot.games.campaign.names import OrderWords, UnitKind
from bot.games.campaign.orders.effects import describe_effects
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.capacity import NOUNS
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.order import RuleOrder
from bot.games.campaign.state import Table, TriedDraft


@dataclass(frozen=True, slots=True)
class CampaignOrder(RuleOrder):
    """A new order sets `verbs`, `kind` and `answers`, and defines `read`, `words` and `carry_out`."""

    # The lines before it in the draft, if it has yet to be tried after them.
    untried_after: tuple[Order, ...] | None = field(default=None, compare=False, repr=False, kw_only=True)
    verbs: ClassVar[tuple[str, ...]] = ()
    synonyms: ClassVar[Mapping[str, str]] = {}  # other words for its verbs, which no help lists
    given_to: ClassVar[tuple[UnitKind, ...]] = ("fleet",)
    out_of_turn: ClassVar[bool] = False  # it may be given in an enemy's turn, outside a battle

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        """Parse what follows the verb."""
        raise NotImplementedError

    def words(self) -> tuple[object, ...]:
        """The words of its line, after the unit's tag. Empty ones and None are left out."""
        raise NotImplementedError

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.unit, *self.words()) if word)

    def check_as_written(self, table: Table) -> None:
        """Refuse what is wrong on the table as it is now, whatever the rest of the draft does."""

    def replaces_in_draft(self, earlier: Order) -> bool:
        return self.replaces(earlier)

    def with_trial(self, trial: TriedDraft) -> Self:
        """A copy that records what happened when it was tried."""
        return replace(self, effects=trial.effects or (), untried_after=None)

    def describe(self, table: Table) -> str:
        """In a few words, what it would do."""
        return describe_effects(table, self.effects) or self.intention(table)

    def intention(self, table: Table) -> str:
        """The description when trying it showed no effects, as before the dice are rolled."""
        return ""

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterable[Choice]:
        """The orders worth offering. Those that would not work are weeded out later."""
        return ()

    @classmethod
    def last_choices(cls, menu: MenuContext) -> Iterable[Choice]:
        """Choices that are listed after every order's `choices`."""
        return ()


@dataclass(frozen=True, slots=True)
class RiskyOrder(CampaignOrder):
    """An order that might strand fighters, and is then followed only if it says `anyway` (5H.24)."""

    anyway: bool = field(default=False, kw_only=True)
    losing: str | None = field(default=None, kw_only=True)  # the squadron that loses them first

    def __str__(self) -> str:
        line = CampaignOrder.__str__(self)
        if self.anyway:
            line += " anyway"
        if self.losing:
            line += f" losing {self.losing}"
        return line

    def refuse_stranding(self, turn: TurnContext) -> None:
        """Refuse the order if what it has done so far has stranded fighters, unless it says `anyway`."""
        stranded = [each.event for each in turn.logged_events if isinstance(each.event, Stranded)]
        if not stranded or self.anyway:
            return
        lost: Counter[tuple[str, str]] = Counter()
        for event in stranded:
            lost[event.squadron, NOUNS[event.craft]] += event.number
        what = " and ".join(f"{count(number, noun)} of **{tag}**" for (tag, noun), number in lost.items())
        raise Illegal(
            f"5H.24: that would destroy {what}, for want of ships to carry them. If you mean it, send"
            f" {code(str(replace(self, anyway=True)))}."
        )


@dataclass(frozen=True, slots=True)
class Combined(Order):
    """One choice in a menu that sends several lines."""

    lines: tuple[Order, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.lines))
