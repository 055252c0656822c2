"""The one rule by which a saved chapter, run or training is known to be out of date.

Code counts by its source, without comments and docstrings, and by the source of every module that
it imports, directly or not. The search stops at installed libraries, which count by when they were
installed. A function of a notebook has no file, so it counts as cloudpickle would send it.
"""

import ast
import hashlib
import io
import re
import sys
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import all_suffixes
from importlib.util import find_spec, resolve_name
from numbers import Number
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import numpy as np
import psutil

from gran import HOMES
from gran.installation import PACKAGE

DATA_SUFFIXES = (".csv", ".gz", ".json", ".yml")
GLOBAL_GENERATOR = np.random.random.__self__  # type: ignore[attr-defined]
Sources = dict[Path, str]  # files, with the name of the module that each is


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def read(source: str | bytes, package: str = "") -> tuple[str, frozenset[str]]:
    """A digest of some code, and the dotted names that it imports. Not all are modules."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # such as IPython's magics: any word may name a module
        paths = (path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*.py"))
        modules = (".".join(path.with_suffix("").parts) for path in paths)
        return digest(source), frozenset([*modules, *re.findall(r"\w[\w.]*", str(source))])
    names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                names.update(alias.name for alias in aliases)
                # `import a.b` gives the use of all of a.
                names.update(a.name.partition(".")[0] for a in aliases if not a.asname)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                with suppress(ImportError):
                    home = resolve_name("." * level + (module or ""), package)
                    names.update(f"{home}.{alias.name}".removesuffix(".*") for alias in aliases)
            case ast.FunctionDef() | ast.ClassDef() if ast.get_docstring(node):
                del node.body[0]
    if package and ast.get_docstring(tree):  # in a cell, a lone string is an output
        del tree.body[0]
    return digest(ast.dump(tree)), frozenset(names)


def sources(names: Iterable[str], folders: Sequence[Path] = ()) -> Sources:
    """The files that importing these names leads to. Modules are also sought in `folders`."""
    waiting, seen, found = set(names), set(), {}
    while waiting:
        seen.add(name := waiting.pop())
        for path, module in _our_files(name) if _is_ours(name) else _files(name, folders):
            if path not in found and module != "gran" and not _is_library(path, module):
                waiting |= _read_file(path, module)[1]
            found[path] = module
        # gran's public names load on first use, so `import gran` may lead to any of them.
        waiting |= {home for one, home in HOMES.items() if name in ("gran", f"gran.{one}")}
        waiting -= seen
    return found


def of_sources(found: Sources) -> str:
    code = [
        (module, path.stat().st_mtime if _is_library(path, module) else _read_file(path, module)[0])
        for path, module in found.items()
    ]
    folders = {path.parent for path in found if PACKAGE in path.parent.parents}
    data = [(file.name, of_file(file)) for folder in folders for file in _data_files(folder)]
    return digest(sorted(map(repr, code)), sorted(data))


def of_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def edited(found: Sources, since: float | None = None) -> list[Path]:
    """The files that have changed since then, or else since this process began."""
    began = since or psutil.Process().create_time() + 1  # which is known to a second
    own = (path for path, module in found.items() if not _is_library(path, module))
    return [path for path in own if began < path.stat().st_mtime <= time.time()]


def of_loaded() -> dict[str, str]:
    """A digest of each of the user's modules that this process has loaded, by whatever route."""
    files = {name: getattr(one, "__file__", "") or "" for name, one in sys.modules.copy().items()}
    found = {Path(file): name for name, file in files.items() if str(file).endswith(".py")}
    own = {p: name for p, name in found.items() if _is_users(p, name) and p.is_file()}
    return {str(path): "" if path in edited(own) else read(path.read_bytes())[0] for path in own}


def are_as_loaded(digests: Mapping[str, str]) -> bool:
    files = {Path(file): known for file, known in digests.items()}
    return all(path.is_file() and read(path.read_bytes())[0] == k for path, k in files.items())


def of_value(value: object) -> tuple[str, set[str]]:
    """A digest of any object, and the modules that hold the code which it only names."""
    pickler = _Pickler(file := io.BytesIO(), protocol=4)
    pickler.names = set()
    pickler.dump(value)
    return hashlib.sha256(file.getbuffer()).hexdigest(), pickler.names


def of_globals(found: Sources) -> str:
    """What these modules and their classes hold now, since a notebook can assign to either."""
    held = []
    for name in sorted({name for path, name in found.items() if not _is_library(path, name)}):
        ours = _is_ours(name)
        with warnings.catch_warnings(action="ignore"):  # of libraries that may never be used
            # All of gran's are loaded, or the key would depend on what has run before.
            module = import_module(name) if ours else sys.modules.get(name)
        if module:
            members = list(vars(module).items())
            classes = [v for _, v in members if isinstance(v, type) and v.__module__ == name]
            inner = [item for one in classes for item in vars(one).items()]
            held += [item for item in members if not ours or _is_setting(item[1])]
            held += [item for item in inner if _is_setting(item[1])]
    return of_value([(name, value) for name, value in held if not name.startswith("__")])[0]


def _is_setting(value: object) -> bool:
    """A constant, or something that a notebook has defined."""
    return isinstance(value, Number | str) or getattr(value, "__module__", None) == "__main__"


class _Pickler(cloudpickle.Pickler):
    """Leaves out what differs from one process to the next. Its pickles are never loaded."""

    names: set[str]

    def persistent_id(self, value: Any) -> Any:
        if type(value) is str:  # or the pickle would tell which equal strings are one object
            return value.encode(errors="surrogatepass")
        if type(value) in (set, frozenset) and all(type(item) is str for item in value):
            return [type(value), *sorted(value)]
        if value is GLOBAL_GENERATOR:  # which each of SciPy's distributions holds
            return 0
        return None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            if {"query", "eval"} & set(value.co_names) and re.search(r"@\w", str(value.co_consts)):
                raise ValueError(f"{value.co_name} names a variable inside a string")
            # Among its names are the modules that it imports, and among its tuples their parts.
            parts = [part for one in value.co_consts if type(one) is tuple for part in one]
            parts = [part for part in parts if str(part).isidentifier()]
            self.names.update(value.co_names, (f"{a}.{b}" for a in value.co_names for b in parts))
            placeless = value.replace(co_filename="", co_firstlineno=1, co_linetable=b"")
            return self.dispatch_table[CodeType](placeless)
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        if home != "__main__":
            self.names.add(str(home))
        elif isinstance(value, type):
            raise ValueError(f"the class {value.__name__} is not in a module of its own")
        elif hasattr(value, "cache_info"):  # functools.cache would be pickled by its name
            return list, ([value.__wrapped__],)
        return super().reducer_override(value)


def _files(name: str, folders: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    """The module of this name and the packages above it, found without importing any."""
    top, *below = name.split(".")
    places = [folder / top for folder in folders]
    with suppress(ImportError, ValueError):
        if spec := find_spec(top):
            places += map(Path, spec.submodule_search_locations or ())
            if spec.has_location and spec.origin:
                yield Path(spec.origin), top
    for place in (place for place in places if not _is_library(place, top)):
        for depth in range(len(below) + 1):
            base = place.joinpath(*below[:depth])
            for file in (base / "__init__.py", *(Path(f"{base}{end}") for end in all_suffixes())):
                if file.is_file():
                    yield file, ".".join([top, *below[:depth]])
            if not base.is_dir():
                break


@cache
def _our_files(name: str) -> list[tuple[Path, str]]:
    return list(_files(name, ()))


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "gran"


def _is_library(path: Path, module: str) -> bool:
    if _is_ours(module):  # it may be edited, wherever it is installed
        return False
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return bool(installed) or path.is_relative_to(Path(ast.__file__).parent)


def _is_users(path: Path, module: str) -> bool:
    return not _is_ours(module) and not _is_library(path, module)


def _read_file(path: Path, module: str) -> tuple[str, frozenset[str]]:
    if path.suffix != ".py":
        return of_file(path), frozenset()
    return read(path.read_bytes(), module if path.stem == "__init__" else module.rpartition(".")[0])


def _data_files(folder: Path) -> list[Path]:
    """Those in a folder of gran, and in the folders below it that are not packages."""
    below = (file for file in folder.glob("*/*") if not (file.parent / "__init__.py").exists())
    return [file for file in (*folder.glob("*"), *below) if file.suffix in DATA_SUFFIXES]
