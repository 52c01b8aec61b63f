"""A result, or a refusal, as JSON."""

import json
from collections.abc import Sequence
from math import isinf, ulp

from calculators.engine.exact import as_float, fraction_text
from calculators.engine.refusal import Refusal, TooLarge
from calculators.report import Answer
from oddsweb.answering.asking import Result
from oddsweb.answering.display import NO_TABLE
from oddsweb.formats.cells import charge, plain_rows


def render(result: Result) -> bytes:
    report = result.report
    return _encoded(
        {
            "calculator": result.calculator.name,
            **({"title": result.display.title} if result.display.title else {}),
            "question": result.question,
            "permalink": result.address or result.permalink,
            **_advice(result),
            "answers": {key: _answer(answer) for key, answer in report.answers.items()},
            "tables": {key: _table(result, key) for key in result.table_keys},
            "notes": [note.text for note in result.notes],
        }
    )


def _advice(result: Result) -> dict[str, str]:
    if result.report.advice is None:
        return {}
    return {"advice": result.report.advice.action}


def _table(result: Result, key: str) -> dict[str, object]:
    try:
        table = result.report.tables[key]
        rows = plain_rows(table, result.display.show)
    except TooLarge as refusal:
        if refusal.suggestions:
            raise
        message = f"{refusal.message} With table={NO_TABLE}, the answers come without the tables."
        raise TooLarge(message, field=refusal.field, index=refusal.index) from refusal
    return {"title": table.title, "columns": [column.key for column in table.columns], "rows": rows}


def render_refusals(refusals: Sequence[Refusal]) -> bytes:
    errors = [
        {
            "field": refusal.field,
            "code": refusal.code,
            "message": refusal.message,
            "suggestions": refusal.suggestions,
        }
        for refusal in refusals
    ]
    return _encoded({"errors": errors})


def _answer(answer: Answer) -> dict[str, object]:
    value = answer.value
    if value is None:
        return {"label": answer.label, "value": None, "exact": None, "error": 0}
    charge([[value]], steps=10, reduced=True)
    number = as_float(value)
    exact = None if isinstance(value, float) or answer.error else fraction_text(value)
    return {
        "label": answer.label,
        "value": None if isinf(number) else value if isinstance(value, int) else number,
        "exact": exact,
        "error": 0 if exact else max(answer.error, ulp(number)),
    }


def _encoded(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
