"""The computer with the Fleet Book races, and under vector movement."""

from collections import Counter

import pytest

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.games.fullthrust import events
from bot.games.fullthrust.systems.hangar import Grown
from bot.games.fullthrust.systems.shroud import Shrouded
from tests.games.fullthrust.play.driver import GAME, Playthrough, opening
from tests.games.fullthrust.play.positions import lines
from tests.games.fullthrust.play.scenarios import OPTIONS, RACES, races
from tests.games.fullthrust.skirmish import Skirmish, group, organism, ship


def uses(game):
    for each in game.logged_events:
        match each.event:
            case events.ShipHit(firer=firer, shots=shots) | events.CraftHit(firer=firer, shots=shots):
                mode = "pd " if each.step == "3C" else "fighter " if firer[1] == "F" else ""
                yield from (mode + shot.weapon.partition("-")[0] for shot in shots)
            case events.SalvoPlaced(ship=tag, type=kind):
                yield f"fighter {kind}" if tag[1] == "F" else kind
            case Grown() | Shrouded():
                yield type(each.event).__name__.lower()


def test_the_computer_uses_each_races_weapons():
    pairs = [(blue, red) for blue in RACES for red in RACES]
    games = [Playthrough(races([blue] * 2, [red] * 2, gap=60, turns=8), 0, "computer").finish() for blue, red in pairs]
    seen = Counter(use for game in games for use in uses(game))
    wanted = ["kgun1", "kgun4", "mkp", "pulser", "stinger", "submunition", "salvo", "missile", "bolt"]
    wanted += ["pd scattergun", "pd kgun1", "pd pulser", "pd spicule", "pd pod", "grown", "shrouded"]
    wanted += ["fighter torpedo", "fighter salvo"]
    assert [use for use in wanted if not seen[use]] == []
    own_goals = [hit for game in games for hit in game.events(events.ShipHit) if hit.firer[:2] == hit.target[0] + "P"]
    assert own_goals == []


@pytest.mark.parametrize(
    ("systems", "mass", "line"),
    [
        ((), 100, "B1 fire R1 stinger-a power 20"),
        (("screen2",), 100, "B1 fire R1 stinger-a pod-a power 17"),
        (("screen2",), 40, "B1 fire R1 stinger-a pod-a leech power 17"),
    ],
)
def test_a_pod_is_for_screens_and_a_leech_for_a_small_crew(systems, mass, line):
    battle = Skirmish(organism("B1", (0, 0), "cortex", "stinger", "pod"), ship("R1", (0, 5), *systems, mass=mass))
    assert lines(battle.reach("activation").state) == [line]


@pytest.mark.parametrize(("length", "line"), [(5, "BF1 attack R1 with missile"), (17, "BF1 hold")])
def test_fighters_keep_their_missiles_for_a_good_shot(length, line):
    battle = Skirmish(group("BF1", (0, 0), 6, "standard with missile"), ship("R1", (0, length)))
    assert lines(battle.reach("attacks").state) == [line]


def test_point_defence_goes_for_the_group_that_is_firing_torpedoes():
    battle = Skirmish(
        ship("B1", (0, 0), "pds"), group("RF1", (0, 2), 6, "attack with missile"), group("RF2", (0, 2), 6, "torpedo")
    )
    battle.do("attacks", "RF1 attack B1", "RF2 attack B1 with torpedo")
    assert lines(battle.reach("defence").state) == ["B1 pd RF2 pds-a"]


@pytest.mark.parametrize("options", ["", OPTIONS["vector"]], ids=["cinematic", "vector"])
@pytest.mark.parametrize("race", RACES)
def test_the_computer_beats_a_random_pilot_that_stays_to_fight(race, options):
    wins = 0
    for seed in range(8):
        game = Playthrough(races([race] * 2, [race] * 2, gap=60, turns=8, options=options), seed, Blue="computer")
        for each in game.state.table.ships.values():
            each.systems = [system for system in each.systems if system.kind != "ftl"]
        wins += game.finish().state.table.winner == "Blue"
        assert [each for each in game.events(events.Withdrew) if each.ship[0] == "B"] == []
    assert wins >= 7


@pytest.mark.parametrize(
    ("race", "line"), [("human", "B1 ftl"), ("phalon", "B1 shroud"), ("savasku", "B1 power A26"), ("savasku", "B1 ftl")]
)
@pytest.mark.parametrize("gap", [20, 50])
def test_a_draft_is_legal_beside_what_the_player_wrote(race, line, gap):
    state = opening(races([race], ["kravak"], gap=gap))
    state.table.groups, state.table.ships["B1"].course = {}, 4
    view = GAME.view(state, {"Blue"})
    draft = written = GAME.orders.add_order(view, "orders", [], GAME.orders.read(view, line))
    for order in GAME.pilots["doctrine"](Question(view, "orders", ["B1"], written, Doctrine())):
        if not written[0].same_subject(order):
            draft = GAME.orders.add_order(view, "orders", draft, order)
    assert str(draft[0]) == line
    assert "move" in [order.kind for order in draft]
