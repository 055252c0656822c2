"""The book's chapters: the notebooks that _toc.yml lists."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode
from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError

from gran.errors import InputError
from gran.parameter_cell import Parameter, declared, typed

CARRY_OVER = "the manual's page on extending says how to carry over a page of gran 1.0"


@dataclass(frozen=True)
class Chapter:
    """A notebook with its settings, which come from the `gran` key of its header."""

    path: str  # as in _toc.yml
    source: NotebookNode
    quick: dict[str, Any] = field(default_factory=dict)  # parameters under --quick
    needs: list[str] = field(default_factory=list)  # data sets without which it cannot run
    after: list[str] = field(default_factory=list)  # chapters whose trainings it reuses
    first: bool = False  # slow, so started before the others

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def title(self) -> str:
        return self.source.cells[0].source.partition("\n")[0].removeprefix("# ")

    @property
    def code_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.source.cells if cell.cell_type == "code"]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return declared(self.source)

    def values(self, quick: bool = False, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Every parameter's checked value. Those `given` may be text from the command line."""
        values = {name: parameter.default for name, parameter in self.parameters.items()}
        for name, value in {**(self.quick if quick else {}), **(given or {})}.items():
            if name not in values:
                raise InputError(f"{self.name} has no parameter {name!r}{_hint(name, values)}")
            values[name] = typed(name, self.parameters[name], value)
        return values


def read_chapters(sources: Path, *, unlisted: bool = False) -> dict[str, Chapter]:
    """In the book's order; with `unlisted`, then the notebooks that are not in the book."""
    try:
        entries = [entry.removesuffix(".py") for entry in parse_toc_yaml(sources / "_toc.yml")]
    except (MalformedError, YAMLError) as error:
        raise InputError(f"_toc.yml is malformed: {error}") from error
    paths = []
    for entry in entries:
        if (sources / f"{entry}.py").is_file():
            paths.append(entry)
        elif not (sources / f"{entry.removesuffix('.md')}.md").is_file():
            raise InputError(f"_toc.yml lists {entry}, but there is no such file; {CARRY_OVER}")
    if unlisted:
        every = (p.relative_to(sources).with_suffix("") for p in sources.glob("notebooks/*/*.py"))
        paths += sorted({path.as_posix() for path in every} - set(paths))
    chapters: dict[str, Chapter] = {}
    for chapter in (_chapter(sources, path) for path in paths):
        if chapter.name in chapters:
            raise InputError(f"{chapter.path} and {chapters[chapter.name].path} have one name")
        chapters[chapter.name] = chapter
    return chapters


def find(chapters: Mapping[str, Chapter], name: str) -> Chapter:
    if chapter := chapters.get(name.replace("-", "_")):
        return chapter
    raise InputError(f"there is no chapter {name!r}{_hint(name, chapters)}")


def _hint(name: str, known: Mapping[str, Any]) -> str:
    # Of names about as near, a slip of one key is likelier than two lost letters.
    close = sorted(get_close_matches(name, known, n=2), key=lambda near: abs(len(near) - len(name)))
    return f"; did you mean {close[0]!r}?" if close else "; see 'gran list'"


def _chapter(sources: Path, path: str) -> Chapter:
    source = jupytext.read(sources / f"{path}.py", fmt="py:percent")
    if any(re.search(r"\{result\}`", c.source) for c in source.cells if c.cell_type == "markdown"):
        raise InputError(f"{path}.py quotes a {{result}}; {CARRY_OVER}")
    try:
        return Chapter(path, source, **source.metadata.pop("gran", {}))
    except TypeError as error:
        raise InputError(f"{path}.py has an unknown setting ({error}); {CARRY_OVER}") from error
