import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import gran
from gran.errors import InputError
from gran.installation import BOOK_SOURCES
from gran.parameter_cell import as_text, declared, typed, written
from gran.pipeline.chapters import read_chapters


def read(source):
    return declared(new_notebook(cells=[new_code_cell(source, metadata={"tags": ["parameters"]})]))


CELL = read("""
sizes: Counts = [2]  # σ = size, # of units
verbose: bool = True
tol: float = 0.1
patience: Count | None = 6
name: str = "a#b"
kind: Distribution = "normal"
""")


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("sizes", "[3,9]", [3, 9]),
        ("sizes", "(3, 9)", [3, 9]),
        ("verbose", "false", False),
        ("tol", "1e-3", 0.001),
        ("tol", "-5", -5.0),
        ("patience", "None", None),
        ("name", "007", "007"),
        ("name", "none", "none"),
    ],
)
def test_parameters_keep_their_types(name, text, value):
    for spelling in (text, as_text(value)):
        found = typed(name, CELL[name], spelling)
        assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sizes", "[]"),
        ("sizes", "[1.5]"),
        ("patience", "0"),
        ("patience", "true"),
        ("tol", "NaN"),
        ("tol", "x"),
        ("kind", "gauss"),
    ],
)
def test_a_wrong_value_is_refused(name, text):
    with pytest.raises(InputError, match=f"{name} cannot be"):
        typed(name, CELL[name], text)


def test_defaults_and_meanings_are_read():
    assert (CELL["sizes"].meaning, CELL["name"].default) == ("σ = size, # of units", "a#b")


def test_a_cell_can_be_written_with_other_defaults():
    values = {name: p.default for name, p in CELL.items()} | {"name": 'it\'s\n# "odd"', "tol": -2.0}
    again = read(written(CELL, values))
    assert {name: p.default for name, p in again.items()} == values
    assert [p.meaning for p in again.values()] == [p.meaning for p in CELL.values()]


@pytest.mark.parametrize("source", ["n = 1", "n: int = len([])", "n: int ="])
def test_a_cell_of_another_form_is_refused(source):
    with pytest.raises(InputError, match="name: type = literal"):
        read(source)


@pytest.fixture(scope="module")
def chapters():
    return read_chapters(BOOK_SOURCES, unlisted=True)


def test_a_misspelt_parameter_gets_a_suggestion(chapters):
    with pytest.raises(InputError, match="did you mean 'seed'"):
        chapters["g1"].values(given={"sead": "1"})


def test_a_chapter_keeps_its_subject(chapters):
    with pytest.raises(InputError, match="dataset cannot be 'g2': it should be 'g1'"):
        chapters["g1"].values(given={"dataset": "g2"})


@pytest.mark.parametrize("name", ["results", "trust", "sweep_outside", "ties", "size_rule"])
@pytest.mark.parametrize("quick", [False, True])
def test_later_chapters_share_the_sweeps_protocol(chapters, name, quick):
    own, sweep = chapters[name].values(quick), chapters["sweep"].values(quick)
    sweep["names"] = sweep["names"] or sweep["usual"]
    shared = own.keys() & sweep.keys()
    assert len(shared) >= 8
    assert all(own[key] == sweep[key] for key in shared)


def test_every_parameter_has_a_meaning_and_a_valid_default(chapters):
    for chapter in chapters.values():
        for name, parameter in chapter.parameters.items():
            assert parameter.meaning
            assert typed(name, parameter, parameter.default) == parameter.default


@pytest.mark.parametrize(
    "call",
    [
        lambda X, y: gran.RBFRegressor(scale_inputs="false").fit(X, y),
        lambda X, y: gran.tolerances(None, X, y, cap="false"),
        lambda X, y: gran.difficulty(X, y > 0, sweep="false"),
        lambda X, y: gran.difficulty(X, y > 0, independent="false"),
    ],
)
def test_false_as_papermill_hands_it_over_is_not_taken_for_true(call):
    X = np.random.default_rng(0).normal(size=(40, 2))
    with pytest.raises(InputError, match="True or False, not 'false'"):
        call(X, X.sum(axis=1))
