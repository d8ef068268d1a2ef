"""Finding one wait among hundreds."""

import pytest

from bot.referee.gm_tools.closed_waits import label, waits_like
from bot.storage.history import ClosedWait

TITLES = ["step 1A: orders (Blue, Red)", *(f"step 4A: activations ({side})" for side in ["Blue", "Red"] * 20)]
WAITS = [ClosedWait(number + 1, number // 41 + 1, TITLES[number % 41]) for number in range(41 * 12)]


@pytest.mark.parametrize(
    ("typed", "first", "many"),
    [
        ("3", 83, 41),
        ("Turn 3", 83, 41),
        ("t3 4a", 84, 40),
        ("turn 3, step 4A red", 85, 20),
        ("orders", 452, 12),
        ("# 300", 300, 1),
        (label(WAITS[299], WAITS), 300, 1),
    ],
)
def test_typing_narrows_the_list(typed, first, many):
    found = waits_like(WAITS, typed)
    assert (found[0].number, len(found)) == (first, many)


def test_with_nothing_typed_it_has_the_latest_waits_and_then_the_start_of_each_turn():
    assert [wait.number for wait in waits_like(WAITS, "")] == [*range(492, 482, -1), *range(452, 0, -41)]
