from collections.abc import Callable
from functools import partial
from itertools import islice

from calculators import components
from calculators.engine import limits
from calculators.engine.budget import deferred
from calculators.engine.chain import Chain
from calculators.engine.distribution import Distribution
from calculators.record import replace
from calculators.report import (
    Answer,
    Bars,
    Column,
    Kind,
    OnDemand,
    OnDemandList,
    Report,
    Step,
    Table,
    joined,
)
from calculators.rolls.draws import words
from calculators.rolls.draws.odds import (
    DrawsQuestion,
    hands_that_hold,
    piece_by_piece,
    pieces_drawn,
)
from calculators.rolls.draws.pad import has_pad, pad
from calculators.shared.distribution_table import VIEWS, distribution_table
from calculators.shared.rows import caption, table_rows
from calculators.shared.symbols.findings import Finding
from calculators.shared.symbols.followed_symbols import followed_symbol_table
from calculators.shared.symbols.odds import mean
from calculators.shared.symbols.readings import reading
from calculators.shared.symbols.report import Setting, symbol_report
from calculators.shared.symbols.tables import curve_table
from calculators.shared.words import abridged, raised

MOST_ENDLESS_ROWS = 60

_DRAWN = Column("drawn", "Drawn", Kind.NAME)
_HANDS = Column("hands", "Hands", Kind.NAME)
_HOW_MANY = "How many are drawn"


def report(question: DrawsQuestion) -> Report:
    rules = question.rules
    if rules.until and not (question.event or question.value):
        made = _length_report(question)
    else:
        made = symbol_report(question, _setting(question))
        if question.goes_piece_by_piece:
            made = _with_rules(question, made)
    if rules.hands > 1:
        made = _with_hands(question, made)
    return replace(
        made,
        notes=OnDemandList(lambda: [*made.notes, *words.notes(question)]),
        pad=partial(pad, question) if has_pad(question) else None,
    )


def _setting(question: DrawsQuestion) -> Setting:
    size, bag = question.handful.rows[0].faces.size, question.rules.bag
    if question.goes_piece_by_piece:
        outcomes, counting = "ways to draw", "Every order of drawing, in equal shares"
    elif question.handful.replace:
        outcomes, counting = "sequences of draws", f"{size}{raised(question.draw)}"
    else:
        outcomes, counting = "hands", f"{size} choose {question.draw}"
    name = "Deck" if bag.has_deck else "Bag"
    return Setting(
        action=words.action(question),
        outcomes=outcomes,
        counting=counting,
        readings=OnDemandList(
            lambda: [reading(name, bag, components.bag(bag), words.noun(question))]
        ),
        sweep_key="by_draws",
        sweep=partial(_by_draws, question),
    )


def _by_draws(question: DrawsQuestion, finding: Finding) -> Table:
    most = limits.COUNT.most
    if not question.handful.replace:
        most = min(most, question.handful.rows[0].faces.size // question.rules.hands)
    drawn = Column("draw", "Drawn", Kind.NAME)
    return curve_table(finding, drawn, "number drawn", most, lambda count: {"draw": count})


def _length_report(question: DrawsQuestion) -> Report:
    """Drawing until something holds, with nothing else asked."""
    assert question.rules.until
    answer, table = _length(question)
    drawn = answer()
    given = f", given that {question.given.as_test()}" if question.given else ""
    if question.handful.replace:
        given = ""
    weighing = Step("Weigh each number drawn by its chance, and add up.", "Σ n × P(n are drawn)")
    return Report(
        question=f"{words.action(question)}: the average number drawn{given}",
        answers={"drawn": drawn},
        lead="drawn",
        sentence=f"drawn on average, going on until {question.rules.until.as_test()}{given}",
        tables=OnDemand({"drawn": table, "symbols": partial(followed_symbol_table, question)}),
        readings=_setting(question).readings,
        working=OnDemandList(lambda: [*words.rule_steps(question), weighing]),
    )


def _with_rules(question: DrawsQuestion, plain: Report) -> Report:
    answers, tables = plain.answers, plain.tables
    tables = joined(tables, OnDemand({"symbols": partial(followed_symbol_table, question)}))
    if question.rules.draws_more:
        answer, table = _length(question)
        answers = joined(answers, OnDemand({"drawn": answer}))
        tables = joined(tables, OnDemand({"drawn": table}))
    keys = [*tables]
    if question.rules.keeps_one_of_two:  # which allows no other number of draws
        keys.remove("by_draws")
    return replace(
        plain,
        answers=answers,
        tables=OnDemand({key: partial(tables.__getitem__, key) for key in keys}),
        working=OnDemandList(lambda: [*words.rule_steps(question), *plain.working]),
    )


def _length(question: DrawsQuestion) -> tuple[Callable[[], Answer], Callable[[], Table]]:
    """What makes the answer `drawn`, and its table."""
    label = "Average number drawn"
    if not question.handful.replace:
        spread = deferred(partial(pieces_drawn, question))
        return (
            lambda: Answer(label, mean(spread()), Kind.NUMBER),
            lambda: distribution_table(_HOW_MANY, _DRAWN, spread()),
        )
    if question.given:
        label += " without the condition"
    chain = deferred(partial(piece_by_piece, question))
    return (
        lambda: Answer(label, chain().mean_turns(), Kind.NUMBER),
        lambda: _endless_table(chain(), bool(question.given)),
    )


def _endless_table(chain: Chain, has_given: bool) -> Table:
    turns = [*islice(chain.by_turn(), MOST_ENDLESS_ROWS + 1)]
    rows = table_rows(
        [turn for turn in turns if turn.ended],
        lambda turn: [
            turn.number,
            sum(turn.ended.values()),
            turn.going + sum(turn.ended.values()),
            1 - turn.going,
        ],
    )
    columns = [Column(key, label) for key, label in VIEWS.items()]
    remarks = caption(
        (f"Draws of more than {MOST_ENDLESS_ROWS} are not listed.", turns[-1].going),
        ("These odds leave the “given” condition aside.", has_given),
    )
    return Table(_HOW_MANY, [_DRAWN, *columns], rows, Bars(["exactly"]), caption=remarks)


def _with_hands(question: DrawsQuestion, first: Report) -> Report:
    assert question.event
    hands, held = question.rules.hands, hands_that_hold(question)
    answers = {
        "any_hand": Answer("In at least one hand", held.at_least(1)),
        "every_hand": Answer("In every hand", held.at_least(hands)),
    }
    for key, answer in first.answers.items():
        answers[key] = replace(answer, label=f"First hand: {_lowered(answer.label)}")
    table = partial(distribution_table, "How many hands hold it", _HANDS, held)
    return replace(
        first,
        answers=answers,
        lead="any_hand",
        sentence=f"for at least one of {hands:,} hands {first.sentence}",
        tables=joined(OnDemand({"hands": table}), first.tables),
        working=OnDemandList(lambda: [*first.working, _later_hands(held)]),
    )


def _lowered(label: str) -> str:
    return label[:1].lower() + label[1:]


def _later_hands(held: Distribution) -> Step:
    return Step(
        "That is the first hand. Deal each of the others from what is left, in every way.",
        f"1 − P(no hand) = 1 − {abridged(held.exactly(0))} = {abridged(held.at_least(1))}",
    )
