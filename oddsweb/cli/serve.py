"""`oddsweb serve`: prepares the database and the static files, then runs the production server."""

import argparse
import os
import tempfile
from collections.abc import Sequence

from django.core.management import call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces

from oddsweb.cli.manage import start_django
from oddsweb.presets.start import admin_hint, prepare_database


def serve(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="oddsweb serve", description="Run the site.")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--workers", type=int, default=2, help="default: %(default)s")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory(prefix="oddsweb-static-") as static_root:
        os.environ |= {"ODDSWEB_DEBUG": "0", "ODDSWEB_STATIC_ROOT": static_root}
        start_django()
        prepare_database()
        print(admin_hint(), end="", flush=True)
        call_command("collectstatic", verbosity=0, interactive=False, ignore=["django_htmx/ext/*"])
        connections.close_all()
        Granian(
            "oddsweb.wsgi:application",
            address=options.host,
            port=options.port,
            interface=Interfaces.WSGI,
            workers=options.workers,
            blocking_threads=8,
        ).serve()
