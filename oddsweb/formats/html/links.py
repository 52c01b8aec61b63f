"""The addresses that a result's page links to."""

from collections.abc import Sequence
from functools import cached_property

from calculators.engine import limits
from calculators.forms.query import Query, changed, link, write_query
from calculators.record import Record
from calculators.report import Changes
from oddsweb.answering.asking import Result
from oddsweb.answering.calculator_link import calculator_link
from oddsweb.answering.changing import changed_question
from oddsweb.answering.display import NO_TABLE, display_parameters
from oddsweb.formats import FORMATS
from oddsweb.formats.html.page import CalculatorPage, Stem

_EMBEDS = [("1", "Answer and chart"), ("chart", "Chart"), ("form", "With controls")]


class Share(Record):
    qr: str | None
    embeds: Sequence[tuple[str, str]]  # label and address


class Links(Record):
    result: Result
    home: CalculatorPage

    def page(self, changes: Changes | None = None) -> str:
        """This page, showing the same question in another way. With no changes, its address."""
        if not changes:
            return self._address
        return link(self.home.path, self.query({"page": None, **changes}))

    def question(self, changes: Changes) -> str:
        """This page, asking another question. It need not be canonical: the reply will be."""
        display = changed(self.result.display_query, {"page": None})
        return link(self.home.path, {**display, **changed_question(self.result, changes)})

    def files(self, table: str | None) -> dict[str, str]:
        """The address of `table` in each format."""
        for_pages = dict.fromkeys(["page", "embed", "comparison"])
        query = link("", self.query({"table": table, **for_pages}))
        return {each: f"{self.home.path.removesuffix('/')}.{each}{query}" for each in FORMATS}

    @property
    def own_files(self) -> dict[str, str]:
        return self.files(self.result.display.table)

    @property
    def picture(self) -> str:
        table = self.result.display.table
        return self.files(None if table == NO_TABLE else table)["png"]

    @cached_property
    def in_calculator(self) -> str:
        return calculator_link(self.result)

    @property
    def own_page(self) -> str:
        return link("/own/", {"q": [self.in_calculator]})

    @property
    def whole(self) -> str:
        return write_query(self.result.query)

    @property
    def plain(self) -> str:
        return write_query(self.result.filled_query)

    @property
    def unembedded(self) -> str:
        return self.page({"embed": None})

    def share(self, changes: Changes | None = None) -> Share:
        address = self.page(changes)
        fits = len(self.result.origin + address) <= limits.QR_LINK.most
        embeds = [(label, self.page({**(changes or {}), "embed": kind})) for kind, label in _EMBEDS]
        return Share(link("/qr.svg", {"path": [address]}) if fits else None, embeds)

    def query(self, changes: Changes) -> Query:
        """That of this page, with `changes` to the way of showing."""
        query, inherited = dict(self._stem.query), self._stem.inherited
        display = changed(self.result.display_query, changes)
        for name in self._display_names:
            if display.get(name) != inherited.get(name):
                query[name] = display.get(name, [""])  # an empty value undoes what is inherited
        return query

    @cached_property
    def _address(self) -> str:
        return link(self.home.path, self.query({}))

    @cached_property
    def _stem(self) -> Stem:
        return self.home.stem(self.result.question_query)

    @cached_property
    def _display_names(self) -> list[str]:
        names = display_parameters(self.result.calculator)
        return [name for name in names if name not in self.result.inputs]
