"""The book's chapters: the notebooks that _toc.yml lists."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import jupytext
from nbformat import NotebookNode
from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError

from gran.errors import InputError
from gran.parameter_cell import Parameter, declared, typed

KERNEL = {"name": "python3", "language": "python", "display_name": "Python 3"}
Found = TypeVar("Found")


@dataclass(frozen=True)
class Chapter:
    """A notebook with its settings, which come from the `gran` key of its header."""

    path: str  # as in _toc.yml
    source: NotebookNode
    parameters: dict[str, Parameter]
    quick: dict[str, Any] = field(default_factory=dict)  # parameters under --quick
    needs: list[str] = field(default_factory=list)  # data sets without which it cannot run
    after: list[str] = field(default_factory=list)  # chapters whose trainings it reuses
    first: bool = False  # slow, so started before the others

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def code_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.source.cells if cell.cell_type == "code"]

    def values(self, quick: bool = False, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Every parameter's checked value. Those `given` may be text from the command line."""
        values = {name: parameter.default for name, parameter in self.parameters.items()}
        for name, value in {**(self.quick if quick else {}), **(given or {})}.items():
            if name not in values:
                raise InputError(f"{self.name} has no parameter {name!r}{_hint(name, values)}")
            values[name] = typed(name, self.parameters[name], value)
        return values

    def changed(self, values: Mapping[str, Any], quick: bool = False) -> dict[str, Any]:
        """Those of the values that differ from the book's, or from the quick book's."""
        usual = self.values(quick)
        return {name: value for name, value in values.items() if value != usual[name]}


def read_chapters(sources: Path, *, unlisted: bool = False) -> dict[str, Chapter]:
    """In the book's order; with `unlisted`, then the other notebooks that can be read."""
    chapters = {name: read_notebook(sources, path) for name, path in _listed(sources).items()}
    for name, path in _every_notebook(sources).items():
        if unlisted and name not in chapters:
            with suppress(InputError):  # someone's draft; running it will say what is wrong
                chapters[name] = read_notebook(sources, path)
    return chapters


def read_chapter(sources: Path, name: str) -> Chapter:
    return read_notebook(sources, find(_every_notebook(sources) | _listed(sources), name))


def find(known: Mapping[str, Found], name: str) -> Found:
    if found := known.get(name) or known.get(name.replace("-", "_")):
        return found
    raise InputError(f"there is no chapter {name!r}{_hint(name, known)}")


def title_of(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.partition("\n")[0].removeprefix("# ")


def _listed(sources: Path) -> dict[str, str]:
    try:
        entries = [entry.removesuffix(".py") for entry in parse_toc_yaml(sources / "_toc.yml")]
    except (MalformedError, YAMLError) as error:
        raise InputError(f"_toc.yml is malformed: {error}") from error
    paths: dict[str, str] = {}
    for entry in entries:
        if (sources / f"{entry}.py").is_file():
            if (first := paths.setdefault(Path(entry).name, entry)) != entry:
                raise InputError(f"{first} and {entry} need different names")
        elif not (sources / f"{entry.removesuffix('.md')}.md").is_file():
            raise InputError(f"_toc.yml lists {entry}, but there is no such file")
    return paths


def _every_notebook(sources: Path) -> dict[str, str]:
    paths = sorted(sources.glob("notebooks/[!.]*/*.py"))
    return {path.stem: path.relative_to(sources).with_suffix("").as_posix() for path in paths}


def _hint(name: str, known: Mapping[str, Any]) -> str:
    # Of names about as near, a slip of one key is likelier than two lost letters.
    close = sorted(get_close_matches(name, known, n=2), key=lambda near: abs(len(near) - len(name)))
    return f"; did you mean {close[0]!r}?" if close else "; see 'gran list'"


def read_notebook(sources: Path, path: str) -> Chapter:
    source = jupytext.read(sources / f"{path}.py", fmt="py:percent")
    prose = [cell.source for cell in source.cells if cell.cell_type == "markdown"]
    if not prose or len(prose) == len(source.cells):
        raise InputError(f"{path}.py needs a Markdown cell with its title, and a code cell")
    settings = source.metadata.pop("gran", {})
    if unknown := settings.keys() - {"quick", "needs", "after", "first"}:
        raise InputError(f"{path}.py has the unknown setting {min(unknown)!r}")
    try:
        return Chapter(path, source, declared(source), **settings)
    except InputError as error:
        raise InputError(f"{path}.py: {error}") from error
