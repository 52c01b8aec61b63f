"""The site's own settings, kept away from the user's data and environment."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("ODDSWEB_")]:
    del os.environ[name]
os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)
os.environ["ODDSWEB_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="oddsweb-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from oddsweb.settings import *  # noqa: E402, F403

CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick, for tests only
