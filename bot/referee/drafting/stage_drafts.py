"""A seat's part of the draft at each stage, with the later stages as they would look after the earlier ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any

from more_itertools import partition

from bot.core.cache import Cache
from bot.core.errors import Refusal
from bot.core.game import AnyGame
from bot.core.orders import Decision, Order, Stage
from bot.core.text import plain
from bot.referee.drafting.battle_plan import draft_for
from bot.referee.drafting.draft_line import DraftLine, Unread, added_order
from bot.referee.drafting.drafts import Draft
from bot.referee.match import Match
from bot.referee.match_info import Seat


@dataclass(frozen=True, slots=True)
class LegalLine:
    """A line for a menu or for autocomplete."""

    text: str
    describe: Callable[[], str]  # what it would do, which is worked out only if it is on the page shown


class StageDraft:
    """One seat's part of its side's draft for a stage. Its lines are worked out once, so make another after an edit."""

    def __init__(self, seat: Seat, draft: Draft) -> None:
        self.seat, self.draft, self.stage = seat, draft, draft.stage
        self.match, self.view = draft.match, draft.view

    @cached_property
    def _decisions(self) -> list[Decision]:
        draft, name = self.draft, self.stage.name
        return draft.view_cache.get_or_compute(
            ("decisions", name), None, partial(draft.match.game.orders.decisions_at, draft.view, name)
        )

    @cached_property
    def is_now(self) -> bool:
        return self.stage is self.match.status.stage

    @cached_property
    def side_units(self) -> list[str]:
        return [decision.unit for decision in self._decisions]

    @cached_property
    def units(self) -> list[str]:
        """The units of this seat that have a real choice."""
        return [decision.unit for decision in self._decisions if not decision.forced and self._commands(decision.unit)]

    def _commands(self, unit: str) -> bool:
        return not unit or self.match.commander(self.seat.side, unit) is self.seat

    @cached_property
    def lines(self) -> Sequence[DraftLine]:
        """The whole side's lines, written and suggested."""
        return self.draft.filled(self.side_units)

    @cached_property
    def orders(self) -> list[Order]:
        return [line.order for line in self.lines if not line.fault]

    @cached_property
    def own_lines(self) -> list[DraftLine]:
        """The seat's part of the draft, and then what it has written for questions that may never be put."""
        real = set(self.units)
        return [
            line
            for line in (*self._in_listed_order(), *self._undue_lines())
            if self._commands(line.order.unit) and (line.written or line.order.unit in real or self._acts(line.order))
        ]

    def _in_listed_order(self) -> Sequence[DraftLine]:
        """Unless lines run in sequence, suggestions go in their units' order, so one made again keeps its place."""
        if self.stage.alternating or self.stage.predictable:
            return self.lines
        places = {unit: place for place, unit in enumerate(self.side_units)}
        suggested, written = partition(lambda line: line.written, self.lines)
        return [*written, *sorted(suggested, key=lambda line: places.get(line.order.unit, len(places)))]

    def _acts(self, order: Order) -> bool:
        """Whether a suggestion for a unit with no real choice would do anything, and at this closing of the stage."""
        if order.is_idle:
            return False
        return not self.is_now or self.stage.alternating or order.unit in self._due

    @cached_property
    def _due(self) -> set[str]:
        match = self.match
        return {
            decision.unit for decision in match.game.rules.decisions(match.state) if decision.side == self.seat.side
        }

    def listed_units(self) -> list[str]:
        """The units for the panel's menu: all that have a choice, or a line that could be changed."""
        with_lines = [line.order.unit for line in self.own_lines if line.order.unit]
        formed = self.match.game.orders.formed(self.view, self.orders)
        return list(dict.fromkeys([*self.units, *with_lines, *filter(self._commands, formed)]))

    def answer(self, unit: str) -> list[DraftLine]:
        """One unit's lines, as they would be followed."""
        return [line for line in self.lines if line.order.unit == unit and not line.fault]

    def runs_as_shown(self, line: DraftLine) -> bool:
        """Whether Ready fixes this line. Any other is a forecast, since doctrine will choose when its stage comes."""
        if line.origin != "suggested" or self.is_now:
            return True
        return self._is_asked and (self.stage.predictable or (self.stage.as_shown and not line.order.is_idle))

    @cached_property
    def _is_asked(self) -> bool:
        return self.stage in self.match.asked_about(self.seat)

    def _undue_lines(self) -> Iterator[DraftLine]:
        """Written lines for units that have nothing to decide, as things look."""
        followed = self.match.drafts.followed.get(self.seat.side, {}).get(self.stage.name, ())
        for order in self.draft.written():
            if order.unit not in self.side_units and str(order) not in followed:
                may_come = not order.unit or order.is_idle or (self.stage.condition and not self.is_now)
                flagged = isinstance(order, Unread) or not may_come
                yield DraftLine(order, order, "written", self.why_not(order) if flagged else "")

    def why_not(self, order: Order) -> str:
        """Why an order for a unit that has nothing to decide will not run."""
        try:
            self.draft.add_order([], order)
        except Refusal as refusal:
            return str(refusal)
        return f"**{order.unit}** has nothing to decide in {self.stage.title}."

    def detail(self, order: Order) -> str:
        """What an order would do, in a few words."""
        # Orders that are equal may yet differ in what `add_order` has noted on them.
        noted = [getattr(order, each.name) for each in fields(order) if not each.compare]
        describe = partial(self.match.game.orders.describe_order, self.view, order)
        return self._details(order).get_or_compute(None, noted, lambda: plain(describe()))

    @cached_property
    def _details(self) -> Callable[[Order], Cache]:
        return self.draft.view_cache.memoized("details", lambda _order: Cache())

    def legal_line(self, order: Order) -> LegalLine | None:
        """The order as a line to offer, if it is legal beside what is written."""
        settled = self._settle(order)
        return LegalLine(str(order), partial(self.detail, settled)) if settled else None

    @cached_property
    def _settle(self) -> Callable[[Order], Order | None]:
        written = self.draft.legal_orders(self.side_units)
        settle = partial(_settled, self.match.game, self.view, self.stage.name, written)
        return self.draft.view_cache.memoized(("legal", self.stage.name), settle, inputs=written)

    def choices(self, unit: str, others: Sequence[Order] = ()) -> Iterator[tuple[Order, str | None]]:
        choices = self.match.game.orders.choices(self.view, self.stage.name, unit, others)
        return ((choice.order, choice.menu) for choice in choices)


def _settled(game: AnyGame, view: Any, stage: str, written: Sequence[Order], order: Order) -> Order | None:
    try:
        return added_order(written, game.orders.add_order(view, stage, written, order))
    except Refusal:
        return None


def stage_drafts(match: Match, seat: Seat, stages: Sequence[Stage]) -> Iterator[StageDraft]:
    """Each stage is seen as it would be after the drafts of those before it."""
    now = match.view_cache({seat.side})
    earlier: list[StageDraft] = []
    for stage in stages:
        # Lazily, so that no earlier draft is worked out for a preview that does not need it.
        then = now.preview(match.game, stage, (each.orders for each in earlier))
        earlier.append(StageDraft(seat, draft_for(match, seat.side, stage, then)))
        yield earlier[-1]


def stage_draft_at(match: Match, seat: Seat, stages: Sequence[Stage], stage: Stage) -> StageDraft:
    """One of `stages`, as it would be after the drafts of those before it."""
    return next(each for each in stage_drafts(match, seat, stages) if each.stage is stage)


def shown_stages(match: Match, seat: Seat) -> list[Stage]:
    """The stages on a seat's panel. An express player is asked only once a turn, so is shown all of it."""
    asked = match.asked_about(seat)
    if asked and match.pace_of(seat) == "express":
        return match.stages_left
    stored = [match.drafts.lines.get(seat.side, {}), match.drafts.accepted.get(seat.side, {})]
    return [stage for stage in match.stages_left if stage in asked or any(each.get(stage.name) for each in stored)]


def stage_drafts_of(match: Match, user: int) -> list[StageDraft]:
    """All that is on a player's panel."""
    return [each for seat in match.seats_of(user) for each in stage_drafts(match, seat, shown_stages(match, seat))]
