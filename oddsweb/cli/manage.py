"""`oddsweb manage`: Django's own commands."""

import os
import sys
from collections.abc import Sequence

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "oddsweb.settings"
    try:
        django.setup()
    except ImproperlyConfigured as fault:
        sys.exit(f"oddsweb: {fault}")


def manage(arguments: Sequence[str], program: str = "oddsweb manage") -> None:
    start_django()
    execute_from_command_line([program, *arguments])
