"""Numbers as people read them. Rounding never makes a chance look certain or impossible."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import floor, log10

from calculators.engine.exact import Number, Ratio, as_float, blurred, digits
from calculators.report import Answer, Cell, Kind
from calculators.shared.words import abridged, raised

NOTHING = "–"
NONE = "None"
_LARGE_NUMBERS = {12: "trillion", 9: "billion", 6: "million"}
# Nearer than this to 0 or 1, an inexact chance may be all error.
_NOISE = 1e-11
_HALF_UP = 1e-12  # so that 31.25 rounds to 31.3, as at school, and not to the even digit
_SLIGHT = 1e-6  # an error too small to show in any figure


def is_zero(number: Number) -> bool:
    return not (number if isinstance(number, float) else number.numerator)


def is_one(number: Number) -> bool:
    return number == 1 if isinstance(number, float) else number.numerator == number.denominator


def percent(chance: Number, places: int = 1) -> str:
    share = 100 * float(chance)
    if share < 0.01:
        return "0%" if is_zero(chance) else "<0.01%"
    if share > 99.99:
        return "100%" if is_one(chance) else ">99.99%"
    share += _HALF_UP
    return f"{share:.{places if 0.1 <= share <= 99.9 else 2}f}%"


def whole_percent(chance: Number) -> str:
    """At most three characters, for a small heatmap cell."""
    share = 100 * float(chance)
    if share < 1:
        return "0" if is_zero(chance) else "<1"
    if share > 99:
        return "100" if is_one(chance) else ">99"
    return f"{share + _HALF_UP:.0f}"


def decimal(chance: Number) -> str:
    value = float(chance)
    if value > 0.9999:
        return "1" if is_one(chance) else ">0.9999"
    if value >= 0.001:
        return f"{value:.4f}"
    if is_zero(chance):
        return "0"
    return "<0.0001" if _is_noise(chance) else _scientific(_log10(chance))


def one_in(chance: Number) -> str:
    """A likely thing is said as "19 in 20", and not as "1 in 1.05"."""
    if is_zero(chance) or is_one(chance):
        return "never" if is_zero(chance) else "always"
    if float(chance) < 0.75:
        return "almost never" if _is_noise(chance) else f"1 in {_reciprocal(chance)}"
    if float(chance) < 0.9:
        return f"1 in {1 / float(chance):.2f}"
    top, bottom = _ratio(chance)
    miss = 1 - chance if isinstance(chance, float) else Ratio(bottom - top, bottom)
    if _is_noise(miss):
        return "almost always"
    if float(miss) <= 1e-6:
        return f"all but 1 in {_reciprocal(miss)}"
    tries = round(1 / float(miss))
    return f"{tries - 1:,} in {tries:,}"


def amount(number: Number) -> str:
    """A mean, a count or any other number that is not a chance."""
    top, bottom = _ratio(number)
    sign, size = "−" * (top < 0), abs(as_float(number))
    if size >= 1e15 or (top and size < 0.0001):
        return sign + _scientific(_log10(Ratio(abs(top), bottom)))
    if top % bottom == 0:
        return f"{sign}{abs(top) // bottom:,}"
    return sign + (f"{size:,.2f}" if size >= 0.1 else f"{size:.2g}")


def to_decimals(number: Number, decimals: int, *, scale: int = 1, is_chance: bool = False) -> str:
    """With just so many decimals, rounded half up, but never onto 0 or onto a certainty."""
    top, bottom = _ratio(number)
    units = (2 * abs(top) * scale * 10**decimals + bottom) // (2 * bottom)
    sign = "−" if top < 0 else ""
    if top and not units:
        sign, units = ">−" if top < 0 else "<", 1
    elif is_chance and top < bottom and units == scale * 10**decimals:
        sign, units = ">", units - 1
    whole, part = divmod(units, 10**decimals)
    return f"{sign}{whole:,}.{part:0{decimals}}" if decimals else f"{sign}{whole:,}"


def written(
    cell: Cell,
    kind: Kind,
    show: str,
    *,
    exact: bool = True,
    places: int = 2,
    decimals: int | None = None,
) -> str:
    """A table's cell or an answer's value, in the style `show`.

    `places` is the usual number of decimals, and `decimals` one that was asked for.
    """
    if cell is None or isinstance(cell, str):
        return NOTHING if cell is None else cell
    if kind is Kind.NAME:
        return digits(cell).replace("-", "−") if isinstance(cell, int) else amount(cell)
    if not exact:
        cell = blurred(cell)
    if kind is Kind.GAIN:
        return _gain(cell, show, places, decimals)
    if show == "fraction" and not isinstance(cell, float):
        return abridged(cell)
    if kind is Kind.NUMBER:
        is_plain = decimals is None or isinstance(cell, int) or abs(as_float(cell)) >= 1e15
        return amount(cell) if is_plain else to_decimals(cell, decimals or 0)
    if decimals is not None and show == "percent":
        return to_decimals(cell, decimals, scale=100, is_chance=True) + "%"
    if decimals is not None and show != "one_in":
        return to_decimals(cell, max(1, decimals), is_chance=True)
    if show == "percent":
        return percent(cell, places)
    return one_in(cell) if show == "one_in" else decimal(cell)


def writer(
    kind: Kind, show: str, exact: bool, decimals: int | None, places: int = 2
) -> Callable[[Cell], str]:
    """`written`, for a whole column. Most cells are plain percentages, which have a short cut."""
    usual = partial(written, kind=kind, show=show, exact=exact, places=places, decimals=decimals)
    if not (kind is Kind.CHANCE and show == "percent" and decimals is None):
        return usual

    def write(cell: Cell) -> str:
        return usual(cell) if cell is None or isinstance(cell, str) else percent(cell, places)

    return write


def places_for(answer: Answer) -> int:
    """The decimals of its percentage. 79.98% must not read as 80.0% beside how to reach 80%."""
    if answer.kind is not Kind.CHANCE or answer.value is None:
        return 1
    share = 100 * float(answer.value)
    return 2 if 0.01 <= share < 1 or 99.9 < share <= 99.99 or 4.95 <= share % 5 < 4.995 else 1


def figure(answer: Answer, show: str, decimals: int | None = None, places: int = 0) -> str:
    """Figures that stand together share their `places`."""
    if answer.value is None:
        return NONE
    if show == "one_in" and answer.kind is Kind.CHANCE and answer.error:
        chance = float(answer.value)
        is_sampled = answer.error > _SLIGHT  # so that even 0 or 1 is only what the trials gave
        if (is_sampled or 0 < chance < 1) and min(chance, 1 - chance) < answer.error:
            return "almost never" if chance < 0.5 else "almost always"
    if answer.kind is Kind.NUMBER and 0 < abs(as_float(answer.value)) < answer.error:
        return "about 0"
    places = places or places_for(answer)
    return written(
        answer.value, answer.kind, show, exact=answer.is_exact, places=places, decimals=decimals
    )


def other_forms(answer: Answer, show: str, decimals: int | None = None) -> list[str]:
    """What stands beside a figure: the fraction, "about 1 in 2.8", the margin of error."""
    if answer.value is None:
        return []
    forms = [figure(answer, "percent", decimals)]
    fraction = figure(answer, "fraction")
    if "/" in fraction and "…" not in fraction:  # an abridged one is for the working
        forms.append(fraction)
    if answer.kind is Kind.CHANCE:
        forms.append(_frequency(answer, answer.value, fraction))
    if answer.error > _SLIGHT:
        forms.append(f"± {written(answer.error, answer.kind, 'percent')}")
    shown = forms[0] if show == "percent" else figure(answer, show, decimals)
    return [form for form in dict.fromkeys(forms) if form.replace("about ", "") != shown]


def _frequency(answer: Answer, chance: Number, fraction: str) -> str:
    """As a person would say it: "1 in 9", "about 4 in 5"."""
    said = figure(answer, "one_in")
    if " in " in said and 0.5 < float(chance) < 0.9:
        near = Fraction(float(chance)).limit_denominator(10)
        said = f"{near.numerator} in {near.denominator}"
    if " in " not in said or said.replace(",", "").replace(" in ", "/") == fraction:
        return said
    return said if said.startswith("all but") else f"about {said}"


def _gain(gain: Number, show: str, places: int, decimals: int | None) -> str:
    top, bottom = _ratio(gain)
    size = abs(gain) if isinstance(gain, float) else Ratio(abs(top), bottom)
    show = "percent" if show == "one_in" else show
    text = written(size, Kind.CHANCE, show, places=places, decimals=decimals)
    return ("+" if top > 0 else "−" if top else "") + text


def _ratio(number: Number) -> tuple[int, int]:
    if isinstance(number, float):
        return number.as_integer_ratio()
    return number.numerator, number.denominator


def _is_noise(chance: Number) -> bool:
    return isinstance(chance, float) and chance < _NOISE


def _log10(number: Number) -> float:
    """From the two integers, as the quotient may be out of a float's range."""
    top, bottom = _ratio(number)
    return log10(top) - log10(bottom)


def _scientific(logarithm: float) -> str:
    power = floor(logarithm + 0.0022)  # so that 9.96 becomes 1.0 × 10¹ and not 10.0 × 10⁰
    return f"{10 ** (logarithm - power):.1f} × 10{raised(power)}"


def _reciprocal(chance: Number) -> str:
    logarithm = -_log10(chance)
    if logarithm >= 15:
        return _scientific(logarithm)
    size = 10**logarithm
    for power, name in _LARGE_NUMBERS.items():
        if logarithm >= power:
            return f"{_two_figures(size / 10**power)} {name}"
    return _two_figures(size)


def _two_figures(size: float) -> str:
    return f"{size:,.0f}" if size >= 10 else f"{size:.1f}".removesuffix(".0")
