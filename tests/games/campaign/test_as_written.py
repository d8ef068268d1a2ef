"""A line runs as it was written and shown, or its owner is told why not."""

import pytest

from bot.core.dice import Dice
from bot.core.errors import Unconfirmed
from bot.core.events import NotFollowed
from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.games.campaign.events import RoundFought, Transferred
from tests.games.campaign.front import GAME, Front, battle, fleet


def notices(front):
    return [(*each.audience, each.line, each.reason) for each in front.events(NotFollowed)]


def suggested(front, unit, **doctrine):
    question = Question(front.view(unit), front.table.stage, [unit], [], Doctrine({"": doctrine}))
    return [str(order) for order in GAME.pilots["doctrine"](question)]


def texts(orders):
    return [str(order) for order in orders]


@pytest.mark.rule("CW-15")
@pytest.mark.parametrize(("ours", "level"), [("5xD7", 4), ("4xD7", 2), ("3xD7", 2), ("2xD7", 1)])
def test_intensity_by_the_odds_is_one_line_for_every_round(ours, level):
    front = battle(ours, "4xD7", other_dice=3)
    assert suggested(front, "K1") == ["K1 force best", "K1 intensity odds"]
    front.close("K1 intensity odds")
    assert front.events(RoundFought)[0].fire[0].intensity == level


def test_doctrine_can_keep_squadrons_out_of_the_force():
    assert suggested(battle("3xD7", "DN", 6), "K1", force="ships")[0] == "K1 force without KH1"


@pytest.mark.parametrize(("answer", "line"), [("damaged", "K1 retrograde 0501"), ("never", "K1 hold")])
def test_doctrine_settles_retrograde(answer, line):
    front = Front(K=[fleet(505, "3xDN, 2x(D7)")], Z=[fleet(505, "FF")], other_dice=3).until("retrograde")
    assert suggested(front, "K1", retrograde=answer) == [line]


@pytest.mark.rule("5H.24b")
def test_losses_that_could_strand_fighters_are_confirmed_before_the_dice():
    front = battle("3xD7, POL", "DN", 6)
    draft = GAME.orders.add_order(front.view(), "losses", [], front.read("K1 take POL, KH1"))
    assert texts(draft) == ["K1 take POL, KH1"]  # a police ship carries none
    with pytest.raises(Unconfirmed, match=r"5H\.24: those ships carry") as refused:
        GAME.orders.add_order(front.view(), "losses", [], front.read("K1 take D7"))
    assert refused.value.line == "losses: K1 take D7 anyway"


@pytest.mark.rule("5H.24b")
def test_what_habit_strands_after_the_list_does_not_undo_the_list():
    front = battle("2xD7, POL", "DN", 4, other_dice=3).dealt("K1 force 2xD7, POL", K1=12).do("losses", "K1 take POL")
    assert (front.ships("K1"), front["KH1"].strength) == ("(D7), D7", 3)


@pytest.mark.rule("CW-16")
def test_a_loss_that_the_force_cannot_give_is_reported():
    front = battle("2xD7, F5", "DN", other_dice=3).dealt("K1 force 2xD7", K1=8).do("losses", "K1 take F5, D7")
    assert front.ships("K1") == "(D7), D7, F5"
    assert notices(front) == [
        ("Klingon", "K1 take F5, D7", "The force had no `F5` left to lose, so that was passed over.")
    ]


@pytest.mark.rule("CW-11", "CW-12")
def test_a_fleet_that_a_reaction_pins_is_told_that_it_stopped_short():
    front = Front(K=[fleet(503, "D7")], Z=[fleet(605, "3xD7")]).do("movement", "K1 move 0507", "Z1 react always")
    [(side, line, reason)] = notices(front)
    assert (side, line) == ("Klingon", "K1 move 0507")
    assert f"pinned at 0{front['K1'].at}" in reason


@pytest.mark.rule("CW-18")
def test_a_retreat_that_the_enemy_forestalls_is_reported():
    front = battle("4xDN", "4xDN", other_dice=3).do("retreat", "K1 retreat", "Z1 retreat")
    assert front["K1"].at == 507
    assert [line for _, line, _ in notices(front)] == ["K1 retreat"]


@pytest.mark.rule("CW-18")
def test_an_attacker_that_would_stay_past_the_last_round_is_told():
    front = battle("4xDN", "4xDN", combat={"rounds": 1}, other_dice=3).do("retreat", "K1 stay", "Z1 stay")
    assert notices(front) == [("Klingon", "K1 stay", "CW-18: an attacker must retreat after 1 round.")]


@pytest.mark.rule("5H.41")
def test_a_transfer_may_be_planned_into_berths_that_the_round_is_yet_to_empty():
    front = battle("CVH, 3xD7", "DN", 6, other_dice=3)
    assert texts(GAME.orders.add_order(front.view(), "transfers", [], front.read("KH1 transfer 2 to K1")))
    assert "no room" in front.dealt().refusal("transfers", "KH1 transfer all to K1")
    assert front.events(Transferred) == []


def test_a_changed_line_keeps_its_place_in_the_draft():
    front = Front(K=[fleet(501, "D7"), fleet(502, "D7")]).until("movement")
    lines = ("K1 move 0503", "K2 join K1", "K1 move 0504")
    assert texts(front.orders(*lines)) == ["K1 move 0504", "K2 join K1"]
    front.close(*lines)
    assert (front["K1"].at, front.ships("K1")) == (504, "2xD7")


def test_a_changed_line_goes_last_if_it_needs_a_later_one():
    front = Front(K=[fleet(501, "3xD7"), fleet(502, "D7")]).until("movement")
    assert texts(front.orders("K2 move 0503", "K1 split D7", "K2 join K3")) == ["K1 split D7", "K2 join K3"]


def test_holding_the_rest_of_a_fleet_leaves_its_split():
    front = Front(K=[fleet(501, "3xD7")]).do("movement", "K1 split D7 to 0503", "K1 hold")
    assert (front["K1"].at, front["K2"].at) == (501, 503)


def test_a_split_that_names_its_fleet_replaces_a_smaller_one_and_keeps_the_fleets_move():
    front = Front(K=[fleet(501, "3xD7, F5")])
    front.do("movement", "K1 split D7", "K2 move 0503", "K1 split D7 as K3", "K1 split D7, F5 as K2")
    assert [(front.ships(tag), front[tag].at) for tag in ("K1", "K2", "K3")] == [
        ("D7", 501),
        ("D7, F5", 503),
        ("D7", 501),
    ]


@pytest.mark.parametrize("tag", ["K1", "K10", "Z2"])
def test_a_new_fleet_takes_only_one_of_its_races_next_tags(tag):
    refusal = Front(K=[fleet(501, "3xD7")]).refusal("movement", f"K1 split D7 as {tag}")
    assert "from **K2** to **K9**" in refusal


@pytest.mark.rule("CW-11")
def test_an_unforeseen_rearguard_does_not_take_the_tag_shown_for_a_split():
    front = Front(K=[fleet(503, "4xD7"), fleet(501, "D7, F5")], Z=[fleet(605, "FF")])
    front.do("movement", "K1 move 0507 press on", "K2 split F5", "K3 move 0401", "Z1 react always")
    assert (front.ships("K3"), front["K3"].at, front.ships("K4")) == ("F5", 401, "D7")
    assert notices(front) == []


@pytest.mark.rule("CW-18")
def test_the_side_with_a_base_is_warned_that_it_cannot_retreat():
    front = Front(K=[fleet(507, "4xDN")], Z=[fleet(507, "D7"), fleet(507, "BATS")]).until("forces")
    assert GAME.orders.warnings(front.view("K"), "forces", []) == []
    [warning] = GAME.orders.warnings(front.view("Z"), "forces", [])
    assert "cannot retreat: **Z2**" in warning


@pytest.mark.rule("CW-11")
def test_a_rearguard_has_the_tag_that_its_preview_showed():
    front = Front(K=[fleet(503, "4xD7"), fleet(501, "D7, F5")], Z=[fleet(504, "FF")]).until("movement")
    lines = ("K1 move 0504 0505 press on", "K2 split F5 to 0502")
    rearguard, split = (GAME.orders.describe_order(front.view(), order) for order in front.orders(*lines))
    assert "forms K3" in rearguard
    assert "forms K4" in split
    front.close(*lines)
    assert {tag: front[tag].at for tag in ("K1", "K3", "K4")} == {"K1": 505, "K3": 504, "K4": 502}


@pytest.mark.rule("CW-16")
def test_a_list_of_losses_that_is_refused_says_how_they_were_taken():
    front = battle("2xD7", "DN", other_dice=3).dealt(K1=8).until("losses")
    front.logged_events += GAME.rules.resolve(front.state, [front.read("K1 take F5")], Dice(lambda *_: 3))
    [(_, _, reason)] = notices(front)
    assert reason.endswith("The losses were taken as `take spread` instead.")
    assert front.ships("K1") == "(D7), D7"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("K1 take D7", "cripple the D7 first"),
        ("K1 take POL", "destroy the POL first"),
        ("K1 take 2 fighters, 2xD7, (D7)", "lose 2 fighters first, then cripple 2 D7, then destroy the crippled D7"),
    ],
)
def test_a_list_of_losses_is_put_in_words(line, words):
    front = battle("2xD7, POL, CV", "DN")
    [order] = GAME.orders.add_order(front.view(), "losses", [], front.read(line))
    assert GAME.orders.describe_order(front.view(), order) == words


def test_a_hold_says_what_it_leaves_undone():
    front = Front(K=[fleet(501, "3xD7", 2)])
    assert GAME.orders.describe_order(front.view(), *front.orders("KH1 hold")) == "buys nothing"
    held = front.until("movement").orders("K1 split D7", "K2 hold")[-1]
    assert GAME.orders.describe_order(front.view(), held) == "stays at 0501"


@pytest.mark.rule("CW-16")
def test_a_side_that_is_choosing_its_losses_is_told_how_much_damage_to_take():
    front = battle("3xD7", "DN", other_dice=3)
    assert GAME.orders.warnings(front.view(), "losses", []) == []
    front.dealt(K1=11).until("losses")
    assert GAME.orders.warnings(front.view(), "losses", []) == ["**K1** must take **11 damage** at 0507 this round."]
    assert GAME.orders.warnings(front.view("Z"), "losses", []) == []


@pytest.mark.rule("CW-18")
def test_an_attacker_whose_enemy_leaves_in_the_last_round_is_not_told_of_a_retreat_that_it_never_ordered():
    front = battle("4xDN", "4xDN", combat={"rounds": 1}, other_dice=3).do("retreat", "K1 stay", "Z1 retreat")
    assert (front["K1"].at, notices(front)) == (507, [])
