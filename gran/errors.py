"""The errors that gran raises on purpose. Each message is one line that names the cause."""


class InputError(ValueError):
    """An argument, parameter or file cannot be used. Commands exit with status 2."""


class MissingDataError(InputError):
    """A data set is not on this machine and could not be downloaded."""


class RunError(RuntimeError):
    """A run began and failed. Commands exit with status 1."""
