from collections.abc import Iterator, Sequence
from functools import partial

from calculators.choices.rerolls import tables
from calculators.choices.rerolls.goals import to_beat, to_get
from calculators.choices.rerolls.odds import Keep, Play
from calculators.choices.rerolls.one_more import one_more
from calculators.choices.rerolls.showing import spelled_by_row
from calculators.choices.rerolls.turn import OURS, THEIRS, Turn
from calculators.notation.conditions.tree import Name
from calculators.notation.hands import can_show
from calculators.notation.rows.dice import DiceRow
from calculators.record import replace
from calculators.report import Advice, Answer, Note, OnDemand, OnDemandList, Reading, Report, Step
from calculators.shared.cautions import foregone, misreadings
from calculators.shared.symbols.readings import dice_words, row_reading, row_title
from calculators.shared.words import abridged, counted, dice_text, listed


def report(turn: Turn) -> Report:
    play = Play(turn)
    keeps: list[Keep] = []
    action = ""
    if turn.unrolled:
        sentence = aim(turn) + still_to_roll(turn)
        keeps_table = partial(tables.likely_keeps, play)
    else:
        keeps = play.ranked_keeps()
        action, remark = advice(play, keeps[0])
        sentence = aim(turn) + remark
        keeps_table = partial(tables.ranked_keeps, play, keeps)
    kind = tables.worth_column(turn).kind
    answers = {"best": Answer("With best play", play.plan.best, kind)}
    if turn.rerolls and turn.unrolled:
        answers["no_reroll"] = Answer("Without a reroll", play.plan.without_rerolls, kind)
    makers = {"keeps": keeps_table, "by_rerolls": partial(tables.by_rerolls, play)}
    if not turn.have:
        makers["one_more"] = partial(one_more, play)
    return Report(
        question=question(play),
        answers=answers,
        lead="best",
        sentence=sentence,
        tables=OnDemand(makers),
        readings=OnDemandList(lambda: readings(turn)),
        notes=OnDemandList(lambda: [*cautions(play), *notes(turn, keeps)]),
        working=OnDemandList(lambda: working(play, keeps)),
        advice=Advice(action, "best") if action else None,
    )


def readings(turn: Turn) -> list[Reading]:
    rows = [*turn.rows, *turn.against]
    if len(rows) == 1:
        return [row_reading("Each die", rows[0])]
    return [row_reading(row_title(rows, place), row) for place, row in enumerate(rows)]


def question(play: Play) -> str:
    turn = play.turn
    text = dice_text(turn.dice)
    if len(turn.rows) > 1 or turn.against:
        text = _side(turn.rows)
    if any(play.showing):
        text += f" showing {spelled_by_row(turn.rows, play.showing)}"
    text += f", with {counted(turn.rerolls, 'reroll')}"
    if turn.rerolls and turn.most_rerolled < turn.dice:
        text += f" of at most {dice_text(turn.most_rerolled)}"
    if turn.locked:
        text += f", never of {listed([entry.label for entry in turn.locked], 'or')}"
    if turn.until:
        text += f", and none once {turn.until.as_test()}"
    if turn.against:
        text += f", against {_side(turn.against)} rolled afterwards"
    if turn.is_goal:
        return f"{text}; goal: {turn.aim.as_test()}"
    return f"{text}; score: {turn.aim.as_value()}"


def _side(rows: Sequence[DiceRow]) -> str:
    """Without the names that were given only for the goal to use."""
    plain = [replace(row, name="") if row.name in (OURS, THEIRS) else row for row in rows]
    return listed([*map(dice_words, plain)])


def aim(turn: Turn) -> str:
    if turn.is_goal and turn.against:
        return to_beat(turn.aim, turn.rows, turn.against)
    if turn.is_goal:
        return to_get(turn.aim, turn.dice)
    return f"on average for {turn.aim.as_value()}"


def advice(play: Play, keep: Keep) -> tuple[str, str]:
    """What to do, if there is a choice, and how the sentence ends."""
    turn = play.turn
    if turn.is_goal and play.plan.without_rerolls == 1:
        return "Keep all the dice", ", which you have"
    if not turn.rerolls:
        return "", ": no rerolls are left"
    if play.plan.is_final:
        return "", ": the rolling is over"
    if turn.is_goal and play.plan.best == 0:
        return "", ", whatever you keep"
    if keep.size == turn.dice:
        return "Keep all the dice", ""
    if not keep.size:
        return "Reroll all the dice", ""
    return f"Keep {tables.keep_name(turn, keep)}", ", rerolling the rest"


def still_to_roll(turn: Turn) -> str:
    dice = dice_text(turn.unrolled)
    if turn.unrolled < turn.dice:
        return f", with {dice} still to roll and then {counted(turn.rerolls, 'reroll')}"
    if turn.rerolls:
        return f", rolling {dice} up to {turn.rerolls + 1:,} times"
    return f", rolling {dice} once"


def cautions(play: Play) -> Iterator[Note]:
    turn = play.turn
    if turn.is_goal and not any(play.showing):
        yield from foregone(play.plan.without_rerolls)
    yield from misreadings(turn.aim_name, turn.aim, turn.is_goal)


def notes(turn: Turn, keeps: Sequence[Keep]) -> Iterator[Note]:
    for name in turn.aim.names:
        if _is_on_both_sides(turn, name):
            yield Note(f"“{name}” looks at the opposing dice as well as yours.")
    if not turn.rerolls:
        return
    ties = [keep for keep in keeps[1:] if keep.worth == keeps[0].worth]
    if ties and len(ties) < len(keeps) - 1 and keeps[0].size < turn.dice:
        yield Note(f"Just as good: keep {tables.keep_name(turn, ties[0]).lower()}.")
    yield Note(
        f"This plays for the {turn.aim_name} alone. Kept dice may be "
        "rerolled later, and you may stop at any time."
    )


def _is_on_both_sides(turn: Turn, name: Name) -> bool:
    return all(any(can_show(row, name) for row in side) for side in (turn.rows, turn.against))


def working(play: Play, keeps: Sequence[Keep]) -> Iterator[Step]:
    turn = play.turn
    worth = "1 if it meets the goal, and 0 if not" if turn.is_goal else "its score"
    if turn.against:
        worth += ", averaged over the opposing roll"
    yield Step(
        f"With no reroll left, a hand is worth {worth}. Order does not matter, and nor do faces "
        "that count the same.",
        f"{dice_text(turn.dice)}, {counted(len(play.kinds), 'kind')} of face: "
        f"{counted(play.plan.hand_count, 'hand')}",
    )
    if turn.rerolls:
        yield Step(
            "A keep is worth the average of the hands that it can become, and a hand is worth its "
            f"best keep. Work back through {counted(turn.rerolls, 'reroll')}."
        )
    if keeps:
        yield Step(
            f"Take the best of {counted(len(keeps), 'possible keep')}.",
            f"{tables.keep_name(turn, keeps[0])} → {abridged(play.plan.best)}",
        )
    else:
        yield Step(
            f"Average over the coming roll of {dice_text(turn.unrolled)}.",
            abridged(play.plan.best),
        )
