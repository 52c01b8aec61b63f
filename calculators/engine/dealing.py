"""Chooses how to weigh the verdicts on some dice, or on draws from a bag."""

from collections.abc import Sequence
from math import comb

from calculators.engine.die_by_die import roll
from calculators.engine.face_sweep import FaceSweep, Stage
from calculators.engine.tracker import Counts, Tracker, Verdict


def deal(
    tracker: Tracker[Verdict], stages: Sequence[Stage], counts: Sequence[range], replace: bool
) -> dict[Counts, dict[Verdict, int]]:
    """The weight of each verdict, for every choice of one count from each source's range."""
    if not replace or any(stage.group for stage in stages) or _few_fall_short(tracker, counts):
        return FaceSweep(tracker, stages, counts, replace).run()
    kinds = [kind for stage in stages for kind in stage.kinds]
    dice = [[kind for kind in kinds if kind.source == source] for source in range(len(counts))]
    return roll(tracker, dice, counts)


def _few_fall_short(tracker: Tracker[Verdict], counts: Sequence[range]) -> bool:
    """For 3 or more hits on 50,000 dice, a sweep need only count the ways to get 0, 1 or 2."""
    if tracker.ceiling is None:
        return False
    return 5 * comb(tracker.ceiling + len(counts), len(counts)) < sum(c.start for c in counts)
