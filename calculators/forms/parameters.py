"""The kinds of parameter. Each reads what was typed, and writes its one canonical spelling."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from calculators.engine import limits
from calculators.engine.budget import always_counted
from calculators.engine.limits import Limit
from calculators.engine.refusal import Ambiguous, Invalid, Refusal
from calculators.notation.bounds import read_bound
from calculators.notation.typed import quoted, read_chance, read_whole, tidy, write_chance
from calculators.shared.words import listed

Value = TypeVar("Value")


class Parameter(Generic[Value]):
    """One name in the query string, and its control on the page.

    `default` is spelled as in a link. Without one, an empty parameter is None, or is refused if
    `needed`. Parameters with the same `fold` are folded away under that heading.
    """

    control = "controls/text.html"
    # A template sent with every new result, for a part of the control that follows other
    # parameters. It carries its own id and hx-swap-oob.
    refreshed = ""
    scripts: Sequence[str] = ()  # static files that the control needs
    styles: Sequence[str] = ()
    is_list = False
    is_picked = False  # from buttons, which can show only a canonical value
    # One that `reads_last` can call `others` for the values of the rest of its form.
    reads_last = False
    others: Callable[[], Mapping[str, Any]] = dict
    has_faces = False  # it gives the question's own dice or bag
    is_tapped = False  # a `Pad` sets it, so every preset has a control for it

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        default: str | int | Sequence[str | int] = (),
        fold: str = "",
        needed: bool = False,
        placeholder: str = "",
    ) -> None:
        self.label = label
        self.help_text = help_text
        self.needed = needed
        defaults = [default] if isinstance(default, str | int) else default
        self.default = [str(text) for text in defaults]
        self.fold = fold
        self.placeholder = placeholder

    def read(self, text: str) -> Value:
        raise NotImplementedError

    def write(self, value: Value) -> str:
        return str(value)

    def parts(self, texts: Sequence[str]) -> object:
        """What the control's template needs besides the texts themselves."""
        return None

    def takes(self) -> str:
        """What may be given, in a few words for the reference."""
        return "text"

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of a canonical value."""
        return {"type": "string", "maxLength": limits.FIELD_LENGTH.most}

    def read_all(self, texts: Sequence[str]) -> Any:
        if len(texts) <= 1:
            return self.read(texts[0]) if any(texts) else None
        values = {self.write(value): value for value in map(self.read, filter(None, texts))}
        if len(values) > 1:
            raise Ambiguous("This was given more than once. Which is meant?", suggestions=[*values])
        return next(iter(values.values()), None)

    def write_all(self, value: Any) -> list[str]:
        return [] if value is None else [self.write(value)]

    def respelled(self, texts: Sequence[str]) -> list[str]:
        """Canonically, or else as typed."""
        try:
            return self.write_all(self.read_texts(texts))
        except Refusal:
            return list(texts)

    def read_texts(self, typed: Sequence[str]) -> Any:
        texts = [tidy(text) for text in typed]
        if not any(texts):
            if self.needed:
                raise Invalid("Fill this in.")
            if not self.default:
                return self.read_all([])
            texts = self.default
        with always_counted():
            return self.read_all(texts)


class Whole(Parameter[int]):
    """A whole number, with steppers. From empty, they begin at `start`."""

    control = "controls/stepper.html"
    stride = 1  # of one press

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        least: int,
        most: Limit,
        start: int | None = None,
        **options: Any,
    ) -> None:
        super().__init__(label, help_text, **options)
        self.least = least
        self.most = most
        self.start = max(least, 0) if start is None else start

    def read(self, text: str) -> int:
        number = read_whole(text)
        if number < self.least:
            raise Invalid(f"This must be at least {self.least:,}.")
        self.most.check(number)
        return number

    def takes(self) -> str:
        return f"{self.least:,} to {self.most.most:,}"

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.most.most}


class Sides(Whole):
    """The size of a die, which may be typed as `d10` or `10-sided`."""

    def read(self, text: str) -> int:
        if size := re.fullmatch(r"(?i)1?d ?(\d+)|(\d+)[ -]?side[ds]", text):
            text = size[1] or size[2]
        return super().read("100" if text.lower() == "d%" else text)


class AtLeast(Whole):
    """A number to reach or pass, which may be typed as `4+` or `at least 4`."""

    def read(self, text: str) -> int:
        bound = read_bound(text)
        if bound is None:
            return super().read(text)
        if bound.sign not in (">=", ">"):
            raise Invalid(f"This is a number to reach or pass, so it cannot be {quoted(text)}.")
        return super().read(str(bound.number + (bound.sign == ">")))


class Chance(Parameter[Fraction]):
    control = "controls/short_text.html"

    def read(self, text: str) -> Fraction:
        return read_chance(text)

    def write(self, value: Fraction) -> str:
        return write_chance(value)

    def takes(self) -> str:
        return "a chance, such as 1/3, 0.25 or 25%"


class Choice(Parameter[str]):
    """One of the keys of `choices`, whose values are the labels."""

    control = "controls/choice.html"
    is_picked = True

    def __init__(
        self, label: str, help_text: str = "", *, choices: Mapping[str, str], **options: Any
    ) -> None:
        super().__init__(label, help_text, **options)
        self.choices = choices

    def read(self, text: str) -> str:
        key = re.sub("[ -]", "_", text.lower())
        if key not in self.choices:
            keys = [*self.choices]
            raise Invalid(f"{quoted(text)} is not one of {listed(keys, 'or')}.", suggestions=keys)
        return key

    def takes(self) -> str:
        return listed([*self.choices], "or")

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": [*self.choices]}


class Switch(Parameter[bool]):
    control = "controls/switch.html"
    is_picked = True

    def __init__(self, label: str, help_text: str = "", **options: Any) -> None:
        super().__init__(label, help_text, default="0", **options)

    def read(self, text: str) -> bool:
        if text.lower() in ("1", "on", "true", "yes"):
            return True
        if text.lower() in ("0", "off", "false", "no"):
            return False
        raise Invalid(f"{quoted(text)} is neither on (1) nor off (0).", suggestions=["1", "0"])

    def write(self, value: bool) -> str:
        return str(int(value))

    def takes(self) -> str:
        return "1 or 0"

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Parsed(Parameter[Value]):
    """Text that `parse` turns into a value, whose `str` is its canonical spelling."""

    def __init__(
        self, label: str, help_text: str = "", *, parse: Callable[[str], Value], **options: Any
    ) -> None:
        super().__init__(label, help_text, **options)
        self.parse = parse

    def read(self, text: str) -> Value:
        return self.parse(text)


class Many(Parameter[Value]):
    """A tuple of what `item` reads, given by repeating the name. `item.label` names one entry.

    An empty entry is passed over, unless the list is `by_seat`, where that would move the others.
    """

    control = "controls/list.html"
    is_list = True

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        item: Parameter[Value],
        most: Limit,
        add_label: str = "Add another",
        by_seat: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(label, help_text, **options)
        self.item = item
        self.add_label = add_label
        self.by_seat = by_seat
        self.most = most

    def read_all(self, texts: Sequence[str]) -> tuple[Value, ...]:
        self.most.check(sum(map(bool, texts)))
        values: list[Value] = []
        for index, text in enumerate(texts):
            try:
                is_gap = self.by_seat and not text and any(texts[index:])
                values += map(
                    self.item.read, self._entries(self._filler(index) if is_gap else text)
                )
            except Refusal as refusal:
                refusal.index = index
                raise
        self.most.check(len(values))
        return tuple(values)

    def write_all(self, value: Sequence[Value]) -> list[str]:
        return [self.item.write(entry) for entry in value]

    def takes(self) -> str:
        return f"{self.item.takes()}, given up to {self.most.most} times"

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.item.schema(), "maxItems": self.most.most}

    def _filler(self, seat: int) -> str:
        if not self.default:
            raise Invalid(f"Fill in player {seat + 1}, or give just one for all.")
        return self.default[seat % len(self.default)]

    def _entries(self, text: str) -> list[str]:
        if not isinstance(self.item, Whole):
            return [text] if text else []
        if re.search(r"\d,\d{3}(?!\d)", text):
            raise Ambiguous(
                f"Is the comma in {quoted(text)} a thousands mark, or does it separate numbers?",
                suggestions=[re.sub(r",(?=\d{3}(?!\d))", "", text), re.sub(", ?", ", ", text)],
            )
        return [entry.strip() for entry in re.split("[,;\n]", text) if entry.strip()]
