"""Taking a player's lines into their drafts and plans."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.core.errors import Refusal, Unconfirmed
from bot.core.orders import Break, Clear, Command, Order, Stage
from bot.core.text import code, escape
from bot.referee.board import whereabouts
from bot.referee.drafting import lines
from bot.referee.drafting.agenda import Item, agenda
from bot.referee.drafting.drafts import Draft
from bot.referee.match import Match, Seat


@dataclass(slots=True)
class Receipt:
    """Of six lines with one bad, five are kept and the sixth is explained."""

    kept: list[tuple[Stage, Order]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    refused: list[tuple[Stage | None, str]] = field(default_factory=list)  # each with its heading
    warnings: list[str] = field(default_factory=list)
    instead: list[str] = field(default_factory=list)  # lines that would do in place of those that failed

    @property
    def remarks(self) -> list[str]:
        return [*(f"❌ {refusal}" for refusal in self.refusals), *(f"⚠️ {warning}" for warning in self.warnings)]


def write(match: Match, seats: Sequence[Seat], text: str, command: Command | None) -> Receipt:
    """With no command, lines are written ahead, for any step that has not passed."""
    return Writer(match, seats, command).write(list(lines.split(text, match.game.stages)))


class Writer:
    """Takes the lines that one player sent together."""

    def __init__(self, match: Match, seats: Sequence[Seat], command: Command | None) -> None:
        self.match, self.seats, self.command = match, seats, command
        self.receipt = Receipt()
        self._outlooks: dict[tuple[int, Stage], Item] = {}
        self._alone = True

    def write(self, sent: Sequence[tuple[Stage | None, str]]) -> Receipt:
        receipt = self.receipt
        each = [(heading, line) for heading, typed in sent for line in self._for_each_unit(typed, heading)]
        if len(each) > lines.MOST_LINES:
            raise Refusal(f"That is too long: `all` makes it {len(each)} lines, and the limit is {lines.MOST_LINES}.")
        self._alone = len(each) == 1
        for heading, line in each:
            try:
                order = Clear("") if line.lower() == str(Clear("")) else self.match.game.read(self.match.view(), line)
                for seat in _commanders(self.match, self.seats, order):
                    self._take(seat, order, heading)
            except Refusal as refusal:
                receipt.refusals.append(f"{code(line, 60)}: {refusal}")
                receipt.refused.append((heading, line))
                receipt.instead += [refusal.line] if isinstance(refusal, Unconfirmed) else []
        if not each:
            receipt.refusals.append("There is no order in that. `/help` shows how they are written.")
        return receipt

    def _for_each_unit(self, line: str, heading: Stage | None) -> list[str]:
        word, _, rest = line.partition(" ")
        if word.lower() != "all" or not rest:
            return [line]
        stage = heading if heading and heading in self.match.stages_left else self.match.standing.stage
        later = (
            [] if heading else [each for each in self.match.stages_left if each.foreseen and each.stop == stage.stop]
        )
        items = (
            self._outlook(seat, each)
            for seat in self.seats
            for each in (stage, *later)
            if each is stage or each in self._scope(seat)
        )
        return list(dict.fromkeys(f"{unit} {rest}" for item in items for unit in item.units)) or [line]

    def _scope(self, seat: Seat) -> list[Stage]:
        return self.match.stages_left if self.command is None else self.match.asked_about(seat)

    def _outlook(self, seat: Seat, stage: Stage) -> Item:
        """How the stage looks. It is worked out again only after a line for an earlier one."""
        if (seat.id, stage) not in self._outlooks:
            stages = [each for each in self.match.stages_left if each is stage or each in self._scope(seat)]
            self._outlooks[seat.id, stage] = next(
                item for item in agenda(self.match, seat, stages) if item.stage is stage
            )
        return self._outlooks[seat.id, stage]

    def _take(self, seat: Seat, order: Order, heading: Stage | None) -> None:
        match, scope = self.match, self._scope(seat)
        if self.command and not any(stage.takes(self.command) for stage in scope):
            scope = []
        if isinstance(order, Clear) and scope:
            stages = [heading] if heading else scope
            stage = stages[0]
            for draft in (Draft(match, seat.side, each) for each in stages):
                draft.store([line for line in draft.written() if line.unit != order.unit])
        else:
            stage = _stage_for(match, order, scope, heading, self.command)
            for earlier_stage, earlier in self.receipt.kept:
                order = order.after(earlier) if earlier_stage is stage else order
            now = (stage is match.standing.stage or (stage.foreseen and self.command)) and not stage.singly
            (self._draft_now if now else self._write_ahead)(self._outlook(seat, stage), order)
        self.receipt.kept.append((stage, order))
        later = match.stages_left[match.stages_left.index(stage) + 1 :] if stage in match.stages_left else []
        self._outlooks = {key: item for key, item in self._outlooks.items() if key[1] not in later}
        if seat.id not in match.desk.papers.edited:
            match.desk.papers.edited.append(seat.id)

    def _draft_now(self, item: Item, order: Order) -> None:
        draft, unit = item.draft, order.unit
        written = draft.written()
        legal, faulty = draft.checked(item.side_units)
        amended = draft.amend(legal, order)
        if unit not in item.side_units:
            raise Refusal(f"**{unit}** has nothing to decide in {item.stage.title}.")
        suggested = [line for line in draft.filled([unit]) if not line.written] if self._alone else []
        # A flagged line stays, and goes last, where this one may have made it good again.
        flagged = [line.order for line in faulty if not order.settles(line.order)]
        draft.store([*(line for line in written if line.unit not in item.side_units), *amended, *flagged])
        if len(suggested) > 1:
            after = [line.order for line in draft.filled([unit]) if not line.fault]
            lost = [line.text for line in suggested if not any(each.replaces(line.order) for each in after)]
            self.receipt.warnings += [f"That takes {code(text)} out of your draft." for text in lost]

    def _write_ahead(self, then: Item, order: Order) -> None:
        draft = Draft(self.match, then.seat.side, then.stage)
        try:
            if not isinstance(order, Break):
                beside = then.side_units if then.stage.foreseen else [order.unit]
                then.draft.amend([] if then.stage.singly else then.draft.checked(beside)[0], order)
        except Refusal as refusal:
            # Until everything has moved, a line that looks illegal may yet come good.
            if self.command and then.draft.view == draft.view:
                raise
            self.receipt.warnings.append(f"{code(str(order))} is kept, but as things stand: {refusal}")
            self.receipt.instead += [refusal.line] if isinstance(refusal, Unconfirmed) else []
        written = draft.written()
        replaced = [place for place, line in enumerate(written) if line == order or order.replaces(line)]
        rest = [line for place, line in enumerate(written) if place not in replaced]
        # A line sent by itself keeps its unit's place in a battle plan. Several set a new order.
        rest.insert(replaced[0] if replaced and self._alone and then.stage.singly else len(rest), order)
        draft.store(rest)


def _commanders(match: Match, seats: Sequence[Seat], order: Order) -> Sequence[Seat]:
    if not order.unit:
        return seats
    side = match.game.unit(match.view(), order.unit).side
    if all(seat.side != side for seat in seats):
        raise Refusal(f"**{order.unit}** belongs to {escape(side)}, and you command {escape(seats[0].side)}.")
    commander = match.commander(side, order.unit)
    if commander not in seats:
        raise Refusal(f"**{order.unit}** is commanded by {commander.holder}.")
    return [commander]


def _stage_for(
    match: Match, order: Order, scope: Sequence[Stage], heading: Stage | None, command: Command | None
) -> Stage:
    named = {stage.name: stage for stage in match.game.stages}
    possible = [] if isinstance(order, Clear) else [named[name] for name in order.stages]
    if heading and possible:
        if not order.fits(heading.name):
            raise Refusal(f"That is not an order for {heading.title}.")
        possible = [heading]
    if open_now := [stage for stage in possible if stage in scope]:
        current = match.standing.stage
        return min(open_now, key=lambda stage: (stage.command != command, stage is not current) if command else 0)
    later = next((stage for stage in possible if stage in match.stages_left), None)
    if later in scope or (later is match.standing.stage and later.command != command):
        advice = f"Give it with `/{later.command if later else 'plan'}`."
    elif later:
        advice = f"It is for step {later.step}: write it ahead with {code(f'/plan text:{order}')}."
        raise Unconfirmed(f"Not now. {whereabouts(match)} {advice}", f"{later.name}: {order}")
    else:
        advice = f"Step {possible[0].step} has passed for this turn." if possible else "Use `/plan` to clear it."
    raise Refusal(f"Not now. {whereabouts(match)} {advice}")
