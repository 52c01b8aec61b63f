"""The base of every calculator's form."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from calculators.components import Component
from calculators.engine.refusal import Refusal, blame
from calculators.forms.parameters import Parameter
from calculators.forms.query import Query

Question = TypeVar("Question")


class QuestionForm(Generic[Question]):
    """Declares parameters, in the order of the permalink, and makes a frozen question of them.

    It is not a Django form, whose imports would take most of a command's time. `question` and
    `cleaned_data` are there once `refusals` has found none.
    """

    question: Question
    _declared: ClassVar[dict[str, Parameter[Any]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Parameter)}
        for name in own:
            delattr(cls, name)  # so that a parameter may share its name with a method
        inherited = [vars(base).get("_declared", {}) for base in reversed(cls.__mro__)]
        cls._declared = {name: each for part in (*inherited, own) for name, each in part.items()}

    def __init__(self, query: Query) -> None:
        self._query = query
        self.cleaned_data: dict[str, Any] = {}

    def build(self, **values: Any) -> Question:
        """The question. Raise a `Refusal`, with its field, where values do not go together."""
        raise NotImplementedError

    def components(self) -> Iterable[Component]:
        """The dice and bags of a valid form. Override this where no parameter spells them out."""
        from calculators.forms.components import components_in  # which loads every notation

        return components_in(tuple(self.cleaned_data.values()))

    @classmethod
    def parameters(cls) -> Mapping[str, Parameter[Any]]:
        return cls._declared

    def refusals(self) -> list[Refusal]:
        return [*self._refusals]

    @cached_property
    def _refusals(self) -> list[Refusal]:
        readers = self._readers()
        refused: dict[str, Refusal] = {}
        for name, reader in readers.items():
            try:
                self.cleaned_data[name] = reader.read_texts(self._query.get(name, ()))
            except Refusal as refusal:
                refusal.field = name
                refused[name] = refusal
        try:
            if all(readers[name].reads_last for name in refused):
                self._reword_faces(readers, refused)
            if not refused:
                self.question = self.build(**self.cleaned_data)
        except Refusal as refusal:
            return [*refused.values(), refusal]
        return [*refused.values()]

    def _readers(self) -> dict[str, Parameter[Any]]:
        """The parameters in the order of reading. Those that come last can see the others."""
        readers = {name: each for name, each in self._declared.items() if not each.reads_last}
        for name, parameter in self._declared.items():
            if parameter.reads_last:
                readers[name] = copy(parameter)
                readers[name].others = lambda: self.cleaned_data
        return readers

    def _reword_faces(
        self, readers: dict[str, Parameter[Any]], refused: dict[str, Refusal]
    ) -> None:
        """Conditions are then read again, since the faces decide what their words mean."""
        if not any(each.has_faces for each in readers.values()):
            return
        from calculators.forms.face_doubts import reworded_faces  # other commands need not wait

        query = {name: self._query.get(name, ()) for name in readers}
        changes = reworded_faces(self.cleaned_data, query)
        for name, reader in readers.items():
            if name in changes or (changes and reader.reads_last):
                refused.pop(name, None)
                with blame(name):
                    self.cleaned_data[name] = reader.read_texts(changes.get(name, query[name]))

    @classmethod
    def implied(cls, question: Question) -> Query:
        """What controls must show, where other parameters have overruled them."""
        return {}

    def canonical(self) -> dict[str, Sequence[str]]:
        """The query of a valid form, in fixed order and with the defaults left out."""
        query: dict[str, Sequence[str]] = {}
        for name, parameter in self.parameters().items():
            texts = parameter.write_all(self.cleaned_data[name])
            if texts != parameter.default:
                query[name] = texts
        return query
