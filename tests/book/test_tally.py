"""The built book's tally is honest: each verdict can be had again from the cases in its file."""

import operator
import os
import re

import pandas as pd
import pytest

from gran.datasets.registry import missing_sets
from gran.report.verdicts import FAILS, HOLDS, IN_PART, INCONCLUSIVE, NOT_RUN

books_own_run = pytest.mark.skipif(
    not os.environ.get("GRAN_BOOK") or bool(missing_sets()), reason="needs a full build"
)
COMPARE = {"at most": "le", "at least": "ge", "below": "lt", "above": "gt"}
NO_EARLIER_CRITERION = {"thesis-close-fits-agree", "thesis-close-fits-rows", "paper-own-line"}


@pytest.fixture(scope="module")
def claims(book):
    return list(pd.read_csv(book / "results/claims.csv", keep_default_na=False).itertuples())


@pytest.fixture(scope="module")
def cases(book, claims):
    files = {claim.id: book / f"results/claim-{claim.id}.csv" for claim in claims}
    return {name: pd.read_csv(file) for name, file in files.items() if file.exists()}


def by_hand(rows):
    """The verdict on these rows, by the rules that the page of verdicts states."""
    if "met" in rows and rows["met"].notna().all():
        shares = [rows["met"].astype(bool).mean()]
    else:
        relation, limit = re.match(r"([a-z ]+) (\S+)", rows["needed"].iloc[0]).groups()
        compare = getattr(operator, COMPARE[relation])
        met = compare(rows[["estimate", "low", "high"]], float(limit.replace("−", "-")))
        shares = [met.all(axis=1).mean(), met.any(axis=1).mean()]
    return agreed(HOLDS if share == 1 else IN_PART if share >= 0.5 else FAILS for share in shares)


def with_controls(rows):
    found = {role: by_hand(own) for role, own in rows.query("of != 'part'").groupby("of")}
    if found["claim"] == FAILS:
        sound = found.get("planted", HOLDS) in (HOLDS, IN_PART)
    else:
        sound = found.get("control", FAILS) not in (HOLDS, IN_PART)
    return found["claim"] if sound else INCONCLUSIVE


def agreed(verdicts):
    first, *others = set(verdicts)
    return INCONCLUSIVE if others else first


def each_reading(rows):
    return (
        [own for _, own in rows.groupby("reading", dropna=False)] if "reading" in rows else [rows]
    )


def test_no_claim_is_counted_twice(claims):
    assert len({claim.id for claim in claims}) == len(claims)


def test_every_decided_claim_has_a_file_that_gives_its_verdict(claims, cases):
    for claim in claims:
        if claim.verdict in (NOT_RUN, INCONCLUSIVE):  # perhaps with nothing to measure
            continue
        rows = cases[claim.id].query("of != 'first criterion'")
        assert agreed(map(with_controls, each_reading(rows))) == claim.verdict, claim.id
        if claim.first_verdict in (HOLDS, IN_PART, FAILS):
            rows = cases[claim.id].query("of == 'first criterion'")
            assert agreed(map(by_hand, each_reading(rows))) == claim.first_verdict, claim.id


def test_a_file_names_each_case_once_and_is_offered_for_download(book, cases):
    for name, rows in cases.items():
        assert not rows.filter(["reading", "of", "case"]).duplicated().any(), name
        assert (book / f"html/downloads/claim-{name}.csv").is_file()


@books_own_run
def test_a_criterion_on_several_cases_has_a_row_for_each_and_not_only_the_worst(claims, cases):
    for claim in claims:
        several = re.search(r"\b(each|every|no network|largest)\b", claim.criterion, re.IGNORECASE)
        if several and claim.verdict != NOT_RUN:
            rows = cases[claim.id].query("of in ['claim', 'part']")
            assert rows["case"].nunique() > 1, claim.id


@books_own_run
def test_a_main_verdict_has_the_control_that_could_overturn_it(claims, cases):
    needed = {HOLDS: "control", IN_PART: "control", FAILS: "planted"}
    for claim in claims:
        if claim.kind == "main" and claim.verdict in needed:
            assert needed[claim.verdict] in set(cases[claim.id]["of"]), claim.id


def test_a_changed_criterion_comes_with_the_first_one_and_its_verdict(claims):
    for claim in claims:
        changed = claim.criterion.startswith("† ") and claim.id not in NO_EARLIER_CRITERION
        assert bool(claim.first_criterion) == changed, claim.id
        if changed and claim.verdict != NOT_RUN:
            assert claim.first_evidence or claim.first_verdict != NOT_RUN, claim.id


def test_one_table_sets_each_first_verdict_beside_the_present_one(book, claims, tab):
    tab.goto((book / "html/book/verdicts.html").as_uri())
    tab.click(".changes summary")
    shown = {
        row.locator("a").first.get_attribute("href").partition("#")[2]: [
            verdict.lower().removesuffix(".") for verdict in row.locator("strong").all_inner_texts()
        ]
        for row in tab.locator(".changed-criteria tbody tr").all()
    }
    late = [claim for claim in claims if claim.criterion.startswith("† ")]
    assert tab.locator(".changed-criteria tbody tr").count() == len(late)
    for claim in late:
        if claim.verdict != NOT_RUN:  # a chapter that was not run has no anchors
            assert shown[claim.id] == [v for v in (claim.first_verdict, claim.verdict) if v]
