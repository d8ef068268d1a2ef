"""Taking a player's lines into their drafts and plans."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.core.errors import Refusal, Unconfirmed
from bot.core.orders import Break, Clear, Command, Order, Stage
from bot.core.text import code, listed
from bot.referee.drafting import accepting, addressing, lines, storing, suggestions
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.drafting.draft_line import DraftLine, added_order
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.lines import SentLines
from bot.referee.drafting.stage_choice import open_stage_draft, open_stages, stage_for
from bot.referee.drafting.stage_drafts import StageDraft, shown_stages, stage_draft_at
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import waits

MOST_SECOND_CHECKS = 20  # for the lines of one message


@dataclass(slots=True)
class WriteResult:
    """What became of the lines that were sent. Of six with one bad, five are kept and the sixth is explained."""

    kept: list[tuple[Stage, Order]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    refused: SentLines = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    alternatives: list[str] = field(default_factory=list)  # lines that would do in place of those that failed

    @property
    def remarks(self) -> list[str]:
        return [*(f"❌ {refusal}" for refusal in self.refusals), *(f"⚠️ {warning}" for warning in self.warnings)]


def write(
    match: Match, seats: Sequence[Seat], text: str, command: Command | None, *, on_panel: bool = False
) -> WriteResult:
    """Take lines as they were typed. With no command, they are written ahead, for any step that has not passed."""
    return Writer(match, seats, command, on_panel=on_panel).write(list(lines.split(text, match.game.stages)))


class Writer:
    """Takes the lines that one player sent together."""

    def __init__(self, match: Match, seats: Sequence[Seat], command: Command | None, *, on_panel: bool = False) -> None:
        """Lines that come `on_panel`, from its menus or its text, never move a unit in the battle plan."""
        self.match, self.seats, self.command = match, seats, command
        self.result = WriteResult()
        self._on_panel = on_panel
        self._stage_drafts: dict[tuple[int, Stage], StageDraft] = {}  # by seat and stage
        self._is_one_line = True
        self._second_checks = 0
        self._listed: dict[tuple[str, Stage], list[str]] = {}  # the units named one by one for a battle plan
        self._placed: set[str] = set()  # the sides whose battle plan's order has been looked at

    def write(self, sent: SentLines) -> WriteResult:
        match, result = self.match, self.result
        accepting.before_edit(match, self.seats)
        each = self._one_for_each_unit(sent)
        self._is_one_line = len(each) == 1
        left_out: dict[str, dict[str, str]] = {}  # by the line for `all`: why each unit cannot follow it
        for (heading, line), typed in each:
            try:
                order, seats = addressing.read(match, self.seats, line)
                for seat in seats:
                    self._take(seat, order, heading, by_name=line == typed)
            except Refusal as refusal:
                if line == typed:
                    result.refusals.append(f"{code(line, 60)}: {refusal}")
                else:
                    left_out.setdefault(typed, {})[line.partition(" ")[0]] = str(refusal)
                result.refused.append((heading, line))
                self._note_alternative(refusal)
        result.refusals += [_left_out(typed, reasons) for typed, reasons in left_out.items()]
        if not each:
            result.refusals.append("There is no order in that. `/help` shows how they are written.")
        if not self._on_panel:
            self._order_plans()
        return result

    def _one_for_each_unit(self, sent: SentLines) -> list[tuple[tuple[Stage | None, str], str]]:
        """Spell out each line for `all`. Every line comes with the one that was typed."""
        each = []
        for heading, typed in sent:
            lines_for_units = addressing.for_each_unit(self.match, self.seats, self.command, heading, typed)
            each += [(line, typed) for line in lines_for_units]
            if len(each) > lines.MOST_LINES:
                raise Refusal(f"That is too long: `all` makes it more than the limit of {lines.MOST_LINES} lines.")
        return each

    def _note_alternative(self, refusal: Refusal) -> None:
        if isinstance(refusal, Unconfirmed):
            self.result.alternatives.append(refusal.line)

    def _stage_draft(self, seat: Seat, stage: Stage) -> StageDraft:
        """How the stage looks. It is worked out again only after a line for an earlier one."""
        if (seat.id, stage) not in self._stage_drafts:
            self._stage_drafts[seat.id, stage] = open_stage_draft(self.match, seat, self.command, stage)
        return self._stage_drafts[seat.id, stage]

    def _take(self, seat: Seat, order: Order, heading: Stage | None, *, by_name: bool) -> None:
        match, scope = self.match, open_stages(self.match, seat, self.command)
        if self.command and not any(stage.takes(self.command) for stage in scope):
            scope = []
        if isinstance(order, Clear) and scope:
            stages = [heading] if heading else scope
            stage = stages[0]
            self._clear(seat, stages, order.unit)
        else:
            stage = stage_for(match, order, scope, heading, self.command)
            for earlier_stage, earlier in self.result.kept:
                if earlier_stage is stage:
                    order = order.merged_with(earlier)
            self._store(seat, stage, order)
            if stage.alternating and by_name and order.unit:
                self._listed.setdefault((seat.side, stage), []).append(order.unit)
        self.result.kept.append((stage, order))
        left = match.stages_left
        later = left[left.index(stage) + 1 :] if stage in left else []
        self._stage_drafts = {key: draft for key, draft in self._stage_drafts.items() if draft.stage not in later}
        waits.note_edit(match, seat)

    def _clear(self, seat: Seat, stages: Sequence[Stage], unit: str) -> None:
        for draft in (Draft(self.match, seat.side, stage) for stage in stages):
            if any(order.unit == unit for order in draft.written()):
                self._before_change(seat, draft.stage, unit)
                draft.store(order for order in draft.written() if order.unit != unit)

    def _store(self, seat: Seat, stage: Stage, order: Order) -> None:
        then = self._stage_draft(seat, stage)
        is_exact = (stage is self.match.status.stage or stage.predictable) and not stage.alternating
        before = then.answer(order.unit) if self._is_one_line and is_exact else []
        self._before_change(seat, stage, order.unit, _as_settled(then, order))
        if is_exact and (then.is_now or self.command):
            self._draft_now(then, order, before)
        else:
            self._write_ahead(then, order, before)

    def _before_change(self, seat: Seat, stage: Stage, unit: str, new: Sequence[Order] = ()) -> None:
        """Keep what the player has been shown, but for the suggestions that depend on this unit's lines."""
        plan_order = self._plan_order_to_keep(seat, stage)
        if self._is_one_line:
            suggestions.store_remade(self.match, seat, stage)
        if plan_order:
            BattlePlan(self.match, seat.side, stage).place(plan_order)
        suggestions.forget_dependent(self.match, seat.side, stage, unit, new)

    def _plan_order_to_keep(self, seat: Seat, stage: Stage) -> list[str]:
        """The order of a battle plan as it was shown, before its first change. One typed ahead runs as it is typed."""
        if not stage.alternating or seat.side in self._placed:
            return []
        self._placed.add(seat.side)
        stages = shown_stages(self.match, seat)
        if stage not in stages or not (self._on_panel or stage in self.match.asked_about(seat)):
            return []
        shown = stage_draft_at(self.match, seat, stages, stage).lines
        return [*BattlePlan(self.match, seat.side, stage).placed(), *(line.order.unit for line in shown)]

    def _order_plans(self) -> None:
        """Lines sent together for a battle plan run in that order, after the other written ones."""
        for (side, stage), units in self._listed.items():
            if len(set(units)) > 1:
                plan = BattlePlan(self.match, side, stage)
                written = {order.unit for order in plan.written()} - set(units)
                plan.place([*(unit for unit in plan.placed() if unit in written), *units])

    def _draft_now(self, stage_draft: StageDraft, order: Order, before: Sequence[DraftLine]) -> None:
        """Store a line that can be judged exactly, and warn of what it does to its unit's other lines."""
        self._warn_if_partial(order, storing.store_checked(stage_draft, order))
        if any(not order.replaces(line.order) for line in before):
            after = [line.order for line in StageDraft(stage_draft.seat, stage_draft.draft).answer(order.unit)]
            self.result.warnings += filter(None, (_side_effect(line, order, after) for line in before))

    def _write_ahead(self, then: StageDraft, order: Order, before: Sequence[DraftLine]) -> None:
        """Store a line for a stage whose position is not yet known, with a warning if it looks illegal."""
        stage, draft = then.stage, Draft(self.match, then.seat.side, then.stage)
        if stage.predictable:
            # Only the game knows which line this one replaces, and where in the sequence it can go.
            with suppress(Refusal):
                self._draft_now(then, order, before)
                return
        written = draft.written()
        units = then.side_units if stage.predictable else [order.unit]
        others = then.draft.legal_orders(units)
        storing.store_unchecked(draft, order)
        if isinstance(order, Break):
            return
        try:
            settled = self._settle_ahead(then, others, order)
        except Refusal as refusal:
            # Until everything has moved, a line that looks illegal may yet come good.
            if self.command and (stage.alternating or then.view == draft.view):
                draft.store(written)
                raise
            self.result.warnings.append(f"{code(str(order))} is kept, but as things stand: {refusal}")
            self._note_alternative(refusal)
        else:
            self._warn_if_partial(order, settled)

    def _settle_ahead(self, then: StageDraft, others: Sequence[Order], order: Order) -> Order:
        """Check a line just stored. Earlier suggestions give way to it, so if it fails it is checked once more."""
        # That costs a new preview, and an order that does nothing needs nothing from them.
        is_final = order.is_idle or self._second_checks == MOST_SECOND_CHECKS
        try:
            settled = added_order(others, then.draft.add_order(others, order))
            if is_final or not settled.omitted:
                return settled
        except Refusal:
            if is_final:
                raise
        self._second_checks += 1
        del self._stage_drafts[then.seat.id, then.stage]
        return added_order(others, self._stage_draft(then.seat, then.stage).draft.add_order(others, order))

    def _warn_if_partial(self, order: Order, settled: Order) -> None:
        if settled.omitted:
            self.result.warnings.append(f"{code(str(order))} will run only in part: {settled.omitted}")


def _as_settled(stage_draft: StageDraft, order: Order) -> list[Order]:
    """The order and, for a battle plan, what it comes to as things stand, since it need not name its target."""
    if stage_draft.stage.alternating and order.unit:
        with suppress(Refusal):
            return [order, *stage_draft.draft.add_order([], order)]
    return [order]


def _left_out(typed: str, reasons: dict[str, str]) -> str:
    """One refusal for all the units that cannot follow a line for `all`, with the first one's reason."""
    return f"{code(typed, 60)} leaves out {listed(reasons, 60)}. {next(iter(reasons.values()))}"


def _side_effect(line: DraftLine, order: Order, after: Sequence[Order]) -> str | None:
    """What a new order has done to another of its unit's lines, if the player would not expect it."""
    if order.replaces(line.order) or line.order in after:
        return None
    now = next((each for each in after if each.replaces(line.order)), None)
    if now is None:
        return f"That takes {code(line.text)} out of your draft."
    return f"That changes {code(line.text)} to {code(str(now))}." if line.written else None
