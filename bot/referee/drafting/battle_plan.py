"""A battle plan: the draft for a stage whose orders run one at a time, in an order that the player can set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from more_itertools import map_reduce

from bot.core.errors import Refusal
from bot.core.orders import Break, Decision, Order, Stage
from bot.referee.drafting.draft_line import DraftLine, Origin, Unread
from bot.referee.drafting.drafts import Draft, Pilots
from bot.referee.drafting.lines import unit_of
from bot.referee.match import Match
from bot.referee.view_cache import ViewCache


class BattlePlan(Draft):
    """The draft for an alternating stage. Each line is legal or not by itself, and is settled when its turn comes."""

    def legal_orders(self, units: Sequence[str]) -> list[Order]:
        return []

    def breaks(self) -> list[Break]:
        return [order for order in self.written() if isinstance(order, Break)]

    def placed(self) -> list[str]:
        """The units whose place is fixed, in order. The pilot places the rest after them."""
        stored = self.match.drafts.plan_order.get(self.side, [])
        with_lines = [order.unit for order in (*self.written(), *self.accepted()) if order.unit]
        return list(dict.fromkeys([*stored, *with_lines]))

    def place(self, units: Iterable[str]) -> None:
        """Put these units first, in this order."""
        self.match.drafts.plan_order[self.side] = list(dict.fromkeys([*units, *self.placed()]))

    def unanswered(self, decisions: Sequence[Decision]) -> list[str]:
        """Only the next line counts."""
        units = [decision.unit for decision in decisions]
        first = next((unit for unit in self.placed() if unit in units), None)
        order = next((order for order in self.written() if order.unit == first), None)
        if order is None:
            return units
        return [order.unit] if self._settle(order, "written").fault else []

    def fill(self, units: Sequence[str], pilots: Pilots | None = None) -> Iterator[DraftLine]:
        """Lazily, since play needs only the first line that can be followed."""
        written = {order.unit: order for order in self.written()}
        accepted = {order.unit: order for order in self.accepted()}
        in_use = self.has_person
        standing = self.standing_units() if in_use else set()
        suggested = map_reduce(self.suggestions.lines, unit_of)
        stored: dict[str, list[DraftLine]] = {}

        def stored_lines(unit: str) -> list[DraftLine]:
            if unit not in stored:
                stand_ins: list[tuple[Order, Origin]] = [(accepted[unit], "accepted")] if unit in accepted else []
                if unit in standing:
                    stand_ins += [(self.read(text), "suggested") for text in suggested.get(unit, ())]
                stored[unit] = self._stored_lines(written.get(unit), stand_ins)
            return stored[unit]

        def suggestions() -> Iterator[DraftLine]:
            with_lines = [unit for unit in units if unit in written or unit in accepted or unit in standing]
            settled = {unit: line.order for unit in with_lines for line in stored_lines(unit) if not line.fault}
            wanted = [unit for unit in units if unit not in settled]
            for order in self.suggest(wanted, list(settled.values()), pilots):
                yield self._settle(order, "suggested")

        to_come = suggestions()
        early: dict[str, DraftLine] = {}  # suggested before their place in the plan came
        in_order = [*self.placed(), *suggested] if in_use else self.placed()
        for unit in (unit for unit in dict.fromkeys(in_order) if unit in units):
            yield from stored_lines(unit)
            if all(line.fault for line in stored_lines(unit)):
                while unit not in early and (line := next(to_come, None)):
                    early[line.order.unit] = line
                if unit in early:
                    yield early.pop(unit)
        yield from early.values()
        yield from to_come

    def _stored_lines(self, written: Order | None, stand_ins: Iterable[tuple[Order, Origin]]) -> list[DraftLine]:
        """A unit's written line and, if it has none that is legal, the first of its stored suggestions that is."""
        lines = [self._settle(written, "written")] if written else []
        if all(line.fault for line in lines):
            settled = (self._settle(order, origin) for order, origin in stand_ins)
            lines += islice((line for line in settled if not line.fault), 1)
        return lines

    @cached_property
    def _settle(self) -> Callable[[Order, Origin], DraftLine]:
        """Since no line depends on another, an edit has only its own line checked."""
        add_order = partial(self.match.game.orders.add_order, self.view, self.stage.name, [])
        return self.view_cache.memoized(("settled", self.stage.name), partial(_settled, add_order))


def _settled(add_order: Callable[[Order], list[Order]], order: Order, origin: Origin) -> DraftLine:
    if isinstance(order, Unread):
        return DraftLine(order, order, origin, order.reason)
    try:
        return DraftLine(order, add_order(order)[-1], origin, shown_as_source=True)
    except Refusal as refusal:
        return DraftLine(order, order, origin, str(refusal))


def draft_for(match: Match, side: str, stage: Stage, view_cache: ViewCache | None = None) -> Draft:
    """The side's draft for a stage, of whichever kind the stage takes."""
    kind = BattlePlan if stage.alternating else Draft
    return kind(match, side, stage, view_cache)
