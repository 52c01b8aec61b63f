"""How time and memory grow, beside the result, when a question is made ten times its usual size.

The result is the whole JSON with exact fractions. Each request gets a fresh process.
"""

import sys

from benchmarks.harness import in_fresh_process, milliseconds, print_head, print_row

# Each has its usual size in place of N.
QUESTIONS = {
    "seafall.json?dice=N&min_dice=1&max_dice=N": 15,
    "pools.json?dice=N&reroll=misses&min_dice=1&max_dice=N": 15,
    "sums.json?roll=Nd6": 10,
    "sums.json?roll=Nd20kh3": 4,
    "custom.json?die=N+red:+3+hit,+crit,+4+blank&value=hit%2B2*crit": 6,
    "draws.json?bag=90+red,+140+blue&draw=N&value=red": 7,
    "race.json?roll=d6&need=N": 30,
    "points.json?need=N&need=N": 5,
    "risk.json?attackers=N&defenders=N": 10,
    "battles.json?attacker=N+a:+1/6&defender=N+b:+2/6": 8,
    "rerolls.json?goal=alike>=5&rerolls=N": 2,
}


def main() -> int:
    print_head("Question", "N", "Time at N", "Time at 10 N", "Time", "Peak memory", "Result")
    statuses = set()
    for question, size in QUESTIONS.items():
        paths = (f"/{question.replace('N', str(n))}&show=fraction" for n in (size, 10 * size))
        usual, large = (in_fresh_process(sys.executable, "one_page", path, "7") for path in paths)
        statuses |= {usual["status"], large["status"]}
        times = (milliseconds(each["seconds"]) for each in (usual, large))
        ratios = (f"× {large[key] / usual[key]:.1f}" for key in ("seconds", "peak_bytes", "bytes"))
        print_row(f"`{question.replace('.json', '')}`", str(size), *times, *ratios)
    return int(statuses != {200})


if __name__ == "__main__":
    sys.exit(main())
