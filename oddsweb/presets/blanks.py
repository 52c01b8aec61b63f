"""The blanks in a preset's texts, which quote its controls.

{Dice} is the value of the control with that label, and {Dice|die|dice} is "1 die" or "6 dice". In
lower case, {you are} turns the button "Blessed" into "blessed". {@dice} goes by name, for labels
that repeat. A switch has no number: {Focus|with focus|without} is the one or the other.
"""

import re
from collections.abc import Mapping

from calculators.forms.conditions import Predicate
from calculators.forms.parameters import Choice, Switch
from calculators.forms.ticks import Ticks
from calculators.record import Record
from calculators.shared.words import listed
from oddsweb.answering.asking import Result
from oddsweb.presets.controls import Buttons
from oddsweb.presets.saved import SavedQuestion

BLANK = re.compile(r"\{([^{}|]+)(?:\|([^{}|]*)\|([^{}|]*))?\}")
# With {best} in its sentence, a preset leads with the highest of its answers, and names it there.
BEST = "best"


class Value(Record):
    words: str
    is_on: bool | None = None  # of a switch


def blanks(saved: SavedQuestion, result: Result) -> dict[str, Value] | None:
    """Each control's value, by its label in lower case and by @name.

    None once something else is changed, since the game's words may then no longer be true.
    """
    if not saved.describes(result.question_query):
        return None
    values: dict[str, Value] = {}
    for name in saved.controls:
        value = _in_words(saved, name, result)
        values.setdefault(saved.label(name).lower(), value)
        values[f"@{name}"] = value
    return values


def _in_words(saved: SavedQuestion, name: str, result: Result) -> Value:
    texts = saved.setting(name, result.question_query)
    reader, text = saved.readers[name], ", ".join(texts)
    if isinstance(reader, Switch):
        return Value("yes" if text == "1" else "no", is_on=text == "1")
    if isinstance(reader, Buttons):
        return Value(reader.choices[reader.read_texts(texts)])
    if isinstance(reader, Choice):
        return Value(reader.choices.get(text, ""))
    if isinstance(reader, Ticks):
        return Value(listed(texts, "or"))
    if isinstance(reader, Predicate) and name in result.filled_query:
        return Value(reader.in_words(result.filled_query[name]))
    return Value("; ".join(texts) if any("," in each for each in texts) else text)


def filled(text: str, values: Mapping[str, Value]) -> str:
    def fill(blank: re.Match[str]) -> str:
        label, one, many = blank.groups()
        value = values.get(label.strip().lower())
        if value is None:
            return blank[0]
        words = value.words
        if label.islower() and not label.startswith("@"):
            words = words[:1].lower() + words[1:]
        if one is None:
            return words
        if value.is_on is not None:
            return one if value.is_on else many
        return f"{words} {one if words == '1' else many}"

    return BLANK.sub(fill, text)
