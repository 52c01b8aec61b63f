"""Variants that differ in weapon and in target are offered as every weapon against every target."""

from collections.abc import Sequence

from calculators.forms.query import changed, link, split_link
from calculators.record import Record
from calculators.report import Link, Note
from oddsweb.answering.ranges import Variation, read_variation
from oddsweb.answering.settings import Setting
from oddsweb.answering.variants import Variant, telling_settings
from oddsweb.answering.varying import in_sentence


class Crossing(Record):
    setting: Setting  # as the first variant has it
    variation: Variation  # through the values that the variants give it
    places: Sequence[int]  # of the variants that still differ, apart from that


def grid_offer(
    variants: Sequence[Variant], links: Sequence[str], names: Sequence[str]
) -> Note | None:
    crossing = _crossing(variants)
    if crossing is None:
        return None
    setting, variation, places = crossing.setting, crossing.variation, crossing.places
    kept = [
        link(path, changed(query, {setting.name: setting.texts}))
        for path, query in (split_link(links[place]) for place in places)
    ]
    kept_names = [names[place] for place in places]
    changes = {"q": kept, "name": kept_names if any(kept_names) else None, "vary": str(variation)}
    return Note(
        f"These make a grid: {len(places)} variants against {variation.count} values of "
        f"{in_sentence(setting.label)}.",
        Link(f"Show all {variation.count * len(places)} pairings", changes),
    )


def _crossing(variants: Sequence[Variant]) -> Crossing | None:
    """By the setting that leaves the fewest variants, and of those the last in the form."""
    settings = [{s.name: s for s in telling_settings(each.subject)} for each in variants]
    pages = {each.result.page_title for each in variants}
    if len(pages) > 1 or any(each.keys() != settings[0].keys() for each in settings):
        return None
    texts = {name: [tuple(each[name].texts) for each in settings] for name in settings[0]}
    differing = [name for name, column in texts.items() if len(set(column)) > 1]
    crossings = []
    for name in reversed(differing):
        rests = [*zip(*(texts[other] for other in differing if other != name), strict=True)]
        places = [rests.index(rest) for rest in dict.fromkeys(rests)]
        is_grid = len(differing) == 2 or 1 < len(places) < len(variants)
        if is_grid and (variation := _through(name, texts[name])):
            crossings.append(Crossing(settings[0][name], variation, places))
    return min(crossings, key=lambda each: len(each.places), default=None)


def _through(name: str, values: Sequence[Sequence[str]]) -> Variation | None:
    """None where `vary` cannot say them: a list of several, or a text with a bar in it."""
    if any(len(texts) != 1 or not texts[0] for texts in values):
        return None
    variation = Variation(name, tuple(dict.fromkeys(texts[0] for texts in values)))
    return variation if read_variation(str(variation)) == variation else None
