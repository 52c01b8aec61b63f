from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from calculators.engine.pool import Faces, Pool, at_least_rows


@given(st.integers(0, 3), st.integers(1, 3), st.booleans(), st.integers(0, 2), st.integers(1, 6))
def test_the_table_agrees_with_listing_every_roll(misses, hits, redone, first, width):
    faces = [0] * misses + [1] * hits
    scores = [again if redone and not face else face for face, again in product(faces, faces)]
    pool = Pool((Faces(misses, 0, redone), Faces(hits, 1)))
    sizes, needs = range(first, 4), range(1, width + 1)
    for dice, row in zip(sizes, at_least_rows(pool, sizes, needs), strict=True):
        totals = [*map(sum, product(scores, repeat=dice))]
        assert row == [Fraction(sum(t >= need for t in totals), len(totals)) for need in needs]
