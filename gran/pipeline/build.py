"""`gran build` and `gran run`: execute what is out of date, render, publish."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import nbformat

from gran import fingerprint
from gran.datasets.sources import missing_sets, user_cache
from gran.errors import MissingDataError
from gran.pipeline import publish, render
from gran.pipeline.chapters import SOURCES, Chapter, find, read_chapters
from gran.pipeline.execute import Job
from gran.pipeline.outcome import Outcome, read_catalogue
from gran.pipeline.schedule import run_jobs, say

BOOK, RUNS = Path("_build"), Path("_runs")


def build(
    names: Sequence[str] = (),
    out: Path = BOOK,
    *,
    quick: bool = False,
    jobs: int = 1,
    force: bool = False,
    sources: Path = SOURCES,
) -> Path:
    """Build the book and return its front page. Chapters not named appear if they are current."""
    chapters, out = read_chapters(sources), out.resolve()
    wanted = {find(chapters, name).name for name in names} or set(chapters)
    values = {name: chapter.values(quick) for name, chapter in chapters.items()}
    missing = missing_sets()
    for advice in missing.values():
        say(advice)
    with publish.claim(out, "book") as work:
        cached, excuses, todo = {}, {}, []
        for name, chapter in chapters.items():
            cached[name] = work / "chapters" / f"{name}-{chapter.key(values[name], missing)}.ipynb"
            if lacking := [missing[need] for need in chapter.needs if need in missing]:
                excuses[name] = " ".join(lacking)
            elif name in wanted and (force or not cached[name].exists()):
                todo.append(chapter)
            elif not cached[name].exists():
                excuses[name] = f"This build left the chapter out. Run 'gran build {name}'."
        todo.sort(key=lambda chapter: not chapter.first)
        environment = _environment(jobs, [work / "trainings"])
        if force:
            environment["GRAN_NOT_BEFORE"] = str(time.time())
        say(f"{len(todo)} of {len(chapters)} chapters to run")
        run_jobs([_job(c, values[c.name], cached[c.name]) for c in todo], jobs, environment)
        outcomes = {
            name: _outcome(sources, chapter, values[name], cached[name], excuses.get(name, ""))
            for name, chapter in chapters.items()
        }
        _publish(render.book_files(sources, outcomes, missing, quick), out, {"results": ".csv"})
    return out / "html" / "index.html"


def run(
    name: str,
    given: Mapping[str, Any],
    out: Path | None = None,
    *,
    quick: bool = False,
    jobs: int = 1,
    download: bool = True,
    sources: Path = SOURCES,
) -> Path:
    """Run one chapter into a folder of its own, and return its page."""
    chapter = find(read_chapters(sources), name)
    values = chapter.values(quick, given)
    missing = missing_sets() if download else {}
    for need in set(chapter.needs) & set(missing):
        raise MissingDataError(missing[need])
    out = (out or RUNS / f"{chapter.name}-{fingerprint.digest(values)[:6]}").resolve()
    with publish.claim(out, "run") as work:
        executed = work / "executed.ipynb"
        trainings = [user_cache() / "trainings", BOOK.resolve() / publish.WORK / "trainings"]
        run_jobs([_job(chapter, values, executed)], 1, _environment(jobs, trainings))
        files = render.single_page_files(
            sources, _outcome(sources, chapter, values, executed), quick
        )
        _publish(files, out, {"results": ".csv", "notebook": ".ipynb"})
    return out / "html" / "index.html"


def _environment(jobs: int, trainings: list[Path]) -> dict[str, str]:
    return {
        "GRAN_JOBS": str(jobs),
        "GRAN_TRAININGS": os.pathsep.join(map(str, trainings)),
        "GRAN_OFFLINE": "1",  # downloads were tried once already
        "PYTHONSAFEPATH": "1",  # a file in the current folder must not shadow a library
    }


def _job(chapter: Chapter, values: dict[str, Any], output: Path) -> Job:
    cells = [cell for cell in chapter.source.cells if cell.cell_type == "code"]
    tagged = (i for i, cell in enumerate(cells) if "parameters" in cell.metadata.get("tags", ()))
    return Job(chapter.name, chapter.code, next(tagged, None), values, output, chapter.after)


def _outcome(
    sources: Path, chapter: Chapter, values: dict[str, Any], executed: Path, excuse: str = ""
) -> Outcome:
    originals = {o.exhibit: o for o in read_catalogue(sources) if o.chapter == chapter.name}
    outcome = Outcome(
        chapter, values, originals, None if excuse else nbformat.read(executed, 4), excuse
    )
    for warning in outcome.warnings():
        say(f"{chapter.name} warns: {warning}")
    return outcome


def _publish(files: render.Files, out: Path, downloads: dict[str, str]) -> None:
    """Render `files` into OUT/html, and copy each kind of download into its own folder."""
    hashes = [(name, hashlib.sha256(content).digest()) for name, content in sorted(files.items())]
    # The manual's API page is made from docstrings, which no chapter's key covers.
    docstrings = [path.read_bytes() for path in sorted(fingerprint.ROOT.rglob("*.py"))]
    key = fingerprint.digest(hashes, docstrings, fingerprint.versions())
    if all(publish.is_current(out / folder, key) for folder in ("html", *downloads)):
        return
    say("Rendering the pages")
    for leftover in (out / publish.WORK).glob("draft-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    # A new folder each time: a killed build's Sphinx may still be writing to its own.
    with tempfile.TemporaryDirectory(prefix="draft-", dir=out / publish.WORK) as name:
        draft = Path(name)
        render.write(files, draft / "book")
        drafts = {render.jupyter_book(draft / "book"): out / "html"}
        for folder, suffix in downloads.items():
            found = (draft / "book" / "downloads").glob(f"*{suffix}")
            render.write({path.name: path.read_bytes() for path in found}, draft / folder)
            drafts[draft / folder] = out / folder
        publish.publish(drafts, key)
