"""What a question says about how a hand is drawn."""

from calculators.notation.conditions import Condition
from calculators.notation.faces import FaceList
from calculators.record import Record

DRAWN = "drawn"  # in a condition: how many pieces have been taken for this hand


class Rules(Record):
    """`again`, `swap` and `stacked` are about one piece, and `until` about the hand."""

    bag: FaceList  # with nothing gone
    again: Condition | None = None
    until: Condition | None = None
    swap: Condition | None = None
    swap_limit: int | None = None
    keep: str = "all"  # or the "better" or "worse" of two
    second: str = "next"  # or "after" the pieces that draw again
    stacked: Condition | None = None
    hands: int = 1

    @property
    def about_one_piece(self) -> dict[str, Condition]:
        fields = {"again": self.again, "swap": self.swap, "stacked": self.stacked}
        return {field: condition for field, condition in fields.items() if condition}

    @property
    def keeps_one_of_two(self) -> bool:
        return self.keep != "all"

    @property
    def draws_more(self) -> bool:
        """Whether a hand may take more pieces than `draw`."""
        return bool(self.again or self.until or self.swap or self.keeps_one_of_two)
