"""The book on A4 paper, as a browser prints it and as `make pdf` does."""

import io
import os
import re
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfReader

FULL = bool(os.environ.get("GRAN_BOOK"))
TEXT_WIDTH = round((210 - 2 * 20) / 25.4 * 96)  # pixels between the margins
CAPTION = re.compile(r"^(?:Figure(?: [A-Z])?\.\s|\w+, Figure [\d.]+, our version\.)", re.MULTILINE)
TOO_WIDE = """async () => {
    await window.MathJax?.startup?.promise;
    dispatchEvent(new Event("beforeprint"));
    return [...document.querySelectorAll("article :is(pre, table, img, mjx-math)")]
        .filter(e => e.checkVisibility())
        .filter(e => e.getBoundingClientRect().right > innerWidth + 1
            || (e.matches("pre") && e.scrollWidth > e.clientWidth + 1))
        .map(e => e.tagName + " " + e.textContent.slice(0, 50));
}"""


def on_paper(browser, path, theme="light"):
    with browser.new_context(color_scheme=theme, offline=True) as context:
        tab = context.new_page()
        tab.goto(path.as_uri())
        tab.evaluate("async () => { await window.MathJax?.startup?.promise; }")
        pdf = tab.pdf(format="A4")
        assert tab.evaluate("document.documentElement.dataset.theme") == theme
        assert not tab.locator("article details[open]").count()
    return PdfReader(io.BytesIO(pdf))


def parted_captions(pages):
    """The numbers of the pages that have more captions than pictures, or fewer."""
    counts = [(len(CAPTION.findall(page.extract_text())), len(page.images)) for page in pages]
    assert sum(captions for captions, _ in counts) > 0
    return [number for number, (a, b) in enumerate(counts, 1) if a != b]


def test_no_code_table_or_equation_runs_off_the_paper(book, tab):
    tab.set_viewport_size({"width": TEXT_WIDTH, "height": 1000})
    tab.emulate_media(media="print")
    folders = ["book", "notebooks"] if FULL else ["notebooks/complexity"]
    too_wide = {}
    for path in (path for folder in folders for path in (book / "html" / folder).rglob("*.html")):
        tab.goto(path.as_uri())
        too_wide[path.stem] = tab.evaluate(TOO_WIDE)
    assert len(too_wide) > 10
    assert {page: found for page, found in too_wide.items() if found} == {}


@pytest.mark.parametrize("page", ["book/overview", "notebooks/granularity/g1"])
def test_both_themes_print_alike_with_each_caption_by_its_figure(book, browser, page):
    path = book / f"html/{page}.html"
    light, dark = (on_paper(browser, path, theme).pages for theme in ("light", "dark"))
    for one, other in zip(light, dark, strict=True):
        assert one.get_contents().get_data() == other.get_contents().get_data()
    assert parted_captions(light) == []


def test_paper_shows_solutions_tests_and_a_still_picture_but_no_drawing_code(book, browser, tab):
    path = book / "html/notebooks/complexity/boolean.html"
    text = "".join(page.extract_text() for page in on_paper(browser, path).pages)
    tab.goto(path.as_uri())
    answer = tab.locator(".solution .cell_output").first.text_content()
    printed = set(re.findall(r"\w+", text.partition("Solution")[2]))
    assert len(set(re.findall(r"\w+", answer)) - printed) < 4  # ligatures and subscripts differ
    assert "Criterion:" in text
    assert "style.panels" not in text
    pages = on_paper(browser, book / "html/notebooks/granularity/introduction.html").pages
    assert parted_captions(pages) == []


@pytest.mark.skipif(not FULL, reason="needs a full build, named in GRAN_BOOK")
def test_the_handout_and_the_whole_book(book, browser, root, tmp_path):
    shutil.copytree(book / "html", tmp_path / "html")
    subprocess.run([sys.executable, root / "scripts/make_pdf.py", tmp_path], check=True)
    article, whole = (PdfReader(tmp_path / f"pdf/{name}.pdf") for name in ("article", "book"))
    assert sum(len(page.images) for page in article.pages) == 5
    assert parted_captions(article.pages) == []

    texts = [page.extract_text() for page in whole.pages]
    assert sum(text.count(", our version.") for text in texts) >= 74 - 7  # Engine's may be absent
    contents = next(text for text in texts if "Contents" in text)
    for title in ("Conclusion", "The verdicts", "Notation"):
        number = int(re.search(rf"^{title} ?(\d+)$", contents, re.MULTILINE)[1])
        assert title in texts[number - 1].splitlines()[:2]
    # The two sample reports come after, and their vector figures cannot be counted.
    reports = int(re.search(r"^Your own data\n.+?(\d+)$", contents, re.MULTILINE)[1])
    assert parted_captions(whole.pages[: reports - 1]) == []
    for name in ("article", "book"):
        assert b"file:" not in (tmp_path / f"pdf/{name}.pdf").read_bytes()
