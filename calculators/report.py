"""A Report is all that a calculator has to say. Every format is drawn from it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import partial
from typing import TypeAlias, TypeVar, overload

from calculators.components import Component, Piece
from calculators.engine.budget import deferred
from calculators.engine.distribution import Distribution
from calculators.engine.exact import Number
from calculators.record import Record

Part = TypeVar("Part")
Cell: TypeAlias = Number | str | None

# Parameters to change in the present question. None restores the default.
Changes: TypeAlias = Mapping[str, str | int | Sequence[str | int] | None]

# In a heatmap's `asks`, these stand for the tapped cell's row name and column key. They are
# private-use characters, which no parameter accepts.
ROW = "\ue000"
COLUMN = "\ue001"


class Kind(Enum):
    """How a value is written. A chance of 0 or 1, even as a float, is impossible or certain."""

    CHANCE = "chance"
    GAIN = "gain"  # a difference between chances, written with its sign
    NUMBER = "number"
    NAME = "name"  # written as it is: row names and words


class Link(Record):
    label: str
    changes: Changes


class Answer(Record):
    """Exact unless `value` is a float or `error` bounds how far off it is. None: there is none."""

    label: str
    value: Number | None
    kind: Kind = Kind.CHANCE
    error: float = 0
    is_idle: bool = False  # it says nothing in this question, so only programs are given it

    @property
    def is_exact(self) -> bool:
        return not (self.value is None or self.error or isinstance(self.value, float))


class Column(Record):
    key: str
    label: str
    kind: Kind = Kind.CHANCE


class Heatmap(Record):
    """Every column after the first, each of one kind. `across` says what the columns count."""

    across: str
    asks: Changes = {}


class Bars(Record):
    """The columns `series` against the row names."""

    series: Sequence[str]
    colours: Sequence[int] = ()  # each one's place in the palette, where that is not its own
    is_coloured_by_row: bool = False


class Lines(Record):
    series: Sequence[str]
    colours: Sequence[int] = ()


class Tap(Record):
    """One thing that tapping a board's space can do. In `asks`, `ROW` stands for the space."""

    label: str
    asks: Changes
    instead: Mapping[Cell, Changes | None] = {}  # None: nothing


class Board(Record):
    """The rows as the spaces of a board, from space 0, shaded by the column `shade`.

    A loop is a ring, and any other board winds upwards, `width` spaces to a row. The table's
    `favourable` rows are marked. The mappings are by row name.
    """

    shade: str
    is_loop: bool
    width: int
    names: Mapping[Cell, str] = {}
    signs: Mapping[Cell, str] = {}  # a few characters, such as "↑38"
    tokens: Mapping[Cell, str] = {}
    taps: Sequence[Tap] = ()
    key: str = ""  # what the signs and tokens mean


Chart: TypeAlias = Heatmap | Bars | Lines | Board


class Table(Record):
    """The first column names the rows, and no two rows have the same name."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    chart: Chart | None = None
    caption: str = ""
    # Where the present question sits: a row name and a column key.
    current_row: Cell = None
    current_column: str | None = None
    favourable: Collection[Cell] = ()  # row names to highlight
    row_links: Mapping[Cell, Changes] = {}
    shortcuts: Sequence[Link] = ()  # one-tap variations, such as other ranges
    beside: str = ""  # the key of a table to stand next to, where there is room
    is_exact: bool = True  # if not, cells are never written as fractions
    row_labels: Mapping[Cell, str] = {}  # for people, in place of names
    best: Collection[tuple[Cell, str]] = ()  # cells to mark, by row name and column key
    distribution: Distribution | None = None  # what the table lists, if it lists one


class Note(Record):
    """An assumption or a caution, shown beside the answer."""

    text: str
    link: Link | None = None
    is_caution: bool = False  # the question may not be the one that was meant, so this stands out


class Reading(Record):
    """How a typed list was understood: "red: 8 faces", and then each of them, in words or drawn."""

    label: str
    parts: Sequence[str] = ()
    component: Component | None = None


class Step(Record):
    """One line of the working, with the asker's own numbers in the formula."""

    text: str
    formula: str = ""
    # By parameter: the words in `text` that restate it, for which a preset has its game's own.
    quotes: Mapping[str, str] = {}


class Advice(Record):
    """What to do, said before the answer `about`: "Roll: worth 449, against 350 banked"."""

    action: str
    about: str
    against: Answer | None = None  # the next best thing; its label follows its figure
    unit: str = ""  # of the figure, where that is not plain points: "brains"


class Key(Record):
    piece: Piece
    changes: Changes | None  # None: it cannot be tapped just now
    is_advised: bool = False
    left: int | None = None  # how many are still to be drawn, where that is shown


class Pad(Record):
    """The keys with which a player taps their way through a turn, right under the advice."""

    prompt: str
    keys: Sequence[Key]
    showing: Sequence[Piece]  # what has been tapped in
    undo: Changes | None  # None: the question does not say what came before
    restart: Changes
    standing: str = ""  # the turn so far, in a few words
    other_prompt: str = ""  # of rarer keys, which are folded away
    other_keys: Sequence[Key] = ()
    restart_label: str = "New turn"


class OnDemand(Mapping[str, Part]):
    """Tables or answers, each made when it is first read. Their keys cost nothing.

    Each is `deferred`, so it comes out the same whichever others are read. Build this after the
    work that every part needs. To merge without making anything, use `joined`.
    """

    def __init__(self, makers: Mapping[str, Callable[[], Part]]) -> None:
        self._makers = {key: deferred(make) for key, make in makers.items()}

    def __getitem__(self, key: str) -> Part:
        return self._makers[key]()

    def __contains__(self, key: object) -> bool:
        return key in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


def joined(*mappings: Mapping[str, Part]) -> OnDemand[Part]:
    """Like `{**first, **second}`, but it reads no value until that is wanted."""
    return OnDemand({key: partial(each.__getitem__, key) for each in mappings for key in each})


class OnDemandList(Sequence[Part]):
    """Notes, readings or working, all made when the first is read."""

    def __init__(self, make: Callable[[], Iterable[Part]]) -> None:
        self._parts = deferred(lambda: list(make()))

    @overload
    def __getitem__(self, index: int) -> Part: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Part]: ...
    def __getitem__(self, index: int | slice) -> Part | Sequence[Part]:
        return self._parts()[index]

    def __len__(self) -> int:
        return len(self._parts())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


class Report(Record):
    """Only the leading answer need be worked out at once: the rest can be `OnDemand`.

    So reading a table, another answer, the notes or the working may raise a `Refusal`.
    """

    question: str  # restated in words
    answers: Mapping[str, Answer]
    lead: str  # the key of the answer that is shown large...
    sentence: str  # ...and the words that follow it: "to roll at least 5 successes on 6 dice"
    tables: Mapping[str, Table]  # the first one leads
    split: Sequence[str] = ()  # keys of chances that add up to 1, shown as one divided bar
    tie: str = ""  # the one of those that is nobody's, and so takes nobody's colour
    readings: Sequence[Reading] = ()
    notes: Sequence[Note] = ()
    working: Sequence[Step] = ()
    advice: Advice | None = None
    pad: Callable[[], Pad] | None = None
