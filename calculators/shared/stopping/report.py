"""The one report of every roll-or-stop calculator."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from calculators.components import Piece
from calculators.engine.budget import deferred
from calculators.engine.chain import Figure, Rounded, error_of
from calculators.engine.chain.rules import Amount
from calculators.engine.refusal import Invalid, Refusal
from calculators.report import (
    Advice,
    Answer,
    Key,
    Kind,
    Note,
    OnDemand,
    OnDemandList,
    Pad,
    Report,
    Step,
    Table,
)
from calculators.shared.stopping import tables
from calculators.shared.stopping.entry import spelled
from calculators.shared.stopping.play import BUST, Game, Outlook, Play, play_from
from calculators.shared.stopping.turn import Turn
from calculators.shared.words import counted

BEST_PLAY = Note("Best play means the best average for this turn, not the best chance to win.")
_ANSWERS = {
    "mean": ("The turn, on average", Kind.NUMBER),
    "bust_next": ("The next go busts", Kind.CHANCE),
    "stop_now": ("Stop now", Kind.NUMBER),
    "go_on": ("Go on", Kind.NUMBER),
    "busts": ("The turn ends in a bust", Kind.CHANCE),
    "best": ("With best play", Kind.NUMBER),
    "cost": ("Lost by your rule", Kind.NUMBER),
}
_ALWAYS = ("mean", "bust_next", "stop_now", "go_on", "busts")
_MOST_OPTION_KEYS = 8


def report(turn: Turn[Any]) -> Report:
    if turn.entry.tapped:
        more = turn.entry.size - len(turn.entry.tapped)
        return _without_play(turn, f"Tap in {more} more", {})
    if turn.bust_worth is not None:
        worth = turn.bust_worth
        return _without_play(turn, turn.words.bust, {"mean": worth, "stop_now": worth, "busts": 1})
    positions = [option.position for option in turn.options] or [turn.position]
    play = play_from(turn.game, positions, turn.chart.positions)
    outlooks = [Outlook(play, position) for position in positions]
    ranked = sorted(zip(turn.options, outlooks, strict=False), key=lambda each: -each[1].mean)
    outlook = ranked[0][1] if ranked else outlooks[0]
    if turn.best_play and outlook.chain.never_ends():
        raise Invalid("With this rule, the turn may never end.", field="stop")
    figures = _figures(turn, outlook)
    idle = set()
    if not outlook.goes_on:
        idle.add("busts")  # its 0% would seem to deny the risk that is the reason to stop
    if not turn.game.can_stop(outlook.position):
        idle.add("stop_now")
    return Report(
        question=turn.question,
        answers=OnDemand(
            {key: partial(_answer, key, figures[key], key in idle) for key in figures}
        ),
        lead="mean",
        sentence="on average from this turn",
        advice=_advice(turn, outlook, ranked),
        pad=partial(_pad, turn, ranked),
        tables=OnDemand(_tables(turn, outlook, ranked)),
        notes=OnDemandList(lambda: _notes(turn, figures)),
        working=OnDemandList(lambda: _working(turn, play)),
    )


def _without_play(turn: Turn[Any], action: str, figures: Mapping[str, Amount]) -> Report:
    """There is nothing to decide while a roll is being tapped in, or after a bust."""
    return Report(
        question=turn.question,
        answers={key: _answer(key, partial(figures.get, key), is_idle=True) for key in _ALWAYS},
        lead="mean",
        sentence="for this turn",
        advice=Advice(action, "mean", unit=turn.words.said_unit),
        pad=partial(_pad, turn, []),
        tables={},
        notes=[BEST_PLAY, *turn.notes],
        working=turn.rules,
    )


def _answer(key: str, find: Callable[[], Figure | int | None], is_idle: bool) -> Answer:
    label, kind = _ANSWERS[key]
    figure = find()
    return Answer(label, figure, kind, error_of(figure), is_idle=is_idle)


def _figures(turn: Turn[Any], outlook: Outlook[Any]) -> dict[str, Callable[[], Figure | None]]:
    figures: dict[str, Callable[[], Figure | None]] = {
        "mean": lambda: outlook.mean,
        "bust_next": lambda: outlook.bust_next,
        "stop_now": lambda: Fraction(outlook.stop_now),
        "go_on": lambda: outlook.go_on,
        "busts": lambda: outlook.chain.chance(BUST),
    }
    if turn.best_play:
        best = deferred(partial(_best_mean, turn.best_play))
        figures |= {"best": best, "cost": lambda: _difference(best(), outlook.mean)}
    return figures


def _best_mean(best_play: Callable[[], tuple[Game[Any], Any]]) -> Figure | None:
    """None where a rule of thumb can be followed, but no best play can be found."""
    try:
        game, position = best_play()
        return Outlook(Play(game, [position]), position).mean
    except Refusal:
        return None


def _difference(best: Figure | None, mean: Figure) -> Figure | None:
    if best is None:
        return None
    if error := error_of(best) + error_of(mean):
        return Rounded(max(0.0, float(best - mean)), error)
    return best - mean


def _advice(turn: Turn[Any], outlook: Outlook[Any], ranked: tables.Ranked) -> Advice:
    words = turn.words
    action = words.go if outlook.goes_on else words.stop
    if outlook.state[0] == BUST:
        action = words.bust
    if ranked:
        action = f"{ranked[0][0].label}, then {action.lower()}"
    if turn.best_play:
        action += ", by your rule"
    against = None
    if outlook.goes_on and turn.game.can_stop(outlook.position):
        # With nothing to bank, stopping is no rival.
        against = Answer("banked", outlook.stop_now, Kind.NUMBER) if outlook.stop_now else None
    elif not outlook.goes_on and outlook.go_on is not None:
        against = Answer(f"for {words.going}", outlook.go_on, Kind.NUMBER, error_of(outlook.go_on))
    return Advice(action, "mean", against, words.said_unit)


def _pad(turn: Turn[Any], ranked: tables.Ranked) -> Pad:
    entry = turn.entry
    prompt, keys = turn.words.prompt, entry.keys()
    showing, undo = [*turn.showing], turn.undo
    if entry.tapped:
        showing += entry.shown(entry.tapped)
        undo = {"tapped": spelled(entry.tapped[:-1])}
    elif ranked:
        prompt, keys = "Tap what you do", _option_keys(ranked)
    elif turn.bust_worth is not None or not turn.game.can_go(turn.position):
        prompt, keys = "The turn is over", [Key(key.piece, None) for key in keys]
    other_keys: Sequence[Key] = turn.other_keys() if turn.other_keys else ()
    restart = {"tapped": None, **turn.restart}
    return Pad(prompt, keys, showing, undo, restart, turn.standing, turn.other_prompt, other_keys)


def _option_keys(ranked: tables.Ranked) -> list[Key]:
    """The best few. The table of options links to them all."""
    return [
        Key(Piece(option.label), option.changes, is_advised=place == 0)
        for place, (option, _) in enumerate(ranked[:_MOST_OPTION_KEYS])
    ]


def _tables(
    turn: Turn[Any], outlook: Outlook[Any], ranked: tables.Ranked
) -> dict[str, Callable[[], Table]]:
    makers: dict[str, Callable[[], Table]] = {}
    if ranked:
        makers["options"] = partial(tables.options, turn, ranked)
    makers["policy"] = partial(tables.policy, turn, outlook.play)
    makers["distribution"] = partial(tables.spread, turn, outlook)
    return makers


def _notes(turn: Turn[Any], figures: Mapping[str, Callable[[], Figure | None]]) -> Iterator[Note]:
    if "cost" in figures:
        cost = figures["cost"]()
        if cost is None:
            yield Note("No best play was found to compare your rule with: going on may never end.")
        elif cost <= error_of(cost):
            yield Note("From here, your rule is as good as best play.")
        else:
            yield Note(f"From here, your rule loses {_rounded(cost)} a turn against best play.")
    yield BEST_PLAY
    yield from turn.notes


def _rounded(figure: Figure) -> str:
    if figure < 0.1:
        return f"{float(figure):.2g}"
    return f"{float(figure):,.2f}"


def _working(turn: Turn[Any], play: Play[Any]) -> Iterator[Step]:
    yield from turn.rules
    choice = "the better of stopping and going on, and a tie stops"
    if turn.best_play:
        choice = "what your rule makes of it"
    yield Step(
        "Going on is worth the average of the positions that it can lead to. A position is worth "
        f"{choice}. Work back from the end of the turn.",
        counted(len(play.game.reached), "position"),
    )
