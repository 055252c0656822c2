"""joblib's hash, extended from data to code.

joblib hashes a function or a class by its name. Here it is hashed by what it does: its
instructions, and every function, class and value that those can reach. Comments, docstrings and
the rest of its file play no part. Installed libraries count by their version.
"""

import inspect
import pickle
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from importlib.util import resolve_name
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from joblib.hashing import NumpyHasher

from gran.studies.bytecode import read_code

STANDARD_LIBRARY = sysconfig.get_path("stdlib")
# Entries of a class that Python keeps for itself, or that repeat what its methods show.
BOOKKEEPING = (
    *("__module__", "__doc__", "__dict__", "__weakref__", "__slotnames__", "__firstlineno__"),
    *("__annotat", "__dataclass_", "__orig_bases__", "__parameters__", "__protocol_", "_abc_"),
)


def fingerprint(value: object, known: dict[tuple[Any, ...], str] | None = None) -> str:
    """Calls may share `known`, the hashes of the code that they reach, while no code changes."""
    known = {} if known is None else known
    hasher = _Hasher()
    hasher.dump(value)
    if (code := tuple(hasher.reached)) not in known:
        known[code] = _of_code(code)
    return hasher.hash(known[code])


def _of_code(first: Sequence[Any]) -> str:
    hasher = _Hasher()
    hasher.reached += first
    for code in hasher.reached:  # the list grows as code leads to more code
        hasher.dump(_describe(code))
    return hasher.hash(None)


class _Hasher(NumpyHasher):
    """Hashes a piece of code as its place in `reached`, since code may refer to itself."""

    # joblib sorts a mapping's items, but a loop over them sees their order.
    _batch_setitems = vars(pickle._Pickler)["_batch_setitems"]

    def __init__(self) -> None:
        super().__init__("sha1")
        self.reached: list[Any] = []

    def save(self, value: Any) -> None:
        if isinstance(value, FunctionType | type | ModuleType):
            if value not in self.reached:
                self.reached.append(value)
            super().save(("code", self.reached.index(value)))
        else:
            super().save(_stand_in(value))


def _stand_in(value: Any) -> Any:
    """What to hash in the place of a value that has no pickle, or one that hides its code."""
    kind = type(value)
    if kind.__name__ == "_lru_cache_wrapper":
        return kind.__name__, value.__wrapped__
    if kind.__module__.startswith("numba.") and hasattr(value, "__wrapped__"):
        return value.__wrapped__, getattr(value, "targetoptions", None)
    if kind.__name__ == "fortran":  # SciPy's BLAS and LAPACK
        return value.__name__
    if kind is np.random.RandomState and value is np.random.mtrand._rand:
        return "NumPy's global generator"  # each of SciPy's distributions holds it
    if kind is frozenset:
        return kind, set(value)  # joblib sorts only a set
    if kind is property:
        return value.fget, value.fset
    if kind is cached_property:
        return kind, value.func
    if kind in (classmethod, staticmethod):
        return kind, value.__func__
    return value


def _describe(code: Any) -> tuple[Any, ...]:
    if isinstance(code, FunctionType):
        return _describe_function(code)
    if isinstance(code, ModuleType):
        if _is_library(code.__name__):
            return _library(code.__name__)
        return tuple((name, getattr(code, name)) for name in dir(code) if name[:2] != "__")
    if _is_library(code.__module__):
        return _library(code.__module__), code.__qualname__
    members = [item for item in vars(code).items() if not item[0].startswith(BOOKKEEPING)]
    return code.__qualname__, type(code), code.__bases__, members


def _describe_function(function: FunctionType) -> tuple[Any, ...]:
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            enclosed[name] = cell.cell_contents
    if not _is_library(home := function.__globals__.get("__name__", "__main__")):
        defaults = function.__defaults__, function.__kwdefaults__
        used = list(_used_by(function, function.__globals__ | enclosed))
        return read_code(function.__code__).digest, defaults, vars(function), used
    if "<locals>" in function.__code__.co_qualname:  # made at run time, as by a decorator
        wrapped = inspect.unwrap(function)
        if wrapped is function or not _is_library(getattr(wrapped, "__module__", None)):
            return _library(home), function.__code__.co_qualname, enclosed
    return _library(home), function.__module__, function.__qualname__


def _used_by(function: FunctionType, scope: dict[str, Any]) -> Iterator[Any]:
    reading = read_code(function.__code__)
    for name, *attributes in reading.paths:
        if name in scope:
            yield name, _follow(scope[name], attributes)
    for relative, names in reading.imports:
        with suppress(ImportError):
            absolute = resolve_name(relative, scope.get("__package__"))
            module = __import__(absolute, fromlist=names)
            yield [_follow(module, [name]) for name in names] or [module, sys.modules[absolute]]


def _follow(value: Any, attributes: Sequence[str]) -> Any:
    """Of a module that is only asked for an attribute, only that attribute matters."""
    for name in attributes:
        if not isinstance(value, ModuleType) or _is_library(value.__name__):
            break
        value = getattr(value, name, None)
    return value


def _is_library(module: str | None) -> bool:
    """Whether the module is installed, and so does not change under one version. gran may."""
    top = (module or "__main__").partition(".")[0]
    if top in ("gran", "__main__"):
        return False
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    if file is None:
        return top in sys.stdlib_module_names
    installed = {"site-packages", "dist-packages"} & set(Path(file).parts)
    return bool(installed) or file.startswith(STANDARD_LIBRARY)


def _library(module: str) -> tuple[str, str]:
    package = sys.modules.get(module.partition(".")[0])
    return module, str(getattr(package, "__version__", ""))
