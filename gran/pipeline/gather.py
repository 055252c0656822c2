"""What pages quote from the run, and the book-wide tables: verdicts, originals, data, colophon."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import yaml

from gran import fingerprint
from gran.datasets.sources import SOURCES
from gran.errors import RunError
from gran.pipeline.outcome import Outcome
from gran.pipeline.pages import figure
from gran.text import escaped, inert, markdown_table

VERDICTS = ("holds", "holds in part", "does not hold", "not run")
CLAIM_COLUMNS = ("id", "source", "claim", "evidence", "verdict", "where", "criterion", "chapter")
Claim = dict[str, str]


def fill(markdown: str, here: str, quotes: Mapping[str, Mapping[str, str] | None]) -> str:
    """Replace each {result}`name` or {result}`chapter/name`. A chapter not run maps to None."""

    def quote(match: re.Match[str]) -> str:
        if not match[2]:
            return match[0]  # a code block, left as it is
        chapter, name = match[1] or here, match[2]
        if (known := quotes.get(chapter, {})) is None:
            return "(not run)"
        if name not in known:
            raise RunError(f"{here} quotes {chapter}/{name}, which the run did not give")
        return known[name]

    return re.sub(r"(?ms)^```.*?^```|\{result\}`(?:(\w+)/)?([\w-]+)`", quote, markdown)


def quotes_of(outcome: Outcome) -> dict[str, str] | None:
    """A chapter's numbers as Markdown, and its figures as figure-NAME."""
    if not outcome.executed:
        return None
    quotes = {n: escaped(v) for r in outcome.records("results") for n, v in r["values"].items()}
    for record in outcome.records("figure"):
        anchor = outcome.anchor(record["name"])
        quotes[f"figure-{record['name']}"] = figure(record, anchor, record["caption"])
    return quotes


def claims(sources: Path, outcomes: Mapping[str, Outcome]) -> list[Claim]:
    """The claims of book/claims.yml that these chapters test, each with its verdict."""
    path = sources / "book" / "claims.yml"
    rows = []
    for id_, claim in (yaml.safe_load(path.read_text("utf-8")) if path.exists() else {}).items():
        if outcome := outcomes.get(claim["chapter"]):
            found = {r["id"]: r for r in outcome.records("claim")}
            if outcome.executed and id_ not in found:
                raise RunError(f"{claim['chapter']} gave no verdict on {id_}")
            result = found.get(id_, {"verdict": "not run", "evidence": outcome.excuse})
            row = {**claim, **result, "id": id_, "source": id_.partition("-")[0]}
            rows.append({column: str(row[column]) for column in CLAIM_COLUMNS})
    return rows


def claims_csv(rows: Iterable[Claim]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerows([CLAIM_COLUMNS, *(map(inert, row.values()) for row in rows)])
    return text.getvalue()


def verdict_list(rows: Iterable[Claim], link: bool = True) -> str:
    """Not a table: six columns of sentences cannot be read on a phone."""
    return "\n\n".join(
        f":::{{div}} verdict {row['verdict'].replace(' ', '-')}\n"
        f"**{row['verdict'].capitalize()}.** {escaped(row['claim'])} "
        f"{row['source'].title()}, {escaped(row['where'])}.\\\n"
        f"*Criterion:* {escaped(row['criterion'])}\\\n"
        f"*Measured:* {escaped(row['evidence'])}"
        + (f" [See the chapter.](#ch-{row['chapter']})" if link else "")
        + "\n:::"
        for row in rows
    )


def book_quotes(outcomes: Mapping[str, Outcome], rows: Sequence[Claim]) -> dict[str, str]:
    """What pages quote as book/NAME."""
    counts = Counter(row["verdict"] for row in rows)
    originals = [(o, outcome) for outcome in outcomes.values() for o in outcome.originals.values()]
    quotes = {verdict.replace(" ", "-"): str(counts[verdict]) for verdict in VERDICTS}
    quotes["claims"] = str(len(rows))
    quotes["regenerated"] = str(sum(bool(outcome.executed) for _, outcome in originals))
    quotes["originals"] = str(len(originals))
    for source in {row["source"] for row in rows}:
        quotes[f"verdicts-{source}"] = verdict_list(r for r in rows if r["source"] == source)
    quotes |= {row["id"]: f"*{row['verdict']}*" for row in rows}
    quotes["catalogue"] = markdown_table(
        ("original", "shows", "chapter"),
        [
            (
                f"[{o.label}](#{o.id})",
                o.shows,
                outcome.chapter.title + " (not run)" * (not outcome.executed),
            )
            for o, outcome in originals
        ],
    )
    quotes["credits"] = markdown_table(
        ("set", "comes", "credit", "terms"),
        [
            [
                escaped(x)
                for x in (s.title, "by download" if s.url else "with gran", s.credit, s.terms)
            ]
            for s in SOURCES.values()
        ],
    )
    quotes["versions"] = ", ".join(f"{name} {v}" for name, v in fingerprint.versions().items())
    quotes["times"] = markdown_table(
        ("chapter", "seed", "seconds"),
        [
            (
                f"[{name}](#ch-{name})",
                str(outcome.values.get("seed", "none")),
                f"{outcome.executed.metadata.seconds:.0f}" if outcome.executed else "not run",
            )
            for name, outcome in outcomes.items()
        ],
        right=(False, True, True),
    )
    return quotes
