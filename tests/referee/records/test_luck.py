import icepool

from bot.referee import scenarios
from bot.referee.offline import OfflineGame
from bot.referee.records.luck import luck

BEAM = [0, 0, 0, 1, 1, 2]


def roll(side, faces, **more):
    name = {"turn": 1, "step": "4A", "purpose": "fire", "unit": "X1", "mount": "", "occurrence": 0}
    return name | {"side": side, "faces": faces, "sides": 6, "rerolls": False, "hash": ""} | more


def test_scoring_dice_are_set_against_their_mean_and_plain_ones_against_three_and_a_half():
    rolls = [
        roll("Blue", [2, 4, 6, 6, 5], scores=BEAM, reroll_scores=BEAM, rerolls=True),
        roll("Blue", [1, 4]),
        roll(None, [6]),
    ]
    assert luck({"sides": ["Blue", "*Red*"], "rolls": rolls}) == [
        "**Blue**: scored 6 with 3 dice, against 2.4 expected; 2 plain dice averaged 2.50, against 3.5.",
        r"**\*Red\***: no dice.",
    ]


def test_how_unusual_a_score_is_agrees_with_the_exact_odds():
    exact = 60 @ icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=6)
    below = exact.probability("<", 57) + exact.probability(57) / 2
    faces = [4] * 57 + [1] * 3
    [line] = luck({"sides": ["Blue"], "rolls": [roll("Blue", faces, scores=BEAM, reroll_scores=BEAM, rerolls=True)]})
    assert "scored 57 with 60 dice, against 48.0 expected" in line
    assert abs(int(line.partition("about ")[2].partition("%")[0]) - 100 * below) < 2


def test_every_roll_is_its_own_sides():
    game = OfflineGame(scenarios.read_bundled("carrier-strike"), 1, {}, {})
    list(game.play(4))
    rolls = game.export()["rolls"]
    assert {roll["unit"][:2] for roll in rolls} >= {"Bl", "Re", "B1", "RF"}
    assert all(roll["side"][0] == roll["unit"][0] for roll in rolls)
