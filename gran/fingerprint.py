"""Cache keys for code: they change when behaviour can, and not with comments or docstrings."""

import ast
import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import gran

ROOT = Path(gran.__file__).parent
LIBRARIES = (
    *("numpy", "scipy", "pandas", "scikit-learn", "numba", "sympy", "matplotlib"),
    *("SALib", "cma", "papermill", "jupyter-book"),
)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


@cache
def of_code(source: str) -> str:
    """A key for `source`, every part of gran that it can reach, and the data beside those."""
    key, waiting = _parse(source)
    reached: dict[str, str] = {}
    while waiting:
        name = waiting.pop()
        if name not in reached and (path := module_file(name)):
            reached[name], more = _module(path)
            waiting |= more
    return digest(key, sorted(reached.items()))


def module_file(name: str) -> Path | None:
    base = ROOT.joinpath(*name.split(".")[1:])
    return next((p for p in (base / "__init__.py", base.with_suffix(".py")) if p.is_file()), None)


def imports(tree: ast.AST) -> set[str]:
    """The dotted names in gran that the code imports or uses; some are not modules."""
    names: set[str] = set()
    every = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    own_names = {"gran", *(alias.asname for alias in every if alias.name == "gran")}
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(module=str(module), names=aliases):
                names.update([module, *(f"{module}.{alias.name}" for alias in aliases)])
            case ast.Attribute(value=ast.Name(id=owner), attr=attribute) if owner in own_names:
                names.add(f"gran.{attribute}")
    if "gran.*" in names:
        names.update(gran._HOMES.values())
    own = (name for name in names if name.split(".")[0] == "gran")
    return {gran._HOMES.get(name.removeprefix("gran."), name) for name in own}


def _parse(source: str) -> tuple[str, set[str]]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return digest(ast.dump(tree)), imports(tree)


@cache
def _module(path: Path) -> tuple[str, set[str]]:
    key, used = _parse(path.read_text("utf-8"))
    return digest(key, _data(path.parent)), used


@cache
def _data(folder: Path) -> str:
    """The data files of a package, in its folder and in sub-folders that are not packages."""
    files = [*folder.glob("*"), *folder.glob("*/*")]
    return digest(
        *(
            (file.name, hashlib.sha256(file.read_bytes()).hexdigest())
            for file in sorted(files)
            if file.suffix in (".csv", ".gz", ".json", ".yml")
            and folder != ROOT
            and (file.parent == folder or not (file.parent / "__init__.py").exists())
        )
    )
