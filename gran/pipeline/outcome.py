"""What a chapter's run gave: its exhibits, numbers and verdicts, read from the executed notebook.

Notebooks emit these as outputs of one MIME type (see `gran.report.page`), so the executed
notebook is all that needs caching.
"""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from gran.pipeline.chapters import Chapter
from gran.text import MIME


@dataclass(frozen=True)
class Original:
    """A table or figure of one of the studies, and the exhibit that regenerates it."""

    id: str
    chapter: str
    exhibit: str
    shows: str

    @property
    def label(self) -> str:
        study, kind, *number = self.id.split("-")
        return f"{study.title()}, {'Figure' if kind == 'fig' else 'Table'} {'.'.join(number)}"


def read_catalogue(sources: Path) -> list[Original]:
    path = sources / "book" / "catalogue.csv"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return [Original(**row) for row in csv.DictReader(lines)]


@dataclass(frozen=True)
class Outcome:
    chapter: Chapter
    values: dict[str, Any]
    originals: dict[str, Original]  # by exhibit
    executed: NotebookNode | None = None
    excuse: str = ""  # why it was not run

    def anchor(self, exhibit: str) -> str:
        if exhibit in self.originals:
            return self.originals[exhibit].id
        return exhibit if exhibit == self.chapter.name else f"{self.chapter.name}-{exhibit}"

    def records(self, *kinds: str) -> Iterator[dict[str, Any]]:
        for cell in self.executed.cells if self.executed else ():
            for output in cell.outputs:
                if (record := record_of(output)) and record["kind"] in kinds:
                    yield record

    def warnings(self) -> list[str]:
        """What the cells wrote to standard error: for the terminal, not for the page."""
        cells = self.executed.cells if self.executed else ()
        outputs = (output for cell in cells for output in cell.outputs)
        return [output.text.strip() for output in outputs if output.get("name") == "stderr"]

    def tables(self) -> dict[str, str]:
        """The CSV files behind the exhibits, by file name."""
        exhibits = self.records("figure", "table", "data")
        return {f"{self.anchor(r['name'])}.csv": r["csv"] for r in exhibits if r["csv"]}


def record_of(output: NotebookNode) -> dict[str, Any] | None:
    data = output.get("data", {})
    return {"png": data.get("image/png"), **data[MIME]} if MIME in data else None
