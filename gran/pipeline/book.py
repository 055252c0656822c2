"""Build the book: execute what is out of date, render, publish."""

from collections.abc import Sequence
from pathlib import Path

from joblib import cpu_count

from gran.datasets.registry import missing_sets
from gran.installation import BOOK_SOURCES
from gran.pipeline import chapter_key, outcome, publish, render
from gran.pipeline.chapters import find, read_chapters
from gran.pipeline.execute import Job, kernel_environment, read_run
from gran.pipeline.repository import repository
from gran.pipeline.schedule import run_jobs, say

BOOK = Path("_build")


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
    repository()  # a mistyped one is refused now, and not after the chapters have run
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
            saved = work / "chapters" / f"{name}-{chapter_key.of(chapter, values[name], every)}"
            ran = read_run(saved, missing)
            if lacking := [missing[need] for need in chapter.needs if need in missing]:
                excuses[name] = " ".join(lacking)
            elif name in wanted and (force or ran is None):
                todo.append(Job(chapter, values[name], saved))
            elif ran is not None:
                runs[name] = ran
            else:
                excuses[name] = f"This build left the chapter out. Run 'gran build {name}'."
        jobs = jobs or cpu_count()
        environment = kernel_environment(1 if quick else jobs, [work / "trainings"], force=force)
        say(f"{len(todo)} of {len(chapters)} chapters to run")
        runs |= run_jobs(sorted(todo, key=lambda job: not job.chapter.first), jobs, environment)

        notebooks = {}
        for name, chapter in chapters.items():
            if name in excuses:
                notebook = outcome.not_run(chapter, excuses[name], outcome.read_catalogue(sources))
            else:
                notebook = outcome.executed(chapter, values[name], runs[name], quick=quick)
            notebook.metadata.gran.update(quick=quick, missing=list(missing.values()))
            notebooks[f"{chapter.path}.py"] = notebook
        results = outcome.result_files(list(notebooks.values()))
        render.render(out, files, notebooks, {"results": results}, keep_cache=True)
    return out / "html" / "index.html"
