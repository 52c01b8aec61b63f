import pytest

from calculators.engine import limits
from calculators.engine.budget import Heavy, budget, remaining, spend
from calculators.engine.refusal import TooLarge


def test_work_adds_up_to_the_limit_and_no_further():
    with budget():
        spend(limits.WORK.most - 1)
        spend(1)
        with pytest.raises(TooLarge, match=f"{limits.WORK.most:,} steps"):
            spend(1)


def test_an_estimate_beyond_any_float_is_refused():
    with budget(), pytest.raises(TooLarge):
        spend(10**400)


def test_patience_does_not_change_what_remains():
    with budget(patience=100):
        spend(100)
        assert remaining() == limits.WORK.most - 100
        with pytest.raises(Heavy):
            spend(1)


def test_what_is_plainly_too_large_is_refused_without_a_worker():
    with budget(patience=100), pytest.raises(TooLarge):
        spend(limits.WORK.most + 1)
