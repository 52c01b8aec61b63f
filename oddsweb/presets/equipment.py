"""A game's dice, bags and decks: as it states them, or else read from its questions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256

from calculators import registry
from calculators.components import CARD, OTHER_DIE, TOKEN, Component, Piece
from calculators.forms.query import read_query
from calculators.notation.names import BLANK
from calculators.record import Record, replace
from oddsweb.answering.components import components_of
from oddsweb.formats.html.dice import is_drawable
from oddsweb.presets.kinds import Kind
from oddsweb.presets.pieces import in_shape, read_pieces

MOST_COMPONENTS = 12
HANDFUL = 3
_MOST_NUMBERS = 20
_THE_REST = "other"

# A calculator's name, and a canonical query string.
Asked = tuple[str, str]


class Equipment(Record):
    game: str = ""  # its name, which decides how its ordinary dice have fallen
    kind: str = ""
    stated: str = ""  # the game's own list, which takes the place of what its questions roll

    @property
    def has_cards(self) -> bool:
        """If so, whatever its questions draw from is a deck."""
        shapes = [each.emblem.shape for each in read_pieces(self.stated)]
        return CARD in shapes or (self.kind == Kind.CARDS and not shapes)

    def components(self, questions: Iterable[Asked]) -> Sequence[Component]:
        """Those of the first question that has any, and each further die.

        Later bags tend to be the first one again, or a part of it. A later die of no real shape
        stands for a chance, such as the 36 ways in which two dice fall.
        """
        if self.stated:
            return read_pieces(self.stated)
        found: dict[object, Component] = {}
        for question in questions:
            is_first = not found
            for each in _components(*question, self.kind):
                is_real_die = each.emblem.shape not in (TOKEN, CARD, OTHER_DIE)
                if (is_first or is_real_die) and not _is_summary(each):
                    # The dice called "first" and "second" are the same, if their faces are.
                    found.setdefault(frozenset(each.faces), each)
        return [*found.values()][:MOST_COMPONENTS]

    def handful(self, questions: Iterable[Asked]) -> Sequence[Piece]:
        """A few pieces that stand for the game."""
        if self.stated:
            return self._handful_of(read_pieces(self.stated))
        best: Sequence[Piece] = []
        for question in questions:
            best = max(best, self._handful_of(_components(*question, self.kind)), key=len)
            if len(best) == HANDFUL:
                break
        return best

    def _handful_of(self, components: Sequence[Component]) -> Sequence[Piece]:
        choices = [_telling_pieces(each, self.game) for each in components]
        if not any(choices):
            choices = [[*map(_with_initial, _faces_shown(each))] for each in components]
        in_turn = (each[n] for n in range(HANDFUL) for each in choices if n < len(each))
        return [*dict.fromkeys(in_turn)][:HANDFUL]


@lru_cache(maxsize=2048)
def _components(name: str, parameters: str, kind: str) -> Sequence[Component]:
    if name not in registry.NAMES:
        return ()
    found = components_of(registry.calculator(name), read_query(parameters))
    return tuple(map(_as_cards, found) if kind == Kind.CARDS else found)


def _as_cards(component: Component) -> Component:
    """In a card game, what is drawn from a bag is a card."""
    if component.emblem.shape != TOKEN:
        return component
    return replace(in_shape(component, CARD), name="deck")


def _is_summary(component: Component) -> bool:
    """Such as "9 out, 38 other", which says nothing of what is in the box."""
    return any(each.label == _THE_REST for each in component.faces)


def _telling_pieces(component: Component, seed: str) -> list[Piece]:
    if component.is_ordinary:
        numbers = map(str, range(1, int(component.emblem.number) + 1)[-_MOST_NUMBERS:])
        fallen = sorted(
            numbers, key=lambda n: sha256(f"{n}{seed}{component.name}".encode()).digest()
        )
        return [replace(component.emblem, label=number, number=number) for number in fallen]
    return sorted(filter(is_drawable, _faces_shown(component)), key=lambda each: not each.symbols)


def _faces_shown(component: Component) -> list[Piece]:
    faces = [each for each in component.faces if each.shape and each.label != BLANK]
    return [replace(each, copies="") for each in faces]


def _with_initial(piece: Piece) -> Piece:
    """For a game none of whose symbols has a picture."""
    initial = "" if piece.label == _THE_REST else piece.label[:1].upper()
    return Piece(piece.label, piece.shape, piece.colour, initial)
