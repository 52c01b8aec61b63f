"""The application, for `oddsweb serve`, `runserver` or any other WSGI server."""

import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oddsweb.settings")
application = get_wsgi_application()

import_module("oddsweb.urls")  # and so the views, for which a first request would wait
import_module("oddsweb.serving.workers").start()
