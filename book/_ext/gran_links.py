"""Links to equations, originals and verdicts, whose anchors are plain HTML to work in Jupyter."""

import re
from collections.abc import Mapping
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.nodes import make_refnode

from gran.text import original_label

ANCHOR = re.compile(r'<a id="([\w-]+)">')
CITATION = re.compile(r"(\(\d+(?:\.\d+)?\))")
EQUATION = ("", "eq. ", "equation ")
SYMBOLS = {"3.31": ["σ*", "sigma*", "sigma star"]}  # by the equation that defines them


class RegisterAnchors(SphinxTransform):
    """MyST follows a link only to a heading's anchor, so we list the others as if they were."""

    default_priority = 800  # before MyST resolves the links within a page

    def apply(self, **_: Any) -> None:
        known = getattr(self.document, "myst_slugs", {})
        for raw in self.document.findall(nodes.raw):
            for anchor in ANCHOR.findall(raw.astext()):
                known[anchor] = (raw.line, anchor, anchor)


class IndexAnchors(SphinxTransform):
    """The search ignores digits and signs in the text, but matches an index entry as a whole."""

    default_priority = 800

    def apply(self, **_: Any) -> None:
        raws = self.document.findall(nodes.raw)
        anchors = [anchor for raw in raws for anchor in ANCHOR.findall(raw.astext())]
        entries = [("single", name, a, "main", None) for a in anchors for name in _names(a)]
        self.document.append(addnodes.index(entries=entries))


def _names(anchor: str) -> list[str]:
    """What a reader might type to find it."""
    if label := original_label(anchor):
        study, kind, number = label.replace(",", "").split()
        kinds = ["Figure", "Fig.", "Fig"] if kind == "Figure" else [kind]
        return [label, f"{study} {kind} {number}", *(f"{one} {number}" for one in kinds)]
    if anchor.startswith("eq-"):
        number = _number(anchor)
        names = [f"{word}{form}" for word in EQUATION for form in (number, f"({number})")]
        return names + SYMBOLS.get(number, [])
    return []


def _number(anchor: str) -> str:
    return anchor.removeprefix("eq-").replace("-", ".")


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
                    found.setdefault(f"({_number(anchor)})", (page, anchor))
    return found


def link_verdicts_to_equations(
    app: Sphinx, tree: nodes.document, page: str, known: Mapping[str, tuple[str, str]]
) -> None:
    """A verdict's words are plain text, since they also go to claims.csv."""
    for raw in tree.findall(nodes.raw):
        if not raw.astext().startswith('<div class="verdict '):
            continue
        for part in raw.findall(include_self=False, descend=False, siblings=True):
            if isinstance(part, nodes.raw) and "</details>" in part.astext():
                break
            for text in [child for child in part.children if isinstance(child, nodes.Text)]:
                pieces: list[nodes.Node] = []
                for words in CITATION.split(text.astext()):
                    piece: nodes.Node = nodes.Text(words)
                    if words in known:
                        piece = make_refnode(app.builder, page, *known[words], piece)
                    pieces.append(piece)
                part.replace(text, pieces)
