"""A designer's game as a turn, for the report that all the roll-or-stop calculators share."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from calculators.choices.push.odds import game_of
from calculators.choices.push.rules import PushGame, Rules
from calculators.components import Piece, Style, colour_in
from calculators.engine.refusal import TooLarge
from calculators.notation.conditions import Condition
from calculators.notation.faces import Face
from calculators.record import Record, replace
from calculators.report import Changes, Key, Report, Step
from calculators.shared import gone
from calculators.shared.stopping import report as shared
from calculators.shared.stopping.entry import Entry, Faces, spelled
from calculators.shared.stopping.turn import Chart, Turn, Words
from calculators.shared.words import counted, listed

MOST_KEYS = 60
MOST_TAPS = 12  # in one go
_MOST_SHOWN = 14
_MOST_COUNTED = 3
_DICE = Words("Score")
_BAG = Words("Score", go="Draw", going="drawing", prompt="Tap what you drew")


class Question(Record):
    rules: Rules
    tapped: Faces


def report(question: Question) -> Report:
    try:
        return shared.report(_turn(question.rules, question.tapped))
    except TooLarge as refusal:
        if not (question.rules.is_bag or refusal.field):
            refusal.message += (
                " If going on is always right, there is no best play. Otherwise give the turn a "
                "last go, with a bust or a rule of your own such as “or total > 100”."
            )
        raise


def _turn(rules: Rules, tapped: Faces) -> Turn[Any]:
    have = [face for _, face in rules.have]
    game: PushGame = PushGame()  # there is nothing to play yet, or any more
    if not (tapped or rules.has_bust):
        game = game_of(rules)
    is_counting = rules.is_bag and rules.per_go == 1
    return Turn(
        game,
        game.start,
        question=_question(rules),
        standing=_standing(rules),
        words=_BAG if rules.is_bag else _DICE,
        entry=_entry(rules, tapped),
        restart={"have": None, "stake": None},
        chart=Chart(
            "Pieces that would bust you" if is_counting else "The next go busts",
            row=lambda position: _row(game.risk(position)),
            score=game.banked,
            caption="By your score, for the rest of this turn.",
        ),
        rules=[*_working(rules)],
        bust_worth=rules.value_now(rules.consolation) if rules.has_bust else None,
        showing=[_piece(face, rules) for face in have[-_MOST_SHOWN:]],
        undo={"have": spelled(have[: -rules.per_go])} if have else None,
        best_play=partial(_best_play, rules) if rules.stop else None,
        other_prompt="Tap what has gone elsewhere",
        other_keys=partial(_gone_keys, rules) if rules.is_bag and not tapped else None,
    )


def _standing(rules: Rules) -> str:
    """With the counts of the symbols that bust, which the player would have to add up."""
    facts = [f"Score so far: {rules.value_now(rules.score):,}"]
    symbols = rules.rows[0].faces.symbols
    counted_up = [name for name in rules.bust.names if name.word in symbols]
    if len(counted_up) <= _MOST_COUNTED:
        for name in counted_up:
            if count := rules.value_now(Condition.of(name)):
                facts.append(f"{str(Condition.of(name)).capitalize()}: {count:,}")
    if rules.gone:
        facts.append(f"Gone elsewhere: {rules.gone.total():,}")
    return ". ".join(facts)


def _best_play(rules: Rules) -> tuple[PushGame, Any]:
    game = game_of(replace(rules, stop=None))
    return game, game.start


def _row(risk: Fraction | int) -> tuple[object, str]:
    if isinstance(risk, int):
        return risk, str(risk)
    tenths = round(1000 * risk)
    if risk in (0, 1):
        return 1000 * risk, f"{100 * risk}%"
    tenths = min(max(tenths, 1), 999)
    return tenths, f"{tenths / 10:.1f}%"


def _piece(face: Face, rules: Rules) -> Piece:
    """A face that several kinds of dice share is drawn as on the first, without its colour."""
    rows = [row for row in rules.rows if face in row.faces.weights]
    if rules.is_bag:
        return Style.of_bag(rows[0].faces).piece(face)
    colour = colour_in(rows[0].name) if len(rows) == 1 else ""
    return Style.of_die(rows[0].faces, colour).piece(face)


def _faces(rules: Rules) -> dict[str, Face]:
    """Those that get a key, by their spelling. None does if they are too many."""
    faces = {face: None for row in rules.rows for face in row.faces.weights}
    if len(faces) > MOST_KEYS or rules.per_go > MOST_TAPS:
        return {}
    return {str(face).lower(): face for face in faces}


def _entry(rules: Rules, tapped: Faces) -> Entry:
    faces = _faces(rules)
    have = [face for _, face in rules.have]

    def can_follow(before: Faces, name: str) -> bool:
        if rules.is_bag:
            return before.count(name) < rules.in_bag[faces[name]]
        dice = [row for row in rules.rows for _ in range(row.count)]
        return faces[name] in dice[len(before)].faces.weights

    def entered(names: Faces) -> Changes:
        return {"have": spelled([*have, *(faces[name] for name in names)])}

    size = min(rules.per_go, rules.in_bag.total()) if rules.is_bag else rules.per_go
    pieces = {name: _piece(face, rules) for name, face in faces.items()}
    return Entry(pieces, size, tapped, entered, can_follow)


def _gone_keys(rules: Rules) -> Sequence[Key]:
    def tap(face: Face) -> Changes | None:
        if not rules.in_bag[face]:
            return None
        return {"gone": gone.spelled(gone.with_another(rules.gone, face), rules.rows[0].faces)}

    keys = [Key(_piece(face, rules), tap(face)) for face in _faces(rules).values()]
    return [*keys, Key(Piece("Put them all back"), {"gone": None} if rules.gone else None)]


def _one_go(rules: Rules) -> str:
    if rules.is_bag:
        return f"Draw {rules.per_go:,} at a go from {counted(rules.rows[0].faces.size, 'piece')}"
    return f"Roll {listed([*map(str, rules.rows)])} at each go"


def _question(rules: Rules) -> str:
    parts = [_one_go(rules), f"bust: {rules.bust.as_test()}", f"score: {rules.score.as_value()}"]
    if rules.consolation.root != 0:
        parts.append(f"a bust is worth {rules.consolation.as_value()}")
    if rules.stop:
        parts.append(f"stop: {rules.stop.as_test()}")
    if rules.stake:
        parts.append(f"{rules.stake:,} at stake")
    if rules.have:
        parts.append(f"so far: {spelled([face for _, face in rules.have])}")
    if rules.gone:
        parts.append(f"gone: {gone.spelled(rules.gone, rules.rows[0].faces)}")
    return "; ".join(parts)


def _working(rules: Rules) -> Iterator[Step]:
    bust, score, worth = rules.bust.as_test(), rules.score.as_value(), rules.consolation.as_value()
    yield Step(f"{_one_go(rules)}. It is a bust if {bust}.", quotes={"bust": bust})
    yield Step(f"Stopping is worth {score}.", quotes={"score": score})
    yield Step(f"A bust is worth {worth}.", quotes={"consolation": worth})
    if rules.stop:
        stop = rules.stop.as_test()
        yield Step(f"Your rule stops if {stop}.", quotes={"stop": stop})
