"""Taking a player's lines into their drafts and plans."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.core.errors import Refusal
from bot.core.orders import Break, Clear, Command, Order, Stage
from bot.core.text import code, escape
from bot.referee import lines
from bot.referee.agenda import Item, agenda
from bot.referee.board import whereabouts
from bot.referee.drafts import Draft
from bot.referee.match import Match, Seat


@dataclass(slots=True)
class Receipt:
    """Of six lines with one bad, five are kept and the sixth is explained."""

    kept: list[tuple[Stage, Order]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        return [*(f"❌ {refusal}" for refusal in self.refusals), *(f"⚠️ {warning}" for warning in self.warnings)]


def write(match: Match, seats: Sequence[Seat], text: str, command: Command | None) -> Receipt:
    """With no command, lines are written ahead, for any step that has not passed."""
    receipt = Receipt()
    for heading, typed in lines.split(text, match.game.stages):
        for line in _for_each_unit(match, seats, typed, heading):
            try:
                _take(match, seats, match.game.read(match.view(), line), heading, command, receipt)
            except Refusal as refusal:
                receipt.refusals.append(f"{code(line, 60)}: {refusal}")
    if not receipt.kept and not receipt.refusals:
        receipt.refusals.append("There is no order in that. `/help` shows how they are written.")
    return receipt


def _for_each_unit(match: Match, seats: Sequence[Seat], line: str, heading: Stage | None) -> list[str]:
    word, _, rest = line.partition(" ")
    if word.lower() != "all" or not rest:
        return [line]
    stage = heading if heading in match.stages_left else None
    items = (next(agenda(match, seat, [stage or match.standing.stage])) for seat in seats)
    return [f"{unit} {rest}" for item in items for unit in item.units] or [line]


def _take(
    match: Match, seats: Sequence[Seat], order: Order, heading: Stage | None, command: Command | None, receipt: Receipt
) -> None:
    for seat in _commanders(match, seats, order):
        scope = match.stages_left if command is None else match.asked_about(seat)
        if command and all(stage.command != command for stage in scope):
            scope = []
        if isinstance(order, Clear) and scope:
            _clear(match, seat, order, [heading] if heading else scope)
            receipt.kept.append((scope[0], order))
        else:
            stage = _stage_for(match, order, scope, heading, command)
            for earlier_stage, earlier in receipt.kept:
                order = order.after(earlier) if earlier_stage is stage else order
            _file(match, seat, stage, order, receipt, ahead=command is None)
            receipt.kept.append((stage, order))
        if seat.id not in match.desk.papers.edited:
            match.desk.papers.edited.append(seat.id)


def _commanders(match: Match, seats: Sequence[Seat], order: Order) -> Sequence[Seat]:
    if isinstance(order, Break):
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
        if heading not in possible:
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
    else:
        advice = f"Step {possible[0].step} has passed for this turn." if possible else "Use `/plan` to clear it."
    raise Refusal(f"Not now. {whereabouts(match)} {advice}")


def _clear(match: Match, seat: Seat, order: Clear, stages: Sequence[Stage]) -> None:
    for draft in (Draft(match, seat.side, stage) for stage in stages):
        draft.store([line for line in draft.written() if line.unit != order.unit])


def _file(match: Match, seat: Seat, stage: Stage, order: Order, receipt: Receipt, *, ahead: bool) -> None:
    draft = Draft(match, seat.side, stage)
    written = draft.written()
    if stage is match.standing.stage and not stage.singly:
        units = Item(seat, draft).side_units
        amended = draft.amend(draft.checked(units)[0], order)
        if order.unit not in units:
            raise Refusal(f"**{order.unit}** has nothing to decide in {stage.title}.")
        draft.store([line for line in written if line.unit not in units] + amended)
        return
    if not isinstance(order, Break):
        stages = match.stages_left if ahead else match.asked_about(seat)
        then = next(item for item in agenda(match, seat, stages) if item.stage is stage)
        try:
            then.draft.amend([] if stage.singly else then.draft.checked(then.side_units)[0], order)
        except Refusal as refusal:
            # Until everything has moved, a line that looks illegal may yet come good.
            if not ahead and then.draft.view == draft.view:
                raise
            receipt.warnings.append(f"{code(str(order))} is kept, but as things stand: {refusal}")
    draft.store([*(line for line in written if line != order and not order.replaces(line)), order])
