"""A face list as parts: a label and a count for each entry. Dice and bags both use it."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from calculators.components import CARD, Piece, Style
from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.editor import Parts
from calculators.forms.renaming import Renaming, renamed
from calculators.notation.conditions.tree import Name
from calculators.notation.faces import Face, FaceEntry, FaceList
from calculators.notation.faces.entries import EntryReader
from calculators.notation.faces.face_list import weight_text
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.names import DECK, in_quotes
from calculators.notation.typed import quoted, read_fraction, tidy
from calculators.record import Record

MOST_ENTRIES = 64  # more would not fit in an address, so they are edited as text
Content = Face | range | tuple[Face, ...]


class EntryView(Record):
    label: str
    count: str
    was: str  # the label by which the question knows it among all the dice
    was_in_row: str  # and within its own row
    piece: Piece


def split_faces(faces: FaceList) -> list[dict[str, str]] | None:
    if len(faces.entries) > MOST_ENTRIES:
        return None
    has_signs = any(entry.label.startswith("-") for entry in faces.entries)
    entries = []
    for entry in faces.entries:
        label = _label(entry)
        if has_signs and entry.label[0] in "123456789":
            label = f"+{label}"
        count = weight_text(entry.weight) + ("%" if entry.is_percentage else "")
        entries.append({"label": label, "count": count, "was": label, "was_in_row": label})
    return entries


def entries_in(parts: Parts) -> list[Parts]:
    """Choosing an ordinary die replaces them all."""
    if usual := parts.text("usual"):
        with suppress(Refusal):
            return [*map(Parts, split_faces(parse_faces(usual)) or ())]
    return parts.items("entries")


def join_faces(parts: Parts) -> FaceList | None:
    if len(entries_in(parts)) > MOST_ENTRIES:
        raise Invalid(f"The editor holds {MOST_ENTRIES} entries. Give a longer list as text.")
    entries = [_entry(each) for each in entries_in(parts) if each.text("label").strip()]
    return FaceList(tuple(entries)) if entries else None


def view_faces(parts: Parts, style: Style) -> list[EntryView]:
    return [
        EntryView(
            entry.text("label"),
            entry.text("count", "1"),
            entry.text("was"),
            entry.text("was_in_row"),
            _piece(entry.text("label"), style),
        )
        for entry in entries_in(parts) or [Parts()]
    ]


def _piece(label: str, style: Style) -> Piece:
    """Only words, unless the label is one face."""
    with suppress(Refusal):
        if label.strip() and isinstance(face := _content(label), Face):
            return style.piece(face)
    if label == DECK:
        return Piece("52-card decks", CARD, symbols=(("spades", 1),))
    return Piece(label)


def follow_faces(parts: Parts, row: str, elsewhere: Collection[str], into: Renaming) -> Parts:
    """Notes the symbols that were renamed, and gives parts that remember their new names."""
    entries = entries_in(parts)
    symbols = [_symbols(entry.text("label")) for entry in entries]
    followed = []
    for place, entry in enumerate(entries):
        beside = {name for other, names in enumerate(symbols) if other != place for name in names}
        fields = dict(entry.fields)
        for key, scope, taken in (("was_in_row", row, beside), ("was", "", {*beside, *elsewhere})):
            pairs = renamed(_symbols(entry.text(key)), symbols[place], taken)
            if pairs is None:
                continue
            fields[key] = entry.text("label")
            if scope or key == "was":
                into.symbols |= {Name(old, scope): new for old, new in pairs.items()}
        followed.append(fields)
    return Parts({**parts.fields, "usual": "", "entries": followed})


def _symbols(label: str) -> Sequence[str]:
    with suppress(Refusal):
        if label.strip() and isinstance(face := _content(label), Face):
            return [*face.symbols]
    return []


def _entry(parts: Parts) -> FaceEntry:
    label, count = parts.text("label"), tidy(parts.text("count", "1")) or "0"
    weight = read_fraction(count.removesuffix("%").strip())
    if weight < 0:
        raise Invalid(f"The number of {quoted(label)} cannot be negative.")
    return FaceEntry(_content(label), weight, is_percentage=count.endswith("%"))


def _content(label: str) -> Content:
    """A number, a range or symbols joined by "+". Whatever else it is, it is a name."""
    label = tidy(label)
    with suppress(Refusal):
        return _as_notation(label)
    if re.fullmatch(r"[-+\d.,/ ]+", label):
        raise Invalid(
            f"{quoted(label)} is neither a whole number nor a range such as 1..6. To use it as a "
            "name, put it in quotes."
        )
    return _as_notation("+".join(map(_term, label.split(" + "))))


def _term(text: str) -> str:
    with suppress(Refusal):
        if isinstance(_as_notation(text), Face):
            return text
    return in_quotes(text)


def _as_notation(text: str) -> Content:
    return EntryReader(text, 0, len(text)).read_content()


def _label(entry: FaceEntry) -> str:
    """As a player would type it, without quotes or underscores, if that means the same."""
    face = entry.content
    if isinstance(face, Face) and face.number is None and set(face.symbols.values()) == {1}:
        for plain in (" + ".join(face.symbols).replace("_", " "), " + ".join(face.symbols)):
            with suppress(Refusal):
                if _content(plain) == face:
                    return plain
    return entry.label
