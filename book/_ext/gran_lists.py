"""The lists that span chapters, as Markdown. A page in book/ asks for one as {{ name }}."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import yaml
from nbformat import NotebookNode

from gran.datasets.registry import DATA_SETS
from gran.installation import BOOK_LIBRARIES, versions
from gran.parameter_cell import declared
from gran.pipeline import outcome
from gran.pipeline.chapters import title_of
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
    return {
        **_verdicts(chapters, addresses, downloads),
        **_originals(sources, chapters, addresses, downloads),
        "cautions": _cautions(sources, page, chapters, addresses),
        "times": _times(chapters, addresses),
        "credits": _credits(),
        "outside_credits": _outside_credits(),
        "versions": ", ".join(f"{name} {v}" for name, v in versions(BOOK_LIBRARIES).items()),
    }


def _verdicts(
    chapters: dict[str, NotebookNode], addresses: dict[str, str], downloads: str
) -> dict[str, str]:
    # A one-page book need not load pandas.
    from gran.report.verdicts import KINDS, VERDICTS, verdict_markdown

    claims = [claim for notebook in chapters.values() for claim in outcome.claims(notebook)]
    main = Counter(claim["verdict"] for claim in claims if claim["kind"] == "main")
    found = {"main_claims": str(main.total())}
    found |= {verdict.replace(" ", "_"): str(main[verdict]) for verdict in VERDICTS}
    details = Counter(claim["verdict"] for claim in claims if claim["kind"] == "detail")
    found["tally_of_details"] = markdown_table(VERDICTS, [[str(details[v]) for v in VERDICTS]])
    for kind in KINDS:
        of_kind = [claim for claim in claims if claim["kind"] == kind]
        for study in ("thesis", "paper"):
            found[f"{kind}_of_{study}"] = "\n\n".join(
                verdict_markdown(claim, f"[See the chapter.]({_place(claim, addresses)})")
                for claim in of_kind
                if claim["source"] == study
            )
    for study in ("thesis", "paper"):
        rows = [
            _in_brief(claim, addresses, downloads)
            for claim in claims
            if (claim["kind"], claim["source"]) == ("main", study)
        ]
        table = markdown_table(("claim", "what it needs, and what we measured"), rows)
        found[f"table_of_{study}"] = f'<div class="main-claims">\n\n{table}\n\n</div>'
    return found


def _place(claim: dict[str, str], addresses: dict[str, str]) -> str:
    chapter = f"{addresses[claim['chapter']]}.py"
    return f"{chapter}#{claim['id']}" if "measured" in claim else chapter


def _in_brief(claim: dict[str, str], addresses: dict[str, str], downloads: str) -> list[str]:
    link = f"[{escaped(claim['claim'])}]({_place(claim, addresses)})"
    judged = f"**{claim['verdict'].capitalize()}.** {link}"
    if not claim.get("needed"):
        return [judged, escaped(claim["evidence"])]
    lines = [f"{claim['quantity']} must be {claim['needed']}.", *claim["measured"].split("\n")]
    needed, *values = map(escaped, lines)
    csv = _csv_link(downloads, f"claim-{claim['id']}")
    return [judged, "<br>".join([f"*{needed}*", *values, csv])]


def _csv_link(downloads: str, name: str) -> str:
    return f'<a download href="{downloads}/{name}.csv">CSV</a>'


def _originals(
    sources: Path, chapters: dict[str, NotebookNode], addresses: dict[str, str], downloads: str
) -> dict[str, str]:
    catalogue = [row for row in outcome.read_catalogue(sources) if row["chapter"] in chapters]
    files = {file for notebook in chapters.values() for file in outcome.tables(notebook)}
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
                _csv_link(downloads, row["id"]) if f"{row['id']}.csv" in files else "",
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
    from gran.datasets.outside import listing

    rows = listing()[["title", "credit"]].itertuples()
    return markdown_table(
        ("table", "its name at UCI", "credit"), [list(map(escaped, row)) for row in rows]
    )
