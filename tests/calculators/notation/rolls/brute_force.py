"""Random rolls, each with its text and with odds found by listing every way the dice can fall.

Nothing here comes from the engine or the parser. Odds map each result to its chance.
"""

import operator
from collections import Counter
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from hypothesis import assume
from hypothesis import strategies as st

RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
DICE = {
    "d2": [1, 2],
    "d3": [1, 2, 3],
    "d4": [1, 2, 3, 4],
    "dF": [-1, 0, 1],
    "d{0,0,2}": [0, 0, 2],
    "d{-2,1 x2,3}": [-2, 1, 1, 3],
    "d{2,4,6}": [2, 4, 6],
    "d{1,3,900}": [1, 3, 900],
}
MOST_CASES = 20_000


class Case(NamedTuple):
    text: str
    odds: dict


def certain(result):
    return {result: Fraction(1)}


def then(odds, follow):
    """The odds after each result is followed by the odds that `follow` gives for it."""
    after = Counter()
    for result, chance in odds.items():
        for later, further in follow(result).items():
            after[later] += chance * further
    return dict(after)


def both(rule, first, second):
    assume(len(first) * len(second) < MOST_CASES)
    return then(first, lambda a: then(second, lambda b: certain(rule(a, b))))


def one_of(faces):
    return {(face,): Fraction(n, len(faces)) for face, n in Counter(faces).items()}


def together(hands):
    """A hand is a sorted tuple of what its dice show."""
    return reduce(partial(both, lambda a, b: tuple(sorted(a + b))), hands, certain(()))


def each_die(rule):
    return lambda hand: together(map(rule, hand))


def further_rolls(face, faces, passes, depth):
    if not (depth and passes(face)):
        return certain(())
    return then(
        one_of(faces),
        lambda new: both(operator.add, certain(new), further_rolls(*new, faces, passes, depth - 1)),
    )


@st.composite
def face_tests(draw, faces):
    """Never one that every face passes."""
    relation, number = draw(st.sampled_from([*RELATIONS])), draw(st.sampled_from(faces))

    def passes(face):
        return RELATIONS[relation](face, number)

    if all(map(passes, faces)):
        relation = "="
    return f"{relation}{number}", passes


@st.composite
def rerolls(draw, faces):
    text, passes = draw(face_tests(faces))
    word = draw(st.sampled_from(["ro", "rr"]))
    again = one_of(faces if word == "ro" else [face for face in faces if not passes(face)])
    return word + text, each_die(lambda face: again if passes(face) else certain((face,)))


@st.composite
def explosions(draw, faces, depth):
    text, passes = draw(face_tests(faces))
    word = draw(st.sampled_from(["!", "!!", "!p"]))

    def settled(face, rolls):
        if word == "!":
            return (face, *rolls)
        return (face + sum(rolls) - len(rolls) * (word == "!p"),)

    def explode(face):
        return both(settled, certain(face), further_rolls(face, faces, passes, depth))

    return f"{word}({text})", each_die(explode)


@st.composite
def keeps(draw):
    word, n = draw(st.sampled_from(["kh", "kl", "dh", "dl"])), draw(st.integers(0, 3))

    def keep(hand):
        ordered = sorted(hand, reverse=word[1] == "h")
        return certain(tuple(sorted(ordered[:n] if word[0] == "k" else ordered[n:])))

    return f"{word}{n}", keep


@st.composite
def clamps(draw):
    word, n = draw(st.sampled_from(["min", "max"])), draw(st.integers(-1, 4))
    rule = max if word == "min" else min
    return f"{word}{n}", each_die(lambda face: certain((rule(face, n),)))


@st.composite
def counts(draw, faces):
    (text, wins), (less, loses) = draw(face_tests(faces)), draw(face_tests(faces))
    if draw(st.booleans()):
        return f"cs{text}", each_die(lambda face: certain((int(wins(face)),)))
    return f"cs{text}f{less}", each_die(lambda face: certain((wins(face) - loses(face),)))


def maybe(modifiers):
    return st.lists(modifiers, max_size=1)


def modified(text, hands, modifiers):
    for spelling, rule in modifiers:
        text, hands = text + spelling, then(hands, rule)
    return Case(text, then(hands, lambda hand: certain(sum(hand))))


@st.composite
def dice(draw, depth):
    die = draw(st.sampled_from([*DICE]))
    faces = DICE[die]
    changes = draw(maybe(rerolls(faces))) + draw(maybe(explosions(faces, depth)))
    changes = draw(st.permutations(changes + draw(maybe(clamps()))))
    place = draw(st.integers(0, len(changes)))
    changes[place:place] = draw(st.lists(st.one_of(keeps(), keeps(), clamps()), max_size=3))
    changes += draw(maybe(counts(faces)))
    count, numbers = draw(
        st.sampled_from([("3", [3]), ("2", [2]), ("4", [4]), ("", [1]), ("(d3-1)", [0, 1, 2])])
    )
    hands = then(one_of(numbers), lambda n: together([one_of(faces)] * n[0]))
    return modified(count + die, hands, changes)


@st.composite
def groups(draw, parts):
    members = draw(st.lists(parts, min_size=2, max_size=3))
    changes = draw(st.lists(keeps() | clamps(), max_size=2)) + draw(maybe(counts([0, 2, 3])))
    hands = together(then(member.odds, lambda total: certain((total,))) for member in members)
    return modified(f"{{{', '.join(member.text for member in members)}}}", hands, changes)


@st.composite
def operations(draw, parts):
    first, second = draw(parts), draw(parts)
    sign = draw(st.sampled_from([*OPERATORS, *RELATIONS, "min", "max", "abs", "minus"]))
    if sign in ("abs", "minus"):
        rule = abs if sign == "abs" else operator.neg
        text = f"{'abs' if sign == 'abs' else '-'}({first.text})"
        return Case(text, then(first.odds, lambda total: certain(rule(total))))
    if sign in ("min", "max"):
        rule = min if sign == "min" else max
        return Case(f"{sign}({first.text}, {second.text})", both(rule, first.odds, second.odds))
    sign = "+" if sign == "/" and 0 in second.odds else sign
    rule = (OPERATORS | RELATIONS)[sign]
    odds = both(lambda a, b: int(rule(a, b)), first.odds, second.odds)
    assume(max(map(abs, odds)) < 10**12)
    return Case(f"({first.text}){sign}({second.text})", odds)


def rolls(depth):
    numbers = st.integers(-3, 9).map(lambda number: Case(str(number), certain(number)))
    leaves = st.one_of(dice(depth), dice(depth), numbers)
    return st.recursive(leaves, lambda parts: operations(parts) | groups(parts), max_leaves=4)
