"""The lists that span chapters, as Markdown. A page in book/ asks for one as {{ name }}."""

import posixpath
from collections.abc import Mapping
from pathlib import Path

import gran_verdicts
import yaml
from nbformat import NotebookNode

import gran
from gran.datasets.outside import listing
from gran.datasets.registry import DATA_SETS
from gran.installation import BOOK_LIBRARIES, versions
from gran.parameter_cell import declared
from gran.pipeline import outcome
from gran.pipeline.chapters import title_of
from gran.pipeline.repository import repository
from gran.text import escaped, listed, markdown_table, original_label


def substitutions(
    sources: Path, page: str, notebooks: Mapping[str, NotebookNode]
) -> dict[str, str]:
    chapters = {notebook.metadata.gran["chapter"]: notebook for notebook in notebooks.values()}
    addresses = {
        notebook.metadata.gran["chapter"]: posixpath.relpath(path, posixpath.dirname(page) or ".")
        for path, notebook in notebooks.items()
    }
    downloads = posixpath.relpath("downloads", posixpath.dirname(page) or ".")
    csv_links = {
        file.removesuffix(".csv"): f'<a download href="{downloads}/{file}">CSV</a>'
        for notebook in chapters.values()
        for file in outcome.tables(notebook)
    }
    return {
        **gran_verdicts.substitutions(sources, chapters, addresses, csv_links),
        **_originals(sources, chapters, addresses, csv_links),
        **_edition(),
        "cautions": _cautions(sources, page, chapters, addresses),
        "times": _times(chapters, addresses),
        "credits": _credits(),
        "outside_credits": _outside_credits(),
        "versions": ", ".join(f"{name} {v}" for name, v in versions(BOOK_LIBRARIES).items()),
    }


def _edition() -> dict[str, str]:
    found = {"version": gran.__version__, "address": "", "install": "`pip install .` in a clone"}
    if published := repository():
        found |= {"address": f"<{published.address}>", "install": f"`{published.install}`"}
    return found


def _originals(
    sources: Path,
    chapters: dict[str, NotebookNode],
    addresses: dict[str, str],
    csv_links: dict[str, str],
) -> dict[str, str]:
    catalogue = [row for row in outcome.read_catalogue(sources) if row["chapter"] in chapters]
    rows = []
    for row in catalogue:
        notebook = chapters[row["chapter"]]
        title = title_of(notebook)
        target = f"{addresses[row['chapter']]}.html#{row['id']}"
        link = f'<a href="{target}">{original_label(row["id"])}</a>'
        rows.append(
            (
                link,
                escaped(row["shows"]),
                title if outcome.was_run(notebook) else f"{title} (not run)",
                csv_links.get(row["id"], ""),
            )
        )
    return {
        "catalogue": markdown_table(("original", "shows", "chapter", "data"), rows),
        "originals": str(len(catalogue)),
    }


def _cautions(
    sources: Path, page: str, chapters: dict[str, NotebookNode], addresses: dict[str, str]
) -> str:
    """How this build differs from the one for which a summary page was written."""
    advice = (line for one in chapters.values() for line in one.metadata.gran.get("missing", ()))
    lines = [escaped(line) for line in dict.fromkeys(advice)]
    if absent := [name for name, notebook in chapters.items() if not outcome.was_run(notebook)]:
        links = ", ".join(f"[{escaped(name)}]({addresses[name]}.py)" for name in absent)
        lines.append(f"Chapters not run: {links}.")
    if any(notebook.metadata.gran.get("quick") for notebook in chapters.values()):
        lines.append("The experiments ran at a small size.")
    conditions = yaml.safe_load((sources / "book/rests_on.yml").read_bytes()).get(f"{page}.md", {})
    if not lines and (unmet := outcome.unmet(conditions, chapters.values())):
        lines.append(f"These results differ from it: {escaped(listed(unmet))}.")
    if not lines:
        return ""
    lead = "The words on this page were written for that run, and totals count only what ran here."
    return "\n\n".join(["```{admonition} This is not the book's own run", lead, *lines, "```"])


def _times(chapters: dict[str, NotebookNode], addresses: dict[str, str]) -> str:
    rows = []
    for name, notebook in chapters.items():
        seed = declared(notebook).get("seed")
        if seconds := notebook.metadata.gran.get("seconds"):
            time = f"{seconds:.0f}"
        else:
            time = "not timed" if outcome.was_run(notebook) else "not run"
        link = f"[{escaped(name)}]({addresses[name]}.py)"
        rows.append((link, str(seed.default) if seed else "none", time))
    return markdown_table(("chapter", "seed", "seconds"), rows, right=(False, True, True))


def _credits() -> str:
    rows = [
        (one.title, "by download" if one.url else "with gran", one.credit, one.terms)
        for one in DATA_SETS.values()
    ]
    return markdown_table(
        ("set", "comes", "credit", "terms"), [list(map(escaped, r)) for r in rows]
    )


def _outside_credits() -> str:
    rows = listing()[["title", "credit"]].itertuples()
    return markdown_table(
        ("table", "its name at UCI", "credit"), [list(map(escaped, row)) for row in rows]
    )
