"""Fighters' decisions after they have flown: parting shots, interceptions and dogfights."""

from collections.abc import Iterator

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.topics import INTERCEPT, INTERCEPTED
from bot.games.fullthrust.ai.values import dogfight_advantage, target_ranking
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.respond import Respond, Retaliate
from bot.games.fullthrust.rules.dogfights import foes, parting_targets
from bot.games.fullthrust.rules.interception import intruders, likely_interceptor
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units import Group


def parting_shot(question: Question[View], group: Group) -> Iterator[Order]:
    """Fire at the best of the groups that are leaving a dogfight."""
    target = max(
        parting_targets(question.view.table, group),
        key=lambda foe: target_ranking(question.doctrine, group, foe, group.strength),
    )
    yield Strike(group.tag, target.tag)


def intercept(question: Question[View], escort: Group) -> Iterator[Order]:
    """Choose which attacker an escort meets, and its stance."""
    table = question.view.table
    answer = question.doctrine.on(INTERCEPT, escort.tag)
    attackers = sorted(intruders(table, escort), key=lambda group: -group.strength)
    # Intercepting would cost it any fire that its player has written for later (DEF-11).
    if answer == "never" or any(isinstance(line, Defend | Fire) for line in lines_of(question.later, escort)):
        yield Hold(escort.tag, by_ship=False)
        return
    # Escorts of one charge take different attackers.
    place = [other.tag for other in table.escorts(table[escort.charge or ""])].index(escort.tag)
    target = attackers[place % len(attackers)]
    pursue = answer == "pursue" or (answer == "best" and dogfight_advantage(escort, target) >= 1)
    yield Intercept(escort.tag, target.tag, "pursue" if pursue else "drive-off")


def respond(question: Question[View], group: Group) -> Iterator[Order]:
    """Choose whether an intercepted group fights the escort or continues."""
    answer = question.doctrine.on(INTERCEPTED, group.tag)
    escort = likely_interceptor(question.view.table, group)
    should_win = escort is not None and dogfight_advantage(group, escort) > 1 and group.strength <= escort.strength
    yield Respond(group.tag, fight=answer == "fight" or (answer == "best" and should_win))


def retaliate(question: Question[View], group: Group) -> Iterator[Order]:
    """Choose whether a group that was driven off hits back."""
    escort = likely_interceptor(question.view.table, group)
    answer = question.doctrine.on(INTERCEPTED, group.tag)
    if answer == "fight" or (answer == "best" and escort is not None and dogfight_advantage(group, escort) > 1):
        yield Retaliate(group.tag)
    else:
        yield Hold(group.tag, by_ship=False)


def pick_foe(question: Question[View], group: Group) -> Iterator[Order]:
    """Choose a group's target in a dogfight of more than two."""

    def ranking(foe: Group) -> tuple[float, float]:
        return target_ranking(question.doctrine, group, foe, dogfight_pool(group, foe.defence, group.strength).mean)

    yield Dogfight(group.tag, (max(foes(question.view.table, group), key=ranking).tag,))
