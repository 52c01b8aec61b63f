"""The application, for `oddsweb serve`, `runserver` or any other WSGI server."""

import gc
import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

from calculators.registry import calculators

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oddsweb.settings")
application = get_wsgi_application()

import_module("oddsweb.serving.workers").start()
# Now, so that the first visitor does not wait, and the collector never walks them again.
import_module("oddsweb.urls")
calculators()
gc.freeze()
