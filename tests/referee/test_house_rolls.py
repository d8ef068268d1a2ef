import re

import pytest

from bot.core.errors import Refusal
from bot.referee import scenarios
from bot.referee.gm_tools import gm
from bot.referee.play import house_rolls
from bot.referee.play.house_rolls import HouseRoll
from bot.referee.posts.post import MESSAGE_LIMIT
from tests.fuzz.tables import GM, begin, sit

ROLLS = {
    HouseRoll(6, 4, 6, 0, ""): ["6 4d6", "6x4d6", "6 × 4D6", "6#4d6", " 6\u00a04 d6 "],
    HouseRoll(3, 1, 20, -1, "to hit"): ["3 1d20-1 to hit", "3xd20 − 1 # to hit"],
    HouseRoll(1, 2, 6, 0, ""): ["2d6", "2 d6", "2 D 6", "2", "２ｄ６", "2d6 #"],
    HouseRoll(1, 2, 6, 1, "morale"): ["2d6+1 morale", "2d6 + 1 # morale", "2d6+1#morale", "2d6+1 - morale"],
    HouseRoll(1, 1, 6, 0, "B2 crosses 3 mines"): ["d6 B2 crosses 3 mines", "1d6: B2 crosses 3 mines"],
    HouseRoll(1, 2, 6, 0, "2nd try"): ["2d6 # 2nd try"],
}


@pytest.mark.parametrize(("typed", "meant"), [(each, meant) for meant, typed in ROLLS.items() for each in typed])
def test_rolls_as_people_write_them(typed, meant):
    assert house_rolls.read(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "6 4",
            "2d6 3",
            "2d1 0",
            "2d6+1 2",
            "2d6+1d4",
            "2d6 + d4",
            "2d6 - d4",
            "2d6 d8",
            "4d6kh3",
            "4d6 k3",
            "2d6 x2",
        ),
        *("2d6 plus 1", "morale", "0 2d6", "21 1d6", "11 10d6", "0d6", "d1", "d101"),
    ],
)
def test_numbers_are_never_run_together_or_ignored(typed):
    with pytest.raises(Refusal, match="is not a roll"):
        house_rolls.read(typed)


def test_each_set_is_a_roll_of_its_own_with_its_own_total():
    context = sit(begin(scenarios.read_bundled("first-contact")))
    heading, *sets = house_rolls.roll(context, 2, "6 4d6+1 for crew", "new ship").splitlines()
    assert heading == "🎲 <@2> rolls 6 sets of 4d6+1 for new ship, crew:"
    assert [(roll["occurrence"], len(roll["faces"])) for roll in context.rolls] == [(each, 4) for each in range(1, 7)]
    assert sets == [f"`{roll['faces']}` **{sum(roll['faces']) + 1}**" for roll in context.rolls]


def test_the_largest_roll_fits_in_a_message():
    assert len(house_rolls.roll(None, 2**63, f"20 5d100+9999 #{'*' * 5000}", "*" * 200)) <= MESSAGE_LIMIT


def test_a_roll_that_arrives_as_the_game_ends_is_made_outside_it():
    context = sit(begin(scenarios.read_bundled("first-contact")))
    gm.end(context, GM, manages_channel=False)
    context = sit(context.match)
    assert re.search(r"2d6: `\[\d, \d\]`", house_rolls.roll(context, 2, "2d6", None))
    assert (context.rolls, context.entries) == ([], [])
