"""Lay out a book's sources for Jupyter Book, and run it strictly."""

import base64
import re
import subprocess
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import nbformat

from gran.errors import RunError
from gran.pipeline import gather, pages
from gran.pipeline.chapters import toc_entries
from gran.pipeline.outcome import Outcome
from gran.text import escaped

Files = dict[str, bytes]
QUICK = (
    ":::{admonition} Quick build\n:class: warning\n"
    "The experiments ran at a small size, to test the machinery. "
    "Do not trust the numbers or the verdicts.\n:::"
)


def book_files(
    sources: Path, outcomes: Mapping[str, Outcome], missing: Mapping[str, str], quick: bool
) -> Files:
    claims = gather.claims(sources, outcomes)
    quotes = {name: gather.quotes_of(outcome) for name, outcome in outcomes.items()}
    quotes["book"] = gather.book_quotes(outcomes, claims)
    files = _fixtures(sources) | {"_toc.yml": (sources / "_toc.yml").read_bytes()}
    files["downloads/claims.csv"] = gather.claims_csv(claims).encode()
    for path in toc_entries(sources):
        outcome = outcomes.get(path.rpartition("/")[2])
        if outcome and outcome.chapter.path == path:
            files |= _chapter_files(path, outcome, claims, quotes, QUICK * quick)
        else:
            text = (sources / "book" / f"{path}.md").read_text("utf-8")
            filled = gather.fill(text, path, quotes)
            notice = QUICK * quick + _absences(outcomes, missing) * (filled != text)
            files[f"{path}.md"] = pages.with_notice(filled, notice).encode()
    return files


def single_page_files(sources: Path, outcome: Outcome, quick: bool) -> Files:
    """A book of one chapter, in which links to other chapters become plain text."""
    name = outcome.chapter.name
    claims = gather.claims(sources, {name: outcome})
    files = _chapter_files(
        "index", outcome, claims, {name: gather.quotes_of(outcome)}, QUICK * quick
    )
    page = nbformat.reads(files["index.ipynb"].decode(), 4)
    prose = [cell for cell in page.cells if cell.cell_type == "markdown"]
    for cell in prose:
        cell.source = re.sub(r"(?<!\\)\[([^\]]+)\]\(#[\w-]+\)", r"\1", cell.source)
    if any("{cite" in cell.source for cell in prose):
        prose[-1].source += "\n\n## References\n\n:::{bibliography}\n:::"
    files["index.ipynb"] = nbformat.writes(page).encode()
    if claims:
        files["downloads/claims.csv"] = gather.claims_csv(claims).encode()
    return _fixtures(sources) | files | {"_toc.yml": b"format: jb-book\nroot: index\n"}


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def jupyter_book(folder: Path) -> Path:
    """Build the sources in `folder`; any warning is a failure. Returns the HTML's folder."""
    main = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-P", "-c", main, "build", str(folder), "-q", "-W", "--keep-going"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        log = re.sub(r"\x1b\[[0-9;]*m", "", done.stderr).replace(f"{folder}/", "").splitlines()
        causes = [line for line in log if re.search("WARNING|ERROR|CRITICAL", line)]
        raise RunError("\n".join(["Jupyter Book failed:", *(causes[:30] or log[-30:])]))
    return folder / "_build" / "html"


def _fixtures(sources: Path) -> Files:
    """Everything but pages: the configuration, the bibliography, styles and extensions."""
    book = sources / "book"
    paths = (p for p in book.rglob("*") if p.is_file() and p.suffix not in (".md", ".pyc"))
    files = {path.relative_to(book).as_posix(): path.read_bytes() for path in sorted(paths)}
    return files | {"_config.yml": (sources / "_config.yml").read_bytes()}


def _absences(outcomes: Mapping[str, Outcome], missing: Mapping[str, str]) -> str:
    """What this build lacks, for the pages that sum it up."""
    lines = [escaped(advice) for advice in missing.values()]
    if absent := [name for name, outcome in outcomes.items() if not outcome.executed]:
        links = ", ".join(f"[{escaped(name)}](#ch-{name})" for name in absent)
        lines.append(f"Chapters not run: {links}.")
    if not lines:
        return ""
    return "\n\n".join(["\n\n:::{admonition} Totals count only what ran", *lines, ":::"])


def _chapter_files(
    path: str,
    outcome: Outcome,
    claims: list[gather.Claim],
    quotes: Mapping[str, Mapping[str, str] | None],
    notice: str,
) -> Files:
    name = outcome.chapter.name
    verdicts = gather.verdict_list((row for row in claims if row["chapter"] == name), link=False)
    own = {**(quotes[name] or {}), "verdicts": verdicts}
    fill = partial(gather.fill, here=name, quotes={name: own})
    files = {f"{path}.ipynb": nbformat.writes(pages.page(outcome, fill, notice)).encode()}
    if outcome.executed:
        files[f"downloads/{name}.ipynb"] = nbformat.writes(pages.download(outcome, fill)).encode()
    files |= {f"downloads/{file}": text.encode() for file, text in outcome.tables().items()}
    for record in outcome.records("figure"):
        files[f"figures/{outcome.anchor(record['name'])}.png"] = base64.b64decode(record["png"])
    return files
