from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from gran.installation import BOOK_SOURCES
from gran.pipeline import chapter_key
from gran.pipeline.chapters import Chapter, read_chapters


def chapter(code):
    return Chapter("one", new_notebook(cells=[new_code_cell(code)]), {})


@pytest.mark.parametrize(("one", "other"), [("x", "x;"), ("'a'", "'b'"), ("%time a", "%time b")])
def test_cells_that_show_other_outputs_have_other_keys(one, other):
    assert chapter_key.of(chapter(one), {}, {}) != chapter_key.of(chapter(other), {}, {})


def test_a_cell_with_a_magic_may_reach_anything(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").touch()
    found = chapter_key.sources(
        chapter("%%time\nfrom gran.report import verdicts\n%run mine.py"), {}
    )
    assert {"gran.report.verdicts", "gran.parameter_cell", "mine"} <= set(found.values())


def test_a_data_sets_settings_reach_the_chapters_that_borrow_them():
    def every_key(chapters):
        return {name: chapter_key.of(c, c.values(), chapters) for name, c in chapters.items()}

    edited = read_chapters(BOOK_SOURCES)
    parameters = edited["boston"].parameters
    parameters["epsilon"] = replace(parameters["epsilon"], default=-30.0)
    changed = dict(every_key(edited).items() - every_key(read_chapters(BOOK_SOURCES)).items())
    assert {"boston", "real_summary", "coverage", "weights"} <= changed.keys()
    assert not {"g1", "servo", "sweep"} & changed.keys()
