"""What a seat has before it: each stage's decisions and draft, with later stages as they now look."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from bot.core.errors import Refusal
from bot.core.game import AnyGame
from bot.core.orders import Decision, Order, Stage
from bot.core.text import plain
from bot.referee.drafting.battle_plan import draft_for
from bot.referee.drafting.drafts import Draft, Line, Unread, newest
from bot.referee.match import Match, ViewCache
from bot.referee.match_info import Seat

OFFERS_KEPT = 128


@dataclass(frozen=True, slots=True)
class Offer:
    line: str
    tell: Callable[[], str]  # its detail, which is worked out only if it is on the page shown


class StageDraft:
    """One stage of one seat's agenda."""

    def __init__(self, seat: Seat, draft: Draft) -> None:
        self.seat, self.draft, self.stage = seat, draft, draft.stage

    @property
    def _decisions(self) -> list[Decision]:
        draft, name = self.draft, self.stage.name
        return draft.view_cache.get_or_compute(
            ("decisions", name), None, partial(draft.match.game.orders.decisions_at, draft.view, name)
        )

    @cached_property
    def is_now(self) -> bool:
        return self.stage is self.draft.match.status.stage

    @cached_property
    def side_units(self) -> list[str]:
        return [decision.unit for decision in self._decisions]

    @cached_property
    def units(self) -> list[str]:
        """Those of this seat that have a real choice."""
        return [decision.unit for decision in self._decisions if not decision.forced and self._commands(decision.unit)]

    def _commands(self, unit: str) -> bool:
        return not unit or self.draft.match.commander(self.seat.side, unit) is self.seat

    @property
    def lines(self) -> Sequence[Line]:
        """The whole side's."""
        return self.draft.filled(self.side_units)

    @property
    def orders(self) -> list[Order]:
        return [line.order for line in self.lines if not line.fault]

    def own_lines(self) -> list[Line]:
        """The seat's part of the draft, and then what it has written for questions that may never be put."""
        real = set(self.units)
        return [
            line
            for line in (*self.lines, *self._spare())
            if self._commands(line.order.unit) and (line.written or line.order.unit in real or self._acts(line.order))
        ]

    def _acts(self, order: Order) -> bool:
        """Whether a suggestion for a unit with no real choice would do anything, and at this closing of the stage."""
        if order.is_idle:
            return False
        return not self.is_now or self.stage.alternating or order.unit in self._due

    @cached_property
    def _due(self) -> set[str]:
        match = self.draft.match
        return {
            decision.unit for decision in match.game.rules.decisions(match.state) if decision.side == self.seat.side
        }

    def listed_units(self) -> list[str]:
        """The units for the panel's menu: all that have a choice, or a line that could be changed."""
        with_lines = [line.order.unit for line in self.own_lines() if line.order.unit]
        formed = self.draft.match.game.orders.formed(self.draft.view, self.orders)
        return list(dict.fromkeys([*self.units, *with_lines, *filter(self._commands, formed)]))

    def answer(self, unit: str) -> list[Line]:
        """One unit's lines, as they would be followed."""
        return [line for line in self.lines if line.order.unit == unit and not line.fault]

    def runs_as_shown(self, line: Line) -> bool:
        """Whether Ready fixes this line. Any other is a forecast, since doctrine will choose when its stage comes."""
        if line.origin != "suggested" or self.is_now:
            return True
        return self._is_asked and (self.stage.predictable or (self.stage.as_shown and not line.order.is_idle))

    @cached_property
    def _is_asked(self) -> bool:
        return self.stage in self.draft.match.asked_about(self.seat)

    def _spare(self) -> Iterator[Line]:
        """Written lines for units that have nothing to decide, as things look."""
        followed = self.draft.match.drafts.followed.get(self.seat.side, {}).get(self.stage.name, ())
        for order in self.draft.written():
            if order.unit not in self.side_units and str(order) not in followed:
                may_come = not order.unit or order.is_idle or (self.stage.condition and not self.is_now)
                flagged = isinstance(order, Unread) or not may_come
                yield Line(order, order, "written", self.why_not(order) if flagged else "")

    def why_not(self, order: Order) -> str:
        """Why an order for a unit that has nothing to decide will not run."""
        try:
            self.draft.add_order([], order)
        except Refusal as refusal:
            return str(refusal)
        return f"**{order.unit}** has nothing to decide in {self.stage.title}."

    def detail(self, order: Order) -> str:
        return _detail(self.draft.match.game, self.draft.view, order)

    def offer(self, order: Order) -> Offer | None:
        """The order, if it is legal beside what is written."""
        draft, name = self.draft, self.stage.name
        written = draft.beside(self.side_units)
        trial = partial(_offer, draft.match.game, draft.view, name, written)
        return draft.view_cache.get_or_compute(("offers", name), written, lambda: lru_cache(OFFERS_KEPT)(trial))(order)

    def choices(self, unit: str, beside: Sequence[Order] = ()) -> Iterator[tuple[Order, str | None]]:
        choices = self.draft.match.game.orders.choices(self.draft.view, self.stage.name, unit, beside)
        return ((choice.order, choice.menu) for choice in choices)


def _detail(game: AnyGame, view: Any, order: Order) -> str:
    return plain(game.orders.describe_order(view, order))


def _offer(game: AnyGame, view: Any, stage: str, written: Sequence[Order], order: Order) -> Offer | None:
    try:
        return Offer(
            str(order),
            cache(partial(_detail, game, view, newest(written, game.orders.add_order(view, stage, written, order)))),
        )
    except Refusal:
        return None


def stage_drafts(match: Match, seat: Seat, stages: Sequence[Stage]) -> Iterator[StageDraft]:
    """Each stage is seen as it would be after the drafts of those before it."""
    now = match.view_cache({seat.side})
    earlier: list[StageDraft] = []

    def preview(stage: Stage) -> ViewCache | None:
        # Lazily, so that no pilot runs for a stage whose orders the rehearsal does not need.
        view = match.game.orders.preview(
            now.view, stage.name, (order for stage_draft in earlier for order in stage_draft.orders)
        )
        return None if view is now.view else ViewCache(view)

    for stage in stages:
        then = now.get_or_compute(
            ("rehearsal", stage.name), [stage_draft.draft.given for stage_draft in earlier], partial(preview, stage)
        )
        earlier.append(StageDraft(seat, draft_for(match, seat.side, stage, then or now)))
        yield earlier[-1]


def shown_stages(match: Match, seat: Seat) -> list[Stage]:
    """The stages on a seat's panel. An express player is asked only once a turn, so is shown all of it."""
    turn_state, asked = match.info.turn_state, match.asked_about(seat)
    if asked and match.pace_of(seat) == "express":
        return match.stages_left
    stored = [turn_state.drafts.lines.get(seat.side, {}), turn_state.drafts.accepted.get(seat.side, {})]
    return [stage for stage in match.stages_left if stage in asked or any(each.get(stage.name) for each in stored)]


def stage_drafts_of(match: Match, user: int) -> list[StageDraft]:
    return [
        stage_draft
        for seat in match.seats_of(user)
        for stage_draft in stage_drafts(match, seat, shown_stages(match, seat))
    ]
