"""The built book: the quick one, or the full one that GRAN_BOOK names."""

import csv
import os
import re

import nbformat
import pandas as pd
import pytest
import yaml

from gran.datasets.sources import missing_sets
from gran.pipeline.chapters import SOURCES, read_chapters
from gran.studies.advice.difficulty import reference
from gran.studies.paper import problems
from gran.studies.thesis.design import SYNTHETIC

FULL = bool(os.environ.get("GRAN_BOOK"))
MISSING = missing_sets()
CHAPTERS = read_chapters(SOURCES)
CATALOGUE = list(csv.DictReader((SOURCES / "book/catalogue.csv").read_text("utf-8").splitlines()))
full_only = pytest.mark.skipif(not FULL, reason="needs a full build, named in GRAN_BOOK")


def page(book, chapter):
    return (book / "html" / f"{CHAPTERS[chapter].path}.html").read_text("utf-8")


def result(book, name):
    return pd.read_csv(book / "results" / f"{name}.csv")


def test_all_74_originals_are_there_under_their_ids(book):
    assert len({row["id"] for row in CATALOGUE}) == 74
    for row in CATALOGUE:
        html, absent = page(book, row["chapter"]), row["chapter"] in MISSING
        assert html.count(f' id="{row["id"]}"') == 1, row
        assert (": not run." in html) == absent, row
        diagram = row["chapter"] in ("background", "gradients")
        assert (book / "results" / f"{row['id']}.csv").exists() == (not absent and not diagram), row


def test_pages_say_which_sets_are_missing(book):
    front = (book / "html/index.html").read_text("utf-8")
    for name, chapter in {
        "card1": "problems",
        "horse1": "problems",
        "engine": "real_summary",
    }.items():
        shown = FULL or name != "horse1"  # the quick build leaves out horse1's problems
        assert (f"{name} is missing" in front) == (name in MISSING)
        assert (f"{name} is missing" in page(book, chapter)) == (shown and name in MISSING)


def test_with_the_mirror_nothing_is_left_out(book, mirror):
    assert not MISSING
    assert "not run" not in set(result(book, "claims")["verdict"])


def test_every_page_says_whether_the_build_was_quick(book):
    pages = [
        p
        for p in (book / "html").rglob("*.html")
        if p.stem not in ("search", "genindex") and "_static" not in p.parts
    ]
    assert len(pages) > len(CHAPTERS)
    assert {"Quick build" in p.read_text("utf-8") for p in pages} == {not FULL}


def test_outputs_hold_no_warning_address_or_local_path(book, root):
    noise = re.compile(
        rf"Warning:| at 0x|np\.float|\d+/\d+, .* left|{re.escape(str(root))}|/tmp/|\bnan\b"
    )
    for name, chapter in CHAPTERS.items():
        assert not noise.search(page(book, name)), name
        if not set(chapter.needs) & set(MISSING):
            nbformat.validate(
                nbformat.read(next((book / "html/_downloads").glob(f"*/{name}.ipynb")), 4)
            )
            assert f"gran run {name}" in re.sub("<[^>]+>", "", page(book, name))


def test_every_claim_has_a_verdict_and_the_mathematics_holds(book):
    claims = result(book, "claims").set_index("id")
    assert list(claims.index) == list(
        yaml.safe_load((SOURCES / "book/claims.yml").read_text("utf-8"))
    )
    assert claims[["claim", "evidence", "criterion"]].notna().all(axis=None)
    assert set(claims["verdict"][["thesis-optimum", "thesis-gradients", "paper-table-values"]]) == {
        "holds"
    }
    assert set(claims["verdict"][["thesis-inverse-proportion", "paper-printed-formula"]]) == {
        "does not hold"
    }


def test_every_allocation_keeps_its_budget_and_evens_its_terms(book):
    for row in (r for r in CATALOGUE if r["exhibit"] == "sigma" and r["chapter"] not in MISSING):
        epsilon = CHAPTERS[row["chapter"]].values()["epsilon"]
        for _, fit in result(book, row["id"]).groupby(["network", "repeat"]):
            terms = fit["a"] * fit["sigma"] ** 2
            assert fit["sigma"].transform("log").sum() == pytest.approx(epsilon)
            assert terms.max() / terms.min() == pytest.approx(1)


def test_engines_rows_are_not_republished(book, mirror):
    for path in (book / "results").glob("*.csv"):
        text = path.read_text("utf-8")
        assert not ("engine" in text and "observed" in text.partition("\n")[0]), path


def test_the_sweep_is_whole(book):
    sweep = result(book, "sweep")
    keys = sweep[["problem", "hidden", "fold", "seed"]]
    assert len(keys.drop_duplicates()) == len(sweep) == keys.nunique().prod()
    assert sweep[["accuracy", "validation_accuracy"]].stack().between(0, 1).all()
    if FULL:
        assert len(sweep) == 1450 * len(problems.available()[0])


def test_part_three_keeps_its_promises(book):
    assert result(book, "coverage-splits")["coverage"].mean() == pytest.approx(
        0.9, abs=0.02 if FULL else 0.06
    )
    assert result(book, "weights-noise")["sampled variance / I"].median() == pytest.approx(
        1, abs=0.25
    )
    assert result(book, "bounded-gain")["gain"].min() >= 1 - 1e-9


@full_only
def test_networks_fit_the_functions_and_recover_their_allocations(book):
    for name in SYNTHETIC:
        assert (
            result(book, f"{name}-spread")
            .query("network != 'rbf'")
            .groupby("network")["test"]
            .median()
            .min()
            >= 0.999
        )
    assert result(book, "synthetic_summary-rbf")["median"].min() >= 0.998
    assert result(book, "synthetic_summary-true").select_dtypes("number").max(axis=None) <= 2


@full_only
def test_the_shipped_reference_agrees_with_this_build(book, mirror):
    built, shipped = result(book, "size_rule-reference").set_index("problem"), reference()
    cure = "copy _build/results/size_rule-reference.csv to gran/studies/advice/reference.csv"
    assert built.filter(like="keep_").to_numpy() == pytest.approx(
        shipped.filter(like="keep_").to_numpy()
    ), cure
    assert built["accuracy"].to_numpy() == pytest.approx(
        shipped["accuracy"].to_numpy(), abs=0.025
    ), cure
    # The command reads no size from GC, which is right only while GC is no real help.
    assert (built["lost_by_constant"] - built["lost_by_gc"]).mean() < 0.5
