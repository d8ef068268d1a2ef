"""The pilots, which choose orders for suggestions, doctrine and the computer. Each sees only its side's view."""

from collections.abc import Iterator
from functools import partial

from bot.core.game import Pilot, Question
from bot.core.orders import Order
from bot.games.fullthrust.ai import activation, attacks, defence, fighters, helm, missions, repairs
from bot.games.fullthrust.orders.deploy import Deploy
from bot.games.fullthrust.state import View

_BY_GROUP = {
    "parting": fighters.parting_shot,
    "intercepts": fighters.intercept,
    "responses": fighters.respond,
    "retaliation": fighters.retaliate,
    "furballs": fighters.pick_foe,
}
_BY_SIDE = {
    "attacks": attacks.declare_attacks,
    "defence": defence.defend,
    "activation": activation.plan_activations,
    "repairs": repairs.assign_repairs,
}


def _pilot(question: Question[View], *, rethink: bool, manoeuvre: bool) -> Iterator[Order]:
    """Suggest the lines for one stage.

    `rethink` replaces standing missions each turn. Without `manoeuvre`, ships hold their course and speed.
    """
    table = question.view.table
    if question.stage == "deploy":
        ships = (table.ships[tag] for tag in question.units)
        yield from (Deploy(ship.tag, ship.at, ship.course, ship.velocity) for ship in ships)
    elif question.stage == "orders":
        yield from helm.order_ships(question, manoeuvre=manoeuvre)
    elif question.stage == "missions":
        yield from missions.assign_missions(question, rethink=rethink)
    elif question.stage in _BY_SIDE:
        yield from _BY_SIDE[question.stage](question)
    else:
        for tag in question.units:
            yield from _BY_GROUP[question.stage](question, table.groups[tag])


PILOTS: dict[str, Pilot[View]] = {
    "doctrine": partial(_pilot, rethink=False, manoeuvre=True),
    "computer": partial(_pilot, rethink=True, manoeuvre=True),
    "straight": partial(_pilot, rethink=True, manoeuvre=False),
}
