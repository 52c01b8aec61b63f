"""Reads the objects of a preset file, knowing where in the file each one is."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn

from calculators.notation.typed import quoted

LARGEST_WHOLE = 2**31 - 1  # what every database's integer column holds


class BadFile(Exception):
    """A message that names the entry at fault."""


@dataclass
class Entry:
    """A JSON object. A key that is missing or null has its default; others are noted as unread."""

    data: object
    place: str
    ignored: list[str] = field(default_factory=list)  # shared with the entries inside

    def __post_init__(self) -> None:
        if not isinstance(self.data, dict):
            self.refuse("This must be an object, between { and }.")
        self._unread: dict[str, object] = dict(self.data)

    def refuse(self, message: str) -> NoReturn:
        raise BadFile(f"{self.place}: {message}")

    def text(self, key: str, *, needed: bool = False) -> str:
        value = self._unread.pop(key, None)
        if type(value) not in (str, int, type(None)):
            self.refuse(f"“{key}” must be text.")
        text = self._plain(key, "" if value is None else str(value))
        if needed and not text:
            self.refuse(f"“{key}” is missing or empty.")
        return text

    def texts(self, key: str) -> list[str]:
        values = self._list(key)
        if not all(isinstance(value, str) for value in values):
            self.refuse(f"“{key}” must be a list of texts.")
        return [self._plain(key, str(value)) for value in values]

    def whole(self, key: str, least: int = -LARGEST_WHOLE) -> int | None:
        value = self._unread.pop(key, None)
        if value is None:
            return None
        found = re.fullmatch(r"\s*(-?[0-9]{1,10})(\.0*)?\s*", str(value))
        if not found or not least <= int(found[1]) <= LARGEST_WHOLE:
            self.refuse(f"“{key}” must be a whole number from {least:,} to {LARGEST_WHOLE:,}.")
        return int(found[1])

    def switch(self, key: str, *, default: bool) -> bool:
        value = self._unread.pop(key, None)
        word = str(default if value is None else value).strip().lower()
        if word not in ("true", "false", "1", "0"):
            self.refuse(f"“{key}” must be true or false.")
        return word in ("true", "1")

    def entries(self, key: str, noun: str, *, needed: bool = False) -> Iterator["Entry"]:
        if needed and self._unread.get(key) is None:
            self.refuse(f"“{key}” is missing.")
        for number, data in enumerate(self._list(key), 1):
            slug = data.get("slug") if isinstance(data, dict) else None
            name = f" ({quoted(printable(slug))})" if isinstance(slug, str) and slug else ""
            entry = Entry(data, f"{self.place}, {noun} {number}{name}", self.ignored)
            yield entry
            entry.finish()

    def finish(self) -> None:
        self.ignored += [f"{self.place}: ignored {quoted(printable(k))}." for k in self._unread]

    def _list(self, key: str) -> list[object]:
        value = self._unread.pop(key, None)
        if not isinstance(value, list | None):
            self.refuse(f"“{key}” must be a list, between [ and ].")
        return value or []

    def _plain(self, key: str, text: str) -> str:
        if found := re.search("[\0\ud800-\udfff]", text):
            self.refuse(f"“{key}” holds a character that is not text (U+{ord(found[0]):04X}).")
        return plain(text)


def plain(text: str) -> str:
    """One spelling for line ends and accents, whether the text was typed or imported."""
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text)).strip()


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)
