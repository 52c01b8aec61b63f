import subprocess
import sys
from fractions import Fraction

import icepool

from benchmarks.engine import Timing, summary
from benchmarks.harness import ROOT
from benchmarks.one_side import spelled
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Ratio


def run(module, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{module}", "--runs", "1", *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True)


def test_answers_are_compared_by_value():
    assert spelled(Distribution.of({1: 2, 2: 2})) == spelled(icepool.d(2)) != spelled(icepool.d(3))
    assert spelled([[Ratio(2, 4), 1]]) == spelled([[Fraction(1, 2), Fraction(1)]])
    assert spelled([Ratio(1, 3)]) != spelled([Fraction(1, 2)])


def test_ratios_count_only_where_the_peer_is_slow():
    pairs = [(0.01, 0.1), (0.001, 1), (0.0015, 0.001)]
    text = summary([(Timing(ours, ""), Timing(peer, "")) for ours, peer in pairs])
    assert "smallest ratio is 10.0 and the geometric mean is 100." in text
    assert "at most 0.50 ms slower" in text


def test_both_commands_print_a_row_for_a_workload():
    assert "| equal |" in run("engine", "4d6kh3")
    assert "| sums, default |" in run("requests", "sums, default")
