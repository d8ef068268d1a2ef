from collections import Counter

import pytest

from bot.core.dice import Dice, Identity, Pool, face

BEAM = (0, 0, 0, 1, 1, 2)


def test_a_six_earns_a_die_only_in_a_pool_that_rerolls():
    faces = {(0, 0): 6, (0, 1): 6, (0, 2): 4, (1, 0): 5}
    dice = Dice(lambda _, die, depth: faces[die, depth])
    roll = dice.roll(Identity(1, "4A", "fire", "B1"), Pool(2, BEAM, BEAM))
    assert (str(roll), roll.first_score, roll.reroll_score) == ("[6→6→4 5]", 3, 3)
    assert dice.roll(Identity(1, "4A", "fire", "B2"), Pool(2, BEAM)).faces == [6, 5]


@pytest.mark.parametrize("sides", [6, 20])
def test_faces_are_uniform(sides):
    throws = 3000 * sides
    seen = Counter(face("secret", Identity(1, "4A", "fire", "B1"), die, 0, sides) for die in range(throws))
    assert set(seen) == set(range(1, sides + 1))
    # The 99.9th percentiles of chi-squared, with 5 and 19 degrees of freedom.
    assert sum((count - 3000) ** 2 / 3000 for count in seen.values()) < {6: 20.5, 20: 43.8}[sides]


def test_every_part_of_the_identity_changes_the_dice():
    base = [1, "4A", "fire", "B1", "beam1-a", 0]
    others = [2, "3C", "damage", "B2", "beam1-b", 1]
    identities = [Identity(*base), *(Identity(*base[:n], other, *base[n + 1 :]) for n, other in enumerate(others))]
    runs = {tuple(face(secret, each, die, 0) for die in range(20)) for each in identities for secret in "ab"}
    assert len(runs) == 2 * len(identities)
