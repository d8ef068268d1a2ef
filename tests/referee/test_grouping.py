from bot.referee.posts.grouping import grouped_outcomes
from bot.storage.history import Entry


def told(*outcomes, working=""):
    return grouped_outcomes(Entry(1, "3A", None, outcome, working, False, "{}") for outcome in outcomes)


def test_neighbours_that_do_the_same_share_a_line():
    lines = told("**BF1** will fire at R2.", "**BF2b** will fire at R2.", "**BF3** will fire at R1.")
    assert lines == ["Each of **BF1, BF2b** will fire at R2.", "**BF3** will fire at R1."]


def test_the_order_of_events_is_kept():
    lines = ["**B1** holds its fire.", "💥 **B3** is destroyed.", "**B2** holds its fire."]
    assert told(*lines) == lines


def test_rolls_and_one_units_repeats_are_told_one_by_one():
    hits = ["**B1** hits **R1**: 2 hull.", "**B2** hits **R1**: 2 hull."]
    assert told(*hits, working="[6]") == hits
    assert told(hits[0], hits[0]) == [hits[0]] * 2
