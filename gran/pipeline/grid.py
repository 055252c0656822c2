"""Run one chapter for every combination of some parameters' values, and compare the runs."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from joblib import cpu_count
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from gran import cache_keys
from gran.errors import InputError, RunError
from gran.installation import BOOK_SOURCES
from gran.parameter_cell import as_text, command_line, without_folder
from gran.pipeline import chapter_key, outcome, publish, reruns
from gran.pipeline.chapters import Chapter, read_chapter, read_chapters, read_notebook, title_of
from gran.pipeline.execute import Job, read_run
from gran.pipeline.schedule import run_jobs, say
from gran.text import escaped, listed

MOST_RUNS = 1000
LONGEST_FOLDER = 80  # characters
COMPARISON = "notebooks/runs"

Ended = NotebookNode | Exception


def run_grid(
    name: str,
    given: Mapping[str, Any],
    varied: Sequence[tuple[str, Sequence[Any]]],
    out: Path | None = None,
    *,
    quick: bool = False,
    jobs: int | None = None,
    force: bool = False,
    sources: Path = BOOK_SOURCES,
) -> Path:
    """Return the page that compares the runs. Those that `out` already holds are not run again."""
    chapter = read_chapter(sources, name)
    grid = _checked(chapter, given, varied)
    shown = {name: _without_folders(tried) for name, tried in grid.items()}
    shared = {k: value for k, value in chapter.values(quick, given).items() if k not in grid}
    missing = reruns.fetch_data(chapter)
    default = f"{chapter.name}-by-{'-'.join(grid)[:LONGEST_FOLDER]}"
    out = (out or reruns.RUNS / f"{default}-{cache_keys.digest(shared)[:6]}").resolve()
    with publish.claim(out, "grid") as work:
        publish.refuse_to_replace(out.glob("*=*"), chapter.name)
        every = read_chapters(sources, unlisted=True)
        planned = []
        labels = _folders(shown)
        for folder, point in zip(labels, _points(grid), strict=True):
            values = chapter.values(quick) | shared | point
            saved = work / "runs" / chapter_key.of(chapter, values, every)
            planned.append(Job(chapter, values, saved, folder))
        ends: dict[str, Ended] = {}

        def keep(job: Job, ended: Ended) -> None:
            if not isinstance(ended, Exception):
                ended = outcome.executed(chapter, job.values, ended, quick=quick)
                ended.metadata.gran.in_grid = True
                reruns.introduce(ended, chapter, subtitle=job.name)
            ends[job.name] = ended
            _publish_run(out, job, ended)

        for job in planned:
            if not force and (ran := read_run(job.output, missing)) is not None:
                keep(job, ran)
        todo = [job for job in planned if job.name not in ends]
        say(f"{len(todo)} of {len(planned)} runs to do")
        cores = jobs or cpu_count()
        workers = max(1, min(cores, len(todo)))
        run_jobs(todo, workers, reruns.environment(cores // workers, force=force), keep)

        publish.publish_file(out / "runs.csv", _table(planned, ends, list(grid)))
        in_order = {job.name: ends[job.name] for job in planned}
        done = {k: ended for k, ended in in_order.items() if not isinstance(ended, Exception)}
        index = _comparison(
            [_summary(job, ends[job.name], labels[job.name]) for job in planned], work
        )
        _introduce(index, chapter, shared, shown, quick=quick)
        folders = {"notebook": {"runs.ipynb": outcome.download(index)}}
        pages = {k: outcome.standalone(one) for k, one in ({"index": index} | done).items()}
        links = "\n".join(f"- [{escaped(folder)}]({folder}.ipynb)" for folder in done)
        if links:
            pages["index"].cells.append(new_markdown_cell(f"## Each run\n\n{links}", id="links"))
        reruns.render_pages(out, pages, folders, chapter, sources)
    page = out / "html" / "index.html"
    _raise_failures(in_order, page)
    return page


def _checked(
    chapter: Chapter, given: Mapping[str, Any], varied: Sequence[tuple[str, Sequence[Any]]]
) -> dict[str, list[Any]]:
    """Each varied parameter's distinct values, in its type."""
    grid: dict[str, list[Any]] = {}
    for name, texts in varied:
        if name in grid or name in given:
            raise InputError(f"{name} is set twice; give all its values after one --vary")
        if not texts:
            raise InputError(f"--vary {name} needs the values to try, as in --vary seed 0 1 2")
        values = [chapter.values(given={name: text})[name] for text in texts]
        grid[name] = list({repr(value): value for value in values}.values())
    if (runs := prod(map(len, grid.values()))) > MOST_RUNS:
        raise InputError(f"that is a grid of {runs:,} runs, and the most is {MOST_RUNS:,}")
    return grid


def _without_folders(values: Sequence[Any]) -> list[Any]:
    """Files that share a name get folders called 1, 2 and so on."""
    names = [without_folder(value) for value in values]
    return [f"{k}/{name}" if names.count(name) > 1 else name for k, name in enumerate(names, 1)]


def _points(grid: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def _folders(grid: Mapping[str, Sequence[Any]]) -> dict[str, dict[str, Any]]:
    """Each point of the grid, by a name such as seed=1+sizes=3_9 that any file system takes."""

    def readable(value: Any) -> str:
        # A dot stays only in a number: Sphinx would take a.md for a page called a.
        return re.sub(r"(?:[^A-Za-z0-9.-]|\.(?!\d))+", "_", as_text(value)).strip("_")

    points = _points(grid)
    names = ["+".join(f"{key}={readable(v)}" for key, v in point.items()) for point in points]
    uses = Counter(name.lower() for name in names)
    folders = {}
    for name, point in zip(names, points, strict=True):
        if uses[name.lower()] > 1 or len(name) > LONGEST_FOLDER:
            name = f"{name[:LONGEST_FOLDER]}-{cache_keys.digest(point)[:8]}"
        folders[name] = point
    return folders


def _publish_run(out: Path, job: Job, ended: Ended) -> None:
    files = {"run.json": reruns.as_json(reruns.record_of(job, ended))}
    if not isinstance(ended, Exception):
        files[f"notebook/{job.chapter.name}.ipynb"] = outcome.download(ended, job.values)
        files |= {f"results/{name}": rows for name, rows in outcome.result_files([ended]).items()}
    publish.publish({job.name: files}, out, key=job.output.name)


def _table(planned: Sequence[Job], ends: Mapping[str, Ended], varied: list[str]) -> bytes:
    rows = []
    for job in planned:
        record = reruns.record_of(job, ends[job.name])
        row = {"folder": job.name}
        for name in varied:
            value = job.values[name]
            row[name] = value if type(value) in (int, float) else as_text(value)
        row["failure"] = (record["failure"] or "").partition("\n")[0]
        for name, value in (record["results"] | record["verdicts"]).items():
            row[f"{name} (result)" if name in row else name] = value
        rows.append(row)
    columns = dict.fromkeys(column for row in rows for column in row if column != "failure")
    return outcome.as_csv([*columns, "failure"], rows)


def _summary(job: Job, ended: Ended, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """What the comparison needs of one run. Its notebook holds this, and so runs anywhere."""
    summary: dict[str, Any] = {"name": job.name, "parameters": parameters}
    if isinstance(ended, Exception):
        cause = str(ended).partition("\n")[0]
        for path in (value for value in job.values.values() if without_folder(value) != value):
            cause = cause.replace(path.removesuffix(without_folder(path)), "")
        return summary | {"failure": cause}
    summary |= {f"{part}s": outcome.results(ended, part) for part in ("value", "label", "text")}
    wanted = ("id", "claim", "verdict", "value", "threshold")
    return summary | {"claims": [{k: one[k] for k in wanted} for one in outcome.claims(ended)]}


def _comparison(runs: list[dict[str, Any]], work: Path) -> NotebookNode:
    comparison, values = read_notebook(BOOK_SOURCES, COMPARISON), {"runs": runs}
    ran = run_jobs([Job(comparison, values, work / "comparison")], 1, reruns.environment(1))
    return outcome.executed(comparison, values, ran[comparison.name])


def _introduce(
    comparison: NotebookNode,
    chapter: Chapter,
    shared: Mapping[str, Any],
    grid: Mapping[str, Sequence[Any]],
    *,
    quick: bool,
) -> None:
    changed = {name: ", ".join(map(as_text, tried)) for name, tried in grid.items()}
    changed |= {
        name: as_text(without_folder(value)) for name, value in chapter.changed(shared).items()
    }
    comparison.cells[0].source = (
        f"# {title_of(chapter.source)}\n\n"
        f"**These are reruns**, with several values of {escaped(listed(grid))}.\n\n"
        f"{reruns.beside_defaults(chapter, changed, 'these runs')}"
    )
    command = command_line(chapter.name, chapter.changed(shared, quick), grid, quick=quick)
    comparison.metadata.gran.update(command=command, quick=quick)


def _raise_failures(ends: Mapping[str, Ended], page: Path) -> None:
    failures = {name: ended for name, ended in ends.items() if isinstance(ended, Exception)}
    if not failures:
        return
    name, first = next(iter(failures.items()))
    if len(failures) == len(ends):
        raise first
    raise RunError(
        f"{len(failures)} of the {len(ends)} runs failed, first {name}; the page at {page} "
        "gives the causes, and compares the others"
    )
