"""A report on a user's table: one page to mail, its numbers, and a notebook that makes it again.

The notebook's cells run in this process. So the command prints the very answer that the page
shows, and waits neither for a kernel nor for Sphinx.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from gran.installation import BOOK_SOURCES
from gran.parameter_cell import is_parameter_cell
from gran.pipeline import outcome, publish
from gran.pipeline.chapters import Chapter, read_chapter, title_of
from gran.report import mailable, page


def write_report(
    name: str,
    given: Mapping[str, Any],
    stored: Mapping[str, str],
    copies: Mapping[str, bytes],
    out: Path,
) -> tuple[Path, Any]:
    """The page's path, and the notebook's `answer`.

    `copies` of the user's files, the table first, go beside the notebook, and `stored` holds the
    parameters that name them there.
    """
    chapter = read_chapter(BOOK_SOURCES, name)
    values, out = chapter.values() | dict(given), out.resolve()
    with publish.claim(out, "run"):
        publish.refuse_to_replace([out], name)
        ran, answer = _run_here(chapter, values)
        values |= stored
        notebook = outcome.executed(chapter, values, ran)
        hashes = [(Path(k).name, hashlib.sha256(v).hexdigest()) for k, v in copies.items()]
        html = mailable.as_html(outcome.standalone(notebook), title_of(notebook), hashes)
        folders = {
            "html": {"index.html": html.encode()},
            "results": outcome.result_files([notebook]),
            "notebook": {f"{name}.ipynb": outcome.download(notebook, values), **copies},
        }
        publish.publish(folders, out, key=name)
    return out / "html" / "index.html", answer


def _run_here(chapter: Chapter, values: Mapping[str, Any]) -> tuple[NotebookNode, Any]:
    scope: dict[str, Any] = {}
    cells = []
    for cell in chapter.code_cells:
        with page.recording() as outputs:
            if is_parameter_cell(cell):
                scope |= values
            else:
                exec(compile(cell.source, chapter.path, "exec"), scope)
        cells.append({"outputs": outputs})
    return nbformat.from_dict({"cells": cells, "metadata": {"seconds": None}}), scope["answer"]
