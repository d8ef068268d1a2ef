"""Games with a person in every seat, and no database."""

import json
import random
from contextlib import suppress
from functools import partial

from bot.core.errors import Refusal
from bot.referee import scenarios
from bot.referee.action_context import ActionContext
from bot.referee.backups import backup
from bot.referee.committing import Request
from bot.referee.drafting.stage_drafts import stage_drafts
from bot.referee.gm_tools import gm
from bot.referee.play import flow
from bot.referee.seating import lobby, seats
from bot.referee.service import Referee
from bot.storage.database import open_database
from tests.games.fullthrust.play.scenarios import SCENARIOS

GM = 1
BATTLES = {
    **{name: scenarios.read_bundled(name) for name in ("patrol", "narrow-front", "border-war")},
    **{name: SCENARIOS[name] for name in ("every-system", "every-option")},
}


def sit(match):
    return ActionContext(ActionContext.on(match, 0).match, 0, lambda turn: f"{turn:032x}")


def begin(source, pace="live"):
    """The players are 2, 3 and so on."""
    match, _ = scenarios.open_match(source, 1, 1, GM)
    match.info.pace = pace
    context = sit(match)
    for user, side in enumerate(match.status.sides, 2):
        seats.join(context, user, side)
    lobby.start(context, GM)
    return context.match


def waits(source, most):
    """The position at each wait, as everybody accepts their drafts."""
    match = begin(source)
    while match.info.phase == "playing" and match.info.wait_number <= most:
        yield match
        flow.close_wait(context := sit(match))
        match = context.match


def lines_open_to(rng: random.Random, match, seat, each=2):
    """A few legal lines of each kind, for the rest of the turn, each under its stage's heading."""
    lines = []
    for item in stage_drafts(match, seat, match.stages_left):
        for unit in rng.sample(item.units, min(3, len(item.units))):
            kinds = {}
            for order, _ in item.choices(unit):
                kinds.setdefault(order.kind, []).append(order)
            for orders in kinds.values():
                for order in rng.sample(orders, min(each, len(orders))):
                    with suppress(Refusal):
                        item.draft.add_order([], order)
                        lines.append(f"{item.stage.name}: {order}")
    return lines


def as_toml(data):
    def written(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{written(key)} = {written(each)}" for key, each in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(written, value)) + "]"
        if value is None:
            return "1979-05-27"  # TOML has no null, and JSON no dates
        return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)

    return "\n".join(f"{written(key)} = {written(value)}" for key, value in data.items())


async def backed_up(source, waits):
    async with open_database(":memory:") as database:
        referee, (match, _) = Referee(database, lambda: 0), scenarios.open_match(source, 1, 1, GM)
        await referee.open(Request(1, "new"), match)
        joins = [partial(seats.join, user=user, side=side) for user, side in enumerate(match.status.sides, 2)]
        forces = [partial(gm.force, user=GM, wait=wait + 1) for wait in range(waits)]
        referee.draw_secret = "{:032x}".format
        for action in [*joins, partial(lobby.start, gm=GM), *forces]:
            await referee.act(Request(1, "play"), action)
        return (await backup.take(referee, Request(1, "backup", GM)))[1]
