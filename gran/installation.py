"""This copy of gran: where its files are, and what it runs on."""

import atexit
import gc
import hashlib
import os
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_dir

PACKAGE = Path(__file__).parent
# A checkout has the book's sources beside the package, and a wheel has them inside it.
BOOK_SOURCES = PACKAGE / "_sources" if (PACKAGE / "_sources").is_dir() else PACKAGE.parent

NUMERICAL_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "numba", "llvmlite")
BOOK_LIBRARIES = (
    *NUMERICAL_LIBRARIES,
    *("sympy", "matplotlib", "SALib", "cma", "jupyter-book"),
)


def collect_garbage_rarely() -> None:
    """For a process of our own. Collections take a quarter of each import, and most of the exit."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def user_cache() -> Path:
    """The folder for downloads and for trainings made outside a build."""
    return Path(os.environ.get("GRAN_CACHE_DIR") or user_cache_dir("gran"))


@cache
def versions(libraries: tuple[str, ...]) -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in libraries}


@cache
def package_digest() -> str:
    """Equal for two installations only if all of gran's code is the same."""
    files = sorted(set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("_sources/**/*.py")))
    return hashlib.sha256("".join(path.read_text("utf-8") for path in files).encode()).hexdigest()
