"""Hand executed notebooks to Jupyter Book through its cache, and run it strictly."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode

from gran.errors import RunError
from gran.installation import BOOK_LIBRARIES, package_digest, versions
from gran.pipeline import keys, publish
from gran.pipeline.execute import OWN_GRAN
from gran.pipeline.schedule import say

Files = dict[str, bytes]
JUPYTER_CACHE = ".jupyter_cache"  # where Jupyter Book looks, beside its html folder


def source_files(sources: Path) -> Files:
    paths = [
        *sources.glob("_*.yml"),
        *sources.glob("book/**/*"),
        *sources.glob("notebooks/**/*.py"),
    ]
    return {
        path.relative_to(sources).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file() and path.suffix != ".pyc"
    }


def one_page_files(sources: Path) -> Files:
    """The book's look, for a book whose one page is `index`."""
    files = source_files(sources)
    kept = {name: files[name] for name in files if not name.endswith(".md")}
    kept = {name: kept[name] for name in kept if not name.startswith("notebooks/")}
    return kept | {"_toc.yml": b"format: jb-book\nroot: index\n"}


def render(
    out: Path, files: Files, notebooks: Mapping[str, NotebookNode], folders: Mapping[str, Files]
) -> None:
    """Build `files` into OUT/html with the outputs in `notebooks`, and publish `folders` too."""
    hashes = [(name, hashlib.sha256(content).digest()) for name, content in files.items()]
    # The manual's API page is made from docstrings, which no chapter's key covers.
    key = keys.digest(hashes, notebooks, package_digest(), versions(BOOK_LIBRARIES))
    current = all(publish.is_current(out / folder, key) for folder in ("html", *folders))
    if current and (out / JUPYTER_CACHE).is_dir():
        return
    say("Rendering the pages")
    for leftover in (out / publish.WORK).glob("draft-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    # A new folder each time: a killed build's Sphinx may still be writing to its own.
    with tempfile.TemporaryDirectory(prefix="draft-", dir=out / publish.WORK) as name:
        draft = Path(name)
        built = draft / "_build"
        write(files, draft)
        _fill_cache(built / JUPYTER_CACHE, notebooks)
        jupyter_book(draft)
        for folder, content in folders.items():
            write(content, built / folder)
        publish.publish({built / folder: out / folder for folder in ("html", *folders)}, key)
        # With the cache beside the pages, a plain `jupyter-book build` has nothing to execute.
        shutil.rmtree(out / JUPYTER_CACHE, ignore_errors=True)
        shutil.copytree(built / JUPYTER_CACHE, out / JUPYTER_CACHE, dirs_exist_ok=True)


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def jupyter_book(folder: Path) -> None:
    """Build the sources in `folder` into its _build/html; any warning is a failure."""
    main = f"{OWN_GRAN}; from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-P", "-c", main, "build", str(folder), "-q", "-W", "--keep-going"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        log = re.sub(r"\x1b\[[0-9;]*m", "", done.stderr).replace(f"{folder}/", "").splitlines()
        causes = [line for line in log if re.search("WARNING|ERROR|CRITICAL", line)]
        raise RunError("\n".join(["Jupyter Book failed:", *(causes[:30] or log[-30:])]))


def _fill_cache(folder: Path, notebooks: Mapping[str, NotebookNode]) -> None:
    from jupyter_cache import get_cache  # slow to load, and an unchanged book does without
    from jupyter_cache.base import CacheBundleIn

    cache = get_cache(folder)
    for path, notebook in notebooks.items():
        bundle = CacheBundleIn(notebook, path)
        cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    cache.db.dispose()  # Windows cannot delete a database that is open
