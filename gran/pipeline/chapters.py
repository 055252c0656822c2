"""The book's pages, read from _toc.yml.

An entry names a page in book/ or a notebook in notebooks/. A page whose front matter names a
notebook is a chapter too: the notebook holds the method, the page its subject and its prose.
"""

import ast
import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jupytext
import yaml
from nbformat import NotebookNode

from gran import fingerprint
from gran.errors import InputError
from gran.pipeline.parameters import Parameter, declared, typed

# A checkout has the sources beside the package, a wheel inside it.
_CHECKOUT = fingerprint.ROOT.parent
SOURCES = (
    _CHECKOUT if (_CHECKOUT / "notebooks/granularity").is_dir() else _CHECKOUT / "gran/_sources"
)


@dataclass(frozen=True)
class Chapter:
    """A notebook with its settings, which come from the `gran` key of the front matter."""

    path: str  # as in _toc.yml
    source: NotebookNode
    prose: str = ""
    subject: dict[str, Any] = field(default_factory=dict)  # parameters that a rerun may not change
    parameters: dict[str, Any] = field(default_factory=dict)
    quick: dict[str, Any] = field(default_factory=dict)  # parameters under --quick
    needs: list[str] = field(default_factory=list)  # data sets without which it cannot run
    after: list[str] = field(default_factory=list)  # chapters whose trainings it reuses
    fold: list[str] = field(default_factory=list)  # exhibits shown in a dropdown
    first: bool = False  # slow, so started before the others

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def title(self) -> str:
        return title_of(self.prose or self.source.cells[0].source)

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.source.cells if cell.cell_type == "code"]

    @property
    def declared(self) -> dict[str, Parameter]:
        cells = (c for c in self.source.cells if "parameters" in c.metadata.get("tags", ()))
        return declared("\n".join(cell.source for cell in cells))

    def values(self, quick: bool = False, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Every parameter's checked value. Those `given` may be text from the command line."""
        known, given = self.declared, given or {}
        chosen = self.parameters | self.subject | (self.quick if quick else {}) | dict(given)
        for name in chosen:
            if name not in known:
                raise InputError(f"{self.name} has no parameter {name!r}{_hint(name, known)}")
        values = {n: typed(p, chosen[n]) if n in chosen else p.default for n, p in known.items()}
        for name, value in self.subject.items():
            if values[name] != value:
                raise InputError(f"{self.name} is about {name} = {value}; see 'gran list'")
        return values

    def key(self, values: Mapping[str, Any], missing: Mapping[str, str]) -> str:
        """All that the outputs depend on: code, parameters and data, but no prose."""
        try:
            cells = [ast.dump(ast.parse(source)) for source in self.code]
            code = fingerprint.of_code("\n".join(self.code))
        except SyntaxError:
            cells, code = self.code, ""  # running it will report the cell and the error
        files = [
            hashlib.sha256(Path(value).read_bytes()).hexdigest()
            for value in values.values()
            if isinstance(value, str) and os.path.isfile(value)  # noqa: PTH113, any text will do
        ]
        return fingerprint.digest(
            cells, code, fingerprint.versions(), values, files, sorted(missing)
        )


def title_of(markdown: str) -> str:
    match = re.search(r"^# (.+)", markdown, re.MULTILINE)
    return match[1] if match else ""


def read_chapters(sources: Path) -> dict[str, Chapter]:
    found = (_chapter(sources, path) for path in toc_entries(sources))
    return {chapter.name: chapter for chapter in found if chapter}


def toc_entries(sources: Path) -> list[str]:
    def walk(node: Any) -> Iterator[str]:
        for key, value in node.items():
            if key in ("root", "file"):
                yield value
            elif isinstance(value, list):
                for child in value:
                    yield from walk(child)

    return list(walk(yaml.safe_load((sources / "_toc.yml").read_text("utf-8"))))


def find(chapters: Mapping[str, Chapter], name: str) -> Chapter:
    if chapter := chapters.get(name.replace("-", "_")):
        return chapter
    raise InputError(f"there is no chapter {name!r}{_hint(name, chapters)}")


def _hint(name: str, known: Mapping[str, Any]) -> str:
    # Of names about as near, a slip of one key is likelier than two lost letters.
    close = sorted(get_close_matches(name, known, n=2), key=lambda near: abs(len(near) - len(name)))
    return f"; did you mean {close[0]!r}?" if close else "; see 'gran list'"


def _chapter(sources: Path, path: str) -> Chapter | None:
    settings: dict[str, Any] = {}
    prose = ""
    if (page := sources / "book" / f"{path}.md").is_file():
        if front := re.fullmatch(r"---\n(.*?)\n---\n(.*)", page.read_text("utf-8"), re.DOTALL):
            settings, prose = yaml.safe_load(front[1]).get("gran", {}), front[2]
        if not settings:
            return None
    notebook = sources / "notebooks" / f"{settings.pop('notebook', path)}.py"
    if not notebook.is_file():
        raise InputError(f"_toc.yml lists {path}, but there is no such page and no {notebook}")
    source = jupytext.read(notebook, fmt="py:percent")
    try:
        return Chapter(path, source, prose, **(source.metadata.pop("gran", {}) | settings))
    except TypeError as error:
        raise InputError(f"the front matter of {path} has an unknown setting: {error}") from error
