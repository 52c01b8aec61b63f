"""The formats in which any result can be had, beside the page: one module each."""

from dataclasses import dataclass
from importlib import import_module

from oddsweb.asking import Result


@dataclass(frozen=True)
class Format:
    content_type: str
    description: str
    renderer: str  # "module.function", imported on first use

    def render(self, result: Result) -> bytes:
        module, function = self.renderer.split(".")
        body: bytes = getattr(import_module(f"{__name__}.{module}"), function)(result)
        return body


FORMATS = {
    "json": Format("application/json", "Every answer and table", "as_json.render"),
}
