"""A report on a bag, for a game in which that bag is a deck of cards."""

from collections.abc import Callable, Sequence
from functools import partial

from calculators.components import CARD, TOKEN, Piece
from calculators.record import replace
from calculators.report import Key, OnDemandList, Pad, Reading, Report
from oddsweb.presets.pieces import in_shape


def with_cards(report: Report) -> Report:
    return replace(
        report,
        readings=OnDemandList(lambda: map(_reading, report.readings)),
        pad=partial(_pad, report.pad) if report.pad else None,
    )


def _reading(reading: Reading) -> Reading:
    if reading.component is None or reading.component.emblem.shape != TOKEN:
        return reading
    label = reading.label.replace("Bag", "Deck").replace("token", "card")
    return replace(reading, label=label, component=in_shape(reading.component, CARD))


def _pad(make: Callable[[], Pad]) -> Pad:
    pad = make()
    showing = [*map(_card, pad.showing)]
    return replace(pad, keys=_keys(pad.keys), other_keys=_keys(pad.other_keys), showing=showing)


def _keys(keys: Sequence[Key]) -> list[Key]:
    return [replace(key, piece=_card(key.piece)) for key in keys]


def _card(piece: Piece) -> Piece:
    return replace(piece, shape=CARD) if piece.shape == TOKEN else piece
