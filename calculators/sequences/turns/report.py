from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial

from calculators.engine.budget import deferred
from calculators.engine.chain import Chain
from calculators.notation.conditions import Condition
from calculators.notation.conditions.tree import Name
from calculators.record import replace
from calculators.report import Answer, Kind, Note, OnDemand, OnDemandList, Report, Step, Table
from calculators.sequences.turns import tables, words
from calculators.sequences.turns.process import Process
from calculators.sequences.turns.rules import UNFINISHED, Rules
from calculators.shared.figures import answer_of
from calculators.shared.words import counted, listed


def report(process: Process) -> Report:
    # The value can multiply the states, or let them grow for ever, so it has a chain of its own.
    chain = _chain(process, None)
    valued = deferred(lambda: _chain(process, process.value))
    by_counter = _counter_chains(process)
    answers = OnDemand(_answers(process, chain, valued, by_counter))
    lead, sentence = _lead(process, answers)
    endings = [f"end_{number}" for number in range(1, len(process.endings) + 1)]
    if chain.never_ends() or UNFINISHED in chain.endings():
        endings.append("unfinished")
    return Report(
        question=_question(process),
        answers=answers,
        lead=lead,
        sentence=sentence,
        split=endings if len(endings) > 1 else (),
        tables=OnDemand(_tables(process, chain, valued, by_counter)),
        notes=OnDemandList(lambda: _notes(process, chain)),
        working=OnDemandList(lambda: _working(process, chain)),
    )


def _chain(process: Process, value: Condition | None) -> Chain:
    return Rules(replace(process, value=value).pruned()).chain()


def _counter_chains(process: Process) -> Mapping[str, Chain]:
    """With no ending, the counters are the question. Each is followed apart from the others."""
    if process.endings:
        return {}
    names = [counter.name for counter in process.counters]
    return OnDemand({name: partial(_chain, process, Condition.of(Name(name))) for name in names})


def _answers(
    process: Process, chain: Chain, valued: Callable[[], Chain], by_counter: Mapping[str, Chain]
) -> dict[str, Callable[[], Answer]]:
    def ending(number: int) -> Answer:
        chance = chain.endings().get(number, Fraction(0))
        answer = answer_of(words.ending_label(process, number), chance)
        return replace(answer, is_idle=chance == 1 and len(process.endings) == 1)

    def unfinished() -> Answer:
        chance = chain.endings().get(UNFINISHED) or chain.never_ends()
        answer = answer_of(words.unfinished_label(process), chance)
        return replace(answer, is_idle=not chance or not process.endings)

    def counter(name: str) -> Answer:
        label = f"{words.title(name)}, on average"
        return answer_of(label, by_counter[name].mean_value(), Kind.NUMBER)

    makers: dict[str, Callable[[], Answer]] = {
        f"end_{number}": partial(ending, number) for number in range(1, len(process.endings) + 1)
    }
    makers["unfinished"] = unfinished
    makers["turns"] = lambda: answer_of("Mean turns", chain.mean_turns(), Kind.NUMBER)
    if process.value:
        makers["mean"] = lambda: answer_of("Mean value", valued().mean_value(), Kind.NUMBER)
    for place, name in enumerate(by_counter, 1):
        makers[f"counter_{place}"] = partial(counter, name)
    return makers


def _lead(process: Process, answers: Mapping[str, Answer]) -> tuple[str, str]:
    """A lone ending that is sure to come says nothing, so the value or the turns lead instead."""
    is_open = len(process.endings) > 1 or process.is_limited or answers["turns"].value is None
    if process.endings and is_open:
        first = process.endings[0]
        sentence = f"to end in “{first.name}”" if first.name else "to reach the first ending"
        if process.most_turns is not None:
            sentence += f" within {counted(process.most_turns, 'turn')}"
        return "end_1", sentence
    if process.value:
        return "mean", "is the mean value at the end"
    if "counter_1" in answers:
        return "counter_1", f"is the mean of {words.title(process.names[0]).lower()} at the end"
    if process.endings and process.endings[0].name:
        return "turns", f"turns until “{process.endings[0].name}”, on average"
    return "turns", "turns until it ends, on average"


def _tables(
    process: Process, chain: Chain, valued: Callable[[], Chain], by_counter: Mapping[str, Chain]
) -> dict[str, Callable[[], Table]]:
    makers: dict[str, Callable[[], Table]] = {}
    if process.endings:
        makers["by_turn"] = lambda: tables.by_turn(process, chain)
    if by_counter:
        makers["by_counter"] = lambda: tables.by_counter(process, by_counter)
    makers["sample"] = lambda: tables.sample(process)
    if process.value and not chain.never_ends():
        makers["distribution"] = lambda: tables.distribution(valued())
    return makers


def _question(process: Process) -> str:
    verb = "Roll" if process.draw is None else "Draw"
    text = f"{verb} {words.roll_words(process)}, turn after turn"
    if process.counters:
        text += f", starting with {words.start_words(process)}"
    if process.endings:
        tests = [words.said(process, each.test).as_test() for each in process.endings]
        text += f", until {listed(tests, 'or')}"
    if process.most_turns is not None:
        at_most = "at most " if process.endings else ""
        text += f", for {at_most}{counted(process.most_turns, 'turn')}"
    if process.updates:
        text += f". After each {verb.lower()}: {words.updates_words(process)}"
    if process.value:
        text += f". The value is {words.said(process, process.value).as_value()}"
    return text


def _notes(process: Process, chain: Chain) -> Iterator[Note]:
    endless = chain.never_ends()
    if endless == 1:
        yield Note("This process never ends: no ending can be reached.")
    elif endless:
        yield Note("This process may never end, so it has no mean number of turns or final value.")
    if process.endings and UNFINISHED in chain.endings():
        if process.draw is not None and process.most_turns is not None:
            yield Note("Play also stops, with no ending, if the bag runs out.")
        yield Note("Any average counts the games that stop with no ending too.")


def _working(process: Process, chain: Chain) -> Iterator[Step]:
    def quoting(parameter: str, opening: str, text: str) -> Step:
        return Step(f"{opening} {text}.", quotes={parameter: text})

    if process.counters:
        yield quoting("counter", "Start with", words.start_words(process))
    if process.draw is None:
        yield quoting("die", "Each turn, roll", words.roll_words(process))
    else:
        yield quoting("bag", "Each turn, draw", words.roll_words(process))
    if process.updates:
        yield quoting("update", "Then", words.updates_words(process))
    if process.endings:
        yield quoting("end", "Stop if", words.endings_words(process))
    if process.value:
        value = words.said(process, process.value).as_value()
        yield quoting("value", "The value at the end is", value)
    yield Step(
        f"Play can be in {counted(len(chain.states), 'position')}. The odds from each are the "
        "mean of the odds from those that it leads to, and these equations are solved together.",
        "odds(here) = Σ P(here → next) × odds(next)",
    )
