"""The page at which a question is asked: its address, its form and its words."""

from collections.abc import Sequence
from typing import Any, ClassVar

from calculators import registry
from calculators.calculator import Calculator
from calculators.engine.refusal import Refusal
from calculators.forms.query import Query
from calculators.record import Record
from oddsweb.answering.asking import Result, ask, with_opening
from oddsweb.formats.html.controls import FormState, Panel, calculator_panel


class Stem(Record):
    """The part of an address that asks a question."""

    query: Query
    inherited: Query = {}  # ways of showing that hold unless undone


class CalculatorPage(Record):
    """Plain data, since it travels to worker processes and into cache keys. Presets extend it."""

    name: str  # of the calculator
    is_preset: ClassVar[bool] = False

    @property
    def calculator(self) -> Calculator[Any]:
        return registry.calculator(self.name)

    @property
    def can_change(self) -> bool:
        """Whether an admin may change what it answers."""
        return self.is_preset

    @property
    def path(self) -> str:
        return f"/{self.name}/"

    def spelled_out(self, query: Query) -> Query:
        """The whole question that `query` asks here, valid or not."""
        return with_opening(self.calculator, query)

    def ask(
        self,
        query: Query,
        origin: str,
        *,
        is_adjusting: bool,
        is_data: bool,
        earlier: Result | None = None,
    ) -> Result:
        return ask(self.calculator, query, origin, is_adjusting=is_adjusting, earlier=earlier)

    def stem(self, question: Query) -> Stem:
        """The shortest way to ask a canonical question here."""
        return Stem(question)

    def panel(self, query: Query, refusals: Sequence[Refusal]) -> Panel:
        return calculator_panel(FormState(self.calculator, self.path, query, refusals), {})
