"""What the rules need of an order, and how one is carried out: whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, cast

from bot.core.errors import Illegal
from bot.core.events import Event
from bot.core.orders import Order
from bot.games.campaign.events import Detached, Moved
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.context import StageContext, TurnContext


@dataclass(frozen=True, slots=True)
class RuleOrder(Order):
    """An order as the turn sees it. `orders/base.py` adds what players see."""

    effects: tuple[Event, ...] = field(default=(), compare=False, kw_only=True)  # what it caused when it was tried
    drafted_for: str = field(default="", compare=False, kw_only=True)  # its stage, if that is one that previews run
    instead: ClassVar[str] = "Nothing was done instead."  # what happens if it cannot be followed

    @property
    def new_tags(self) -> list[str]:
        """The tags of the fleets that it detached when it was tried."""
        return [event.fleet for event in self.effects if isinstance(event, Detached)]

    @property
    def always_works(self) -> bool:
        """Whether any side of a battle can follow it, so that it need not be tried on a copy of the table first."""
        return False

    def prepare(self, turn: StageContext) -> None:
        """Do what must come before any of the stage's orders.

        The tags that the draft showed for new fleets are reserved, so that no unforeseen rearguard takes one.
        """
        for tag in self.new_tags:
            race = turn.table.race_of(tag)
            turn.table.races[race.name] = replace(race, last_fleet_number=max(race.last_fleet_number, int(tag[1:])))

    def carry_out(self, turn: TurnContext) -> None:
        """Change the table, or raise `Illegal`. A draft is checked by running this on a copy."""
        raise NotImplementedError


def follow_orders(turn: StageContext) -> None:
    """Carry out the stage's orders, in the order given."""
    orders = cast(Sequence[RuleOrder], turn.orders)
    for order in orders:
        order.prepare(turn)
    standing = {tag: when for by_fleet in turn.standing_reactions.values() for tag, when in by_fleet.items()}
    turn.reactions = standing | turn.reactions
    for order in orders:
        _follow(turn, order)


def _follow(turn: TurnContext, order: RuleOrder) -> None:
    """Carry out one order, and tell its owner if a reaction or an ally's order has changed what the draft showed."""
    table = turn.table if order.always_works else turn.table.working_copy()
    trial = TurnContext(table, turn.step, turn.reactions, shown_tags=order.new_tags)
    try:
        order.carry_out(trial)
    except Illegal as refusal:
        turn.not_followed(order, f"{refusal} {order.instead}")
        return
    if table is not turn.table:
        turn.table.take_from(table)
    turn.logged_events += trial.logged_events
    pinned_as_shown = [event.path for event in order.effects if isinstance(event, Moved) and event.pinned]
    for event in (each.event for each in trial.logged_events):
        if isinstance(event, Moved) and event.pinned and event.path not in pinned_as_shown:
            turn.not_followed(order, f"CW-11: **{event.fleet}** was pinned at {numbered(event.path[-1])}, and stopped.")
