"""The base of every class that is only values, which never change."""

from typing import TYPE_CHECKING, dataclass_transform

from msgspec import Struct, field
from msgspec.structs import asdict, astuple

if TYPE_CHECKING:  # mypy checks the names and types of the changes only for this one
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Record", "asdict", "astuple", "field", "replace"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True, dict=True):
    """Like a frozen dataclass. Defining those would take a quarter of a command's time.

    A default of `{}` is made anew for each record, and no default can be read from the class. A
    `cached_property` is neither copied nor pickled. If all the fields are numbers or texts, it
    must not lead back to its record, which the garbage collector would then never free.
    """
