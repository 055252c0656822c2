"""Run one chapter into a folder of its own, on a page that says how it differs from the book."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode

from gran import cache_keys
from gran.datasets.registry import missing_sets
from gran.errors import MissingDataError
from gran.files import Files
from gran.installation import BOOK_LIBRARIES, BOOK_SOURCES, user_cache, versions
from gran.parameter_cell import as_text
from gran.pipeline import outcome, publish, render
from gran.pipeline.book import BOOK
from gran.pipeline.chapters import Chapter, read_chapter
from gran.pipeline.execute import Job, kernel_environment
from gran.pipeline.schedule import run_jobs
from gran.text import escaped, markdown_table

RUNS = Path("_runs")


def rerun(
    name: str,
    given: Mapping[str, Any],
    out: Path | None = None,
    *,
    quick: bool = False,
    jobs: int | None = None,
    force: bool = False,
    sources: Path = BOOK_SOURCES,
) -> Path:
    """Return the run's page."""
    chapter = read_chapter(sources, name)
    values = chapter.values(quick, given)
    fetch_data(chapter)
    out = (out or RUNS / f"{chapter.name}-{cache_keys.digest(values)[:6]}").resolve()
    with publish.claim(out, "run") as work:
        publish.refuse_to_replace([out], chapter.name)
        job = Job(chapter, values, work / "executed")
        ran = run_jobs([job], 1, environment(jobs or cpu_count(), force=force))[job.name]
        notebook = outcome.executed(chapter, values, ran, quick=quick)
        introduce(notebook, chapter)
        folders = {
            "results": outcome.result_files([notebook]),
            "notebook": {f"{chapter.name}.ipynb": outcome.download(notebook, values)},
        }
        render_pages(out, {"index": outcome.standalone(notebook)}, folders, chapter, sources)
        publish.publish_file(out / "run.json", as_json(record_of(job, notebook)))
    return out / "html" / "index.html"


def fetch_data(chapter: Chapter) -> dict[str, str]:
    """Return the sets that stay missing, unless the chapter needs one of them."""
    missing = missing_sets()
    if lacking := [missing[need] for need in chapter.needs if need in missing]:
        raise MissingDataError(" ".join(lacking))
    return missing


def environment(jobs: int, *, force: bool = False) -> dict[str, str]:
    """Trainings are saved in the user's cache, and also sought in a book that lies here."""
    trainings = [user_cache() / "trainings"]
    if (of_book := BOOK.resolve() / publish.WORK / "trainings").is_dir():
        trainings.append(of_book)
    return kernel_environment(jobs, trainings, force=force)


def introduce(notebook: NotebookNode, chapter: Chapter, subtitle: str = "") -> None:
    """Say under the title that this is a rerun, and what was changed for it."""
    changed = {name: as_text(value) for name, value in notebook.metadata.gran.changed.items()}
    if changed:
        lead = "**This is a rerun**, made with other parameters than the book's."
        lead += f"\n\n{beside_defaults(chapter, changed, 'this run')}"
    else:
        lead = "**This is a rerun**, made with the book's own parameters."
    first = next(cell for cell in notebook.cells if cell.cell_type == "markdown")
    title, _, opening = first.source.partition("\n")
    if subtitle:
        title += f" ({escaped(subtitle)})"
    first.source = f"{title}\n\n{lead}\n\n{opening.lstrip()}"


def beside_defaults(chapter: Chapter, changed: Mapping[str, str], heading: str) -> str:
    rows = []
    for name, text in changed.items():
        parameter = chapter.parameters[name]
        rows.append(
            [escaped(c) for c in (name, text, as_text(parameter.default), parameter.meaning)]
        )
    return markdown_table(["parameter", heading, "the book", "meaning"], rows)


def record_of(job: Job, ended: NotebookNode | Exception) -> dict[str, Any]:
    """The content of run.json."""
    record: dict[str, Any] = {"chapter": job.chapter.name, "parameters": job.values}
    if isinstance(ended, Exception):
        record |= {"results": {}, "verdicts": {}, "failure": str(ended)}
    else:
        verdicts = {claim["id"]: claim["verdict"] for claim in outcome.claims(ended)}
        record |= {"results": outcome.results(ended), "verdicts": verdicts, "failure": None}
    return record | {"versions": versions(("gran", *BOOK_LIBRARIES))}


def as_json(record: Mapping[str, Any]) -> bytes:
    return f"{json.dumps(record, indent=2)}\n".encode()


def render_pages(
    out: Path,
    pages: Mapping[str, NotebookNode],
    folders: Mapping[str, Files],
    chapter: Chapter,
    sources: Path,
) -> None:
    """A book of just these pages, of which the first is called "index"."""
    files = render.one_page_files(sources, beside=Path(chapter.path).parent)
    if others := [{"file": name, "title": name} for name in list(pages)[1:]]:
        files["_toc.yml"] = as_json({"format": "jb-book", "root": "index", "chapters": others})
    notebooks = {f"{name}.ipynb": page for name, page in pages.items()}
    files |= {name: nbformat.writes(page).encode() for name, page in notebooks.items()}
    render.render(out, files, notebooks, folders, keep_cache=False)
