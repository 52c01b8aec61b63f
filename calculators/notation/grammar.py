"""Runs a grammar, and turns its errors into refusals that say where and what was expected."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from calculators.engine import limits
from calculators.notation.syntax import bracket_depths, unexpected

if TYPE_CHECKING:  # Lark is slow to import, and many a command parses nothing
    from lark import Lark, Token, Tree, UnexpectedInput


class Grammar:
    """The LALR grammar in `file`, a path from this module's folder, compiled on first use.

    `terms` says what each terminal is in words. Errors list only those, in that order.
    `patterns` are regular expressions, which the file uses as `$NAME`.
    """

    def __init__(self, file: str, terms: Mapping[str, str], **patterns: str) -> None:
        self.file = file
        self.terms = {**terms, "$END": "the end"}
        self.patterns = patterns

    def parse(self, text: str) -> Tree[Token]:
        from lark import UnexpectedInput, UnexpectedToken

        limits.FIELD_LENGTH.check(len(text))
        limits.NESTING.check(max(bracket_depths(text), default=0))
        try:
            return self._parser.parse(text)
        except UnexpectedInput as error:
            ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            position = len(text) if ended else error.pos_in_stream or 0
            raise unexpected(text, position, self._expected(error)) from None

    @cached_property
    def _parser(self) -> Lark:
        from lark import Lark

        folder = Path(__file__).parent
        text = Template((folder / self.file).read_text(encoding="utf-8"))
        # Kept beside the bytecode, which is trusted as much. Lark checks that it is up to date.
        compiled = folder / "__pycache__" / f"{self.file.replace('/', '.')}.pickle"
        grammar = text.safe_substitute(self.patterns)
        return Lark(grammar, parser="lalr", cache=str(compiled))

    def _expected(self, error: UnexpectedInput) -> list[str]:
        # The error's own list comes from merged LALR states, and holds terminals that would fail.
        accepts: Callable[[], set[str]] = error.interactive_parser.accepts
        accepted = accepts()
        return [*dict.fromkeys(words for name, words in self.terms.items() if name in accepted)]
