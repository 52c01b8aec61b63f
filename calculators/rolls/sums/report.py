from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import ulp

from calculators import components
from calculators.engine.exact import Number
from calculators.engine.refusal import blame
from calculators.notation.nodes import walk
from calculators.notation.rolls import describe
from calculators.notation.rolls.cautions import cautions
from calculators.notation.rolls.tree import Dice
from calculators.notation.rolls.words import number
from calculators.record import Record
from calculators.report import (
    Answer,
    Kind,
    Link,
    Note,
    OnDemand,
    OnDemandList,
    Reading,
    Report,
    Step,
    Table,
    joined,
)
from calculators.rolls.sums import tables, working
from calculators.rolls.sums.odds import Odds, Question, favourable, odds_of, versus
from calculators.rolls.sums.plain import Plain, affordable_counts, by_dice
from calculators.shared.cautions import foregone, misreadings
from calculators.shared.distribution_table import VIEWS
from calculators.shared.symbols.readings import reading
from calculators.shared.words import counted, listed

CONTEST = {"beats": "{0} wins", "ties": "A tie", "loses": "{1} wins"}


class Asked(Record):
    """A chance that the question asks for."""

    key: str
    answer: Answer
    sentence: str  # follows its figure
    clause: str  # follows "the cases in which"
    favourable: Collection[int] = ()


def report(question: Question) -> Report:
    all_odds = odds_of(question)
    odds, plain = all_odds[0], Plain.of(question.rolls[0])
    name = tables.names(question.rolls)[0]
    asked = [*_event(question, odds), *_target(question, odds), *_contest(question, all_odds)]
    answers = joined({each.key: each.answer for each in asked}, _summary(question, all_odds, plain))
    if not asked:
        asked.append(Asked("mean", answers["mean"], f"is the average of {name}", ""))
    lead = asked[0]
    return Report(
        question=_restated(question) + _given(question),
        answers=answers,
        lead=lead.key,
        sentence=lead.sentence + _given(question),
        split=[key for key in CONTEST if key in answers],
        tie="ties",
        tables=_tables(question, all_odds, lead, plain),
        readings=OnDemandList(lambda: _readings(question)),
        notes=OnDemandList(lambda: [*_cautions(question, lead), *_notes(question, all_odds)]),
        working=OnDemandList(lambda: _working(question, odds, lead, plain)),
    )


def _answer(label: str, value: Number, error: float, kind: Kind = Kind.CHANCE) -> Answer:
    """Where there is an error, it takes in the rounding to a float."""
    if not error:
        return Answer(label, value, kind)
    return Answer(label, float(value), kind, error + ulp(float(value)))


def _summary(question: Question, all_odds: Sequence[Odds], plain: Plain | None) -> OnDemand[Answer]:
    odds, *others = all_odds
    ends = [f" of {name}" if others else "" for name in tables.names(question.rolls)]
    makers: dict[str, Callable[[], Answer]] = {"mean": partial(_mean, odds, ends[0])}
    for n, other in enumerate(others, 2):
        makers[f"mean_{n}"] = partial(_mean, other, ends[n - 1])
    for key, make in ("median", _median), ("sd", _sd):
        makers[key] = partial(make, odds, ends[0])
        for n, other in enumerate(others, 2):
            makers[f"{key}_{n}"] = partial(make, other, ends[n - 1])
    if plain:
        makers["sequences"] = lambda: Answer("Rolls, in order", plain.sequences(), Kind.NUMBER)
        makers["combinations"] = lambda: Answer("Ignoring order", plain.combinations(), Kind.NUMBER)
    return OnDemand(makers)


def _median(odds: Odds, end: str) -> Answer:
    return Answer(f"Median{end}", odds.median(), Kind.NUMBER, odds.errors.chance)


def _sd(odds: Odds, end: str) -> Answer:
    sd = odds.totals.sd()
    return Answer(f"Standard deviation{end}", sd, Kind.NUMBER, odds.sd_error(sd) + ulp(sd))


def _mean(odds: Odds, end: str) -> Answer:
    mean, error = odds.totals.unreduced_mean(), odds.errors.mean
    # A mean that is all error, as for exploding Fate dice, reads better as 0.
    if abs(float(mean)) < error:
        return _answer(f"Average{end}", 0, 2 * error, Kind.NUMBER)
    return _answer(f"Average{end}", mean, error, Kind.NUMBER)


def _event(question: Question, odds: Odds) -> Iterator[Asked]:
    name, error = tables.names(question.rolls)[0], odds.errors.chance
    if event := question.event:
        with blame("event"):
            passing = favourable(odds.totals, event)
            answer = _answer("The event", odds.chance_of(passing, event), error)
        words = event.as_test()
        yield Asked("event", answer, f"that {words} on {name}", words, {*passing.outcomes})
    elif question.rolls[0].is_comparison:
        answer = _answer("It comes true", odds.exactly(1), error)
        yield Asked("event", answer, f"that {name} comes true", "the comparison is true", {1})


def _target(question: Question, odds: Odds) -> Iterator[Asked]:
    if (target := question.target) is None:
        return
    name = tables.names(question.rolls)[0]
    for view in sorted(VIEWS, key=lambda view: view != question.view):
        label = f"{VIEWS[view]} {number(target)}"
        answer = _answer(label, odds.viewed(view)(target), odds.errors.chance)
        words = label.lower()
        yield Asked(view, answer, f"to roll {words} on {name}", f"the total is {words}")


def _contest(question: Question, all_odds: Sequence[Odds]) -> Iterator[Asked]:
    if len(all_odds) < 2:
        return
    first, second = tables.names(question.rolls)[:2]
    error = sum(odds.errors.chance for odds in all_odds[:2])
    words = f"{first} beats {second}"
    with blame("roll"):
        chances = versus(*all_odds[:2])
    for (key, label), chance in zip(CONTEST.items(), chances, strict=True):
        yield Asked(
            key, _answer(label.format(first, second), chance, error), f"that {words}", words
        )


def _given(question: Question) -> str:
    if not question.given:
        return ""
    return f", given that {question.given.as_test()}"


def _restated(question: Question) -> str:
    if len(question.rolls) == 1:
        text = describe(question.rolls[0])
    else:
        pairs = zip(tables.names(question.rolls), map(describe, question.rolls), strict=True)
        text = f"compare {listed([f'{name} ({words})' for name, words in pairs])}"
    if question.target is not None:
        text += f", with a target of {number(question.target)}"
    if question.event:
        text += f", and see if {question.event.as_test()}"
    return text[0].upper() + text[1:]


def _tables(
    question: Question, all_odds: Sequence[Odds], lead: Asked, plain: Plain | None
) -> OnDemand[Table]:
    makers: dict[str, Callable[[], Table]] = {}
    if len(all_odds) > 1:
        makers["comparison"] = partial(tables.comparison, question, all_odds)
        makers["versus"] = partial(tables.who_beats_whom, question, all_odds)
    first, *others = zip(all_odds, tables.names(question.rolls), strict=True)
    makers["distribution"] = partial(
        tables.distribution, question, *first, _given(question), lead.favourable
    )
    for n, other in enumerate(others, 2):
        makers[f"distribution_{n}"] = partial(tables.distribution, question, *other, colour=n - 1)
    if plain and (counts := affordable_counts(plain)):
        makers["by_dice"] = partial(by_dice, question, plain, counts)
    # Used as a decorator, `blame` places a table's refusal when that table is made.
    return OnDemand({key: blame("roll")(make) for key, make in makers.items()})


def _all_dice(question: Question) -> list[Dice]:
    return [node for roll in question.rolls for node in walk(roll.root) if isinstance(node, Dice)]


def _readings(question: Question) -> Iterator[Reading]:
    for die in dict.fromkeys(dice.die for dice in _all_dice(question)):
        if "{" in die.spelling:
            yield reading("Die", die.faces, components.die(die.faces))


def _cautions(question: Question, lead: Asked) -> Iterator[Note]:
    if lead.answer.kind is Kind.CHANCE:
        yield from foregone(lead.answer.value, has_given=bool(question.given))
    yield from misreadings("event", question.event)
    yield from misreadings("given", question.given)


def _notes(question: Question, all_odds: Sequence[Odds]) -> Iterator[Note]:
    spellings = [*map(str, question.rolls)]
    for place, roll in enumerate(question.rolls):
        for text, instead in cautions(roll):
            link = None
            if instead:
                rolls = [*spellings[:place], instead, *spellings[place + 1 :]]
                name = instead if len(instead) <= tables.LONGEST_NAME else "that"
                link = Link(f"Use {name} instead", {"roll": rolls})
            yield Note(text, link)
    if not all(odds.is_exact for odds in all_odds):
        yield Note(
            "Explosions never end, so they are followed until the rest cannot move an answer by "
            "1e-12."
        )
    if question.depth is not None and any(dice.explosion for dice in _all_dice(question)):
        yield Note(
            f"House rule: each die makes at most {counted(question.depth, 'further roll')}.",
            Link("Let them go on", {"depth": None}),
        )


def _working(question: Question, odds: Odds, lead: Asked, plain: Plain | None) -> Iterator[Step]:
    mean = odds.totals.unreduced_mean()
    if question.given:
        yield working.given_step(question.given.as_test(), odds)
    if plain and not question.given:
        yield from working.plain_steps(plain, mean)
    else:
        yield from working.general_steps(question.rolls[0], odds, mean)
    if lead.clause and lead.answer.value is not None:
        yield working.chance_step(lead.clause, lead.answer.value, lead.key)
