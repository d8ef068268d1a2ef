"""One side's draft for a stage: the lines that it wrote, and its pilot's answers to the rest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.core.errors import Refusal
from bot.core.game import Pilot, Question
from bot.core.orders import Break, Decision, Doctrine, Order, Stage
from bot.referee.match import Match, Outlook


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    order: Order  # with every detail settled, unless it has a fault
    written: bool
    fault: str | None = None  # why a written line cannot be followed as things stand


class Draft:
    """It works from the side's own view, so nothing that it says can give away another side's secrets."""

    def __init__(self, match: Match, side: str, stage: Stage, outlook: Outlook | None = None) -> None:
        self.match, self.side, self.stage = match, side, stage
        self.outlook = outlook or match.outlook(side)
        self.view = self.outlook.view

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(self.match.desk.papers.lines.get(self.side, {}).get(self.stage.name, ()))

    @property
    def given(self) -> object:
        """All that filling it depends on, besides the view."""
        return self.stage.name, self.texts, repr(self.match.desk.doctrine.get(self.side))

    def written(self) -> list[Order]:
        orders = []
        for text in self.texts:
            # A stored line stops making sense if the thing that it names leaves the game.
            with suppress(Refusal):
                orders.append(self.match.read(text))
        return orders

    def store(self, orders: Sequence[Order]) -> None:
        self.match.desk.papers.lines.setdefault(self.side, {})[self.stage.name] = [str(order) for order in orders]

    def amend(self, draft: Sequence[Order], order: Order) -> list[Order]:
        return self.match.game.amend(self.view, self.stage.name, draft, order)

    def checked(self, units: Sequence[str]) -> tuple[Sequence[Order], Sequence[Line]]:
        """The written lines for these units that are legal together, and those that are not."""
        return self.outlook.kept(("checked", self.stage.name, *units), self.texts, lambda: self._check(units))

    def _check(self, units: Sequence[str]) -> tuple[Sequence[Order], Sequence[Line]]:
        legal: list[Order] = []
        faulty = []
        for order in self.written():
            try:
                legal = self.amend(legal, order) if order.unit in units else legal
            except Refusal as refusal:
                faulty.append(Line(str(order), order, written=True, fault=str(refusal)))
        return legal, faulty

    def unanswered(self, decisions: Sequence[Decision]) -> list[str]:
        """The units for which no legal line has been written; in a battle plan, only the next line counts."""
        units = [decision.unit for decision in decisions]
        if not self.stage.singly:
            legal = self.checked(units)[0]
            return [decision.unit for decision in decisions if not any(order.meets(decision) for order in legal)]
        first = next(self.planned(units), None)
        return list(units) if first is None else [first.order.unit] if first.fault else []

    def fill(
        self, units: Sequence[str], pilots: Sequence[tuple[Pilot[Any], Sequence[str]]] | None = None
    ) -> Iterator[Line]:
        """Every unit's answer. A line that is missing or illegal falls to the pilot of its unit."""
        pilots = pilots or [(self.match.game.pilots["doctrine"], units)]
        return self._fill_singly(units, pilots) if self.stage.singly else self._fill_together(units, pilots)

    def filled(self, units: Sequence[str]) -> Sequence[Line]:
        return self.outlook.kept(("filled", self.stage.name, *units), self.given, lambda: tuple(self.fill(units)))

    def _suggest(self, pilot: Pilot[Any], units: Sequence[str], written: Sequence[Order]) -> Iterator[Order]:
        doctrine = Doctrine(self.match.desk.doctrine.get(self.side, {}))
        return pilot(Question(self.view, self.stage.name, units, written, doctrine)) if units else iter(())

    def _fill_together(
        self, units: Sequence[str], pilots: Sequence[tuple[Pilot[Any], Sequence[str]]]
    ) -> Iterator[Line]:
        written, faulty = self.checked(units)
        draft = written
        for pilot, its_units in pilots:
            for order in self._suggest(pilot, its_units, written):
                if not any(line.settles(order) for line in written):
                    # What the player wrote may have taken what the suggestion needs.
                    with suppress(Refusal):
                        draft = self.amend(draft, order)
        yield from faulty
        yield from (Line(str(order), order, order in written) for order in draft)

    def planned(self, units: Sequence[str]) -> Iterator[Line]:
        return (self._settle(order, written=True) for order in self.written() if order.unit in units)

    def _fill_singly(self, units: Sequence[str], pilots: Sequence[tuple[Pilot[Any], Sequence[str]]]) -> Iterator[Line]:
        def suggested(wanted: set[str]) -> Iterator[Line]:
            for pilot, its_units in pilots:
                for order in self._suggest(pilot, [unit for unit in its_units if unit in wanted], ()):
                    yield self._settle(order, written=False)

        unplanned = set(units)
        for line in self.planned(units):
            unplanned.discard(line.order.unit)
            yield line
            if line.fault:
                yield from suggested({line.order.unit})
        yield from suggested(unplanned)

    def _settle(self, order: Order, *, written: bool) -> Line:
        try:
            return Line(str(order), self.amend([], order)[-1], written)
        except Refusal as refusal:
            return Line(str(order), order, written, str(refusal))

    def breaks(self) -> list[Break]:
        return [order for order in self.written() if isinstance(order, Break)]
