"""joblib's hash, extended from data to code.

joblib hashes a function or a class by its name. Here it is hashed by what it does: its
instructions, and every function, class and value that those can reach. Comments, docstrings and
the rest of its file play no part. Installed libraries count by their version.
"""

import dis
import hashlib
import sys
import sysconfig
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from importlib.util import resolve_name
from types import CodeType, FunctionType, ModuleType
from typing import Any

from joblib.hashing import NumpyHasher


def fingerprint(value: object) -> str:
    hasher = _Hasher()
    hasher.dump(value)
    for code in hasher.reached:  # the list grows as code leads to more code
        hasher.dump(_describe(code))
    return hasher.hash(None)


class _Hasher(NumpyHasher):
    """Hashes a piece of code as its place in `reached`, since code may refer to itself."""

    def __init__(self) -> None:
        super().__init__("sha1")
        self.reached: list[Any] = []

    def save(self, value: Any) -> None:
        if isinstance(value, FunctionType | type | ModuleType) or _wraps(value):
            if value not in self.reached:
                self.reached.append(value)
            value = ("code", self.reached.index(value))
        elif type(value).__name__ == "fortran":  # SciPy's BLAS and LAPACK have no pickle
            value = value.__name__
        elif type(value) is dict:  # joblib ignores the order, but a loop does not
            value = ("dict", list(value.items()))
        elif isinstance(value, property):
            value = (value.fget, value.fset)
        elif isinstance(value, cached_property):
            value = value.func
        elif isinstance(value, classmethod | staticmethod):
            value = (type(value), value.__func__)
        super().save(value)


def _wraps(value: object) -> bool:
    """Whether it stands for another function, as those of numba and of functools.cache do."""
    return callable(value) and "__wrapped__" in getattr(value, "__dict__", ())


def _describe(code: Any) -> tuple[Any, ...]:
    if isinstance(code, ModuleType):
        return _describe_module(code, [name for name in vars(code) if not name.startswith("__")])
    if isinstance(code, FunctionType) and not _is_library(code.__globals__.get("__name__")):
        return _describe_function(code)
    if isinstance(code, type) and not _is_library(code.__module__):
        members = [
            (name, member)
            for name, member in vars(code).items()
            if isinstance(member, FunctionType) or not name.startswith(("__", "_abc_"))
        ]
        return code.__qualname__, code.__bases__, members
    name = getattr(code, "__qualname__", "")
    compiler_options = getattr(code, "__dict__", {}).get("targetoptions")
    return _library(code.__module__), name, vars(code).get("__wrapped__"), compiler_options


def _describe_function(function: FunctionType) -> tuple[Any, ...]:
    instructions, names, imports = _read(function.__code__)
    scope = function.__globals__
    used = [(name, scope[name]) for name in names if name in scope]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            used.append((name, cell.cell_contents))
    for name in imports:
        with suppress(ImportError):
            used.append((name, import_module(resolve_name(name, scope.get("__package__")))))
    # Of a module, only what the function can name matters.
    reached = [
        (name, _describe_module(value, names) if isinstance(value, ModuleType) else value)
        for name, value in used
    ]
    return instructions, function.__defaults__, function.__kwdefaults__, reached


def _describe_module(module: ModuleType, names: list[str]) -> tuple[Any, ...]:
    if _is_library(module.__name__):
        return _library(module.__name__)
    members = []
    for name in names:
        if not hasattr(module, name) or name.startswith("__"):
            continue
        member = getattr(module, name)
        if isinstance(member, ModuleType):
            member = _describe_module(member, [other for other in names if other != name])
        members.append((name, member))
    return module.__name__, members


@cache
def _read(code: CodeType) -> tuple[str, list[str], list[str]]:
    """A digest of the instructions, the names that they use, and the modules that they import."""
    steps: list[tuple[str, Any]] = []
    names, imports = list(code.co_names), []
    for instruction in dis.get_instructions(code):
        operand = instruction.argval
        if instruction.opcode in dis.hasconst:  # Python 3.11 leaves keyword names unresolved
            operand = code.co_consts[instruction.arg or 0]
        if isinstance(operand, CodeType):
            operand, inner_names, inner_imports = _read(operand)
            names += inner_names
            imports += inner_imports
        elif isinstance(operand, frozenset):
            operand = sorted(map(repr, operand))
        elif instruction.opname == "IMPORT_NAME":
            level = next(value for _, value in reversed(steps) if isinstance(value, int))
            imports.append("." * level + operand)
        if instruction.opname != "EXTENDED_ARG":
            steps.append((instruction.opname, operand))
    content = repr((steps, code.co_varnames, code.co_argcount, code.co_exceptiontable))
    return hashlib.sha256(content.encode()).hexdigest(), list(dict.fromkeys(names)), imports


def _is_library(module: str | None) -> bool:
    """Whether the module is installed, and so does not change under one version. gran may."""
    top = (module or "__main__").partition(".")[0]
    if top in ("gran", "__main__"):
        return False
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    if file is None:
        return top in sys.stdlib_module_names
    return file.startswith(_standard_library()) or "-packages" in file


@cache
def _standard_library() -> str:
    return sysconfig.get_path("stdlib")


def _library(module: str) -> tuple[str, str]:
    package = sys.modules.get(module.partition(".")[0])
    return module, str(getattr(package, "__version__", ""))
