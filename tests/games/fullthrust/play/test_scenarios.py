"""The bundled scenarios give good games, and the computer plays them well. `benchmarks/opponent.py` is the long run."""

from collections import Counter

import pytest

from bot.games.fullthrust import events
from bot.games.fullthrust.systems.adfc import AdfcSet
from bot.referee.offline import OfflineGame
from bot.referee.scenarios import read_bundled
from tests.games.fullthrust.play.driver import Playthrough
from tests.games.fullthrust.play.scenarios import SCENARIOS

CARRIER_STRIKE = SCENARIOS["carrier-strike"]


def features(game):
    table = game.state.table
    for each in game.logged_events:
        match each.event:
            case events.Launched():
                yield "launch"
            case events.Intercepted(stance=stance):
                yield from ("interception", stance)
            case events.DogfightJoined():
                yield "dogfight"
            case AdfcSet():
                yield "adfc"
            case events.CraftHit(firer=firer) if each.step == "3C":
                yield "ship's point defence" if firer in table.ships else "escort's point defence"
            case events.ShipHit(firer=firer, hull=hull) if hull and firer[1] == "S":
                yield "salvo hit"
            case events.Destroyed(unit=unit) if unit in table.ships:
                yield "ship destroyed"


def test_forty_carrier_strikes_finish_evenly_and_use_the_rules():
    seen, wins = Counter(), Counter()
    for seed in range(40):
        game = Playthrough(CARRIER_STRIKE, seed, "computer").finish()
        assert game.state.table.turn <= 8
        assert len(game.events(events.BattleEnded)) == 1
        seen.update(set(features(game)))
        wins[game.state.table.winner] += 1
    usual = ["launch", "interception", "dogfight", "ship's point defence", "salvo hit", "ship destroyed"]
    occasional = ["pursue", "drive-off", "adfc", "escort's point defence"]
    assert [feature for feature in usual if seen[feature] < 20] == []
    assert [feature for feature in occasional if seen[feature] < 6] == []
    assert min(wins["Blue"], wins["Red"]) >= 14


@pytest.mark.parametrize(("side", "enemy"), [("Blue", "Red"), ("Red", "Blue")])
@pytest.mark.parametrize(("pilot", "games", "least"), [("random", 10, 9), ("straight", 10, 7)])
def test_the_computer_beats_a_weaker_pilot(side, enemy, pilot, games, least):
    wins = 0
    for seed in range(games):
        game = OfflineGame(CARRIER_STRIKE, seed, {enemy: pilot}, {})
        list(game.play())
        wins += game.match.status.winner == side
    assert wins >= least


def test_first_contact_comes_to_blows_by_turn_two_and_usually_costs_a_ship():
    games = [Playthrough(read_bundled("first-contact"), seed, "computer").finish() for seed in range(20)]
    early = [any(each.turn <= 2 and isinstance(each.event, events.ShipHit) for each in g.logged_events) for g in games]
    assert sum(early) >= 15
    assert sum(bool(game.events(events.Destroyed)) for game in games) >= 15


@pytest.mark.parametrize("seed", range(8))
def test_the_computer_keeps_every_ship_that_can_steer_on_the_table(seed):
    game = Playthrough(SCENARIOS["three-sides"], seed, "computer").finish()
    ships = game.state.table.ships.values()
    assert [ship.tag for ship in ships if ship.status == "withdrawn" and ship.thrust == ship.rated_thrust] == []
