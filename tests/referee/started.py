"""A game that has just begun, on a real referee."""

from functools import partial

from bot.referee import scenarios
from bot.referee.committing import Request
from bot.referee.seating import lobby, seats
from tests.chat.scenarios import BROADSIDES

GM, BLUE, RED = 1, 2, 3


async def start(referee, channel, guild=1, scenario=None):
    match, _ = scenarios.open_match(scenario or BROADSIDES.encode(), guild, channel, GM)
    await referee.open(Request(channel, "new"), match)
    for action in (partial(seats.join, user=BLUE, side="Blue"), partial(seats.join, user=RED, side="Red")):
        await referee.act(Request(channel, "join"), action)
    return (await referee.act(Request(channel, "start"), partial(lobby.start, gm=GM)))[0]
