"""What a command names as file.py:name."""

import sys
from contextlib import suppress
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any
from zlib import crc32

from gran.errors import InputError
from gran.text import listed


def load(address: str) -> Any:
    """The function or fitted model at `address`."""
    found = value_at(address)
    if not callable(found) and not hasattr(found, "predict"):
        raise InputError(f"{address} is neither a function nor a fitted model")
    return found


def value_at(address: str) -> Any:
    """Run the file as a module, and return what it calls by that name."""
    file, _, name = address.rpartition(":")
    if not file or not name.isidentifier():
        raise InputError(f"{address!r} is not like my.py:f, a file and a name that it defines")
    if not (path := Path(file).resolve()).is_file():
        raise InputError(f"there is no file {file!r}")
    sys.path.append(str(path.parent))  # for the modules beside it
    if not (spec := spec_from_file_location(_module_name(path), path)):
        raise InputError(f"{path.name} is not a Python file; its name must end in .py")
    module = sys.modules[spec.name] = module_from_spec(spec)  # where pickle looks for its classes
    try:
        # Not through the loader, whose bytecode can miss an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[spec.name]
        raise InputError(f"{path.name} fails to run: {type(error).__name__}: {error}") from error
    if name not in vars(module):
        public = [key for key in vars(module) if not key.startswith("_")]
        raise InputError(f"{path.name} does not define {name!r}; it has {listed(public)}")
    return vars(module)[name]


def _module_name(path: Path) -> str:
    """The file's own, by which workers can import it, unless that leads to another module."""
    with suppress(ValueError):  # a loaded module with no spec, such as __main__
        found = find_spec(path.stem) if path.stem.isidentifier() else None
        if found and found.origin == str(path):
            return path.stem
    return f"user_code_{crc32(bytes(path)):08x}"
