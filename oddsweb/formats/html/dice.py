"""Draws faces, dice, chips and cards as inline SVG. Every template can call these."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from calculators.components import CARD, OTHER_DIE, TOKEN, Component, Piece
from calculators.record import replace
from oddsweb.formats.html.marks import Mark, disc, mark_for

MOST_REPEATED = 4  # marks and numbers on one picture, beyond which like marks are counted
LONGEST_NUMBER = 4


class Outline(NamedTuple):
    """In a square of 32, with the middle and the width of the room inside it."""

    path: str
    middle: float
    room: float


OUTLINES = {
    "d4": Outline("M16 2l15 27H1z", 20.5, 13),
    "d6": Outline("M7 2h18q5 0 5 5v18q0 5-5 5H7q-5 0-5-5V7q0-5 5-5z", 16, 21),
    "d8": Outline("M16 .8L31.2 16 16 31.2 .8 16z", 16, 16),
    "d10": Outline("M16 1l15 14v6L16 31 1 21v-6z", 17.5, 17),
    "d12": Outline("M16 1l15 11-5.7 18H6.7L1 12z", 17, 18),
    "d20": Outline("M16 1l13.5 7.5v15L16 31 2.5 23.5v-15z", 16, 19),
    OTHER_DIE: Outline("M10 2h12l8 8v12l-8 8H10l-8-8V10z", 16, 19),
    TOKEN: Outline(disc(16, 16, 14.5), 16, 19),
    CARD: Outline("M8 1h16q3 0 3 3v24q0 3-3 3H8q-3 0-3-3V4q0-3 3-3z", 16, 18),
}
# By how many there are: where each stands, in steps from the middle.
_PIPS = [
    [],
    [(0, 0)],
    [(1, -1), (-1, 1)],
    [(1, -1), (0, 0), (-1, 1)],
    [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
]
_THREE_ROWS = [(x, y) for y in (-1.45, 0, 1.45) for x in (-0.8, 0.8)]
_PLACES: list[tuple[float, Sequence[tuple[float, float]]]] = [  # with their share of the room
    (1, []),
    (1, [(0, 0)]),
    (0.62, [(-1, -1), (1, 1)]),
    (0.52, [(0, -1), (-1, 1), (1, 1)]),
    (0.52, _PIPS[4]),
    (0.38, _THREE_ROWS[:5]),
    (0.38, _THREE_ROWS),
]
_OPPOSITES = {"black": "white", "white": "black"}


@lru_cache(maxsize=2048)
def face(piece: Piece) -> SafeString:
    """Its picture, named for screen readers. One that cannot be drawn is a tile with its words."""
    return SafeString(_picture(piece, _named(piece.label)) or _tile(piece))


@lru_cache(maxsize=2048)
def named_face(piece: Piece) -> SafeString:
    """Its picture and its count, with its name in view unless the picture spells that out."""
    is_spelled_out = piece.label == piece.number or (piece.shape == CARD and piece.number)
    picture = "" if is_spelled_out else _picture(piece, 'aria-hidden="true"')
    if piece.shape == TOKEN and piece.number and not (picture or is_spelled_out):
        # Its name is in view, so the number alone will do.
        picture = _picture(replace(piece, symbols=()), 'aria-hidden="true"')
    shown = picture + escape(piece.label) if picture else face(piece)
    if piece.copies:
        shown = f"<small>{piece.copies}{'' if '%' in piece.copies else '×'}</small>{shown}"
    return SafeString(f'<span class="named-face">{shown}</span>')


@lru_cache(maxsize=512)
def emblem(component: Component) -> SafeString:
    """One picture for a whole die or bag: a telling face, or else its initial."""
    shown, name = component.emblem, _named(component.name)
    initial = Piece(shown.label, shown.shape, shown.colour, component.name[:1].upper())
    return SafeString(_picture(shown, name) or _picture(initial, name))


@lru_cache(maxsize=512)
def faces(component: Component) -> SafeString:
    """Each different face with its name, and how many there are of it."""
    parts: list[str] = [*map(named_face, component.faces)]
    if component.left_out:
        parts.append(f"<span>and {component.left_out:,} more</span>")
    return SafeString(f'<span class="face-strip">{" ".join(parts)}</span>')


def is_drawable(piece: Piece) -> bool:
    return bool(_picture(piece, ""))


def _named(label: str) -> str:
    return f'role="img" aria-label="{escape(label)}"'


def _tile(piece: Piece) -> str:
    return f'<span class="word-face"{_coloured(piece)}>{escape(piece.label)}</span>'


def _coloured(piece: Piece) -> str:
    return f' data-colour="{escape(piece.colour)}"' if piece.colour else ""


def _picture(piece: Piece, attributes: str) -> str:
    """Empty unless all that the piece shows can be drawn."""
    things = _things(piece)
    if things is None or piece.shape not in OUTLINES:
        return ""
    outline = OUTLINES[piece.shape]
    if any(piece.colour in name.split() for name, _ in piece.symbols):
        # In "white shield" it is the mark that is white, and so its ground is black.
        piece = replace(piece, colour=_OPPOSITES.get(piece.colour, piece.colour))
    if piece.has_pips:
        pips = (disc(16 + 7 * x, 16 + 7 * y, 2.8) for x, y in _PIPS[int(piece.number)])
        inside = f'<path d="{"".join(pips)}"/>'
    else:
        inside = _arranged(things, outline, is_upright=piece.shape == CARD)
    return (
        f'<svg class="die" viewBox="0 0 32 32"{_coloured(piece)} {attributes}>'
        f'<path class="body" d="{outline.path}"/>{inside}</svg>'
    )


def _things(piece: Piece) -> list[Mark | str] | None:
    """What is on it: a number, and marks. Many of one mark are a number and that mark."""
    things: list[Mark | str] = [piece.number] if piece.number else []
    is_crowded = len(things) + sum(times for _, times in piece.symbols) > MOST_REPEATED
    for name, times in piece.symbols:
        mark = mark_for(name)
        if mark is None:
            return None
        things += [str(times), mark] if is_crowded and times > 1 else [mark] * times
    is_too_long = any(isinstance(each, str) and len(each) > LONGEST_NUMBER for each in things)
    return None if is_too_long or len(things) >= len(_PLACES) else things


def _arranged(things: list[Mark | str], outline: Outline, is_upright: bool) -> str:
    share, places = _PLACES[len(things)]
    size, step = outline.room * share, outline.room * 0.27
    if is_upright and len(things) == 2:
        size, step, places = 13, 6.5, [(0, -1), (0, 1)]
    return "".join(
        _thing(thing, 16 + step * x, outline.middle + step * y, size)
        for thing, (x, y) in zip(things, places, strict=True)
    )


def _thing(thing: Mark | str, x: float, y: float, size: float) -> str:
    if isinstance(thing, str):
        height = min(18, size * min(1.1, 1.65 / len(thing)))
        place = f'x="{x:.3g}" y="{y + 0.36 * height:.3g}" font-size="{height:.3g}"'
        return f"<text {place}>{escape(thing)}</text>"
    filled = f'<path d="{thing.filled}"/>' if thing.filled else ""
    lines = f'<path class="strokes" d="{thing.lines}"/>' if thing.lines else ""
    tint = f' data-tint="{thing.tint}"' if thing.tint else ""
    corner = f"{x - size / 2:.3g} {y - size / 2:.3g}"
    return f'<g{tint} transform="translate({corner}) scale({size / 24:.2g})">{filled}{lines}</g>'
