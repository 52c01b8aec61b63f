"""The site, inside this process, with no worker pool and with nothing of the user's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.test import Client


@contextmanager
def fragments() -> Iterator[Client]:
    """A client that asks for result fragments, as the page does while someone types."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [*os.environ]:
            if name.startswith("ODDSWEB_") or name in ("DATABASE_URL", "REDIS_URL"):
                del os.environ[name]
        os.environ.update(ODDSWEB_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="oddsweb.settings")
        django.setup()
        yield Client(headers={"Host": "localhost", "HX-Request": "true"})
