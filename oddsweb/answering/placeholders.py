"""`@name` in one text: finding it, writing its number there, and reading the number back.

A number is written so that it stays one number. Where it would run into its neighbour, as in `1@n`,
or its sign would turn into a subtraction, as in `4d6kh@n`, the text is refused.
"""

import re
from collections.abc import Sequence

from calculators.engine.refusal import Invalid
from calculators.forms.query import Query
from calculators.notation.typed import quoted
from calculators.report import COLUMN, ROW

NAME = r"[^\W\d]\w*"
_PLACEHOLDER = re.compile(f"@({NAME})")
# Brackets that only set the name apart, as in (@n)d(@sides), go with it. Those of count(@n) stay.
_USE = re.compile(
    rf"(?P<sign>(?:^|(?<=[,:;{{(])|(?<=[,:;] ))[+-])?"
    rf"(?P<open>(?:(?<![\w)])|(?<=d)(?<![^\W\d]d))\()?@(?P<name>{NAME})(?(open)\))",
    re.IGNORECASE,
)
_TIGHT_COMMA = re.compile(rf"@{NAME}\)?,(?! )|,(?=\(?@)")
_TIGHT_SIGN = re.compile(rf"(= ?(?:@{NAME}|\d+(?=[-/]@)))([-/])(?=[@\d])")
_ENDS_IN_NUMBER = re.compile(rf"(\d|(?<!\.)\.|@{NAME}\)?)\Z")
_STARTS_WITH_NUMBER = re.compile(r"\.?\d|\(?@")
_WANTS_A_COUNT = re.compile(r"(?:[\d}%!f)] ?(?:k[hl]?|[dp][hl]?|[ex])|!p?) ?\Z", re.IGNORECASE)
_DIE = re.compile(r" ?d ?(?:[\d%{@(]|f\b)", re.IGNORECASE)
_NUMBER = rf"(?:-?\d+|{ROW}|{COLUMN})"


def names_in(text: str) -> list[str]:
    return [*dict.fromkeys(name.lower() for name in _PLACEHOLDER.findall(text))]


def is_always_member(name: str, text: str) -> bool:
    """Whether `@name` stands only as a member of a set, as in `total in {2, @name}`."""
    for use in _PLACEHOLDER.finditer(text):
        if use[1].lower() != name:
            continue
        opens = re.search(r"\{(?:[^{}()]*,)? ?$", text[: use.start()])
        closes = re.match(r" ?(?:,[^{}()]*)?\}", text[use.end() :])
        if not (opens and closes):
            return False
    return True


def renamed(text: str, names: dict[str, str]) -> str:
    """`text`, with other words in place of its inputs."""
    return _PLACEHOLDER.sub(lambda use: names.get(use[1].lower(), use[0]), text)


def fill(text: str, values: Query) -> str:
    """`text`, with the number of each input in `values`. Any other `@` is left alone."""

    def number(use: re.Match[str]) -> str:
        numbers = values.get(use["name"].lower())
        if numbers is None:
            return use[0]
        written = _with_sign(use["sign"] or "", ", ".join(numbers))
        before, after = use.string[: use.start()], use.string[use.end() :]
        _refuse_joined(use["name"], before, written, after)
        _refuse_negative_count(use["name"], before, written, after)
        return written

    if not values.keys() & names_in(text):
        return text
    # Spaced out, `total = @a-@b` stays a subtraction, and cannot be taken for a range.
    text = _TIGHT_SIGN.sub(r"\1 \2 ", text)
    # Without a space, the comma in max(@a,@b) could turn into a thousands mark.
    return _USE.sub(number, _TIGHT_COMMA.sub(r"\g<0> ", text))


def _with_sign(sign: str, written: str) -> str:
    if not written.startswith("-"):
        return sign + written
    return "+" + written[1:] if sign == "-" else written


def _refuse_joined(name: str, before: str, written: str, after: str) -> None:
    touches = _ENDS_IN_NUMBER.search(before) or _STARTS_WITH_NUMBER.match(after)
    ends_thousands = len(written) == 3 and re.search(rf"(\d|@{NAME})[ '’]\Z", before)
    if touches or ends_thousands or re.match(r"[ '’]\d{3}(?!\d)", after):
        raise Invalid(
            f"{quoted('@' + name)} runs into the number beside it. Put a sign between them."
        )


def _refuse_negative_count(name: str, before: str, written: str, after: str) -> None:
    if written.startswith("-") and (_WANTS_A_COUNT.search(before) or _DIE.match(after)):
        raise Invalid(f"{quoted('@' + name)} cannot be negative where it counts dice or faces.")


def read_back(template: str, text: str, names: Sequence[str]) -> list[tuple[str, list[str]]] | None:
    """The numbers that `text` seems to have where `template` has inputs, or None if it differs.

    This is a guess, to be checked by filling them in: spaces are passed over, and a missing number
    is taken for the count of 1 that a canonical spelling leaves out.
    """
    pattern, found_names, start = "", [], 0
    for use in _USE.finditer(template):
        name = use["name"].lower()
        if name not in names:
            continue
        several = f"(?:, {_NUMBER})*" if is_always_member(name, template) else ""
        before = template[start : use.start()] + (use["sign"] or "")
        times = "x?" if before.endswith(" x") else ""  # the weight in "6 x1" is left out whole
        pattern += _loosely(before.removesuffix(times[:1]))
        pattern += f"{times}({_NUMBER}{several}(?!\\d))? ?"
        found_names.append(name)
        start = use.end()
    found = re.fullmatch(pattern + _loosely(template[start:]), text, re.IGNORECASE)
    if not found:
        return None
    return [*zip(found_names, [each.split(", ") for each in found.groups("1")], strict=True)]


def _loosely(text: str) -> str:
    return "".join(re.escape(character) + r"\s?" for character in "".join(text.split()))
