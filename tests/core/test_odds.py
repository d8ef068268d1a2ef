import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.dice import Pool
from bot.core.odds import at_least, distribution, variance
from bot.core.text import percent

BEAM = (0, 0, 0, 1, 1, 2)
SCORES = st.tuples(*[st.integers(0, 3)] * 6)
PLAIN_POOLS = st.builds(Pool, st.integers(0, 3), SCORES, st.none() | SCORES)
POOLS = st.builds(
    Pool, st.integers(0, 4), SCORES, st.none() | SCORES, then=st.integers(0, 3) | st.builds(Pool, st.just(1), SCORES)
)


def as_icepool(pool):
    again = icepool.Die([*pool.reroll[:5], pool.reroll[5] + icepool.Again], again_depth=13) if pool.reroll else 0
    points = pool.dice @ icepool.Die([*pool.scores[:5], pool.scores[5] + again])
    return points * pool.then if isinstance(pool.then, int) else points @ as_icepool(pool.then)


def test_two_dice_make_a_triangle():
    assert distribution(Pool(2)) == pytest.approx([ways / 36 for ways in (0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)])


def test_a_beam_die_scores_two_only_on_a_six_and_then_a_miss():
    chances = distribution(Pool(1, BEAM, BEAM))
    assert chances[:4] == pytest.approx([1 / 2, 1 / 3, 1 / 6 * 1 / 2, 1 / 6 * 1 / 3])
    assert at_least(chances)[:3] == pytest.approx([1, 1 / 2, 1 / 6])


def test_a_die_that_scores_in_sixes_leaves_the_totals_between_impossible():
    chances = distribution(Pool(2, (0, 0, 0, 6, 6, 6)))
    assert chances == pytest.approx([1 / 4, 0, 0, 0, 0, 0, 1 / 2, 0, 0, 0, 0, 0, 1 / 4])


def test_no_dice_score_nothing():
    assert distribution(Pool(0)) == [1]


def test_a_roll_with_an_end_keeps_its_longest_shot():
    assert distribution(Pool(30))[180] == pytest.approx(6**-30, abs=0, rel=1e-9)


def test_cutting_the_rerolls_of_a_huge_volley_loses_nothing_that_shows():
    assert sum(distribution(Pool(600, BEAM, BEAM))) == pytest.approx(1, abs=1e-11)


@settings(deadline=None, max_examples=40, derandomize=True)
@given(POOLS | st.builds(Pool, st.just(1), SCORES, then=PLAIN_POOLS))
def test_any_pool_agrees_with_icepool_and_with_its_own_mean(pool):
    chances, die = distribution(pool), as_icepool(pool)
    assert chances == pytest.approx([float(die.probability(score)) for score in range(len(chances))], abs=1e-9)
    assert sum(chances) == pytest.approx(1, abs=1e-12)
    assert sum(score * chance for score, chance in enumerate(chances)) == pytest.approx(pool.mean, abs=1e-9)
    assert variance(pool) == pytest.approx(float(die.variance()), abs=1e-5)


def test_a_percentage_never_rounds_to_a_promise():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999)] == ["0%", "<1%", "50%", ">99%"]
