"""A board as the page shows it: a grid of shaded spaces, each with a link for each kind of tap."""

from collections.abc import Sequence
from urllib.parse import quote

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

from calculators.engine.budget import spend
from calculators.record import Record
from calculators.report import ROW, Tap
from oddsweb.formats.board import DrawnBoard, Space
from oddsweb.formats.html.links import Links
from oddsweb.formats.palette import shade

_MOST_LINK_BYTES = 600_000  # of one board; they repeat, and so compress to a few thousand


class ShownBoard(Record):
    drawn: DrawnBoard
    taps: Sequence[str]  # their labels
    spaces: SafeString

    @property
    def taps_id(self) -> str:
        """The chosen tap outlasts a new result for as long as the same ones are on offer."""
        return slugify(" ".join(self.taps))


def shown_board(key: str, drawn: DrawnBoard, taps: Sequence[Tap], links: Links) -> ShownBoard:
    addresses = {} if links.result.display.embed else _addresses(taps, len(drawn.spaces), links)
    spaces = format_html_join(
        "\n", "{}", ((_space(key, drawn, space, addresses),) for space in drawn.spaces)
    )
    return ShownBoard(drawn, [*addresses], spaces)


def _addresses(taps: Sequence[Tap], count: int, links: Links) -> dict[str, list[str]]:
    """By tap and space, for as many taps as fit. Empty where a tap does nothing."""
    addresses = {}
    room = _MOST_LINK_BYTES
    for tap in taps:
        usual = links.question(tap.asks)
        room -= count * len(usual)
        if room < 0:
            break
        spend(count * 300 + len(usual) * (count / 20 + 2 * sum(map(bool, tap.instead.values()))))
        by_space = [usual.replace(quote(ROW), str(space)) for space in range(count)]
        for space in range(count):
            if space in tap.instead:
                changes = tap.instead[space]
                by_space[space] = links.question(changes) if changes else ""
        addresses[tap.label] = by_space
    return addresses


def _space(
    key: str, drawn: DrawnBoard, space: Space, addresses: dict[str, list[str]]
) -> SafeString:
    number = space.number
    places = zip(("wide", "narrow"), (drawn.wide, drawn.narrow), strict=True)
    style = "".join(
        f"--{name}:{layout.places[number][0] + 1}/{layout.places[number][1] + 1};"
        for name, layout in places
    )
    if space.shade is not None:
        style += f"--shade:{shade(space.shade)};--on-shade:var(--ramp-ink)"
    words = f"{space.name or 'Space'} {number}, {space.text}{', marked' if space.is_marked else ''}"
    parts = {
        "number": str(number),
        "token": space.token,
        "name": space.name,
        "sign": space.sign,
        "figure": space.brief,
    }
    taps = [
        (key, mode, number, mode, by_space[number], label, words)
        for mode, (label, by_space) in enumerate(addresses.items())
        if by_space[number]
    ]
    return format_html(
        '<li{} style="{}" title="{}">{}{}</li>',
        SafeString(' class="marked"' if space.is_marked else ""),
        style,
        words,
        format_html_join("", '<span class="{}">{}</span>', filter(all, parts.items())),
        format_html_join(
            "",
            '<a id="tap-{}-{}-{}" data-tap="{}" href="{}" data-ask rel="nofollow" '
            'aria-label="{}: {}"></a>',
            taps,
        ),
    )
