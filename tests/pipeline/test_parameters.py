import pytest

from gran.errors import InputError
from gran.pipeline.chapters import SOURCES, read_chapters
from gran.pipeline.parameters import as_text, declared, typed
from gran.studies.thesis import design

CELL = declared("""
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
        found = typed(CELL[name], spelling)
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
        typed(CELL[name], text)


def test_defaults_and_meanings_are_read():
    assert (CELL["sizes"].meaning, CELL["name"].default) == ("σ = size, # of units", "a#b")


@pytest.fixture(scope="module")
def chapters():
    return read_chapters(SOURCES)


def test_a_misspelt_parameter_gets_a_suggestion(chapters):
    with pytest.raises(InputError, match="did you mean 'seed'"):
        chapters["g1"].values(given={"sead": "1"})


def test_a_chapter_keeps_its_subject(chapters):
    with pytest.raises(InputError, match="is about dataset = g1"):
        chapters["g1"].values(given={"dataset": "g2"})


@pytest.mark.parametrize("name", design.SYNTHETIC + design.REAL)
def test_a_chapter_and_the_summaries_use_the_thesis_s_settings(chapters, name):
    values, published = chapters[name].values(), vars(design.as_published(name))
    assert {key: values[key] for key in published} == published | {
        "hidden_two": list(published["hidden_two"])
    }


@pytest.mark.parametrize("name", ["results", "trust", "size_rule"])
@pytest.mark.parametrize("quick", [False, True])
def test_later_chapters_share_the_sweeps_protocol(chapters, name, quick):
    own, sweep = chapters[name].values(quick), chapters["sweep"].values(quick)
    shared = own.keys() & sweep.keys()
    assert len(shared) >= 8
    assert all(own[key] == sweep[key] for key in shared)


def test_every_parameter_has_a_meaning_and_a_valid_default(chapters):
    for chapter in chapters.values():
        for parameter in chapter.declared.values():
            assert parameter.meaning
            assert typed(parameter, parameter.default) == parameter.default
