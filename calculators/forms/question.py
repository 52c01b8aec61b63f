"""The base of every calculator's form."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.datastructures import MultiValueDict

from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Parameter, Refused
from calculators.forms.query import Query

Question = TypeVar("Question")


class QuestionForm(forms.Form, Generic[Question]):
    """Declares parameters, in the order of the permalink, and makes a frozen question of them."""

    question: Question

    def __init__(self, query: Query) -> None:
        super().__init__(MultiValueDict({name: list(texts) for name, texts in query.items()}))

    def build(self, **values: Any) -> Question:
        """The question. Raise a `Refusal`, with its field, where values do not go together."""
        raise NotImplementedError

    @classmethod
    def parameters(cls) -> dict[str, Parameter[Any]]:
        fields = cls.base_fields.items()
        return {name: field for name, field in fields if isinstance(field, Parameter)}

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.question = self.build(**self.cleaned_data)
        except Refusal as refusal:
            self.add_error(refusal.field, Refused(refusal))

    def refusals(self) -> list[Refusal]:
        found = []
        for name, errors in self.errors.as_data().items():
            for error in errors:
                assert isinstance(error, Refused)
                error.refusal.field = None if name == NON_FIELD_ERRORS else name
                found.append(error.refusal)
        return found

    def canonical(self) -> dict[str, Sequence[str]]:
        """The query of a valid form, in fixed order and with the defaults left out."""
        query: dict[str, Sequence[str]] = {}
        for name, parameter in self.parameters().items():
            texts = parameter.write_all(self.cleaned_data[name])
            if texts != parameter.default:
                query[name] = texts
        return query
