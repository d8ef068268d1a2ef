"""Builds up a pilot's draft, one order at a time."""

from bot.core.errors import Illegal
from bot.core.game import Question
from bot.core.orders import Order, Topic
from bot.games.campaign.components import Fleet
from bot.games.campaign.orders.draft import add_line
from bot.games.campaign.orders.react import React
from bot.games.campaign.orders.trial import table_after
from bot.games.campaign.state import View


class Planner:
    def __init__(self, question: Question[View]) -> None:
        self.question, self.view, self.units = question, question.view, set(question.units)
        self.race = question.view.table.races[question.view.side or ""]
        self.draft = list(question.written)
        self.table = table_after(self.view, self.draft)  # as the draft so far would leave it

    @property
    def fleets(self) -> list[Fleet]:
        return [fleet for fleet in self.table.fleets.values() if fleet.tag in self.units]

    @property
    def undecided(self) -> list[Fleet]:
        """The fleets that have no line yet, unless it is for their reactions."""
        decided = {order.unit for order in self.draft if not isinstance(order, React)}
        return [fleet for fleet in self.fleets if fleet.tag not in decided]

    def doctrine(self, topic: Topic, unit: str = "") -> str:
        return self.question.doctrine.on(topic, unit)

    def give(self, order: Order) -> bool:
        """Add an order to the draft, unless it is illegal or the player has written otherwise. True if it was added."""
        if order.unit not in self.units or any(each.same_subject(order) for each in self.draft):
            return False
        try:
            self.draft = add_line(self.view, self.question.stage, self.draft, order)
        except Illegal:
            return False
        self.table = table_after(self.view, self.draft)
        return True
