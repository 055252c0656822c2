"""Print a built book on A4: the article as a handout, and the whole book as one document.

python scripts/make_pdf.py [BOOK]    reads BOOK/html, and writes BOOK/pdf/article.pdf and book.pdf
"""

import io
import shutil
import sys
import tempfile
from html import escape
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import yaml
from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Page, sync_playwright
from pypdf import PdfReader

import gran
from gran.installation import BOOK_SOURCES

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
ARTICLE = "book/overview"
STYLE = """
.sheet + .sheet { break-before: page; }
.edition { color: #555; }
.bd-article .contents { border: 0; padding: 0; columns: 2; column-gap: 8mm; font-size: 8.5pt; }
.bd-article .contents h2 { font-size: 10pt; font-weight: bold; margin: 0.8rem 0 0.2rem; }
.contents a { display: flex; justify-content: space-between; gap: 1em; text-decoration: none; }
.contents b { flex: none; font-weight: normal; }
.contents .under { padding-left: 1em; }
"""


def parts() -> list[tuple[str, list[tuple[str, str]]]]:
    """Each part's caption, and its pages with their class in the contents."""
    found = []
    for part in yaml.safe_load((BOOK_SOURCES / "_toc.yml").read_bytes())["parts"]:
        pages = []
        for chapter in part["chapters"]:
            pages.append((chapter["file"], ""))
            pages += [(section["file"], "under") for section in chapter.get("sections", ())]
        found.append((part["caption"], pages))
    return found


def label(page: str) -> str:
    return page.replace("/", "-")


def sheet(html: Path, page: str, pages: list[str]) -> Tag:
    """A page's article, with its ids made unique, and linked only to the other `pages`."""
    path = html / f"{page}.html"
    article = BeautifulSoup(path.read_bytes(), "html.parser").select_one("article.bd-article")
    labels = {(html / f"{other}.html").as_uri(): label(other) for other in pages}
    for unwanted in article.select("#rerun, .headerlink"):
        unwanted.decompose()
    for tag in article.select("[id]"):
        tag["id"] = f"{label(page)}--{tag['id']}"
    for image in article.select("img"):
        image["src"] = urljoin(path.as_uri(), image["src"])
    for link in article.select("a[href]"):
        target, anchor = urldefrag(urljoin(path.as_uri(), link["href"]))
        if target in labels:
            link["href"] = f"#{labels[target]}--{anchor}" if anchor else f"#{labels[target]}"
        elif link.has_attr("download") and link.text == "CSV":
            link.decompose()
        elif target.startswith("file:"):  # it would name a folder of this machine
            link.unwrap()
    article.name, article.attrs = "div", {"class": "sheet", "id": label(page)}
    return article


def contents(sheets: dict[str, Tag], numbers: dict[str, int]) -> str:
    lines = []
    for caption, pages in parts():
        lines.append(f"<h2>{escape(caption)}</h2>")
        for page, kind in pages:
            title, number = escape(sheets[page].h1.text), numbers.get(label(page), "")
            lines.append(f'<a class="{kind}" href="#{label(page)}">{title}<b>{number}</b></a>')
    return f'<div class="sheet"><h1>Contents</h1><div class="contents">{"".join(lines)}</div></div>'


def printed(tab: Page, html: Path, title: str, sheets: list[object]) -> bytes:
    """The sheets as one PDF, with the styles and scripts of the article's page."""
    frame = html / f"{ARTICLE}.html"
    page = BeautifulSoup(frame.read_bytes(), "html.parser")
    page.title.string = title
    for tag in page.head.select("[src], link[href]"):
        key = "src" if tag.has_attr("src") else "href"
        tag[key] = urljoin(frame.as_uri(), tag[key])
    body = f'<article class="bd-article">{"".join(map(str, sheets))}</article>'
    body = f'<main class="bd-main"><div class="bd-content">{body}</div></main>'
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "whole.html")
        start = '<!DOCTYPE html><html lang="en" data-theme="light">'
        file.write_text(f"{start}{page.head}<style>{STYLE}</style>{body}</html>", "utf-8")
        tab.goto(file.as_uri(), timeout=0)
        tab.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready; }")
        return tab.pdf(format="A4", outline=True, tagged=True, print_background=True)


def page_numbers(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.removeprefix("/"): reader.get_destination_page_number(place) + 1
        for name, place in reader.named_destinations.items()
    }


def documents(tab: Page, html: Path) -> dict[str, bytes]:
    title = yaml.safe_load((BOOK_SOURCES / "_config.yml").read_bytes())["title"]
    edition = f'<p class="edition">{escape(title)} · version {gran.__version__}</p>'
    article = sheet(html, ARTICLE, [ARTICLE])
    handout = printed(tab, html, article.h1.text, [edition, article])

    pages = ["book/index", *(page for _, pages in parts() for page, _ in pages)]
    sheets = {page: sheet(html, page, pages) for page in pages}
    front, *rest = sheets.values()
    # A browser cannot say on which page a link lands, so a draft finds that out.
    draft = printed(tab, html, title, [edition, front, contents(sheets, {}), *rest])
    numbered = contents(sheets, page_numbers(draft))
    whole = printed(tab, html, title, [edition, front, numbered, *rest])
    return {"article.pdf": handout, "book.pdf": whole}


def main(book: Path) -> None:
    if not (book / f"html/{ARTICLE}.html").is_file():
        sys.exit(f"{book} holds no built book; run 'make book' first")
    if not (browser := next(filter(None, map(shutil.which, BROWSERS)), None)):
        sys.exit(f"printing needs one of {', '.join(BROWSERS)} on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser)
        files = documents(chromium.new_page(offline=True), book / "html")
    (book / "pdf").mkdir(exist_ok=True)
    for name, content in files.items():
        (book / "pdf" / name).write_bytes(content)
        print(f"Wrote {book / 'pdf' / name}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "_build").resolve())
