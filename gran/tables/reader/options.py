"""What a user can settle about how a file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from gran.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Options:
    """What is left at None is worked out from the content."""

    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()
    missing: Sequence[str] = ()  # more values that mean "no value", each as VALUE or COLUMN=VALUE
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: bool | None = None
    skip_rows: int | None = None
    sheet: str | None = None
    group: str | None = None  # these three are passed on to the preparation
    independent: bool = False
    keep: Sequence[str] = ()

    hints: ClassVar[bool] = True  # whether messages suggest these options
    percent_signs: ClassVar[bool] = False  # whether a cell that shows 1% is that, and not 0.01

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        names = [field.name for field in fields(cls)]
        if unknown := set(given) - set(names):
            raise InputError(
                f"there is no reading option {min(unknown)!r}; there are {', '.join(names)}"
            )
        how = cls(**given)
        if how.decimal not in (None, ".", ","):
            raise InputError(f"--decimal takes '.' or ',', not {how.decimal!r}.")
        if (how.skip_rows or 0) < 0:
            raise InputError(f"--skip-rows cannot be negative, as {how.skip_rows} is.")
        return how


class Unchangeable(Options):
    """For a catalogue or a DataFrame, to which the user's options do not apply."""

    hints, percent_signs = False, True
