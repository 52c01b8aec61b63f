"""Serves the plotly package's own script, and none of its other data."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

SCRIPT = "plotly.min.js"


class PlotlyFinder(BaseFinder):
    def __init__(self) -> None:
        package = find_spec("plotly")
        assert package is not None
        self.storage = FileSystemStorage(Path(str(package.origin)).with_name("package_data"))

    def find(self, path: str, find_all: bool = False, **options: Any) -> Any:
        found = [self.storage.path(SCRIPT)] if path == SCRIPT else []
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterable[Any]:
        return [(SCRIPT, self.storage)]
