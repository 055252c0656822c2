"""A report on a user's table: one page to mail, its numbers, and a notebook that makes it again.

The notebook's cells run in this process. So the command prints the very answer that the page
shows, and waits neither for a kernel nor for Sphinx.
"""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

from gran.installation import BOOK_SOURCES
from gran.parameter_cell import is_parameter_cell
from gran.pipeline import outcome, publish
from gran.pipeline.chapters import Chapter, read_chapter, title_of
from gran.report import mailable, page


class UserFile(NamedTuple):
    name: str
    member: str  # such as ":f", after a Python file
    content: bytes
    mode: int

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def write_report(
    name: str,
    given: Mapping[str, Any],
    files: Mapping[str, UserFile],
    out: Path,
    copy: Callable[[Any], tuple[Mapping[str, UserFile], Mapping[str, Any]]] | None,
) -> tuple[Path, Any]:
    """The page's path, and the notebook's `answer`.

    The notebook knows its `files`, by parameter and the table first, by name and hash alone.
    From the answer, `copy` makes files to go beside it, and the parameters that these need.
    """
    chapter = read_chapter(BOOK_SOURCES, name)
    values, out = chapter.values() | dict(given), out.resolve()
    with publish.claim(out, "run"):
        publish.refuse_to_replace([out], name)
        ran, answer = _run_here(chapter, values)
        values |= {parameter: file.name + file.member for parameter, file in files.items()}
        notebook = outcome.executed(chapter, values, ran)
        hashes = [(file.name, file.sha256) for file in files.values()]
        html = mailable.as_html(outcome.standalone(notebook), title_of(notebook), hashes)
        copies = {}
        if copy:
            files, settings = copy(answer)
            copies = {f"{k}/{file.name}": file for k, file in files.items()}
            values |= {k: f"{k}/{file.name}{file.member}" for k, file in files.items()}
            values |= settings
        values["sha256"] = {parameter: file.sha256 for parameter, file in files.items()}
        beside = {f"{name}.ipynb": outcome.download(notebook, values)}
        folders = {
            "html": {"index.html": html.encode()},
            "results": outcome.result_files([notebook]),
            "notebook": beside | {path: file.content for path, file in copies.items()},
        }
        modes = {f"notebook/{path}": file.mode for path, file in copies.items()}
        publish.publish(folders, out, key=name, modes=modes)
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
