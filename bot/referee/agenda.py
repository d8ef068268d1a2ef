"""What a seat has before it: each stage's decisions and draft, with later stages as they now look."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.core.errors import Refusal
from bot.core.orders import Decision, Order, Stage
from bot.core.text import plain
from bot.referee.drafts import Draft, Line
from bot.referee.match import Match, Seat


@dataclass(frozen=True, slots=True)
class Offer:
    line: str
    detail: str
    menu: str | None


class Item:
    """One stage of one seat's agenda."""

    def __init__(self, seat: Seat, draft: Draft) -> None:
        self.seat, self.draft, self.stage = seat, draft, draft.stage

    @cached_property
    def _decisions(self) -> list[Decision]:
        return self.draft.match.game.foresee(self.draft.view, self.stage.name)

    @cached_property
    def side_units(self) -> list[str]:
        return [decision.unit for decision in self._decisions]

    @cached_property
    def units(self) -> list[str]:
        """Those of this seat that have a real choice."""
        real = (decision.unit for decision in self._decisions if not decision.forced)
        return [unit for unit in real if self.draft.match.commander(self.seat.side, unit) is self.seat]

    @cached_property
    def lines(self) -> list[Line]:
        """The whole side's."""
        return list(self.draft.fill(self.side_units))

    @cached_property
    def own_lines(self) -> list[Line]:
        """The seat's part of the draft, and then what it has written for questions that may never be put."""
        match = self.draft.match
        now = self.stage is match.standing.stage
        spare = [
            order for order in self.draft.written() if order.unit not in self.side_units and not (now and order.unit)
        ]
        return [
            line
            for line in (*self.lines, *(Line(str(order), order, written=True, fault="") for order in spare))
            if (line.written or line.order.unit in self.units)
            and (not line.order.unit or match.commander(self.seat.side, line.order.unit) is self.seat)
        ]

    @property
    def orders(self) -> list[Order]:
        return [line.order for line in self.lines if not line.fault]

    def detail(self, order: Order) -> str:
        return plain(self.draft.match.game.foretell(self.draft.view, order))

    @cached_property
    def _written(self) -> list[Order]:
        return [] if self.stage.singly else self.draft.checked(self.side_units)[0]

    def offer(self, order: Order, menu: str | None = None) -> Offer | None:
        """The order, if it is legal beside what is written."""
        try:
            return Offer(str(order), self.detail(self.draft.amend(self._written, order)[-1]), menu)
        except Refusal:
            return None

    def choices(self, unit: str, beside: Sequence[Order] = ()) -> Iterator[tuple[Order, str | None]]:
        choices = self.draft.match.game.choices(self.draft.view, self.stage.name, unit, beside)
        return ((choice.order, choice.menu) for choice in choices)


def agenda(match: Match, seat: Seat, stages: Sequence[Stage]) -> Iterator[Item]:
    """Each stage is seen as it would be after the drafts of those before it."""
    view = match.view(seat.side)
    earlier: list[Item] = []
    for stage in stages:
        # Lazily, so that no pilot runs for a stage whose orders the rehearsal does not need.
        orders = (order for item in earlier for order in item.orders)
        earlier.append(Item(seat, Draft(match, seat.side, stage, match.game.rehearse(view, stage.name, orders))))
        yield earlier[-1]


def _stages(match: Match, seat: Seat) -> list[Stage]:
    """An express player is asked only once a turn, so is shown all of it."""
    asked = match.asked_about(seat)
    everything = asked and match.pace_of(seat) == "express"
    written = match.desk.papers.lines.get(seat.side, {})
    return [stage for stage in match.stages_left if everything or stage in asked or written.get(stage.name)]


def items_for(match: Match, user: int) -> list[Item]:
    return [item for seat in match.seats_of(user) for item in agenda(match, seat, _stages(match, seat))]
