"""The application, for `oddsweb serve`, `runserver` or any other WSGI server."""

import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.urls import resolve

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oddsweb.settings")
application = get_wsgi_application()

# A first request would wait for these.
resolve("/sums.json")
import_module("oddsweb.serving.release").release()
import_module("oddsweb.serving.workers").start()
