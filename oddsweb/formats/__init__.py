"""The formats in which any result can be had, beside the page."""

from importlib import import_module

from calculators.record import Record
from oddsweb.answering.asking import Result


class Format(Record):
    content_type: str
    description: str
    renderer: str  # "module.function", imported on first use

    @property
    def is_picture(self) -> bool:
        return self.renderer.startswith("picture.")

    @property
    def is_binary(self) -> bool:
        return self.is_picture or self.content_type == _WORKBOOK

    @property
    def is_data(self) -> bool:
        """For programs, which get the calculator's own keys and rows even from a preset."""
        return self.renderer.startswith("as_")

    def render(self, result: Result) -> bytes:
        module, function = self.renderer.split(".")
        body: bytes = getattr(import_module(f"{__name__}.{module}"), function)(result)
        return body


_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TEXT = "text/plain; charset=utf-8"

FORMATS = {
    "json": Format("application/json", "Every answer and table", "as_json.render"),
    "csv": Format("text/csv; charset=utf-8", "One table, for a spreadsheet", "as_csv.render"),
    "xlsx": Format(_WORKBOOK, "The question, the answers and every table", "workbook.render"),
    "svg": Format("image/svg+xml", "One table's chart, as a drawing", "picture.svg"),
    "pdf": Format("application/pdf", "One table's chart, as a page to print", "picture.pdf"),
    "png": Format("image/png", "The answer and one table's chart, as an image", "picture.png"),
    "md": Format(_TEXT, "One table, as Markdown", "markup.markdown"),
    "bbcode": Format(_TEXT, "One table, as BBCode for a forum", "markup.bbcode"),
    "html": Format(_TEXT, "One table, as plain HTML to paste", "markup.html"),
}
