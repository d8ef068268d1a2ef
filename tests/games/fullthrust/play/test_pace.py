"""Pace decides when a player is asked, and never what happens."""

from collections import defaultdict
from functools import cache

import pytest

from bot.referee.play import player_actions
from tests.games.fullthrust.play.driver import GAME
from tests.games.fullthrust.play.people import play_live, seated
from tests.games.fullthrust.play.scenarios import SCENARIOS

# Random play tries odd orders. The computer's brings on the interceptions and salvoes that random play seldom does.
GAMES = [(name, seed, pilot) for name in SCENARIOS for seed, pilot in enumerate(("random", "random", "computer"))]


@cache
def live_game(name, seed, pilot):
    context = seated(SCENARIOS[name], seed, "live")
    lines = defaultdict(list)
    for turn, user, stage, orders in play_live(context, seed, GAME.pilots.get(pilot)):
        lines[turn, user] += [f"{stage}: {order}" for order in orders]
    return context, dict(lines)


def replay(name, seed, pace, lines):
    """Writes each turn's lines ahead at its first wait, and then only presses Ready. Counts each turn's waits."""
    context = seated(SCENARIOS[name], seed, pace)
    match, waits = context.match, defaultdict(int)
    while match.awaited:
        turn = match.status.turn
        if not waits[turn]:
            for seat in match.info.seats:
                texts = lines.get((turn, seat.user), [])
                # Lines sent together must give the same game as lines sent singly, which take far longer.
                for text in texts if name == "carrier-strike" else filter(None, ["; ".join(texts)]):
                    assert player_actions.send(context, seat.user, text, None).refusals == []
        waits[turn] += 1
        for seat in match.awaited:
            player_actions.ready(context, seat.user)
    return context, waits


@pytest.mark.parametrize(("pace", "most_waits"), [("express", 1), ("standard", 3)])
@pytest.mark.parametrize(("name", "seed", "pilot"), GAMES)
def test_choices_written_ahead_give_the_game_that_was_played_live(name, seed, pilot, pace, most_waits):
    live, lines = live_game(name, seed, pilot)
    ahead, waits = replay(name, seed, pace, lines)
    assert ahead.rolls == live.rolls
    assert ahead.match.state == live.match.state
    assert max(waits.values()) <= most_waits


@pytest.mark.parametrize("pace", ["live", "standard", "express"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_until_the_end_someone_always_owes_a_decision(name, pace):
    context = seated(SCENARIOS[name], 7, pace)
    match = context.match
    for _ in play_live(context, 7):
        deciding = {decision.side for decision in GAME.rules.decisions(match.state) if not decision.forced}
        assert deciding
        assert match.awaited
    assert match.status.over
    assert match.info.phase == "over"
