"""Static files: Plotly's script from its package, and hashed, compressed copies of them all."""

import atexit
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import brotli
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from oddsweb.serving.plotly_script import trimmed, whole_bundle

# WhiteNoise would use 11, which is many times slower, and a first start waits for it.
_BROTLI_QUALITY = 6
_PLOTLY = "plotly.min.js"
_COMPILE_HINT = b"//# allFunctionsCalledOnLoad\n"  # Chromium then compiles off the main thread


class PlotlyFinder(BaseFinder):
    def find(self, path: str, find_all: bool = False, **options: Any) -> Any:
        if path != _PLOTLY:
            return []
        found = _plotly_folder().path(_PLOTLY)
        return [found] if find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterable[Any]:
        return [(_PLOTLY, _plotly_folder())]


@cache
def _plotly_folder() -> FileSystemStorage:
    folder = TemporaryDirectory(prefix="oddsweb-")
    atexit.register(folder.cleanup)
    Path(folder.name, _PLOTLY).write_bytes(_COMPILE_HINT + trimmed(whole_bundle()))
    return FileSystemStorage(folder.name)


class QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        packed: bytes = brotli.compress(data, quality=_BROTLI_QUALITY)
        return packed


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def create_compressor(self, **options: Any) -> QuickCompressor:
        return QuickCompressor(**options)
