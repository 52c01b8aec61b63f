"""Plotly's script, cut down to the kinds of chart that the site draws.

The `plotly` package has only the whole bundle, whose 3D charts alone hold a page for most of a
second as it starts. The bundle is a list of modules that each run on first use, and the last one
registers every kind of chart. We register ours alone, and keep the modules that they can reach.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

TRACES = (b"bar", b"heatmap")  # and "scatter", which is part of Plotly's core

_NAMES = {"identifier", "shorthand_property_identifier"}
_TRACE = re.compile(rb'moduleType:"trace",name:"(\w+)"')
_LAST_MODULE = re.compile(
    rb"var [\w$]+=[\w$]+\([^{}]+\{var [\w$]+=(?P<core>[\w$]+)\(\);[\w$]+\.register\(\[.*"
)


def whole_bundle() -> bytes:
    package = find_spec("plotly")
    assert package is not None
    return (Path(str(package.origin)).with_name("package_data") / "plotly.min.js").read_bytes()


def trimmed(bundle: bytes) -> bytes:
    """A bundle that is laid out in another way stays whole: it is slower, but it works."""
    last = _LAST_MODULE.search(bundle)
    places = [found.start() for found in _TRACE.finditer(bundle) if found[1] in TRACES]
    if not last or len(places) != len(TRACES):
        return bundle
    root = Parser(Language(tree_sitter_javascript.language())).parse(bundle).root_node
    block = root.descendant_for_byte_range(last.start() - 1, last.start() + 1)  # of two modules
    assert block is not None
    statements = block.named_children
    holders = [each for each in statements if any(place in _span(each) for place in places)]
    traces = [_text(_defined_by(each)[0], bundle) for each in holders]
    kept = _reached([last["core"], *traces], statements, bundle)
    start = b"let core=%b();core.register([%b()]);return core" % (last["core"], b"(),".join(traces))
    before, after = bundle[: block.start_byte + 1], bundle[block.end_byte - 1 :]  # with licences
    return before + b"".join(_text(each, bundle) for each in kept) + start + after


def _reached(names: Iterable[bytes], statements: Sequence[Node], bundle: bytes) -> list[Node]:
    """The statements that these names depend on, in their order."""
    definitions = defaultdict(list)
    for statement in statements:
        for name in _defined_by(statement):
            definitions[_text(name, bundle)].append(statement)
    waiting = {*names}
    reached: set[Node] = set()
    while waiting:
        for statement in {*definitions.pop(waiting.pop(), [])} - reached:
            reached.add(statement)
            waiting.update(_text(name, bundle) for name in _names_in(statement))
    return [each for each in statements if each in reached]


def _defined_by(statement: Node) -> list[Node]:
    match statement.type:
        case "variable_declaration":
            # In `var a, b, start = ...`, whoever uses `a` calls `start` first.
            return [each.children[0] for each in statement.named_children if each.child_count > 1]
        case "function_declaration":
            return statement.named_children[:1]
        case "expression_statement":  # `addExports(module, {...})`
            arguments = statement.named_children[0].named_children[-1]
            return arguments.named_children[:1]
    return []


def _names_in(statement: Node) -> Iterator[Node]:
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if node.type in _NAMES:
            yield node
        waiting += node.named_children


def _span(node: Node) -> range:
    return range(node.start_byte, node.end_byte)


def _text(node: Node, bundle: bytes) -> bytes:
    return bundle[node.start_byte : node.end_byte]
