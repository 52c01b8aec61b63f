from django import template

from calculators.battles.units import Unit, read_unit
from calculators.engine.refusal import Refusal
from calculators.notation.typed import tidy

register = template.Library()


@register.filter
def as_unit(text: str) -> Unit | None:
    """None for a row that cannot be read, which the page then shows as it was typed."""
    try:
        return read_unit(tidy(text))
    except Refusal:
        return None
