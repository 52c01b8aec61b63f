"""Random rules, and slow answers about them that share no code with the solver."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import inf
from random import Random

from calculators.engine.chain import Chance, Choice, End, RollAndChoose, error_of


def random_chain(seed, most=9, rewards=(0, 0, 0, 1, 2, -1, Fraction(1, 3))):
    """A step for each of the states 0, 1, ...: cycles, self-loops and traps all come up."""
    random = Random(seed)
    size = random.randint(1, most)
    steps = []
    for _ in range(size):
        if random.random() < 0.25:
            steps.append(End(random.choice("ab"), random.choice([-2, 0, 1, 5, Fraction(1, 2)])))
            continue
        weights = [
            random.randint(1, 5),
            *(random.randint(0, 5) for _ in range(random.randrange(6))),
        ]
        moves = [(random.randrange(size), weight, random.choice(rewards)) for weight in weights]
        steps.append(Chance(moves, turn=random.random() < 0.7))
    return steps


def random_one_way_chain(seed):
    """Each state leads only to later ones."""
    random = Random(seed)
    steps = [*random_chain(seed), End("a"), End("b")]
    for state, step in enumerate(steps):
        if isinstance(step, Chance):
            later = range(state + 1, len(steps))
            moves = [(random.choice(later), *move[1:]) for move in step.moves]
            steps[state] = Chance(moves, step.turn)
    return steps


def random_game(seed):
    """Choices too. Rewards are costs, so no game is worth infinitely much."""
    random = Random(seed)
    steps = [*random_chain(seed, most=7, rewards=(0, 0, 0, -1)), End("a", 1), End("b", 0)]
    for state in random.sample(range(len(steps) - 2), min(3, len(steps) - 2)):
        options = {name: random.randrange(len(steps)) for name in "xyz"[: random.randint(1, 3)]}
        steps[state] = Choice(options)
        if len(options) == 3 and random.random() < 0.6:
            rolls = [(random.sample("xyz", size), random.randint(1, 3)) for size in (1, 2, 2)]
            steps[state] = RollAndChoose(options, rolls)
    return steps


def policies(steps):
    """The chain that each way of making the choices leaves."""

    def ways(step):
        if isinstance(step, Choice):
            return [Chance([(target, 1, 0)], step.turn) for target in step.options.values()]
        if isinstance(step, RollAndChoose):
            picks = [
                [(step.options[option], weight, 0) for option in offered]
                for offered, weight in step.rolls
            ]
            return [Chance(moves, step.turn) for moves in product(*picks)]
        return [step]

    return product(*map(ways, steps))


def moves(step):
    """(target, chance, reward) for each move that can happen."""
    if isinstance(step, End):
        return []
    total = sum(weight for _, weight, _ in step.moves)
    return [(to, Fraction(weight, total), reward) for to, weight, reward in step.moves if weight]


def reach(steps, state):
    found = [state]
    for each in found:
        found.extend({target for target, _, _ in moves(steps[each])} - set(found))
    return set(found)


def recurring(steps):
    """The endings, and the states of traps."""
    reached = [reach(steps, state) for state in range(len(steps))]
    return {s for s, onward in enumerate(reached) if all(s in reached[each] for each in onward)}


def solve(rows):
    """Gauss-Jordan elimination, where each row ends with its right-hand side."""
    rows = [list(map(Fraction, row)) for row in rows]
    for column in range(len(rows[0]) - 1):
        pivot = next(place for place in range(column, len(rows)) if rows[place][column])
        rows[column], rows[pivot] = rows[pivot], rows[column]
        top = rows[column] = [entry / rows[column][column] for entry in rows[column]]
        for place, row in enumerate(rows):
            if place != column and row[column]:
                rows[place] = [a - row[column] * b for a, b in zip(row, top, strict=True)]
    return [row[-1] for row in rows]


def sums(steps, gain):
    """From each state, the mean sum of `gain(state)`, up to the first recurring state."""
    last = recurring(steps)
    rows = []
    for state, step in enumerate(steps):
        row = [int(state == each) for each in range(len(steps))]
        if state not in last:
            for target, chance, _ in moves(step):
                row[target] -= chance
        rows.append([*row, gain(state)])
    return solve(rows)


def totals(steps, gain):
    """The same for ever, where `gain` is never negative."""
    endless = {state for state in recurring(steps) if moves(steps[state]) and gain(state)}
    return [
        inf if endless & reach(steps, state) else total
        for state, total in enumerate(sums(steps, gain))
    ]


def trapped(steps):
    return {state for state in recurring(steps) if moves(steps[state])}


def settled(steps, chances):
    """Follow `chances` through the moves that are no turn."""
    stops = [step if moves(step) and not step.turn else End() for step in steps]
    found = Counter()
    for stop in range(len(steps)):
        if not moves(stops[stop]):
            arriving = sums(stops, lambda state, stop=stop: int(state == stop))
            found[stop] = sum(chance * arriving[state] for state, chance in chances.items())
    return +found


def next_turn(steps, chances):
    moved = Counter()
    for state, chance in chances.items():
        for target, onward, _ in moves(steps[state]) or [(state, 1, 0)]:
            moved[target] += chance * onward
    return settled(steps, moved)


def long_run(steps, start):
    shares = {}
    for state in recurring(steps) & reach(steps, start):
        members = sorted(reach(steps, state))
        entering = sums(steps, lambda each, members=members: int(each in members))[start]
        if isinstance(steps[state], End):
            shares[state] = entering
        elif steps[state].turn:
            balance = [
                [sum(c for to, c, _ in moves(steps[s]) if to == t) - (s == t) for s in members]
                + [0]
                for t in members
            ]
            turns = [int(steps[member].turn) for member in members]
            shares[state] = solve([*balance, [*turns, entering]])[members.index(state)]
    return shares


def assert_close(figure, truth, is_chance=False):
    """Equal, or within a stated error that is small."""
    if isinstance(truth, dict):
        assert figure.keys() == truth.keys()
        for key in truth:
            assert_close(figure[key], truth[key], is_chance)
    elif error_of(figure):
        assert abs(Fraction(figure) - truth) <= error_of(figure) < 1e-9 * (1 + abs(truth))
        if is_chance:
            assert (figure == 0, figure == 1) == (truth == 0, truth == 1)
    else:
        assert figure == truth
        assert figure in (None, inf, -inf) or isinstance(figure, Fraction)
