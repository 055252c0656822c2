"""The errors that gran raises on purpose. Each message is one line that names the cause."""

from collections.abc import Callable


def as_argument(option: str) -> str:
    return f"`{option}`"


def as_flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


class InputError(ValueError):
    """An argument, parameter or file cannot be used. Commands exit with status 2."""

    def __init__(self, message: str = "", *, option: str | None = None) -> None:
        """An `option` is the subject of the message, which each caller spells in its own way."""
        self.message, self.option = message, option
        super().__init__(self.worded(as_argument))

    def worded(self, spell: Callable[[str], str]) -> str:
        return f"{spell(self.option)} {self.message}" if self.option else self.message


class MissingDataError(InputError):
    """A data set is not on this machine and could not be downloaded."""


class RunError(RuntimeError):
    """A run began and failed. Commands exit with status 1."""
