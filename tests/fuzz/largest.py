"""The largest game of each kind that the limits allow. Run as a program, it times what people can ask of each."""

import asyncio
import sys
import time
from contextlib import contextmanager

from bot.core.errors import Refusal
from bot.drawing import draw
from bot.referee.backups import reading
from bot.referee.drafting import completions, panel
from bot.referee.drafting.stage_drafts import stage_drafts
from bot.referee.play import flow, player_actions
from tests.chat.scenarios import armada
from tests.fuzz.tables import as_toml, backed_up, begin, sit


def dogfight():
    def craft(side, row, facing):
        return [{"tag": f"{side[0]}{each}", "at": [30 + each, row], "facing": facing} for each in range(1, 31)]

    sides = [{"name": "Blue", "craft": craft("Blue", 45, "N")}, {"name": "Red", "craft": craft("Red", 52, "S")}]
    return as_toml({"game": "starfighter", "name": "Swarm", "board": [99, 99], "sides": sides})


def war():
    def race(name, front, back):
        hexes = [f"{column:02}{row:02}" for row in (front, back) for column in range(1, 41)]
        worlds = [{"name": f"{name} {at}", "at": at, "rank": "minor"} for at in hexes[20:]]
        worlds[-1]["rank"] = "capital"
        fleets = [{"at": at, "ships": f"{8 + (place < 20)}xCA"} for place, at in enumerate(hexes[:60])]
        return {"name": name, "worlds": worlds, "fleets": fleets}

    classes = {"CA": {"factors": "8/4", "command": 8, "cost": 8}}
    races = [race("Blue", 14, 11), race("Red", 17, 20)]
    return as_toml({"game": "campaign", "name": "Total", "map": [40, 30], "classes": classes, "races": races})


LARGEST = {"fullthrust": armada(125), "starfighter": dogfight(), "campaign": war()}


@contextmanager
def timed(game, what):
    started = time.process_time()
    try:
        yield
    except Refusal as refusal:
        what += f" (refused: {refusal})"
    print(f"{game}: {what}: {time.process_time() - started:.1f} s", flush=True)


def main(game):
    with timed(game, "open and start"):
        match = begin(LARGEST[game].encode(), "standard")
    seat = match.awaited[0]
    with timed(game, "panel"):
        panel.panel(match, seat.user)
        draw(panel.preview(match, seat.user))
    with timed(game, "autocomplete"):
        completions.complete(match, seat.user, None, "")
    units = next(item.units for item in stage_drafts(match, seat, match.stages_left) if len(item.units) > 1)
    with timed(game, "600 lines"):
        player_actions.send(
            sit(match), seat.user, ";".join(f"{units[-1 - n % len(units)]} hold" for n in range(600)), None
        )
    with timed(game, "600 lines, each for all units"):
        player_actions.send(sit(match), seat.user, "all hold;" * 600, None)
    with timed(game, "a turn"):
        while match.status.turn == 1:
            flow.close_wait(context := sit(match))
            match = context.match
    file = asyncio.run(backed_up(LARGEST[game].encode(), 1))
    with timed(game, "restore"):
        reading.unpack(file)


if __name__ == "__main__":
    for name in sys.argv[1:] or LARGEST:
        main(name)
