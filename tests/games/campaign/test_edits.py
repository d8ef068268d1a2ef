import pytest

from bot.core.errors import Refusal
from bot.games.campaign.events import RoundFought
from tests.games.campaign.front import GAME, Front, battle, fleet


def quiet():
    return Front(K=[fleet(501, "2xD7, CVL, 3CV", 6), fleet(501, "BATS")], races={"Z": {"provinces": ["0115-0216"]}})


@pytest.mark.parametrize(
    ("lines", "ships", "fighters"),
    [
        (["K1 cripple CVL, MEC"], "2xD7, (CVL), CV+(MEC)+EFF", 6),
        (["K1 cripple", "K1 repair CVL"], "2x(D7), CVL, (CV)+(MEC)+(EFF)", 6),
        (["k1 add 2 cv", "K1 remove D7, EFF"], "D7, CVL, CV+MEC, 2xCV", 21),
    ],
)
def test_ships_are_changed_one_by_one_with_their_fighters(lines, ships, fighters):
    front = quiet().edit(*lines)
    assert (front.ships("K1"), front.shown("K1")["fighters"]) == (ships, fighters)


def test_a_races_figures_and_places():
    front = quiet().edit("K ep -2.5", "Z ep 7", "K points +2", "K owns 0115", "turns 3", "Z add 2xF5 at 0808")
    assert (front["K"].ep, front["Z"].ep, front["K"].points, front.table.last_turn) == (97.5, 7, 2, 3)
    assert (front.table.provinces[0].owner, front["Z1"].at) == ("Klingon", 808)


@pytest.mark.rule("5H.24b")
def test_fighters_that_an_edit_strands_are_lost_and_nobody_scores():
    front = quiet()
    assert "KH1" in GAME.editing.apply(front.state, "K1 remove 2xD7, CV", None)[1]
    assert (front["KH1"].strength, front["Z"].points) == (5, 0)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("KH2 set 6 with K1", "5H.24"),
        ("KH2 set 1 with K2", "5H.22"),
        ("ZH1 set 1 with K1", "5H.23"),
        ("KH2 set 1", "5H.21"),
        ("K1 add BATS", "tag of their own"),
        ("K1 repair", "no such ships"),
        ("K9 remove", "no fleet"),
        ("K ep -101", "only 100"),
        ("K ep 0.1", "in quarters"),
        ("K owns 0808", "no world"),
        ("K add F5", "at <hex>"),
    ],
)
def test_edits_that_are_refused(line, words):
    with pytest.raises(Refusal, match=words):
        quiet().edit(line)


@pytest.mark.rule("CW-21")
def test_an_edit_can_beat_an_alliance_and_a_later_line_can_undo_that():
    front = quiet().edit("K owns 0513")
    assert (front.table.over, front.table.winner) == (True, "Coalition")
    assert not front.edit("Z owns 0513").table.over


@pytest.mark.parametrize("stage", ["forces", "directed", "losses", "transfers", "retreat"])
def test_a_battle_passes_to_reinforcements_and_ends_when_a_side_has_gone(stage):
    front = battle("3xD7", "D7, F5", 6, other_dice=3).until(stage).edit("Z1 add DN", "K add 2xDN at 0507", "K1 at 0501")
    front.until("forces")
    assert front.asked() == ["K2", "Z1"]
    assert front.close().events(RoundFought)[-1].fire[0].force.compot == 24
    assert front.edit("Z1 remove").close().table.stage == "retrograde"
