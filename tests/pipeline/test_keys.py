import shutil
from dataclasses import replace

import pytest

from gran.installation import BOOK_SOURCES, PACKAGE
from gran.pipeline import keys
from gran.pipeline.chapters import read_chapters


@pytest.mark.parametrize(
    ("file", "old", "new", "changes"),
    [
        ("networks/lm.py", "1e-3", "1e-2", True),
        ("networks/activation.py", "20.0", "19.0", True),
        ("datasets/sets.yml", "lb", "kg", True),
        ("datasets/shipped/ORIGINS.txt", "Set", "set", False),
        ("networks/lm.py", "Iterates that", "Steps that", False),
        ("networks/scg.py", "5e-7", "5e-6", False),
        ("report/style.py", "150", "100", False),
    ],
)
def test_the_key_follows_reachable_code_and_data_only(
    tmp_path, monkeypatch, file, old, new, changes
):
    _, used = keys._cell("import gran.datasets.measured, gran as g; g.LMRegressor()")
    before = keys.reach(used)
    copy = shutil.copytree(PACKAGE, tmp_path / "gran", ignore=shutil.ignore_patterns("__pycache__"))
    text = (copy / file).read_text("utf-8")
    assert old in text
    (copy / file).write_text(text.replace(old, new), "utf-8")
    monkeypatch.setattr(keys, "PACKAGE", copy)
    assert (keys.reach(used) != before) == changes


@pytest.mark.parametrize(("one", "other"), [("x", "x;"), ("'a'", "'b'"), ("%time a", "%time b")])
def test_cells_that_show_other_outputs_have_other_keys(one, other):
    assert keys._cell(one)[0] != keys._cell(other)[0]


def test_a_cell_with_a_magic_may_reach_anything():
    _, used = keys._cell("%%time\nfrom gran.report.verdicts import judge")
    assert {"gran.report.verdicts", "gran.parameter_cell"} <= keys.reach(used).keys()


def test_a_data_sets_settings_reach_the_chapters_that_borrow_them():
    def every_key(chapters):
        return {name: keys.of_chapter(c, c.values(), chapters) for name, c in chapters.items()}

    edited = read_chapters(BOOK_SOURCES)
    parameters = edited["boston"].parameters
    parameters["epsilon"] = replace(parameters["epsilon"], default=-30.0)
    changed = dict(every_key(edited).items() - every_key(read_chapters(BOOK_SOURCES)).items())
    assert {"boston", "real_summary", "coverage", "weights"} <= changed.keys()
    assert not {"g1", "servo", "sweep"} & changed.keys()
