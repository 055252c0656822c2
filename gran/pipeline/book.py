"""Build the book, or rerun one chapter: execute what is out of date, render, publish."""

import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode

from gran.datasets.registry import missing_sets, user_cache
from gran.errors import MissingDataError
from gran.installation import BOOK_SOURCES
from gran.pipeline import keys, outcome, publish, render
from gran.pipeline.chapters import find, read_chapter, read_chapters
from gran.pipeline.execute import Job, read_run
from gran.pipeline.schedule import run_jobs, say

BOOK, RUNS = Path("_build"), Path("_runs")


def build(
    names: Sequence[str] = (),
    out: Path = BOOK,
    *,
    quick: bool = False,
    jobs: int | None = None,
    force: bool = False,
    sources: Path = BOOK_SOURCES,
) -> Path:
    """Build the book and return its front page. Chapters not named appear if they are current."""
    files = render.source_files(sources)  # read now, as they may be edited while chapters run
    chapters = read_chapters(sources)
    every = read_chapters(sources, unlisted=True)
    wanted = {find(chapters, name).name for name in names} or set(chapters)
    values = {name: chapter.values(quick) for name, chapter in chapters.items()}
    missing = missing_sets()
    for advice in missing.values():
        say(advice)
    out = out.resolve()
    with publish.claim(out, "book") as work:
        runs, excuses, todo = {}, {}, []
        for name, chapter in chapters.items():
            saved = work / "chapters" / f"{name}-{keys.of_chapter(chapter, values[name], every)}"
            ran = read_run(saved)
            current = ran is not None and _had_same_data(ran, missing)
            if lacking := [missing[need] for need in chapter.needs if need in missing]:
                excuses[name] = " ".join(lacking)
            elif name in wanted and (force or not current):
                todo.append(Job(chapter, values[name], saved))
            elif ran is not None and current:
                runs[name] = ran
            else:
                excuses[name] = f"This build left the chapter out. Run 'gran build {name}'."
        jobs = jobs or cpu_count()
        environment = _environment(jobs, [work / "trainings"])
        if force:
            environment["GRAN_NOT_BEFORE"] = str(time.time())
        say(f"{len(todo)} of {len(chapters)} chapters to run")
        runs |= run_jobs(sorted(todo, key=lambda job: not job.chapter.first), jobs, environment)

        notebooks = {}
        for name, chapter in chapters.items():
            if name in excuses:
                notebook = outcome.not_run(chapter, excuses[name], outcome.read_catalogue(sources))
            else:
                notebook = outcome.executed(chapter, values[name], runs[name])
            notebook.metadata.gran.update(quick=quick, missing=list(missing.values()))
            notebooks[f"{chapter.path}.py"] = notebook
        results = outcome.result_files(list(notebooks.values()))
        render.render(out, files, notebooks, {"results": results}, keep_cache=True)
    return out / "html" / "index.html"


def rerun(
    name: str,
    given: Mapping[str, Any],
    out: Path | None = None,
    *,
    quick: bool = False,
    jobs: int | None = None,
    download: bool = True,
    sources: Path = BOOK_SOURCES,
) -> Path:
    """Run one chapter into a folder of its own, and return its page."""
    chapter = read_chapter(sources, name)
    values = chapter.values(quick, given)
    missing = missing_sets() if download else {}
    if lacking := [missing[need] for need in chapter.needs if need in missing]:
        raise MissingDataError(" ".join(lacking))
    out = (out or RUNS / f"{chapter.name}-{keys.digest(values)[:6]}").resolve()
    with publish.claim(out, "run") as work:
        trainings = [user_cache() / "trainings"]
        if (of_book := BOOK.resolve() / publish.WORK / "trainings").is_dir():
            trainings.append(of_book)
        job = Job(chapter, values, work / "executed")
        ran = run_jobs([job], 1, _environment(jobs or cpu_count(), trainings))[chapter.name]
        notebook = outcome.executed(chapter, values, ran)
        notebook.metadata.gran.update(quick=quick)
        page = outcome.standalone(notebook)
        folders = {
            "results": outcome.result_files([notebook]),
            "notebook": {f"{chapter.name}.ipynb": outcome.download(notebook)},
        }
        files = render.one_page_files(sources, beside=Path(chapter.path).parent)
        files["index.ipynb"] = nbformat.writes(page).encode()
        render.render(out, files, {"index.ipynb": page}, folders, keep_cache=False)
    return out / "html" / "index.html"


def _had_same_data(ran: NotebookNode, missing: Mapping[str, str]) -> bool:
    return all((name not in missing) == found for name, found in ran.metadata.found.items())


def _environment(jobs: int, trainings: list[Path]) -> dict[str, str]:
    return {
        "GRAN_JOBS": str(jobs),
        "GRAN_TRAININGS": os.pathsep.join(map(str, trainings)),
        "GRAN_OFFLINE": "1",  # downloads were tried once already
        "PYTHONSAFEPATH": "1",  # a file in the current folder must not shadow a library
    }
