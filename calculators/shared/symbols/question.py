"""A question about the faces that show, and the names that it may use."""

from calculators.engine.allowance import Allowance
from calculators.engine.refusal import blame
from calculators.notation.conditions import Condition
from calculators.notation.hands import check_names
from calculators.notation.nodes import Node
from calculators.record import Record
from calculators.shared.symbols.odds import AnyOdds, Handful, Odds


class SymbolQuestion(Record):
    handful: Handful
    event: Condition | None = None
    given: Condition | None = None
    value: Condition | None = None

    def __post_init__(self) -> None:
        for field, condition in self.conditions.items():
            with blame(field):
                check_names(condition, self.handful.rows)

    def odds(self, target: Node, allowance: Allowance | None = None) -> AnyOdds:
        """A question whose dice do more than fall has a way of its own."""
        return Odds(self.handful, target, self.given_test, allowance)

    @property
    def given_test(self) -> Node:
        """What `given` tests or, without it, a test that always holds."""
        if self.given is None:
            return 1
        return self.given.root

    @property
    def conditions(self) -> dict[str, Condition]:
        fields = {"event": self.event, "given": self.given, "value": self.value}
        return {field: condition for field, condition in fields.items() if condition}
