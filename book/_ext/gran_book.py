"""What the book adds around its notebooks: downloads and the book-wide lists."""

import atexit
import base64
import hashlib
import html
import os
from functools import cache
from pathlib import Path
from typing import Any

import gran_links
import jupytext
from docutils import nodes
from jupyter_cache import get_cache
from myst_nb.ext.glue.utils import PendingGlueReference
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from gran.files import write
from gran.pipeline import outcome, publish
from gran.pipeline.repository import repository


def is_notebook(app: Sphinx, page: str) -> bool:
    return Path(app.env.doc2path(page)).suffix in (".py", ".ipynb")


@cache
def notebooks(app: Sphinx) -> dict[str, NotebookNode]:
    """Each chapter with its outputs, in the book's order. Ask only once Sphinx has read them."""
    saved, found = get_cache(app.env.mystnb_config.execution_cache_path), {}
    for page in app.env.external_site_map:
        if not is_notebook(app, page):
            continue
        path = Path(app.env.doc2path(page))
        source = jupytext.read(path, fmt="py:percent" if path.suffix == ".py" else None)
        source.metadata.gran = {}  # the chapter's settings give way to the facts of its run
        try:
            _, notebook = saved.merge_match_into_notebook(source, ("gran", "language_info"))
        except KeyError:
            notebook = source
            notebook.metadata.gran = {"excuse": "Its notebook failed."}
        # A notebook that Jupyter Book executed itself has no such facts.
        notebook.metadata.gran = {"chapter": path.stem} | notebook.metadata.gran
        notebook.metadata.pop("jupytext", None)
        outcome.number_cells(notebook)
        found[page] = notebook
    return found


def read_everything(app: Sphinx, env: Any, *_: Any) -> set[str]:
    """Outputs change in the cache, where Sphinx does not look."""
    return env.found_docs


def notebooks_first(app: Sphinx, env: Any, pages: list[str]) -> None:
    pages.sort(key=lambda page: not is_notebook(app, page))


def offer_lists(app: Sphinx, page: str, source: list[str]) -> None:
    if not is_notebook(app, page) and "{{" in source[0]:
        import gran_lists  # a one-page book need not load pandas

        lists = gran_lists.substitutions(Path(app.srcdir), page, notebooks(app))
        app.env.myst_config.substitutions.update(lists)


class Drawing(SphinxDirective):
    """A figure that spans chapters, by its name. The content is its caption."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        import gran_drawing  # nor matplotlib

        app = self.env.app
        image = gran_drawing.image(self.arguments[0], Path(app.srcdir), notebooks(app))
        caption = nodes.container(classes=["exhibit-caption"])
        self.state.nested_parse(self.content, self.content_offset, caption)
        return [nodes.container("", caption, image, classes=["drawing"])]


def fold_solutions(app: Sphinx, tree: nodes.document) -> None:
    """The answer unfolds first. The code that checks it has a fold of its own within."""
    for cell in list(tree.findall(nodes.container)):
        if "tag_solution" in cell["classes"]:
            cell["hide_mode"] = "input"
            cell["prompt_show"], cell["prompt_hide"] = "Show the code", "Hide the code"
            start = nodes.raw(
                "", '<details class="solution"><summary>Solution</summary>', format="html"
            )
            cell.parent.replace(cell, [start, cell, nodes.raw("", "</details>", format="html")])


def quote_absent_chapters(app: Sphinx, tree: nodes.document) -> None:
    if is_notebook(app, app.env.docname):
        return
    absent = [page for page, one in notebooks(app).items() if not outcome.was_run(one)]
    for quote in list(tree.findall(PendingGlueReference)):
        if quote.refdoc in absent:
            quote.replace_self(nodes.inline(text="(not run)"))


@cache
def alt_texts(app: Sphinx) -> dict[str, str]:
    """By the name that MyST-NB gives an image's file. It drops an output's own alt text."""
    found = {}
    for cell in (cell for notebook in notebooks(app).values() for cell in notebook.cells):
        for output in cell.get("outputs", ()):
            about = output.get("metadata", {})
            if alt := about.get("image/png", {}).get("alt"):
                found[hashlib.sha256(base64.b64decode(output.data["image/png"])).hexdigest()] = alt
            elif alt := about.get("image/svg+xml", {}).get("alt"):
                file = os.linesep.join(output.data["image/svg+xml"].splitlines())
                found[hashlib.sha256(file.encode()).hexdigest()] = alt
    return found


def describe_images(app: Sphinx, tree: nodes.document, page: str) -> None:
    for image in tree.findall(nodes.image):
        if alt := alt_texts(app).get(Path(image["uri"]).stem):
            image["alt"] = alt


def link_equations(app: Sphinx, tree: nodes.document, page: str) -> None:
    gran_links.link_verdicts_to_equations(app, tree, page, gran_links.equations(notebooks(app)))


def add_downloads(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    """End a chapter's page with the command that reruns it, its notebook and its CSV files."""
    notebook = notebooks(app).get(page)
    if notebook is None or not outcome.was_run(notebook):
        return
    about = notebook.metadata.gran
    command = about.get("command", f"gran run {about['chapter']}")
    files = {f"{about['chapter']}.ipynb": outcome.download(notebook)} | outcome.tables(notebook)
    downloads = f"downloads/{page}" if about.get("in_grid") else "downloads"
    write(files, Path(app.outdir, downloads))
    folder = context["pathto"](downloads, resource=True)
    links = (f'<a download href="{folder}/{file}">{file}</a>' for file in map(html.escape, files))
    context["body"] += (
        '<section class="tex2jax_ignore mathjax_ignore" id="rerun"><h2>Rerun this chapter</h2>'
        f"<pre>{html.escape(command)}</pre>"
        f"<p>Download: {' · '.join(links)}</p></section>"
    )


def link_source(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    path = app.env.doc2path(page, base=False)
    # A rerun's page is an .ipynb file, which the repository does not hold.
    if (published := repository()) and tree and Path(path).suffix in (".py", ".md"):
        address = html.escape(published.file(Path(path).as_posix()))
        context["body"] += f'<p class="source"><a href="{address}">The source of this page</a></p>'


def adjust_theme(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    if any(notebook.metadata.gran.get("quick") for notebook in notebooks(app).values()):
        context["theme_announcement"] = outcome.QUICK
    for kind in ("script_files", "css_files"):  # Thebe is unused, and names an outside host
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename}{asset.attributes}".lower()
        ]


def offer_claims(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    if claims := outcome.result_files(list(notebooks(app).values())).get("claims.csv"):
        write({"claims.csv": claims}, Path(app.outdir, "downloads"))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("drawing", Drawing)
    app.add_transform(gran_links.RegisterAnchors)
    app.add_transform(gran_links.IndexAnchors)
    app.connect("env-get-outdated", read_everything)
    app.connect("env-before-read-docs", notebooks_first)
    app.connect("source-read", offer_lists)
    app.connect("doctree-read", fold_solutions)
    app.connect("doctree-read", quote_absent_chapters)
    app.connect("doctree-resolved", describe_images)
    app.connect("doctree-resolved", link_equations)
    app.connect("doctree-resolved", gran_links.keep_equation_numbers)
    app.connect("html-page-context", add_downloads)
    app.connect("html-page-context", link_source)
    app.connect("html-page-context", adjust_theme, priority=900)
    app.connect("build-finished", offer_claims, priority=900)
    # A plain `jupyter-book build` writes among the published pages. Those files are not a user's.
    # Ctrl-C skips Sphinx's last event, but not the interpreter's.
    atexit.register(publish.adopt, Path(app.outdir), publish.file_hashes(Path(app.outdir)))
    return {"parallel_read_safe": False, "parallel_write_safe": False}
