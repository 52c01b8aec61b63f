"""Reads the settings that come from the environment. A bad value stops the start, with a hint."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

SHORTEST_KEY = 50


class BadSetting(ImproperlyConfigured):
    def __init__(self, name: str, fault: str, hint: str) -> None:
        super().__init__(f"{name} {fault}. Hint: {hint}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def entries(name: str) -> list[str]:
    return re.findall(r"[^,\s]+", text(name))


def switch(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "off", "false", "no", "1", "on", "true", "yes"):
        raise BadSetting(name, f"is {value!r}", "use 1 for on or 0 for off")
    return value in ("1", "on", "true", "yes")


def data_dir() -> Path:
    """The folder for the SQLite database and the generated key, made if it is missing."""
    folder = Path(text("ODDSWEB_DATA_DIR") or platformdirs.user_data_dir("oddsweb")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        hint = "name a folder that this user can write to"
        raise BadSetting("ODDSWEB_DATA_DIR", f"cannot be used ({error})", hint) from error
    return folder.resolve()


def secret_key() -> str:
    key = text("ODDSWEB_SECRET_KEY")
    if not key:
        return _generated_key(data_dir() / "secret_key")
    if len(key) < SHORTEST_KEY or len(set(key)) < 5:
        hint = "python3 -c 'import secrets; print(secrets.token_urlsafe(50))' prints a good one"
        raise BadSetting("ODDSWEB_SECRET_KEY", f"needs {SHORTEST_KEY} random characters", hint)
    return key


def _generated_key(path: Path) -> str:
    if not path.exists():
        # Written aside and then linked, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(SHORTEST_KEY))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
