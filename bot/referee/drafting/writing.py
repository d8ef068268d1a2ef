"""Taking a player's lines into their drafts and plans."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.core.errors import Refusal, Unconfirmed
from bot.core.orders import Break, Clear, Command, Order, Stage
from bot.core.text import code, escape, listed, lowered
from bot.referee.drafting import accepting, lines, storing
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.drafting.drafts import Draft, Line, newest
from bot.referee.drafting.stage_choice import stage_for
from bot.referee.drafting.stage_drafts import StageDraft, shown_stages, stage_drafts
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import waits

Sent = list[tuple[Stage | None, str]]  # lines, each with its heading


@dataclass(slots=True)
class Receipt:
    """What became of the lines that were sent. Of six with one bad, five are kept and the sixth is explained."""

    kept: list[tuple[Stage, Order]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    refused: Sent = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    instead: list[str] = field(default_factory=list)  # lines that would do in place of those that failed

    @property
    def remarks(self) -> list[str]:
        return [*(f"❌ {refusal}" for refusal in self.refusals), *(f"⚠️ {warning}" for warning in self.warnings)]


def write(
    match: Match, seats: Sequence[Seat], text: str, command: Command | None, *, on_panel: bool = False
) -> Receipt:
    """Take lines as they were typed. With no command, they are written ahead, for any step that has not passed."""
    return Writer(match, seats, command, on_panel=on_panel).write(list(lines.split(text, match.game.stages)))


class Writer:
    """Takes the lines that one player sent together."""

    def __init__(self, match: Match, seats: Sequence[Seat], command: Command | None, *, on_panel: bool = False) -> None:
        """Lines that come `on_panel`, from its menus or its text, never move a unit in the battle plan."""
        self.match, self.seats, self.command = match, seats, command
        self.receipt = Receipt()
        self._view = match.view({seat.side for seat in seats})
        self._on_panel = on_panel
        self._items: dict[tuple[int, Stage], StageDraft] = {}
        self._alone = True
        self._listed: dict[tuple[str, Stage], list[str]] = {}  # the units named one by one for a battle plan
        self._placed: set[str] = set()  # the sides whose battle plan's order has been looked at

    def write(self, sent: Sent) -> Receipt:
        receipt = self.receipt
        accepting.before_edit(self.match, self.seats)
        each = [(line, typed) for heading, typed in sent for line in self._for_each_unit(heading, typed)]
        if len(each) > lines.MOST_LINES:
            raise Refusal(f"That is too long: `all` makes it {len(each)} lines, and the limit is {lines.MOST_LINES}.")
        self._alone = len(each) == 1
        left_out: dict[str, dict[str, str]] = {}  # by the line for `all`: why each unit cannot follow it
        for (heading, line), typed in each:
            try:
                order, seats = self._read(line)
                for seat in seats:
                    self._take(seat, order, heading, by_name=line == typed)
            except Refusal as refusal:
                if line == typed:
                    receipt.refusals.append(f"{code(line, 60)}: {refusal}")
                else:
                    left_out.setdefault(typed, {})[line.partition(" ")[0]] = str(refusal)
                receipt.refused.append((heading, line))
                self._offer_instead(refusal)
        receipt.refusals += [_left_out(typed, reasons) for typed, reasons in left_out.items()]
        if not each:
            receipt.refusals.append("There is no order in that. `/help` shows how they are written.")
        if not self._on_panel:
            self._order_plans()
        return receipt

    def _offer_instead(self, refusal: Refusal) -> None:
        if isinstance(refusal, Unconfirmed):
            self.receipt.instead.append(refusal.line)

    def _read(self, line: str) -> tuple[Order, Sequence[Seat]]:
        """The order, and the seats that it is for."""
        match = self.match
        if line.lower() == str(Clear("")):
            return Clear(""), self.seats
        name, _, rest = line.partition(" ")
        for seat in self.seats if rest.lower() == "clear" else ():
            # A unit's lines can be cleared even if it no longer exists.
            stored = match.drafts.lines.get(seat.side, {}).values()
            for tag in (text.partition(" ")[0] for texts in stored for text in texts):
                if tag.lower() == name.lower() and match.commander(seat.side, tag) is seat:
                    return Clear(tag), [seat]
        order = match.game.orders.read(self._view, line)
        return order, _commanders(match, self.seats, order)

    def _for_each_unit(self, heading: Stage | None, line: str) -> Sent:
        """A line for `all` becomes one for each unit that is asked at the stage that it is meant for."""
        word, _, rest = line.partition(" ")
        if word.lower() != "all" or not rest or self._starts_with_a_name(line):
            return [(heading, line)]
        current = self.match.status.stage
        if rest.lower() == "clear":
            stored = (order.unit for seat in self.seats for order in self._own_written(seat, heading))
            return [(heading, f"{unit} clear") for unit in dict.fromkeys(stored) if unit] or [(heading, line)]
        asked = [
            (stage, text, self._stage_of(seat, text, heading))
            for seat in self.seats
            for stage in ([heading] if heading in self.match.stages_left else self._scope(seat) or [current])
            if stage
            for text in (f"{unit} {rest}" for unit in self._item(seat, stage).units)
        ]
        meant = {target for _, _, target in asked if target}
        if self.command:
            meant = {stage for stage in meant if stage.takes(self.command)} or meant
        each: Sent = []
        for stage, text, target in asked:
            if target in meant and (stage in meant or stage is current or stage.predictable):
                each.append((heading, text))
            elif stage in meant:
                each.append((stage, text))
            elif not meant and stage is (heading or current):
                each.append((heading, text))
        return list(dict.fromkeys(each)) or [(heading, line)]

    def _starts_with_a_name(self, line: str) -> bool:
        """Whether `all` is only the first word of a unit's name, such as All Hands."""
        names = (lowered(unit.name) for unit in self.match.game.display.units(self._view))
        return any(" " in name and lowered(line).startswith(f"{name} ") for name in names)

    def _own_written(self, seat: Seat, heading: Stage | None) -> list[Order]:
        drafts = (Draft(self.match, seat.side, stage) for stage in ([heading] if heading else self._scope(seat)))
        orders = (order for draft in drafts for order in draft.written())
        return [order for order in orders if self.match.commander(seat.side, order.unit) is seat]

    def _stage_of(self, seat: Seat, line: str, heading: Stage | None) -> Stage | None:
        try:
            return stage_for(self.match, self.match.read(seat.side, line), self._scope(seat), heading, self.command)
        except Refusal:
            return None

    def _scope(self, seat: Seat) -> list[Stage]:
        return self.match.stages_left if self.command is None else self.match.asked_about(seat)

    def _item(self, seat: Seat, stage: Stage) -> StageDraft:
        """How the stage looks. It is worked out again only after a line for an earlier one."""
        if (seat.id, stage) not in self._items:
            stages = [each for each in self.match.stages_left if each is stage or each in self._scope(seat)]
            self._items[seat.id, stage] = next(
                stage_draft for stage_draft in stage_drafts(self.match, seat, stages) if stage_draft.stage is stage
            )
        return self._items[seat.id, stage]

    def _take(self, seat: Seat, order: Order, heading: Stage | None, *, by_name: bool) -> None:
        match, scope = self.match, self._scope(seat)
        if self.command and not any(stage.takes(self.command) for stage in scope):
            scope = []
        if isinstance(order, Clear) and scope:
            stages = [heading] if heading else scope
            stage = stages[0]
            for draft in (Draft(match, seat.side, each) for each in stages):
                if any(line.unit == order.unit for line in draft.written()):
                    self._keep_plan_order(seat, draft.stage)
                    draft.store(line for line in draft.written() if line.unit != order.unit)
        else:
            stage = stage_for(match, order, scope, heading, self.command)
            for earlier_stage, earlier in self.receipt.kept:
                if earlier_stage is stage:
                    order = order.merged_with(earlier)
            self._keep_plan_order(seat, stage)
            exact = stage is match.status.stage or (stage.predictable and self.command)
            if exact and not stage.alternating:
                self._draft_now(self._item(seat, stage), order)
            else:
                self._write_ahead(seat, stage, order)
            if stage.alternating and by_name and order.unit:
                self._listed.setdefault((seat.side, stage), []).append(order.unit)
        self.receipt.kept.append((stage, order))
        left = match.stages_left
        later = left[left.index(stage) + 1 :] if stage in left else []
        self._items = {key: stage_draft for key, stage_draft in self._items.items() if key[1] not in later}
        waits.note_edit(match, seat)

    def _keep_plan_order(self, seat: Seat, stage: Stage) -> None:
        """Before a battle plan is changed, fix its order as shown. One that is typed ahead runs as it is typed."""
        if not stage.alternating or seat.side in self._placed:
            return
        self._placed.add(seat.side)
        stages = shown_stages(self.match, seat)
        if stage in stages and (self._on_panel or stage in self.match.asked_about(seat)):
            stage_draft = next(
                stage_draft for stage_draft in stage_drafts(self.match, seat, stages) if stage_draft.stage is stage
            )
            plan = BattlePlan(self.match, seat.side, stage)
            plan.place([*plan.placed(), *(line.order.unit for line in stage_draft.lines)])

    def _order_plans(self) -> None:
        """Lines sent together for a battle plan run in that order, after the other written ones."""
        for (side, stage), units in self._listed.items():
            if len(set(units)) > 1:
                plan = BattlePlan(self.match, side, stage)
                written = {order.unit for order in plan.written()} - set(units)
                plan.place([*(unit for unit in plan.placed() if unit in written), *units])

    def _draft_now(self, stage_draft: StageDraft, order: Order) -> None:
        before = stage_draft.answer(order.unit) if self._alone else []
        self._warn_if_partial(order, storing.store_checked(stage_draft, order))
        if any(not order.replaces(line.order) for line in before):
            after = [line.order for line in stage_draft.answer(order.unit)]
            self.receipt.warnings += filter(None, (_side_effect(line, order, after) for line in before))

    def _write_ahead(self, seat: Seat, stage: Stage, order: Order) -> None:
        then, draft = self._item(seat, stage), Draft(self.match, seat.side, stage)
        if stage.predictable:
            # Only the game knows which line this one replaces, and where in the sequence it can go.
            with suppress(Refusal):
                self._draft_now(then, order)
                return
        before = draft.written()
        units = then.side_units if stage.predictable else [order.unit]
        beside = then.draft.beside(units)
        storing.store_unchecked(draft, order)
        if isinstance(order, Break):
            return
        try:
            settled = self._settle_ahead(then, beside, order)
        except Refusal as refusal:
            # Until everything has moved, a line that looks illegal may yet come good.
            if self.command and (stage.alternating or then.draft.view == draft.view):
                draft.store(before)
                raise
            self.receipt.warnings.append(f"{code(str(order))} is kept, but as things stand: {refusal}")
            self._offer_instead(refusal)
        else:
            self._warn_if_partial(order, settled)

    def _settle_ahead(self, then: StageDraft, beside: Sequence[Order], order: Order) -> Order:
        """An earlier suggestion gives way to a stored line, so one that looks spoilt is given a second look."""
        try:
            settled = newest(beside, then.draft.add_order(beside, order))
            if not settled.omitted:
                return settled
        except Refusal:
            pass
        del self._items[then.seat.id, then.stage]
        return newest(beside, self._item(then.seat, then.stage).draft.add_order(beside, order))

    def _warn_if_partial(self, order: Order, settled: Order) -> None:
        if settled.omitted:
            self.receipt.warnings.append(f"{code(str(order))} will run only in part: {settled.omitted}")


def _left_out(typed: str, reasons: dict[str, str]) -> str:
    """One refusal for all the units that cannot follow a line for `all`, with the first one's reason."""
    return f"{code(typed, 60)} leaves out {listed(reasons, 60)}. {next(iter(reasons.values()))}"


def _side_effect(line: Line, order: Order, after: Sequence[Order]) -> str | None:
    """What a new order has done to another of its unit's lines, if the player would not expect it."""
    if order.replaces(line.order) or line.order in after:
        return None
    now = next((each for each in after if each.replaces(line.order)), None)
    if now is None:
        return f"That takes {code(line.text)} out of your draft."
    return f"That changes {code(line.text)} to {code(str(now))}." if line.written else None


def _commanders(match: Match, seats: Sequence[Seat], order: Order) -> Sequence[Seat]:
    if not order.unit:
        return seats
    side = match.game.display.unit(match.view({seat.side for seat in seats}), order.unit).side
    if all(seat.side != side for seat in seats):
        raise Refusal(f"**{order.unit}** belongs to {escape(side)}, and you command {escape(seats[0].side)}.")
    commander = match.commander(side, order.unit)
    if commander not in seats:
        raise Refusal(f"**{order.unit}** is commanded by {commander.holder}.")
    return [commander]
