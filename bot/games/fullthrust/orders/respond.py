"""`fight`, `continue` and `retaliate`: how an attacking group answers an interception."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.words import called
from bot.games.fullthrust.notation import Words, other_unit
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import check_driven_off
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.rules.interception import driven_off_by, next_interceptions
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group


@dataclass(frozen=True, slots=True)
class Respond(UnitOrder[Group]):
    fight: bool
    escort: str | None = None  # None answers every interceptor that no other line names
    answers = ("responses",)
    verbs = {Group: ("fight", "continue")}

    @classmethod
    def read(cls, group: Group, words: Words, verb: str) -> Order:
        words.keyword("past", "against")
        escort = other_unit(words, group, Group, friend=False).tag if words else None
        return cls(group.tag, verb == "fight", escort)

    @property
    def slot(self) -> Hashable:
        return self.escort

    def same_subject(self, other: Order) -> bool:
        if isinstance(other, Respond):
            return self.unit == other.unit and self.escort in (None, other.escort)
        return Order.same_subject(self, other)

    def replaces(self, earlier: Order) -> bool:
        return self.same_subject(earlier) and (not isinstance(earlier, Respond) or self.escort == earlier.escort)

    @property
    def stages(self) -> tuple[str, ...]:
        """A group that has been driven off may write `fight` for `retaliate`."""
        return ("responses", "retaliation") if self.fight else self.answers

    def __str__(self) -> str:
        return line_of(self.unit, "fight" if self.fight else "continue", self.escort)

    def add_order(self, table: Table, stage: str, group: Group, draft: Sequence[Order]) -> list[Order]:
        if stage == "retaliation":
            meant = Dogfight(group.tag, (self.escort,)) if self.escort else Retaliate(group.tag)
            return meant.add_order(table, stage, group, draft)
        # Before interceptions are declared, any attacker may answer ahead.
        if table.stage == "responses" and group.tag not in next_interceptions(table):
            raise Illegal(f"{called(group)} has not been intercepted.")
        return with_order(draft, self)

    def describe(self, table: Table) -> str:
        escort = self.escort or "the escort"
        return f"gives up its attack to dogfight {escort}" if self.fight else f"any that get past {escort} attack"

    @classmethod
    def choices(cls, table: Table, stage: str, group: Group, draft: Sequence[Order]) -> Iterator[Choice]:
        """Both answers. An escort is named where there may be several, or where the draft already names it."""
        escorts: list[str | None] = []
        if table.stage == "responses":
            escorts = [each.escort for each in table.interceptions if each.group == group.tag]
        elif group.attack:
            escorts = [escort.tag for escort in table.escorts(table[group.attack.target])]
        named = any(isinstance(line, Respond) and line.escort in escorts for line in lines_of(draft, group))
        if len(escorts) < 2 and not named:
            escorts = [None]
        elif table.stage != "responses":
            escorts = [None, *escorts]
        for escort in escorts:
            yield Choice(cls(group.tag, fight=False, escort=escort), "If intercepted")
            yield Choice(cls(group.tag, fight=True, escort=escort), "If intercepted")


@dataclass(frozen=True, slots=True)
class Retaliate(UnitOrder[Group]):
    """If driven off, dogfight the escort that did it, whichever that is."""

    kind = "attack"
    answers = ("retaliation",)
    verbs = {Group: ("retaliate",)}

    def __str__(self) -> str:
        return f"{self.unit} retaliate"

    def add_order(self, table: Table, stage: str, group: Group, draft: Sequence[Order]) -> list[Order]:
        if table.stage != "retaliation":  # it is written ahead, and the escort is not yet known
            return with_order(draft, self)
        check_driven_off(table, group)
        return with_order(draft, Dogfight(group.tag, (driven_off_by(table, group).tag,)))

    def describe(self, table: Table) -> str:
        return "any that are driven off dogfight the escort"

    @classmethod
    def choices(cls, table: Table, stage: str, group: Group, draft: Sequence[Order]) -> Iterator[Choice]:
        if table.stage != "retaliation":  # by then the menu has a `dogfight` line, which names the escort
            yield Choice(cls(group.tag), "Driven off")
        yield Choice(Hold(group.tag, by_ship=False), "Driven off")
