"""Reads text and single numbers as people type them."""

import re
import unicodedata
from fractions import Fraction

from calculators.engine import limits
from calculators.engine.exact import fraction_text
from calculators.engine.refusal import Ambiguous, Invalid

_DASHES = dict.fromkeys(map(ord, "−‐‑‒–—﹣"), "-")
_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_RESPELLED = _DASHES | _FULL_WIDTH | _INVISIBLE
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]")

_WHOLE = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:['’]\d{3})+))")
_DECIMAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_FRACTION = re.compile(rf"([+-]?{_DECIMAL}) ?(?:(%|per ?cent)|(?:/|in|out of) ?({_DECIMAL}))?")


def tidy(text: str) -> str:
    """One spelling for spaces, dashes and accents, with new lines and letter case kept."""
    limits.FIELD_LENGTH.check(len(text.strip().replace("\r\n", "\n")))
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = unicodedata.normalize("NFC", text).translate(_RESPELLED)
    text = "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
    if text.isprintable():
        return text
    for character in text.replace("\n", ""):
        if unicodedata.category(character) in ("Cc", "Co", "Cs") or character in "\ufffe\uffff":
            raise Invalid(f"There is a hidden character (U+{ord(character):04X}) in this text.")
    return text


def quoted(text: str) -> str:
    """Typed text, cut short enough for a message."""
    if len(text) > 40:
        text = text[:39] + "…"
    return f"“{text}”"


def read_whole(text: str) -> int:
    if text.isdecimal():
        return int(text)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", text):
        readings = [text.replace(".", ""), text.split(".")[0]]
        raise Ambiguous(
            f"Is the point in {quoted(text)} a thousands mark or a decimal point?",
            suggestions=readings,
        )
    plain = re.sub(r"^([+-]) |(?<=\d)\.0*$", r"\1", text)
    if not _WHOLE.fullmatch(plain):
        raise Invalid(f"{quoted(text)} is not a whole number.")
    return int(re.sub(r"[, '’]", "", plain))


def read_fraction(text: str) -> Fraction:
    """Any of `1/3`, `1 in 3`, `⅓`, `0.25`, `0,25` and `25%`."""
    spelled = text.lower()
    if len(text) == 1 and not _SUPERSCRIPT.match(text):
        spelled = unicodedata.normalize("NFKC", text)
    found = _FRACTION.fullmatch(spelled.replace("⁄", "/"))
    if not found:
        raise Invalid(f"{quoted(text)} is not a number such as 1/3, 0.25 or 25%.")
    top, percent, bottom = found.groups()
    divisor = Fraction(100) if percent else _decimal(bottom or "1")
    if not divisor:
        raise Invalid(f"{quoted(text)} divides by zero.")
    return _decimal(top) / divisor


def _decimal(text: str) -> Fraction:
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise Ambiguous(
            f"Is the comma in {quoted(text)} a thousands mark or a decimal point?",
            suggestions=[text.replace(",", ""), text.replace(",", ".")],
        )
    return Fraction(text.replace(",", "."))


def read_chance(text: str) -> Fraction:
    if re.fullmatch(r"(?i)50 ?[-:] ?50|fifty[ -]fifty|evens?", text):
        return Fraction(1, 2)
    _refuse_odds(text)
    chance = read_fraction(text)
    if not 0 <= chance <= 1:
        meant_percent = 1 < chance <= 100 and re.fullmatch(_DECIMAL, text)
        raise Invalid(
            f"A chance lies between 0 and 1, or 0% and 100%, and {quoted(text)} does not.",
            suggestions=[f"{text}%"] if meant_percent else [],
        )
    return chance


def _refuse_odds(text: str) -> None:
    """`3:1` and `60/40` set two sides against each other."""
    found = re.fullmatch(r"([1-9]\d*) ?(/|:|-|to) ?([1-9]\d*)", text)
    if not found:
        return
    first, second = int(found[1]), int(found[3])
    share = Fraction(first, first + second)
    if found[2] != "/":
        raise Ambiguous(
            f"Are the odds of {quoted(text)} for it, or against it?",
            suggestions=[*map(write_chance, (share, 1 - share))],
        )
    if first + second != 100 or first % 5:
        return
    if first > second:
        raise Invalid(f"As a fraction, {quoted(text)} is over 1.", suggestions=[f"{first}%"])
    raise Ambiguous(
        f"Is {quoted(text)} a split of 100%, or a fraction?",
        suggestions=[f"{first}%", fraction_text(Fraction(first, second))],
    )


def write_chance(chance: Fraction) -> str:
    """The way that people would say it: 1/2 and 1/6, but 90% and 35%."""
    percent = chance * 100
    if percent.denominator == 1 and not 1 < chance.denominator < 5:
        return f"{percent}%"
    return fraction_text(chance)
