"""Links to equations and verdicts, whose anchors are plain HTML to work in Jupyter."""

import re
from collections.abc import Mapping
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.nodes import make_refnode

ANCHOR = re.compile(r'<a id="([\w-]+)">')
CITATION = re.compile(r"(\(\d+(?:\.\d+)?\))")


class RegisterAnchors(SphinxTransform):
    """MyST follows a link only to a heading's anchor, so we list the others as if they were."""

    default_priority = 800  # before MyST resolves the links within a page

    def apply(self, **_: Any) -> None:
        known = getattr(self.document, "myst_slugs", {})
        for raw in self.document.findall(nodes.raw):
            for anchor in ANCHOR.findall(raw.astext()):
                known[anchor] = (raw.line, anchor, anchor)


def keep_equation_numbers(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Sphinx puts maths of several lines into a `split`, in which MathJax allows no number."""
    for block in tree.findall(nodes.math_block):
        if r"\tag{" in (latex := block.astext()):
            block[:] = [nodes.Text(rf"\[{latex}\]")]
            block["nowrap"] = True


def equations(notebooks: Mapping[str, NotebookNode]) -> dict[str, tuple[str, str]]:
    """For a number such as (3.31), the first page that displays it, and its anchor there."""
    found: dict[str, tuple[str, str]] = {}
    for page, notebook in notebooks.items():
        for cell in notebook.cells:
            for anchor in ANCHOR.findall(cell.source):
                if anchor.startswith("eq-"):
                    number = anchor.removeprefix("eq-").replace("-", ".")
                    found.setdefault(f"({number})", (page, anchor))
    return found


def link_verdicts_to_equations(
    app: Sphinx, tree: nodes.document, page: str, known: Mapping[str, tuple[str, str]]
) -> None:
    """A verdict's words are plain text, since they also go to claims.csv."""
    for raw in tree.findall(nodes.raw):
        if not raw.astext().startswith('<div class="verdict '):
            continue
        paragraph = raw.next_node(nodes.paragraph, descend=False, siblings=True)
        for text in [child for child in paragraph.children if isinstance(child, nodes.Text)]:
            pieces: list[nodes.Node] = []
            for words in CITATION.split(text.astext()):
                piece: nodes.Node = nodes.Text(words)
                if words in known:
                    piece = make_refnode(app.builder, page, *known[words], piece)
                pieces.append(piece)
            paragraph.replace(text, pieces)
