"""`oddsweb NAME`: any calculator, with no server and no database."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from calculators import registry
from calculators.calculator import Calculator
from calculators.engine.budget import budget
from calculators.engine.exact import as_float
from calculators.engine.refusal import Invalid, Refusal
from calculators.forms.parameters import Switch
from calculators.notation.typed import quoted
from calculators.shared.words import listed
from oddsweb.answering.asking import Refusals, Result, ask
from oddsweb.answering.display import Embed
from oddsweb.answering.inputs import all_parameters
from oddsweb.answering.reference import display_entries, entries
from oddsweb.formats import FORMATS
from oddsweb.formats.cells import plain, plain_rows
from oddsweb.formats.numbers import figure


def calculate(name: str, arguments: Sequence[str]) -> None:
    run(registry.calculator(name), arguments)


def run(calculator: Calculator[Any], arguments: Sequence[str]) -> None:
    options = _parser(calculator).parse_args(_with_dashes_attached(arguments))
    names = all_parameters(calculator)
    query = {name: texts for name, texts in vars(options).items() if name in names and texts}
    for input_name, number in options.inputs:
        query.setdefault(input_name, []).append(number)
    try:
        with budget():
            _deliver(ask(calculator, query, options.site.rstrip("/")), options)
    except Refusals as refused:
        _fail(calculator, *refused.refusals)
    except Refusal as refusal:
        _fail(calculator, refusal)
    except BrokenPipeError:  # as under `| head`; Python would complain again on closing
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser(calculator: Calculator[Any]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"oddsweb {calculator.name}",
        usage="%(prog)s [--PARAMETER VALUE ...]",
        description=calculator.summary,
        allow_abbrev=False,
    )
    question, output = (
        parser.add_argument_group("the question"),
        parser.add_argument_group("output"),
    )
    for group, own in (question, entries(calculator.form)), (output, display_entries(calculator)):
        for entry in own:
            flags = dict.fromkeys([_flag(entry.name), f"--{entry.name}"])
            shape: dict[str, Any] = {"action": "append"}
            if isinstance(entry.parameter, Switch | Embed):
                shape |= {"nargs": "?", "const": "1"}
            elif entry.parameter.is_list:
                shape = {"action": "extend", "nargs": "+"}
            group.add_argument(
                *flags, metavar="X", help=entry.description.replace("%", "%%"), **shape
            )
    question.add_argument(
        "--set",
        dest="inputs",
        metavar="NAME=X",
        type=_input,
        action="extend",
        nargs="+",
        default=[],
        help="The number for @NAME, which any parameter may use",
    )
    output.add_argument("--answer", metavar="KEY", type=str.lower, help="Print this one number")
    output.add_argument(
        "--format",
        type=str.lower,
        choices=["text", *FORMATS],
        help="Default: the suffix of --output, or else text",
    )
    output.add_argument("--output", metavar="FILE", type=Path, help="Write to a file")
    output.add_argument("--site", metavar="URL", default="", help="The address to put in links")
    return parser


def _input(text: str) -> tuple[str, str]:
    name, equals, number = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{quoted(text)} needs a name, = and a number, as in n=3")
    return name.strip().lower().removeprefix("@"), number


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _with_dashes_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--roll -d4` for an option."""
    joined: list[str] = []
    for argument in arguments:
        is_value = argument.startswith("-") and not argument.startswith("--") and argument != "-h"
        if is_value and joined and joined[-1].startswith("--") and "=" not in joined[-1]:
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _deliver(result: Result, options: argparse.Namespace) -> None:
    file: Path | None = None if str(options.output) == "-" else options.output
    suffix = file.suffix[1:].lower() if file else ""
    chosen = FORMATS.get(options.format or suffix)
    is_terminal = sys.stdout.isatty() and not file
    if chosen and options.answer:
        raise Invalid("This prints plain text, so it cannot go with a format.", field="answer")
    if chosen and chosen.is_binary and is_terminal:
        raise Invalid("Name a file to write this to.", field="output")
    body = chosen.render(result) if chosen else _text(result, options, is_terminal).encode()
    if not file:
        sys.stdout.buffer.write(body)
        sys.stdout.flush()
        return
    try:
        file.write_bytes(body)
    except OSError as error:
        raise Invalid(f"Cannot write {file}: {error.strerror}.", field="output") from error


def _text(result: Result, options: argparse.Namespace, is_terminal: bool) -> str:
    if options.answer:
        return _one_answer(result, options.answer, is_styled=bool(options.show)) + "\n"
    is_one_table = options.table and result.table_keys
    if is_one_table and not is_terminal:
        keys = [column.key for column in result.table.columns]
        lines: list[Sequence[object]] = [keys, *plain_rows(result.table, result.display.show)]
        return "".join("\t".join(map(_field, line)) + "\n" for line in lines)
    from oddsweb.formats import terminal  # scripts need not wait for rich to load

    screen = terminal.console(is_terminal)
    with screen.capture() as captured:
        (terminal.print_table if is_one_table else terminal.print_report)(result, screen)
    return captured.get()


def _one_answer(result: Result, key: str, is_styled: bool) -> str:
    answers, show = result.report.answers, result.display.show
    if key not in answers:
        message = f"This question has no answer {quoted(key)}, only {listed([*answers])}."
        raise Invalid(message, field="answer")
    answer = answers[key]
    if is_styled and show in ("percent", "one_in"):
        return figure(answer, show, result.display.digits)
    if result.display.digits is not None and answer.value is not None and show != "fraction":
        return f"{as_float(answer.value):.{result.display.digits}f}"
    return _field(plain(answer.value, as_fraction=show == "fraction" and answer.is_exact)) or "none"


def _field(value: object) -> str:
    return "" if value is None else str(value)


def _place(calculator: Calculator[Any], field: str | None) -> str:
    if not field:
        return ""
    if field in all_parameters(calculator) or field in ("answer", "output"):
        return f"{_flag(field)}: "
    return f"--set {field}: "


def _fail(calculator: Calculator[Any], *refusals: Refusal) -> NoReturn:
    for refusal in refusals:
        print(
            f"oddsweb {calculator.name}: {_place(calculator, refusal.field)}{refusal.message}",
            file=sys.stderr,
        )
        for suggestion in refusal.suggestions:
            print(f"  try: {suggestion}", file=sys.stderr)
    sys.exit(2)
