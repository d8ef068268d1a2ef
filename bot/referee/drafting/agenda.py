"""What a seat has before it: each stage's decisions and draft, with later stages as they now look."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from typing import Any

from bot.core.errors import Refusal
from bot.core.game import AnyGame
from bot.core.orders import Decision, Order, Stage
from bot.core.text import plain
from bot.referee.drafting.drafts import Draft, Line
from bot.referee.match import Match, Outlook, Seat

LONG_PLAN = 25  # about what a message or a menu can show
OFFERS_KEPT = 128


@dataclass(frozen=True, slots=True)
class Offer:
    line: str
    tell: Callable[[], str]  # its detail, which is worked out only if it is on the page shown


class Item:
    """One stage of one seat's agenda."""

    def __init__(self, seat: Seat, draft: Draft) -> None:
        self.seat, self.draft, self.stage = seat, draft, draft.stage

    @property
    def _decisions(self) -> list[Decision]:
        draft, name = self.draft, self.stage.name
        return draft.outlook.kept(("decisions", name), None, partial(draft.match.game.foresee, draft.view, name))

    @cached_property
    def side_units(self) -> list[str]:
        return [decision.unit for decision in self._decisions]

    @cached_property
    def units(self) -> list[str]:
        """Those of this seat that have a real choice."""
        real = (decision.unit for decision in self._decisions if not decision.forced)
        return [unit for unit in real if self.draft.match.commander(self.seat.side, unit) is self.seat]

    @property
    def lines(self) -> Sequence[Line]:
        """The whole side's."""
        return self.draft.filled(self.side_units)

    @property
    def is_long_plan(self) -> bool:
        """A battle plan's lines do not depend on each other, so of a long one only those shown need be suggested."""
        return self.stage.singly and len(self.side_units) > LONG_PLAN

    def own_lines(self) -> Iterator[Line]:
        """The seat's part of the draft, and then what it has written for questions that may never be put."""
        lines = self.draft.fill(self.side_units) if self.is_long_plan else self.lines
        return filter(self._owns, chain(lines, self._spare()))

    def count_own_lines(self) -> int:
        if not self.is_long_plan:
            return sum(1 for _ in self.own_lines())
        written = [*self.draft.planned(self.side_units), *self._spare()]
        followed = {line.order.unit for line in written if not line.fault}
        return sum(map(self._owns, written)) + sum(unit not in followed for unit in self.units)

    def answer(self, unit: str) -> list[Line]:
        """One unit's lines, as they would be followed."""
        lines = self.draft.filled([unit]) if self.is_long_plan else self.lines
        return [line for line in lines if line.order.unit == unit and not line.fault]

    def _spare(self) -> Iterator[Line]:
        now = self.stage is self.draft.match.standing.stage
        for order in self.draft.written():
            if order.unit not in self.side_units and not (now and order.unit):
                yield Line(str(order), order, written=True, fault="")

    def _owns(self, line: Line) -> bool:
        unit = line.order.unit
        if not line.written:
            return unit in self.units
        return not unit or self.draft.match.commander(self.seat.side, unit) is self.seat

    @property
    def orders(self) -> list[Order]:
        return [line.order for line in self.lines if not line.fault]

    def detail(self, order: Order) -> str:
        return _detail(self.draft.match.game, self.draft.view, order)

    def offer(self, order: Order) -> Offer | None:
        """The order, if it is legal beside what is written."""
        draft, name = self.draft, self.stage.name
        written = [] if self.stage.singly else draft.checked(self.side_units)[0]
        trial = partial(_offer, draft.match.game, draft.view, name, written)
        return draft.outlook.kept(("offers", name), written, lambda: lru_cache(OFFERS_KEPT)(trial))(order)

    def choices(self, unit: str, beside: Sequence[Order] = ()) -> Iterator[tuple[Order, str | None]]:
        choices = self.draft.match.game.choices(self.draft.view, self.stage.name, unit, beside)
        return ((choice.order, choice.menu) for choice in choices)


def _detail(game: AnyGame, view: Any, order: Order) -> str:
    return plain(game.foretell(view, order))


def _offer(game: AnyGame, view: Any, stage: str, written: Sequence[Order], order: Order) -> Offer | None:
    try:
        return Offer(str(order), cache(partial(_detail, game, view, game.amend(view, stage, written, order)[-1])))
    except Refusal:
        return None


def agenda(match: Match, seat: Seat, stages: Sequence[Stage]) -> Iterator[Item]:
    """Each stage is seen as it would be after the drafts of those before it."""
    now = match.outlook(seat.side)
    earlier: list[Item] = []

    def rehearse(stage: Stage) -> Outlook | None:
        # Lazily, so that no pilot runs for a stage whose orders the rehearsal does not need.
        view = match.game.rehearse(now.view, stage.name, (order for item in earlier for order in item.orders))
        return None if view is now.view else Outlook(view)

    for stage in stages:
        then = now.kept(("rehearsal", stage.name), [item.draft.given for item in earlier], partial(rehearse, stage))
        earlier.append(Item(seat, Draft(match, seat.side, stage, then or now)))
        yield earlier[-1]


def _stages(match: Match, seat: Seat) -> list[Stage]:
    """An express player is asked only once a turn, so is shown all of it."""
    asked = match.asked_about(seat)
    everything = asked and match.pace_of(seat) == "express"
    written = match.desk.papers.lines.get(seat.side, {})
    return [stage for stage in match.stages_left if everything or stage in asked or written.get(stage.name)]


def items_for(match: Match, user: int) -> list[Item]:
    return [item for seat in match.seats_of(user) for item in agenda(match, seat, _stages(match, seat))]
