"""One side's draft for a stage: the lines that it wrote, the suggestions that it accepted, and its pilot's answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import is_
from typing import Any

from more_itertools import map_reduce

from bot.core.errors import Refusal
from bot.core.game import Pilot, Question
from bot.core.orders import Decision, Doctrine, Order, Stage
from bot.referee.drafting.draft_line import DraftLine, Origin, Unread, added_order, altered_line, by_place
from bot.referee.drafting.lines import unit_of
from bot.referee.match import Match
from bot.referee.match_info import Suggestions
from bot.referee.view_cache import ViewCache

Pilots = Mapping[str, Pilot[Any]]  # by side, in place of the usual ones


class Draft:
    """A stage whose orders all run together.

    It works from the side's own view, so nothing that it says can give away another side's secrets.
    """

    def __init__(self, match: Match, side: str, stage: Stage, view_cache: ViewCache | None = None) -> None:
        self.match, self.side, self.stage = match, side, stage
        self.view_cache = view_cache or match.view_cache({side})
        self.view = self.view_cache.view

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(self.match.drafts.lines.get(self.side, {}).get(self.stage.name, ()))

    @property
    def _accepted_texts(self) -> tuple[str, ...]:
        return tuple(self.match.drafts.accepted.get(self.side, {}).get(self.stage.name, ()))

    @property
    def suggestions(self) -> Suggestions:
        """Those that were stored for it in this wait."""
        return self.match.drafts.suggested.get(self.side, {}).get(self.stage.name) or Suggestions()

    @property
    def has_person(self) -> bool:
        """Whether a person has any of the side's seats. Only then are its stored suggestions used."""
        return not all(seat.computer for seat in self.match.team(self.side))

    @property
    def _later_texts(self) -> list[str]:
        """What is written for the later stages of the same stop."""
        stages, lines = self.match.game.stages, self.match.drafts.lines.get(self.side, {})
        later = stages[stages.index(self.stage) + 1 :] if lines else ()
        return [text for stage in later if stage.stop == self.stage.stop for text in lines.get(stage.name, ())]

    @property
    def inputs(self) -> object:
        """All that filling it depends on, besides the view."""
        info = self.match.info
        team = [(seat.computer, *seat.units) for seat in self.match.team(self.side)]
        plan_order = tuple(self.match.drafts.plan_order.get(self.side, ())) if self.stage.alternating else ()
        doctrine = repr(info.doctrine.get(self.side))
        suggestions = self.suggestions
        stored = self.texts, self._accepted_texts, self._later_texts, suggestions.lines, suggestions.units
        return self.stage.name, stored, suggestions.places, plan_order, team, doctrine

    def read(self, text: str) -> Order:
        try:
            return self.match.read(self.side, text)
        except Refusal as refusal:
            return Unread(unit_of(text), text, str(refusal))

    def written(self) -> list[Order]:
        return [self.read(text) for text in self.texts]

    def accepted(self) -> list[Order]:
        """The suggestions that were on the panel when it was handed in."""
        return [self.read(text) for text in self._accepted_texts]

    def written_for(self, unit: str) -> list[str]:
        return [text for text in self.texts if unit_of(text) == unit]

    def standing_units(self) -> set[str]:
        """People's units whose stored suggestions still stand."""
        written = map_reduce(self.texts, unit_of)
        return {
            unit
            for unit, beside in self.suggestions.units.items()
            if beside == written.get(unit, []) and not self.match.commander(self.side, unit).computer
        }

    def store(self, orders: Iterable[Order]) -> None:
        """Make these the written lines."""
        drafts, name = self.match.drafts, self.stage.name
        texts = [str(order) for order in orders]
        drafts.lines.setdefault(self.side, {})[name] = texts
        if followed := drafts.followed.get(self.side, {}).get(name):
            drafts.followed[self.side][name] = [text for text in followed if text in texts]

    def add_order(self, draft: Sequence[Order], order: Order) -> list[Order]:
        if isinstance(order, Unread):
            raise Refusal(order.reason)
        return self.match.game.orders.add_order(self.view, self.stage.name, draft, order)

    def with_order(self, lines: Sequence[DraftLine], order: Order, origin: Origin) -> list[DraftLine]:
        """These legal lines with one more order among them, or a refusal."""
        before = [line.order for line in lines]
        after = self.add_order(before, order)
        if len(after) == len(before) + 1 and all(map(is_, before, after, strict=False)):
            return [*lines, DraftLine(order, after[-1], origin)]
        new = added_order(before, after)
        known = {id(line.order): line for line in lines}
        return [
            known.get(id(each)) or altered_line(lines, each, new) or DraftLine(order, each, origin) for each in after
        ]

    def check_written(self, units: Sequence[str]) -> tuple[Sequence[DraftLine], Sequence[DraftLine]]:
        """The written lines for these units that are legal together, and those that are not."""
        return self.view_cache.get_or_compute(
            ("checked", self.stage.name, *units), self.texts, lambda: self._check(units)
        )

    def _check(self, units: Sequence[str]) -> tuple[Sequence[DraftLine], Sequence[DraftLine]]:
        legal: list[DraftLine] = []
        faulty = []
        for order in self.written():
            if order.unit in units:
                try:
                    legal = self.with_order(legal, order, "written")
                except Refusal as refusal:
                    faulty.append(DraftLine(order, order, "written", str(refusal)))
        return legal, faulty

    def legal_orders(self, units: Sequence[str]) -> list[Order]:
        """The written orders that a new one for these units must be legal with."""
        return [line.order for line in self.check_written(units)[0]]

    def unanswered(self, decisions: Sequence[Decision]) -> list[str]:
        """The units for which no legal line has been written."""
        legal = self.legal_orders([decision.unit for decision in decisions])
        return [decision.unit for decision in decisions if not any(order.answers_decision(decision) for order in legal)]

    def fill(self, units: Sequence[str], pilots: Pilots | None = None) -> Iterator[DraftLine]:
        """Every unit's answer. A line that is missing or illegal falls to the pilot of its unit."""
        written, faulty = self.check_written(units)
        accepted = [order for order in self.accepted() if order.unit in units]
        lines, lapsed = self._with_stored(written, accepted, "accepted")
        answered = {line.order.unit for line in lines if line.origin == "accepted"} - lapsed
        if self.has_person:
            # A unit with a line that has failed needs another in its place.
            failed = lapsed | {line.order.unit for line in faulty}
            standing = self.standing_units().intersection(units) - answered - failed
            stored = [self.read(text) for text in self.suggestions.lines if unit_of(text) in standing]
            lines, lapsed = self._with_stored(lines, stored, "suggested")
            answered |= standing - lapsed
        settled = [line.order for line in lines]
        for order in self.suggest([unit for unit in units if unit not in answered], settled, pilots):
            if not any(each.same_subject(order) for each in settled):
                # What the player wrote may have taken what the suggestion needs.
                with suppress(Refusal):
                    lines = self.with_order(lines, order, "suggested")
        return iter([*faulty, *self._in_place(written, lines)])

    def _in_place(self, written: Sequence[DraftLine], lines: Sequence[DraftLine]) -> Sequence[DraftLine]:
        """These lines, with any suggestion that has been made again in the place of the one that it replaces."""
        accepted = [unit_of(text) for text in self._accepted_texts]
        places = [*accepted, *(unit for unit in self.suggestions.places if unit not in accepted)]
        suggested = [line for line in lines if not line.written]
        placed = by_place(suggested, places)
        if all(map(is_, placed, suggested, strict=True)):
            return lines
        if not self.stage.predictable:
            return [*(line for line in lines if line.written), *placed]
        # Where lines run in sequence, each must be legal in its new place.
        moved = written
        try:
            for line in placed:
                moved = self.with_order(moved, line.source, line.origin)
        except Refusal:
            return lines
        return moved

    def _with_stored(
        self, lines: Sequence[DraftLine], stored: Iterable[Order], origin: Origin
    ) -> tuple[list[DraftLine], set[str]]:
        """These lines with the stored suggestions that they leave room for, and the units that have an illegal one."""
        earlier = map_reduce((line.order for line in lines), lambda order: order.unit)
        lines, lapsed = list(lines), set()
        for order in stored:
            if not any(each.same_subject(order) for each in earlier.get(order.unit, ())):
                try:
                    lines = self.with_order(lines, order, origin)
                except Refusal:
                    lapsed.add(order.unit)
        return lines, lapsed

    def filled(self, units: Sequence[str]) -> Sequence[DraftLine]:
        return self.view_cache.get_or_compute(
            ("filled", self.stage.name, *units), self.inputs, lambda: tuple(self.fill(units))
        )

    def suggest(self, units: Sequence[str], settled: Sequence[Order], pilots: Pilots | None) -> Iterator[Order]:
        """Doctrine's orders for people's units, and then the computer's for its own."""
        match = self.match
        doctrine = Doctrine(match.info.doctrine.get(self.side, {}))
        later = [order for order in map(self.read, self._later_texts) if not isinstance(order, Unread)]
        by_computer = map_reduce(units, lambda unit: match.commander(self.side, unit).computer)
        for name, computer in (("doctrine", False), ("computer", True)):
            if its_units := by_computer.get(computer):
                pilot = (pilots or {}).get(self.side) or match.game.pilots[name]
                yield from pilot(Question(self.view, self.stage.name, its_units, settled, doctrine, later))
