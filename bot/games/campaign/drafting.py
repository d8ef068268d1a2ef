"""What spares a player a second pass: lines offered together, fleets yet to be formed, and a line to confirm."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce

from bot.core.errors import Illegal, Unconfirmed
from bot.core.game import Pilot, Question
from bot.core.orders import Decision, Doctrine, Order
from bot.games.campaign import legality, orders
from bot.games.campaign.rules import decisions
from bot.games.campaign.state import Table, View


@dataclass(frozen=True, slots=True)
class Combined(Order):
    """One choice in a menu that sends several lines."""

    lines: tuple[Order, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.lines))


def asked(table: Table, stage: str, race: str) -> list[Decision]:
    """Nobody is asked about a fleet that a split may form, but a line for it is followed."""
    found = decisions.asked(table, stage, race)
    if found and stage == "movement" and table.alliance(race) == table.mover:
        unformed = legality.unformed(table, table.races[race].tag)
        return [*found, *(Decision(stage, race, tag, forced=True) for tag in unformed)]
    return found


def leaving_unformed(pilot: Pilot[View], question: Question[View]) -> Iterator[Order]:
    """A fleet that the player is forming does only what they write for it."""
    table = question.view.table
    unformed = legality.unformed(table, table.races[question.view.side or ""].tag)
    return pilot(replace(question, units=[unit for unit in question.units if unit not in unformed]))


def add_order(view: View, stage: str, draft: Sequence[Order], order: Order, pilot: Pilot[View]) -> list[Order]:
    try:
        return _amend(view, stage, draft, order)
    except Illegal as refusal:
        for instead in _instead(view, stage, draft, order, pilot):
            with suppress(Illegal):
                _amend(view, stage, draft, instead)
                break
        else:
            raise
        raise Unconfirmed(str(refusal), f"{stage}: {instead}") from None


def accepting_losses(view: View, stage: str, draft: Sequence[Order], order: orders.Risk) -> orders.Risk:
    """For a menu, which shows what each choice costs: the order, with `anyway` if it does not work without."""
    try:
        legality.add_order(view, stage, draft, order)
    except Illegal:
        return replace(order, anyway=True)
    return order


def _amend(view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    lines = order.lines if isinstance(order, Combined) else (order,)
    return reduce(partial(legality.add_order, view, stage), lines, list(draft))


def _instead(view: View, stage: str, draft: Sequence[Order], order: Order, pilot: Pilot[View]) -> Iterator[Order]:
    """The same order with its losses accepted, or after the assignment that was only suggested."""
    if isinstance(order, orders.Risk) and not order.anyway:
        yield replace(order, anyway=True)
    elif isinstance(order, orders.Buy) and (counter := view.table.squadrons.get(order.unit)) and not counter.fleet:
        suggested = pilot(Question(view, stage, [order.unit], draft, Doctrine()))
        yield from (Combined(order.unit, (each, order)) for each in suggested if isinstance(each, orders.Assign))
