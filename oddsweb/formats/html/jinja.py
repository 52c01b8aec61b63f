"""What the site's Jinja templates can call. The admin's templates are Django's own."""

from collections.abc import MutableMapping
from functools import partial
from typing import Any
from urllib.parse import quote

from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script
from jinja2 import ChainableUndefined, Environment

from oddsweb.formats.html import dice


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include copies these, which is slow for the usual `ChainMap`. Ours never change."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    # Chainable, so that `preset.game` is simply empty on a page with no preset.
    options |= {"autoescape": True, "undefined": ChainableUndefined, "keep_trailing_newline": True}
    jinja = _Environment(cache_size=-1, **options)  # keeps all templates, so needs no lock
    jinja.globals.update(
        static=static,
        url=reverse,
        htmx_script=htmx_script,
        face=dice.face,
        named_face=dice.named_face,
        emblem=dice.emblem,
        faces=dice.faces,
    )
    jinja.filters.update(
        capfirst=defaultfilters.capfirst,
        linebreaks=defaultfilters.linebreaks_filter,
        pluralize=defaultfilters.pluralize,
        truncatechars=defaultfilters.truncatechars,
        quote=partial(quote, safe=""),  # `urlencode` leaves slashes alone
    )
    return jinja
