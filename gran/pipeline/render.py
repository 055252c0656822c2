"""Hand executed notebooks to Jupyter Book through its cache, and run it strictly."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode

from gran import cache_keys
from gran.errors import RunError
from gran.files import Files, write
from gran.installation import BOOK_LIBRARIES, package_digest, versions
from gran.pipeline import publish
from gran.pipeline.execute import OWN_GRAN
from gran.pipeline.repository import repository
from gran.pipeline.schedule import say

JUPYTER_CACHE = ".jupyter_cache"  # where Jupyter Book looks, beside its html folder
FULL_DISK = "No space left on device|Disk quota exceeded|File too large|disk is full|disk I/O error"


def source_files(sources: Path) -> Files:
    paths = [*sources.glob("_*.yml"), *sources.glob("book/**/*"), *sources.glob("notebooks/**/*")]
    return {
        path.relative_to(sources).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file() and path.suffix not in (".pyc", ".ipynb")
    }


def one_page_files(sources: Path, beside: Path) -> Files:
    """The book's look, for a book whose one page is `index`, and the images beside its notebook."""
    files = {}
    for name, content in source_files(sources).items():
        path = Path(name)
        if path.is_relative_to(beside) and path.suffix != ".py":
            files[path.relative_to(beside).as_posix()] = content
        elif path.parts[0] != "notebooks" and path.suffix != ".md":
            files[name] = content
    return files | {"_toc.yml": b"format: jb-book\nroot: index\n"}


def render(
    out: Path,
    files: Files,
    notebooks: Mapping[str, NotebookNode],
    folders: Mapping[str, Files],
    *,
    keep_cache: bool,
) -> None:
    """Build `files` into OUT/html with the outputs in `notebooks`, and publish `folders` too.

    With the cache kept beside the pages, a plain `jupyter-book build` has nothing to execute.
    """
    hashes = [(name, hashlib.sha256(content).digest()) for name, content in files.items()]
    # The manual's API page is made from docstrings, which no chapter's key covers.
    code = package_digest(), versions(BOOK_LIBRARIES)
    key = cache_keys.digest(hashes, notebooks, code, repository())
    published = ["html", *folders]
    watched = [*published, JUPYTER_CACHE] if keep_cache else published
    if all(publish.is_current(out / folder, key) for folder in watched):
        return
    say("Rendering the pages")
    # Not inside `out`, whose name may hold a % or a ?, which jupyter-cache would read as in a URL.
    with tempfile.TemporaryDirectory(prefix="gran-") as name:
        draft = Path(name)
        built = draft / "_build"
        write(files, draft)
        _fill_cache(built / JUPYTER_CACHE, notebooks)
        jupyter_book(draft)
        paths = (path for path in (built / "html").rglob("*") if path.is_file())
        html = {path.relative_to(built / "html").as_posix(): path.read_bytes() for path in paths}
        html.pop(publish.MANIFEST, None)
        publish.publish({"html": html, **folders}, out, key)
        if keep_cache:  # Jupyter Book writes there too, so it is overwritten and not published
            shutil.rmtree(out / JUPYTER_CACHE / "executed", ignore_errors=True)
            shutil.copytree(built / JUPYTER_CACHE, out / JUPYTER_CACHE, dirs_exist_ok=True)
            publish.record(out / JUPYTER_CACHE, key, publish.file_hashes(built / JUPYTER_CACHE))


def jupyter_book(folder: Path) -> None:
    """Build the sources in `folder` into its _build/html; any warning is a failure."""
    main = f"{OWN_GRAN}; from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-P", "-c", main, "build", str(folder), "-q", "-W", "--keep-going"]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}  # it prints the folder's name
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", env=environment
    )
    if done.returncode:
        log = re.sub(r"\x1b\[[0-9;]*m", "", done.stderr).replace(f"{folder}/", "").splitlines()
        if full := re.search(FULL_DISK, done.stderr):
            raise RunError(f"the pages cannot be written: {full[0]}")
        causes = [line for line in log if re.search("WARNING|ERROR|CRITICAL", line)]
        raise RunError("\n".join(["Jupyter Book failed:", *(causes[:30] or log[-30:])]))


def _fill_cache(folder: Path, notebooks: Mapping[str, NotebookNode]) -> None:
    from jupyter_cache import get_cache  # slow to load, and an unchanged book does without
    from jupyter_cache.base import CacheBundleIn

    cache = get_cache(folder)
    try:
        cache.change_cache_limit(cache.get_cache_limit() + len(notebooks))  # or it drops the first
        for path, notebook in notebooks.items():
            bundle = CacheBundleIn(notebook, path)
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    except Exception as error:  # its database wraps the cause in several ways
        if full := re.search(FULL_DISK, f"{error} {error.__cause__}"):
            raise RunError(f"the pages cannot be written: {full[0]}") from error
        raise
    cache.db.dispose()  # Windows cannot delete a database that is open
