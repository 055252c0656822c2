"""The claims of all chapters, for the page of verdicts."""

from collections.abc import Mapping
from pathlib import Path

import yaml
from nbformat import NotebookNode

from gran.pipeline import outcome
from gran.report.claims import as_box, in_words
from gran.report.verdicts import KINDS, LATE
from gran.text import escaped, markdown_table

Claim = dict[str, str]  # a row of claims.csv


def main_claims(sources: Path, notebooks: Mapping[str, NotebookNode]) -> list[Claim]:
    return [claim for claim in _claims(sources, notebooks) if claim["kind"] == "main"]


def substitutions(
    sources: Path,
    chapters: Mapping[str, NotebookNode],
    addresses: Mapping[str, str],
    csv_links: Mapping[str, str],
) -> dict[str, str]:
    claims = _claims(sources, chapters)
    for claim in claims:
        chapter = f"{addresses[claim['chapter']]}.py"
        claim["place"] = f"{chapter}#{claim['id']}" if "threshold" in claim else chapter
        claim["csv"] = csv_links.get(f"claim-{claim['id']}", "")
    of_kind = {kind: [claim for claim in claims if claim["kind"] == kind] for kind in KINDS}
    main = [claim["verdict"] for claim in of_kind["main"]]
    at_first = [claim.get("first_verdict") or claim["verdict"] for claim in of_kind["main"]]
    found = {
        "main_claims": str(len(main)),
        "tally": in_words(main),
        "first_tally": in_words(at_first),
        "details": str(len(of_kind["detail"])),
        "changed_criteria": _changed_criteria([c for kind in KINDS for c in of_kind[kind]]),
    }
    for study in ("thesis", "paper"):
        for kind in KINDS:
            own = [claim for claim in of_kind[kind] if claim["source"] == study]
            found[f"{kind}_of_{study}"] = "\n\n".join(map(_box, own))
    return found


def _claims(sources: Path, notebooks: Mapping[str, NotebookNode]) -> list[Claim]:
    """With the words of book/main_claims.yml, as far as they fit this build."""
    words = yaml.safe_load((sources / "book/main_claims.yml").read_bytes())
    expected = yaml.safe_load((sources / "book/rests_on.yml").read_bytes())["book/verdicts.md"]
    claims = [claim for notebook in notebooks.values() for claim in outcome.claims(notebook)]
    for claim in claims:
        claim |= words.get(claim["id"], {})
        if claim["kind"] == "main" and claim["verdict"] != expected.get(claim["id"]):
            claim["says"] = escaped(claim["evidence"])
    return claims


def _box(claim: Claim) -> str:
    comment = f"{claim.get('says', '')} [See the chapter.]({claim['place']}) {claim['csv']}"
    # First criteria have their own table.
    return as_box(claim | {"first_criterion": ""}, comment=comment.strip())


def _changed_criteria(claims: list[Claim]) -> str:
    rows = []
    for claim in claims:
        first, present = claim.get("first_criterion", ""), claim["criterion"]
        if not first and not present.startswith(LATE):
            continue
        if first:
            late = " (This too was written after a result was known.)" * first.startswith(LATE)
            first = _judged(claim["first_verdict"], escaped(first.removeprefix(LATE) + late))
        rows.append(
            (
                _link(claim) + "<br>*A main claim.*" * (claim["kind"] == "main"),
                first or "There was none: we added this claim after its result was known.",
                _judged(claim["verdict"], escaped(present.removeprefix(LATE))),
            )
        )
    table = markdown_table(("claim", "first criterion", "present criterion"), rows)
    return f'<div class="claims changed-criteria">\n\n{table}\n\n</div>'


def _judged(verdict: str, text: str) -> str:
    return f"**{verdict.capitalize()}.** {text}"


def _link(claim: Claim) -> str:
    return f"[{escaped(claim['claim'])}]({claim['place']})"
