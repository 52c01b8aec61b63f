"""What would help most: each number one up and one down, ranked."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from calculators.engine.budget import spent, widen
from calculators.engine.exact import Number
from calculators.engine.refusal import Invalid
from calculators.notation.typed import quoted
from calculators.record import Record
from calculators.report import Bars, Changes, Column, Kind, Table
from calculators.shared.rows import caption
from oddsweb.answering.settings import Setting
from oddsweb.answering.subject import FEWER_IS_BETTER, Subject
from oddsweb.answering.sweeping import attempt
from oddsweb.answering.varying import value_of

IMPROVEMENTS = "improvements"
_MOST_OPTIONS = 60
_MOST_STEPS = 6_000_000  # after which no further change is begun
_STEPS = {1: "+1", -1: "−1"}


class Option(Record):
    name: str
    ask: Callable[[], Subject]
    link: Changes
    is_always_shown: bool = False  # even where it changes nothing


def is_step(name: object) -> bool:
    """Whether a row is one of those that any question has, and not a calculator's own move."""
    return str(name).endswith(tuple(_STEPS.values())) or " → " in str(name)


def improvements(subject: Subject) -> Table:
    moves = subject.calculator.moves
    of = moves.of if moves and not subject.display.of else subject.of
    answer = subject.answer(of)
    now = value_of(answer)
    if answer is None or now is None:
        raise Invalid(f"The answer {quoted(of)} has no value here to improve on.", field="of")
    options = [*{each.name: each for each in _options(subject)}.values()]
    found = _try_each(options[:_MOST_OPTIONS], of)
    tried = options[: len(found)]
    values = {
        option.name: value for option, value in zip(tried, found, strict=True) if value is not None
    }
    gains = {name: _gain(value, now) for name, value in values.items()}
    shown = [o.name for o in tried if o.name in values and (o.is_always_shown or gains[o.name])]
    ranked = sorted(shown, key=lambda name: float(values[name]), reverse=of not in FEWER_IS_BETTER)
    is_chance = answer.kind is Kind.CHANCE
    return Table(
        "What would help most",
        [
            Column("change", "Change", Kind.NAME),
            Column(of, "Chance" if is_chance else "Becomes", answer.kind),
            Column("gain", "Adds", Kind.GAIN if is_chance else Kind.NUMBER),
        ],
        [[name, values[name], gains[name]] for name in ranked],
        Bars(["gain"]),
        caption=caption(
            (f"{subject.labels([]).get(of) or answer.label}: the best change first.", ranked),
            ("No number in this question changes the answer when it moves by one.", not ranked),
            (f"Only the first {len(tried)} changes were tried.", len(tried) < len(options)),
        ),
        row_links={each.name: each.link for each in tried if each.name in shown},
    )


def _try_each(options: Sequence[Option], of: str) -> list[Number | None]:
    """The answer after each, for as many as `_MOST_STEPS` cover. Named moves are always tried."""
    found: list[Number | None] = []
    start = spent()
    widen()
    for option in options:
        if spent() - start > _MOST_STEPS and not option.is_always_shown:
            break
        found.append(value_of(attempt(lambda: option.ask().answer(of))))  # noqa: B023
    return found


def _gain(value: Number, now: Number) -> Number:
    if isinstance(value, float) or isinstance(now, float):
        return round(float(value) - float(now), 12)
    return value - now


def _options(subject: Subject) -> Iterator[Option]:
    moves = subject.calculator.moves
    if moves:
        for name, changes in moves.named(subject.question).items():
            yield Option(name, partial(subject.with_changes, changes), changes, True)
    for setting in subject.offered:
        for step, sign in _STEPS.items():
            is_named = moves is not None and (setting.name, step) in moves.covers
            if setting.number is not None and not is_named:
                text = str(setting.number + step)
                yield Option(
                    f"{setting.label} {sign}",
                    partial(_moved, subject, setting, text),
                    subject.link_changes({setting.name: text}),
                )
        if not setting.is_folded:
            yield from _other_choices(subject, setting)
    for spot in subject.spots:
        for step in _STEPS:
            if spot.number + step >= 0:
                old, new = str(spot.number), str(spot.number + step)
                settings = {spot.setting.name: spot.texts_with(new)}
                name = f"{spot.owner}: {spot.clause_with(old)} → {spot.clause_with(new)}"
                yield Option(name, partial(subject.with_settings, settings), settings)


def _other_choices(subject: Subject, setting: Setting) -> Iterator[Option]:
    now = "".join(setting.texts)
    for text, label in setting.choices.items():
        if now in setting.choices and text != now:
            yield Option(
                f"{setting.label}: {setting.choices[now]} → {label}",
                partial(subject.with_settings, {setting.name: [text]}),
                subject.link_changes({setting.name: text}),
            )


def _moved(subject: Subject, setting: Setting, text: str) -> Subject:
    setting.item.read(text)  # a preset's control may have a shorter range than its parameter
    return subject.with_settings({setting.name: [text]})
