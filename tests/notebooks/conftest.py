import ast
import re
from types import SimpleNamespace

import pytest

from gran.installation import BOOK_SOURCES
from gran.pipeline.chapters import read_chapters
from gran.report import page, style


@pytest.fixture(scope="session")
def chapters():
    return read_chapters(BOOK_SOURCES, unlisted=True)


@pytest.fixture
def run_chapter(chapters, monkeypatch):
    """Run a chapter's science in this process, at --quick size, and return its variables.

    Drawing and solutions are left out. `spoil` maps a variable to a function that changes it as
    soon as it is assigned. The verdicts are returned among the variables, as `verdicts`.
    """

    def run(name, spoil=None, **given):
        chapter, waiting = chapters[name], dict(spoil or {})
        scope = {"__name__": "__main__", "verdicts": {}}

        def display(data, metadata, raw):
            if (record := metadata.get("gran", {})).get("kind") == "claim":
                scope["verdicts"][record["row"]["id"]] = record["row"]["verdict"]

        monkeypatch.setattr(page, "display", display)

        def assigned():
            for variable in waiting.keys() & scope.keys():
                scope[variable] = waiting.pop(variable)(scope[variable])

        for number, cell in enumerate(chapter.code_cells):
            tags = cell.metadata.get("tags", [])
            if "parameters" in tags:
                scope |= chapter.values(quick=True, given=given)
                assigned()
            elif number == 0 or "claims" in tags or not tags:
                for statement in ast.parse(cell.source).body:
                    exec(compile(ast.Module([statement], []), name, "exec"), scope)
                    assigned()
        assert not waiting
        return scope

    return run


@pytest.fixture
def read_page(chapters, monkeypatch):
    """Run a whole chapter in this process, at --quick size, and return what its page says.

    That is its `text` (sentences, captions and tables), its `verdicts`, its `results`, and the
    findings that are `unfit` for the run.
    """

    def read(name, **given):
        said, unfit, verdicts, results = [], [], {}, {}

        def display(data, metadata, raw):
            said.append(data.get("text/markdown", ""))
            match metadata.get("gran"):
                case {"kind": "claim", "row": row}:
                    verdicts[row["id"]] = row["verdict"]
                case {"kind": "result", "name": key, "value": value}:
                    results[key] = value
                case {"kind": "finding", "holds": False, "text": text}:
                    unfit.append(text)

        monkeypatch.setattr(page, "display", display)
        monkeypatch.setattr(style, "save", lambda figure, file, form: None)
        scope = {"__name__": "__main__"}
        for cell in chapters[name].code_cells:
            if "parameters" in cell.metadata.get("tags", []):
                scope |= chapters[name].values(quick=True, given=given)
            else:
                exec(compile(cell.source, name, "exec"), scope)
        text = re.sub(r"\\(.)", r"\1", "\n".join(said)).replace("\N{NO-BREAK SPACE}", " ")
        return SimpleNamespace(text=text, verdicts=verdicts, results=results, unfit=unfit)

    return read


@pytest.fixture
def functions_of(chapters):
    """The functions that a chapter defines, without running its experiment."""

    def read(name):
        scope = {"__name__": "__main__", **chapters[name].values()}
        for cell in chapters[name].code_cells:
            body = ast.parse(cell.source).body
            kept = [s for s in body if isinstance(s, ast.Import | ast.ImportFrom | ast.FunctionDef)]
            exec(compile(ast.Module(kept, []), name, "exec"), scope)
        return scope

    return read
