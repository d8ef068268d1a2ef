"""Orders for a battle. They are put as standing intentions, so that one line serves for every round."""

from collections.abc import Iterator

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.campaign.ai.topics import DIRECT, FORCE, INTENSITY, LOSSES, RETREAT
from bot.games.campaign.components import Combatant
from bot.games.campaign.orders.direct import Direct
from bot.games.campaign.orders.force import Force
from bot.games.campaign.orders.hold import Hold
from bot.games.campaign.orders.intensity import Intensity
from bot.games.campaign.orders.retreat import Retreat, RetreatCondition
from bot.games.campaign.orders.take import Take
from bot.games.campaign.rules.losses import LossPolicy
from bot.games.campaign.rules.retreat import can_retreat
from bot.games.campaign.state import Table, View

_POLICIES: dict[str, LossPolicy] = {"spread": "spread", "fighters": "fighters", "sacrifice": "sacrifice"}
_CONDITIONS: dict[str, RetreatCondition] = {
    "outgunned": "outgunned",
    "weaker": "weaker",
    "never": "never",
    "now": "now",
}


def _casual_squadrons(table: Table, combatant: Combatant) -> tuple[str, ...]:
    return tuple(each.tag for fleet in table.friends(combatant.alliance, combatant.at) for each in table.aboard(fleet))


def fight(question: Question[View]) -> Iterator[Order]:
    table, stage, doctrine = question.view.table, question.stage, question.doctrine
    if stage == "transfers":
        yield from (Hold(unit, for_fleet=False) for unit in question.units)
    for combatant in (table.combatants[unit] for unit in question.units if unit in table.combatants):
        tag = combatant.lead
        if stage == "forces":
            level = doctrine.on(INTENSITY, tag)
            yield Force(tag, (), _casual_squadrons(table, combatant) if doctrine.on(FORCE, tag) == "ships" else ())
            yield Intensity(tag, int(level) if level.isdecimal() else None)
        elif stage == "directed":
            yield Direct(tag, None if doctrine.on(DIRECT, tag) == "best" else ())
        elif stage == "losses":
            yield Take(tag, (), _POLICIES[doctrine.on(LOSSES, tag)])
        elif stage == "retreat" and can_retreat(table, combatant):
            condition = _CONDITIONS[doctrine.on(RETREAT, tag)]
            at_home = any(race.capital == combatant.at for race in table.members(combatant.alliance))
            yield Retreat(tag, "never" if at_home and condition == "outgunned" else condition)
