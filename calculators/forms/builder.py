"""The condition builder: a condition or a value as clauses of menus, taken from its syntax tree."""

from collections.abc import Sequence
from typing import Any

from calculators.engine.refusal import Invalid
from calculators.forms.editor import Around, Parts
from calculators.forms.fields import Offer
from calculators.forms.offers import NameGroup, condition_names
from calculators.notation.conditions.tree import Logic, is_test, spell
from calculators.notation.nodes import AND, PRODUCT, SUM, Call, Comparison, Node, Sum
from calculators.notation.typed import read_whole, tidy
from calculators.record import Record

MOST_TERMS = 30  # each is a menu of every name, so longer conditions are only typed
SHOWS = "shows"  # a name alone, which holds unless it is 0
RELATIONS = {
    ">=": "at least",
    "=": "exactly",
    "<=": "at most",
    ">": "more than",
    "<": "less than",
    "!=": "not",
    SHOWS: "shows at all",
}
_SETS_NOTE = (
    "A pair is exactly 2 alike and a triple exactly 3, so larger sets are left out. For a pair or "
    "better, choose “most alike”, at least 2."
)


class Builder(Record):
    """It offers the names in the parameters `names_from`, and `also`; without either, `total`."""

    is_test: bool
    names_from: str | Sequence[str] = ()
    also: Offer | None = None

    @property
    def sources(self) -> Sequence[str]:
        return self.names_from.split() if isinstance(self.names_from, str) else self.names_from

    def split(self, root: Node) -> Parts:
        if self.is_test:
            return Parts({"clauses": _clauses(root)})
        match root:
            case Call("max", (0, value)):
                return Parts({"floor": "on", "clauses": [{"terms": _terms(value)}]})
        return Parts({"clauses": [{"terms": _terms(root)}]})

    def join(self, parts: Parts) -> str:
        clauses = parts.items("clauses")
        if not self.is_test:
            value = "".join(map(_joined_terms, clauses[:1]))
            return f"max(0, {value})" if value and parts.text("floor") else value
        words: list[str] = []
        for clause in clauses:
            if test := _joined_test(clause):
                words += ["or" if clause.text("joiner") == "or" else "and", test]
        return " ".join(words[1:])

    def view(
        self, parts: Parts, around: Around, line: Parts | None = None
    ) -> dict[str, Any] | None:
        if sum(len(clause.items("terms")) or 1 for clause in parts.items("clauses")) > MOST_TERMS:
            return None
        also = self.also(around, line or Parts()) if callable(self.also) else self.also
        groups = condition_names(around, self.sources, also or {})
        clauses = [_clause_view(each, groups) for each in parts.items("clauses") or [Parts()]]
        symbols = [term["symbol"] for clause in clauses for term in clause["terms"]]
        return {
            "is_test": self.is_test,
            "groups": groups,
            "relations": RELATIONS.items(),
            "numbers": _NUMBERS,
            "clauses": clauses,
            "new_clause": _clause_view(Parts(), groups),
            "floor": parts.text("floor"),
            "note": _SETS_NOTE if any("sets(" in symbol for symbol in symbols) else "",
        }


_NUMBERS = [str(number) for number in range(1, 11)]


def _operands(node: Node, operator: str) -> Sequence[Node]:
    if isinstance(node, Logic) and node.operators[0] == operator:
        return node.operands
    return [node]


def _clauses(root: Node) -> list[dict[str, Any]]:
    return [
        {"joiner": "and" if place else "or", **_clause(test)}
        for alternative in _operands(root, "or")
        for place, test in enumerate(_operands(alternative, "and"))
    ]


def _clause(test: Node) -> dict[str, Any]:
    """What the menus cannot hold keeps its text, as `typed`."""
    match test:
        case Comparison((left, int(number)), (relation,)):
            return {"terms": _terms(left), "relation": relation, "number": str(number)}
        case Comparison((left, right), (relation,)):
            return {"terms": _terms(left), "relation": relation, "other": spell(right, SUM)}
    if is_test(test):
        return {"typed": spell(test, AND + 1)}
    return {"terms": _terms(test), "relation": SHOWS}


def _terms(node: Node) -> list[dict[str, str]]:
    terms = [("+", node)]
    if isinstance(node, Sum):
        terms = [("+", node.operands[0]), *node.rest()]
    return [{"sign": sign, "symbol": spell(term, PRODUCT)} for sign, term in terms]


def _joined_terms(clause: Parts) -> str:
    chosen = [term for term in clause.items("terms") if term.text("symbol")]
    text = " ".join(f"{term.text('sign', '+')} {term.text('symbol')}" for term in chosen)
    return text.removeprefix("+ ")


def _joined_test(clause: Parts) -> str:
    left, relation = _joined_terms(clause), clause.text("relation", ">=")
    if clause.text("typed") or not left or relation == SHOWS:
        return clause.text("typed") or left
    if other := clause.text("other"):
        return f"{left} {relation} {other}"
    number = tidy(clause.text("number", "1"))
    if not number:
        raise Invalid("Give the number to compare with.")
    return f"{left} {relation} {read_whole(number)}"


def _clause_view(clause: Parts, groups: Sequence[NameGroup]) -> dict[str, Any]:
    def choice(symbol: str, also: Sequence[str] = ()) -> dict[str, Any]:
        is_offered = symbol in also or any(symbol in group.names for group in groups)
        return {"symbol": symbol, "is_extra": bool(symbol) and not is_offered}

    terms = [
        {"sign": term.text("sign", "+"), **choice(term.text("symbol"), _NUMBERS)}
        for term in clause.items("terms") or [Parts()]
    ]
    return {
        "joiner": clause.text("joiner", "and"),
        "typed": clause.text("typed"),
        "terms": terms,
        "relation": clause.text("relation", ">="),
        "number": clause.text("number", "1"),
        "other": choice(clause.text("other")),
    }
