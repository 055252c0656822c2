"""A chapter as a notebook with outputs, and the files that are made from it.

Its `gran` metadata says which chapter it is and how it was run, or the `excuse` if it was not.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

import gran
from gran.parameter_cell import command_line, declared, is_parameter_cell, without_folder, written
from gran.pipeline.chapters import KERNEL, Chapter
from gran.pipeline.repository import repository
from gran.text import escaped, inert, original_label

CLAIM_COLUMNS = (
    *("id", "source", "claim", "evidence", "verdict", "where", "criterion", "chapter"),
    *("kind", "value", "interval", "threshold", "control"),
    *("first_criterion", "first_verdict", "first_evidence"),
)
QUICK = "Quick build: the experiments ran at a small size, so do not trust numbers or verdicts."
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3", "file_extension": ".py"}
# A bracket after a backslash is someone's text.
LINK_TO_A_PAGE = re.compile(r"\[([^\]]+)(?<!\\)\]\([\w./-]+\.(?:py|md)(?:#[\w-]+)?\)")


def read_catalogue(sources: Path) -> list[dict[str, str]]:
    """The studies' tables and figures: each one's `id`, its `chapter`, and what it `shows`."""
    path = sources / "book" / "catalogue.csv"
    return list(csv.DictReader(path.read_text("utf-8").splitlines())) if path.exists() else []


def executed(
    chapter: Chapter, values: Mapping[str, Any], ran: NotebookNode, *, quick: bool = False
) -> NotebookNode:
    """Today's source, with the outputs of a run of the same code."""
    notebook = _without_outputs(chapter)
    code_cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    for count, (cell, done) in enumerate(zip(code_cells, ran.cells, strict=True), start=1):
        # Warnings went to the terminal. They name paths of this machine.
        cell.outputs = [output for output in done.outputs if output.get("name") != "stderr"]
        cell.execution_count = count
    _glue_each_name_once(notebook)
    notebook.metadata.gran.update(
        changed={name: without_folder(value) for name, value in chapter.changed(values).items()},
        command=command_line(chapter.name, chapter.changed(values, quick), quick=quick),
        quick=quick,
        seconds=ran.metadata.seconds,
    )
    return notebook


def not_run(chapter: Chapter, excuse: str, catalogue: list[dict[str, str]]) -> NotebookNode:
    """The source, with a notice for its only output. Its originals keep their anchors."""
    notebook = _without_outputs(chapter)
    lines = [f"> **Not run.** {escaped(excuse)}"] + [
        f'<a id="{row["id"]}"></a>**{original_label(row["id"])}** ({row["shows"]}): not run.'
        for row in catalogue
        if row["chapter"] == chapter.name
    ]
    notice = new_output("display_data", {"text/markdown": "\n\n".join(lines)})
    next(cell for cell in notebook.cells if cell.cell_type == "code").outputs = [notice]
    notebook.metadata.gran.excuse = excuse
    return notebook


def standalone(notebook: NotebookNode, values: dict[str, Any] | None = None) -> NotebookNode:
    """A copy for use outside the book: the run's values as its defaults, and no dead links."""
    copy = deepcopy(notebook)
    copy.metadata.kernelspec = KERNEL
    known, changed = declared(copy), values or copy.metadata.gran.get("changed")
    for cell in copy.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK_TO_A_PAGE.sub(r"\1", cell.source)
        elif is_parameter_cell(cell) and changed:
            cell.source = written(known, {name: p.default for name, p in known.items()} | changed)
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            if "text/markdown" in data:
                data["text/markdown"] = LINK_TO_A_PAGE.sub(r"\1", data["text/markdown"])
    return copy


def download(notebook: NotebookNode, values: dict[str, Any] | None = None) -> bytes:
    """The .ipynb file that a reader gets. With the run's `values`, its paths are whole."""
    copy = standalone(notebook, values)
    about = copy.metadata.gran
    copy.metadata.gran = {"chapter": about["chapter"], "version": gran.__version__}
    note = f"*This is the chapter `{about['chapter']}` of gran {gran.__version__}."
    if published := repository():
        note += f" To run it, first install that version:* `{published.install}`"
    else:
        note += " Run it with that version installed.*"
    if about.get("quick"):
        note += f" *{QUICK}*"
    copy.cells.insert(1, new_markdown_cell(note, id="version"))
    for cell in copy.cells:
        if "hide-input" in cell.metadata.get("tags", ()):
            cell.metadata.jupyter = {"source_hidden": True}
        elif "solution" in cell.metadata.get("tags", ()):
            cell.metadata.jupyter = {"source_hidden": True, "outputs_hidden": True}
        for output in cell.get("outputs", ()):
            output.get("metadata", {}).pop("gran", None)  # these have files of their own
    return nbformat.writes(nbformat.from_dict(copy)).encode()


def tables(notebook: NotebookNode) -> dict[str, bytes]:
    """The CSV files behind the exhibits, by file name."""
    chapter = notebook.metadata.gran["chapter"]
    files = {}
    for record in _records(notebook, "rows"):
        name = record["name"]
        bare = name == chapter or original_label(name) or not record.get("prefixed", True)
        stem = name if bare else f"{chapter}-{name}"
        files[f"{stem}.csv"] = record["csv"].encode()
    return files


def claims(notebook: NotebookNode) -> list[dict[str, str]]:
    """The chapter's rows of claims.csv. Of a claim that is judged twice, the last one counts."""
    chapter = notebook.metadata.gran["chapter"]
    judged = (record["row"] for record in _records(notebook, "claim"))
    found = judged if was_run(notebook) else _stated(notebook)
    by_id = {claim["id"]: claim for claim in found}
    return [
        {**claim, "source": name.partition("-")[0], "chapter": chapter}
        for name, claim in by_id.items()
    ]


def results(notebook: NotebookNode, part: str = "value") -> dict[str, Any]:
    """What the chapter gave to `page.results`: each one's "value", its "label" or its "text"."""
    return {record["name"]: record[part] for record in _records(notebook, "result")}


def unfit_findings(notebook: NotebookNode) -> list[str]:
    """What the book says of its own run, and this run does not bear out."""
    return [record["text"] for record in _records(notebook, "finding") if not record["holds"]]


def unmet(conditions: Mapping[str, Any], notebooks: Iterable[NotebookNode]) -> dict[str, Any]:
    """The values that break what a summary page rests on, as book/rests_on.yml lists it."""
    found: dict[str, Any] = {}
    for notebook in notebooks:
        chapter = notebook.metadata.gran["chapter"]
        found |= {claim["id"]: claim["verdict"] for claim in claims(notebook)}
        found |= {f"{chapter}.{name}": value for name, value in results(notebook).items()}

    def meets(value: Any, needed: str | list[float]) -> bool:
        if isinstance(needed, str):
            return value == needed
        return value is not None and needed[0] <= value <= needed[1]

    return {k: found.get(k) for k, needed in conditions.items() if not meets(found.get(k), needed)}


def result_files(notebooks: Sequence[NotebookNode]) -> dict[str, bytes]:
    files = {name: content for one in notebooks for name, content in tables(one).items()}
    if rows := [claim for notebook in notebooks for claim in claims(notebook)]:
        files["claims.csv"] = as_csv(CLAIM_COLUMNS, rows)
    return files


def as_csv(columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(inert, columns))
    writer.writerows([inert(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode()


def number_cells(notebook: NotebookNode) -> None:
    """Jupytext's random ids would make every build look like a change."""
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"


def was_run(notebook: NotebookNode) -> bool:
    return "excuse" not in notebook.metadata.gran


def _glue_each_name_once(notebook: NotebookNode) -> None:
    """A notebook may give a result twice, and then the last one counts."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    glued = [one.metadata.scrapbook for one in outputs if "scrapbook" in one.get("metadata", ())]
    seen = set()
    for number, scrap in enumerate(reversed(glued)):
        if scrap["name"] in seen:
            scrap["name"] += f"-{number}"
        seen.add(scrap["name"])


def _without_outputs(chapter: Chapter) -> NotebookNode:
    notebook = deepcopy(chapter.source)
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(language_info=LANGUAGE, gran={"chapter": chapter.name})
    number_cells(notebook)
    return notebook


def _records(notebook: NotebookNode, kind: str) -> Iterator[dict[str, Any]]:
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            record = output.get("metadata", {}).get("gran", {})
            if record.get("kind") == kind:
                yield record


def _stated(notebook: NotebookNode) -> Iterator[dict[str, Any]]:
    """The claims of a chapter that was not run. Its cells tagged "claims" hold them as data."""
    declared: dict[str, Any] = {}
    for cell in notebook.cells:
        if "claims" in cell.metadata.get("tags", ()):
            exec(cell.source, {}, declared)
    for claim in declared.values():
        yield {
            "id": claim["name"],
            "claim": claim["statement"],
            "where": claim["where"],
            "criterion": claim["criterion"],
            "kind": claim.get("kind", "detail"),
            "verdict": "not run",
            "evidence": notebook.metadata.gran["excuse"],
            "first_criterion": claim.get("first_criterion", ""),
            "first_verdict": "not run" if claim.get("first_criterion") else "",
        }
