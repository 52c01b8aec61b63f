"""A report's pad, with each key as a link."""

from collections.abc import Sequence

from calculators.forms.query import changed
from calculators.record import Record, replace
from calculators.report import Changes, Key, Pad
from oddsweb.formats.html.links import Links


class LinkedPad(Record):
    words: Pad
    keys: Sequence[tuple[Key, str]]  # with its address, or none
    other_keys: Sequence[tuple[Key, str]]
    undo: str
    restart: str


def linked_pad(links: Links) -> LinkedPad | None:
    result = links.result
    if result.report.pad is None or result.display.embed:
        return None
    pad = result.report.pad()
    # The next position may not have the table that leads here.
    display = changed(result.display_query, {"table": None})
    onward = Links(replace(result, display_query=display), links.home)

    def address(changes: Changes | None) -> str:
        if changes is None:
            return ""
        return onward.question(changes)

    return LinkedPad(
        pad,
        [(key, address(key.changes)) for key in pad.keys],
        [(key, address(key.changes)) for key in pad.other_keys],
        address(pad.undo),
        address(pad.restart),
    )
