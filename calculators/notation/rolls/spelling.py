"""The one canonical spelling of a roll, which reads back as the same tree."""

from calculators.notation.rolls.tree import (
    Call,
    Chain,
    Clamp,
    Comparison,
    Count,
    Dice,
    Explode,
    Group,
    Keep,
    Modifier,
    Node,
    Product,
    Reroll,
    Sum,
    Test,
)

TEST, SUM, PRODUCT, SIGN, ATOM = range(5)


def spell(node: Node, at_least: int = TEST) -> str:
    """In brackets if it binds less tightly than `at_least`."""
    own = _binding(node)
    match node:
        case Dice(count, die, modifiers):
            is_bare = isinstance(count, int) and count >= 0
            head = "" if count == 1 else str(count) if is_bare else f"({spell(count)})"
            text = head + die.spelling + "".join(_modifier(each, die.highest) for each in modifiers)
        case Group(members, modifiers):
            text = f"{{{', '.join(map(spell, members))}}}" + "".join(map(_modifier, modifiers))
        case Chain((first, *_)):
            text = spell(first, ATOM + 1 if _could_be_a_count(node) else own + 1)
            for operator, operand in node.rest():
                text += operator + spell(operand, own + 1)
        case Call("-", (operand,)):
            text = "-" + spell(operand, ATOM)
        case Call(function, operands):
            text = f"{function}({', '.join(map(spell, operands))})"
        case _:
            text = str(node)
    return f"({text})" if own < at_least else text


def _binding(node: Node) -> int:
    match node:
        case Comparison():
            return TEST
        case Sum():
            return SUM
        case Product():
            return PRODUCT
    is_signed = (
        node < 0 if isinstance(node, int) else isinstance(node, Call) and node.function == "-"
    )
    return SIGN if is_signed else ATOM


def _could_be_a_count(chain: Chain) -> bool:
    """Whether, without brackets, the relation could be taken for a test on each die."""
    if not isinstance(chain, Comparison):
        return False
    last = chain.operands[0]
    while isinstance(last, Sum | Product) or (isinstance(last, Call) and last.function == "-"):
        last = last.operands[-1]
    if isinstance(last, Dice):
        return last.count != 1 or bool(last.modifiers) or chain.operators == ("!=",)
    return isinstance(last, Group)


def _modifier(modifier: Modifier, top_face: int | None = None) -> str:
    match modifier:
        case Keep(keeps, highest, number):
            return f"{'k' if keeps else 'd'}{'h' if highest else 'l'}{number}"
        case Reroll(tests, once):
            return "".join(("ro" if once else "rr") + _short(test) for test in tests)
        case Explode(tests, burst):
            if tests == (Test("=", top_face or 0),):
                return burst.value
            return "".join(f"{burst.value}({test.relation}{test.number})" for test in tests)
        case Clamp(is_floor, number):
            return f"{'min' if is_floor else 'max'}{number}"
        case Count(success, failure):
            less = f"f{_short(failure)}" if failure else ""
            return f"cs{success.relation}{success.number}{less}"


def _short(test: Test) -> str:
    is_bare = test.relation == "=" and test.number >= 0
    return f"{'' if is_bare else test.relation}{test.number}"
