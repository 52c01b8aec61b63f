"""The question that every roll-or-stop calculator asks: a game, and where its turn stands."""

from collections.abc import Callable, Sequence
from typing import Generic

from calculators.components import Piece
from calculators.engine.chain.rules import Amount
from calculators.record import Record
from calculators.report import Changes, Key, Note, Step
from calculators.shared.stopping.entry import Entry
from calculators.shared.stopping.play import Game, Position


class Option(Record, Generic[Position]):
    """One thing to do with the roll on the table."""

    label: str  # "Keep 1, 5"
    position: Position
    changes: Changes


class Words(Record):
    unit: str  # what is scored, as a heading: "Points"
    is_said: bool = False  # whether the advice names that unit too
    go: str = "Roll"
    going: str = "rolling"
    stop: str = "Stop"
    bust: str = "Bust"
    prompt: str = "Tap what you rolled"

    @property
    def said_unit(self) -> str:
        return self.unit.lower() if self.is_said else ""


class Chart(Record, Generic[Position]):
    """How the stopping chart sorts positions: into rows, and by a score within each."""

    heading: str
    row: Callable[[Position], tuple[object, str] | None]  # its order and name; None leaves it out
    score: Callable[[Position], Amount]
    caption: str = ""
    positions: Sequence[Position] = ()  # to chart, besides those that the turn can reach


class Turn(Record, Generic[Position]):
    game: Game[Position]
    position: Position  # before the roll on the table, if there is one
    question: str
    standing: str  # the turn so far, in a few words
    words: Words
    entry: Entry
    restart: Changes
    chart: Chart[Position]
    rules: Sequence[Step]  # for the working
    options: Sequence[Option[Position]] = ()
    bust_worth: Amount | None = None  # given if the turn has ended in a bust
    showing: Sequence[Piece] = ()
    undo: Changes | None = None
    notes: Sequence[Note] = ()
    band: Callable[[Amount], int] = int  # a final score's row in the table of them
    band_unit: str = ""
    # If `game` plays by a rule of thumb: the game without it, and this position there.
    best_play: Callable[[], tuple[Game[Position], Position]] | None = None
    other_prompt: str = ""
    other_keys: Callable[[], Sequence[Key]] | None = None
