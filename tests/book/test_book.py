"""The built book: the quick one, or the full one that GRAN_BOOK names."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
import yaml
from jupyter_cache import get_cache

import gran
from gran.datasets.registry import missing_sets
from gran.datasets.synthetic import FUNCTIONS
from gran.installation import BOOK_SOURCES
from gran.parameter_cell import declared, is_parameter_cell
from gran.pipeline import outcome
from gran.pipeline.chapters import read_chapters
from gran.pipeline.outcome import read_catalogue
from gran.report.claims import in_words
from gran.studies.paper import problems
from gran.text import original_label
from gran.tools.difficulty.forecast import reference

FULL = bool(os.environ.get("GRAN_BOOK"))
MISSING = missing_sets()
CHAPTERS = read_chapters(BOOK_SOURCES)
CATALOGUE = read_catalogue(BOOK_SOURCES)
full_only = pytest.mark.skipif(not FULL, reason="needs a full build, named in GRAN_BOOK")
every_set = pytest.mark.skipif(bool(MISSING), reason="needs the three downloads")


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
    front = (book / "html/book/index.html").read_text("utf-8")
    for name, chapter in {
        "card1": "problems",
        "horse1": "problems",
        "engine": "real_summary",
    }.items():
        shown = FULL or name != "horse1"  # the quick build leaves out horse1's problems
        assert (f"{name} is missing" in front) == (name in MISSING)
        assert (f"{name} is missing" in page(book, chapter)) == (shown and name in MISSING)


@every_set
def test_with_every_set_nothing_is_left_out(book):
    assert "not run" not in set(result(book, "claims")["verdict"])


def test_every_page_says_whether_the_build_was_quick(book):
    pages = [*(book / "html/book").rglob("*.html"), *(book / "html/notebooks").rglob("*.html")]
    assert len(pages) > len(CHAPTERS)
    assert {"Quick build" in p.read_text("utf-8") for p in pages} == {not FULL}


def test_outputs_hold_no_warning_address_or_local_path(book, root):
    noise = re.compile(
        rf"Warning:| at 0x|np\.float|\d+/\d+, .* left|{re.escape(str(root))}|/tmp/|\bnan\b"
    )
    for name, chapter in CHAPTERS.items():
        without_code = re.sub(r'(?s)<div class="highlight-ipython3.*?</pre>', "", page(book, name))
        assert not noise.search(without_code), name
        if not set(chapter.needs) & set(MISSING):
            assert f"gran run {name}" in re.sub("<[^>]+>", "", page(book, name))


def test_a_downloaded_notebook_is_a_whole_document(book):
    claims = result(book, "claims")
    for name in (name for name in CHAPTERS if name not in MISSING):
        nbformat.validate(notebook := nbformat.read(book / f"html/downloads/{name}.ipynb", 4))
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
        said = "".join(output.get("data", {}).get("text/markdown", "") for output in outputs)
        for row in (row for row in CATALOGUE if row["chapter"] == name):
            assert f"**{original_label(row['id'])}" in said
        assert said.count("*Criterion:*") == sum(claims["chapter"] == name)
        prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        assert f"gran {gran.__version__}" in prose
        assert not re.search(r"\]\((?!#)", prose + said)
        assert sum(map(is_parameter_cell, notebook.cells)) == 1
        defaults = {key: parameter.default for key, parameter in declared(notebook).items()}
        assert defaults == CHAPTERS[name].values(quick=not FULL)


@full_only
@every_set
def test_every_finding_and_summary_page_fits_the_books_own_run(book):
    cache, notebooks = get_cache(book / ".jupyter_cache"), {}
    for name, chapter in CHAPTERS.items():
        _, notebooks[name] = cache.merge_match_into_notebook(chapter.source, ("gran",))
    assert [text for one in notebooks.values() for text in outcome.unfit_findings(one)] == []
    pages = yaml.safe_load((BOOK_SOURCES / "book/rests_on.yml").read_bytes())
    for name, conditions in pages.items():
        assert outcome.unmet(conditions, notebooks.values()) == {}, name


def test_a_summary_page_says_at_its_top_if_the_build_is_not_the_books_own(book):
    for name in ("index", "overview", "conclusion", "verdicts"):
        html = (book / f"html/book/{name}.html").read_text("utf-8")
        assert ("admonition-this-is-not" in html) == (not FULL or bool(MISSING)), name


@full_only
def test_plain_jupyter_book_renders_the_same_book(book, root, tmp_path):
    shutil.copytree(book / ".jupyter_cache", tmp_path / "_build/.jupyter_cache")
    program = Path(sys.executable).with_name("jupyter-book")
    line = [program, "build", root, "-W", "--path-output", tmp_path]
    log = subprocess.check_output(line, text=True)
    assert (log.count("Using cached notebook"), log.count("Executing")) == (len(CHAPTERS), 0)
    for path in (book / "html").rglob("*.html"):
        assert (tmp_path / "_build" / path.relative_to(book)).read_bytes() == path.read_bytes(), (
            path
        )


def test_every_claim_has_a_verdict_and_the_mathematics_holds(book):
    claims = result(book, "claims").set_index("id")
    code = "".join(cell.source for chapter in CHAPTERS.values() for cell in chapter.code_cells)
    assert list(claims.index) == re.findall(r'"name": "((?:thesis|paper)-.+?)"', code)
    assert claims[["claim", "evidence", "criterion"]].notna().all(axis=None)
    assert set(claims["verdict"][["thesis-optimum", "thesis-gradients", "paper-table-values"]]) == {
        "holds"
    }
    assert set(claims["verdict"][["thesis-inverse-proportion", "paper-printed-formula"]]) == {
        "does not hold"
    }


def test_every_main_claim_has_numbers_and_a_control_and_only_they_are_tallied(book):
    claims = result(book, "claims")
    assert set(claims["kind"]) == {"main", "detail", "erratum"}
    judged = claims.query("verdict != 'not run'")
    assert judged[["value", "threshold"]].notna().all(axis=None)
    main = claims.query("kind == 'main'")
    assert main["control"].notna().all()
    for row in judged.dropna(subset="interval").itertuples():
        low, high = map(float, row.interval.strip("[]").split(","))
        assert low < high, row
        assert not (row.verdict == "holds" and low < row.threshold < high), row
    front = " ".join((book / "html/book/index.html").read_text("utf-8").split())
    assert f"{len(main)} main claims" in front
    assert in_words(main["verdict"]) in front


def test_the_literal_record_is_published_and_always_owned_up_to(book):
    recorded = result(book, "sweep_literal")
    assert list(recorded.columns) == list(result(book, "sweep").columns)
    assert len(recorded) == 29_000
    assert "patience" not in set(recorded["stop"])
    for name in ("sweep", "results", "trust", "sweep_outside", "ties", "size_rule"):
        notebook = nbformat.read(book / f"html/downloads/{name}.ipynb", 4)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
        assert "make literal" in "".join(str(output.get("data")) for output in outputs), name


def test_the_outside_record_is_published_whole(book):
    recorded = result(book, "sweep_outside")
    assert list(recorded.columns) == list(result(book, "sweep").columns)
    keys = ["problem", "hidden", "fold", "seed"]
    assert recorded[keys].nunique().tolist() == [58, 29, 10, 5]
    assert len(recorded) == len(recorded.drop_duplicates(keys)) == 84_100


def test_gains_and_outside_have_a_row_for_each_set(book):
    gains, outside = result(book, "gains"), result(book, "outside")
    assert gains["dataset"].is_unique
    assert outside["source"].is_unique
    assert (gains["own"] >= 1).all()
    if FULL:
        assert len(gains) == 6 - ("engine" in MISSING)
        assert (gains["shuffled"] < gains["held_out"]).all()
        assert len(outside) >= 30


def test_every_allocation_keeps_its_budget_and_evens_its_terms(book):
    for row in (
        r for r in CATALOGUE if r["shows"] == "σ* by architecture" and r["chapter"] not in MISSING
    ):
        epsilon = CHAPTERS[row["chapter"]].values()["epsilon"]
        for _, fit in result(book, row["id"]).groupby(["network", "repeat"]):
            terms = fit["a"] * fit["sigma"] ** 2
            assert fit["sigma"].transform("log").sum() == pytest.approx(epsilon)
            assert terms.max() / terms.min() == pytest.approx(1)


@every_set
def test_engines_rows_are_not_republished(book):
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
def test_the_promise_holds_on_known_processes(book):
    ours = result(book, "promise-trials").query("way == 'gran'")
    quiet = ours.query("not warned")["coverage"]
    assert len(quiet) >= 100
    # Looser than the chapter's target: another processor's rounding acts like another seed.
    assert (quiet >= 0.92).mean() >= 0.95
    assert ours["width"].median() >= 0.65
    assert ours["main width"].median() >= 0.85


@full_only
def test_networks_fit_the_functions_and_recover_their_allocations(book):
    for name in FUNCTIONS:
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
@every_set
def test_the_shipped_reference_agrees_with_this_build(book):
    built, shipped = result(book, "advice_trial-reference").set_index("source"), reference()
    cure = "copy _build/results/advice_trial-reference.csv to gran/tools/difficulty/reference.csv"
    assert list(built.index) == list(shipped.index), cure
    assert built.filter(like="keep_").to_numpy() == pytest.approx(
        shipped.filter(like="keep_").to_numpy()
    ), cure
    # On a small table, another processor's rounding can move a few rows.
    assert (built["accuracy"] - shipped["accuracy"]).abs().mean() < 0.01, cure
