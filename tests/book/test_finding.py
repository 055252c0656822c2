"""A reader can find things: by searching, from the map of originals, and from the verdicts."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import pandas as pd
import pytest

TERMS = {
    "CAIM": "discretisation",
    "equal width": "discretisation",
    "generalization complexity": "question",
    "Hamming distance": "boolean",
    "PROBEN1": "problems",
    "twins": "trust",
    "patience": "sweep",
    "scaled conjugate gradient": "sweep",
    "granule": "background",
    "Levenberg-Marquardt": "background",
    "radial basis function": "background",
    "optimal allocation": "derivation",
    "entropy": "derivation",
    "Hessian": "derivation",
    "coverage": "coverage",
    "conformal": "coverage",
    "Sobol": "bounded",
    "Mackey": "mackey_glass",
}


def search(tab, root, term):
    tab.goto(f"{root}/search.html?q={quote(term)}")
    tab.wait_for_selector("#search-results li")
    tab.wait_for_selector("text=Search finished")
    return tab.locator("#search-results li")


def test_the_main_terms_find_their_chapters_among_the_first_three(book, tab):
    missed = {}
    for term, chapter in TERMS.items():
        results = search(tab, (book / "html").as_uri(), term)
        first = [link.get_attribute("href") for link in results.locator("a").all()[:3]]
        if not any(f"/{chapter}.html" in address for address in first):
            missed[term] = first
    assert not missed


@pytest.mark.parametrize(
    ("term", "anchor"),
    [
        ("Table 4.8", "thesis-table-4-8"),
        ("Figure 4.43", "thesis-fig-4-43"),
        ("fig. 4.4", "thesis-fig-4-4"),
        ("Figure 2", "paper-fig-2"),
        ("3.31", "eq-3-31"),
        ("equation (3.6)", "eq-3-6"),
        ("σ*", "eq-3-31"),
    ],
)
def test_a_number_or_a_symbol_finds_its_place(book, tab, term, anchor):
    search(tab, (book / "html").as_uri(), term).locator("a").first.click()
    tab.wait_for_selector(f"#{anchor}:target", state="attached")


def test_an_excerpt_is_prose(book, browser):
    """Only a book that is served has excerpts, since a page on disk may not read another."""
    handler = partial(SimpleHTTPRequestHandler, directory=book / "html")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as tab:
        Thread(target=server.serve_forever, daemon=True).start()
        results = search(tab, f"http://127.0.0.1:{server.server_port}", "CAIM")
        tab.wait_for_load_state("networkidle")
        excerpts = results.locator(".context").all_text_contents()
        server.shutdown()
    assert "CAIM" in excerpts[0]
    assert not [text for text in excerpts if re.search(r"\bimport |Show the code|\w_\w+\(", text)]


def addresses(tab, selector):
    return tab.eval_on_selector_all(selector, "links => links.map(a => a.href)")


def test_every_link_of_the_map_shows_its_exhibit(book, tab):
    tab.goto((book / "html/book/originals.html").as_uri())
    links = addresses(tab, "article td:first-child a")
    files = {url.rpartition("/")[2] for url in addresses(tab, "article td a[download]")}
    originals = (book / "results").glob("[tp]*-[ft]*-[0-9]*.csv")
    assert files == {path.name for path in originals}
    assert len(links) == 74
    for link in links:
        tab.goto(link)
        assert tab.evaluate(
            """() => {
                const anchor = document.querySelector(":target");
                if (anchor.parentElement.textContent.includes("not run")) return true;
                const exhibit = [...document.querySelectorAll("article :is(img, table)")].find(
                    e => anchor.compareDocumentPosition(e) & Node.DOCUMENT_POSITION_FOLLOWING);
                const sameCell = exhibit.closest(".cell") === anchor.closest(".cell");
                return sameCell && exhibit.checkVisibility() && !exhibit.closest("details");
            }"""
        ), link


def test_the_verdicts_lead_with_a_figure_and_fold_each_main_claims_test(book, tab):
    claims = pd.read_csv(book / "results/claims.csv").query("kind == 'main'")
    tab.goto((book / "html/book/verdicts.html").as_uri())
    assert tab.locator("article > section > .drawing img").is_visible()
    boxes = tab.locator(":is(#the-thesis, #the-paper) .verdict").all()
    for claim, box in zip(claims.itertuples(), boxes, strict=True):
        links = box.locator("> p a").evaluate_all("links => links.map(a => a.href)")
        assert any(link.endswith(f"/{claim.chapter}.html#{claim.id}") for link in links)
        assert box.locator("strong").inner_text() == f"{claim.verdict.capitalize()}."
        assert claim.control not in box.inner_text()
        box.locator("summary").click()
        assert claim.control in box.inner_text()
        if not links[-1].endswith(".csv"):  # nothing was measured
            assert claim.verdict in ("not run", "inconclusive")
            continue
        cases = pd.read_csv(url2pathname(urlsplit(links[-1]).path))
        assert set(cases["of"]) & {"control", "planted"}
        own = cases.query("of == 'claim'").dropna(axis=1, how="all")
        if "estimate" in own:
            assert any(value == pytest.approx(claim.value, rel=1e-5) for value in own["estimate"])
        else:
            assert own["met"].astype(bool).mean() == pytest.approx(claim.value)
