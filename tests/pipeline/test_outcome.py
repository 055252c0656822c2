import nbformat
import pandas as pd
import pytest

from gran.errors import InputError
from gran.installation import BOOK_SOURCES
from gran.pipeline import outcome
from gran.pipeline.chapters import read_chapter
from gran.report import page
from gran.report.verdicts import judge
from gran.text import escaped


@pytest.fixture
def notebook():
    with page.recording() as outputs:
        page.results(r=(-0.9, "The correlation"), lost=float("nan"))
        page.claims({"paper-line": judge(False)})
        page.claims({"paper-line": judge(True)})
        page.finding("It falls.", holds=True)
        page.finding("It rises.", holds=False)
    cells = [{"outputs": outputs}]
    return nbformat.from_dict({"cells": cells, "metadata": {"gran": {"chapter": "one"}}})


def test_the_findings_that_a_run_does_not_bear_out_are_listed(notebook):
    assert outcome.unfit_findings(notebook) == ["It rises."]


def test_a_claim_that_is_judged_twice_counts_once(notebook):
    assert [claim["verdict"] for claim in outcome.claims(notebook)] == ["holds"]


def test_a_page_rests_on_verdicts_and_bounds(notebook):
    assert outcome.unmet({"one.r": [-1, -0.8], "paper-line": "holds"}, [notebook]) == {}
    broken = {"one.r": [0, 1], "paper-line": "inconclusive", "one.lost": [0, 1], "two.r": [-1, 1]}
    found = {"one.r": -0.9, "paper-line": "holds", "one.lost": None, "two.r": None}
    assert outcome.unmet(broken, [notebook]) == found


@pytest.fixture
def unrun():
    return outcome.not_run(read_chapter(BOOK_SOURCES, "background"), "No time.", [])


def test_a_caption_outside_the_book_loses_its_links_and_a_users_text_stays(unrun):
    with page.recording() as outputs:
        page.table("t", pd.DataFrame({"[a](b.md)": [1]}), "See [task 1](g1.py#task-1).")
    cell = next(n for n, cell in enumerate(unrun.cells) if cell.cell_type == "code")
    unrun.cells[cell].outputs = nbformat.from_dict(outputs)
    text = outcome.standalone(unrun).cells[cell].outputs[0].data["text/markdown"]
    assert "See task 1." in text
    assert escaped("[a](b.md)") in text


@pytest.mark.parametrize("address", ["https://example.org/a/b", "https://example.org/a/b.git"])
def test_a_notebook_says_how_to_install_a_published_book(unrun, monkeypatch, address):
    monkeypatch.delenv("GRAN_REPOSITORY", raising=False)
    assert b"pip install" not in outcome.download(unrun)
    monkeypatch.setenv("GRAN_REPOSITORY", f"{address}@abc123")
    assert b"gran @ git+https://example.org/a/b@abc123" in outcome.download(unrun)


@pytest.mark.parametrize(
    "given", ["a/b", "https://example.org/a/b", "https://me:pw@example.org/a@1"]
)
def test_a_repository_that_is_vague_or_holds_a_password_is_refused(unrun, monkeypatch, given):
    monkeypatch.setenv("GRAN_REPOSITORY", given)
    with pytest.raises(InputError, match="GRAN_REPOSITORY") as refusal:
        outcome.download(unrun)
    assert given not in str(refusal.value)
