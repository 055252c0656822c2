"""The paper's sweep on a user's table."""

import jupytext
import numpy as np
import pandas as pd
import pytest

from gran import CAIMDiscretizer, InputError
from gran.installation import BOOK_SOURCES
from gran.report import page
from gran.studies.paper import problems
from gran.text import escaped
from gran.tools.difficulty import file_and_json

SMALL = {"sizes": [2, 4], "seeds": 1, "folds": 5, "target": "y"}


def easy(rows=90):
    """Text labels that one input decides, beside a text input and one in other units."""
    rng = np.random.default_rng(0)
    side = np.arange(rows) % 2
    return pd.DataFrame(
        {
            "a": 6 * side + rng.normal(size=rows),
            "b": 1000 * rng.normal(size=rows),
            "colour": rng.choice(["red", "green", "blue"], rows),
            "y": np.array(["no", "yes"])[side],
        }
    )


@pytest.fixture
def saved(tmp_path):
    def save(table, name="data.csv"):
        table.to_csv(tmp_path / name, index=False)
        return str(tmp_path / name)

    return save


def test_a_table_runs_in_place_of_the_problems(read_page, saved, tmp_path):
    file = saved(easy())
    found = read_page("sweep", file=file, **SMALL)
    assert "data.csv" in found.text
    assert "mean_best_accuracy" not in found.results
    assert str(tmp_path) not in found.text
    assert found.results["trainings"] == 10
    assert found.results["table_accuracy"] > 0.9
    advice = file_and_json.from_file(file, "y", reading={}, discretizer="caim", sweep=False, seed=0)
    assert found.results["table_gc"] == pytest.approx(advice.gc)


def test_only_labels_that_can_be_learnt_beat_the_majority_rate(run_chapter, saved):
    learnt = run_chapter("sweep", file=saved(easy()), **SMALL)
    assert learnt["gain"] > learnt["noise"]
    table = easy(200).assign(y=np.random.default_rng(1).random(200) < 0.2)
    guessed = run_chapter("sweep", file=saved(table), **SMALL)
    assert guessed["gain"] < guessed["noise"]


def test_a_file_called_f1_stays_apart_from_the_problem(run_chapter, read_page, saved):
    given = SMALL | {"names": ["f1"]}
    both = run_chapter("sweep", file=saved(easy(), "f1.csv"), **given)
    alone = run_chapter("sweep", **given | {"target": ""})
    assert list(both["best"].index) == ["your table", "f1"]
    of_f1 = both["trainings"].query("problem == 'f1'").reset_index(drop=True)
    pd.testing.assert_frame_equal(of_f1, alone["trainings"])
    pd.testing.assert_frame_equal(both["agreement"], alone["agreement"])
    results = read_page("sweep", file=saved(easy(), "f1.csv"), **given).results
    assert results["mean_best_accuracy"] == alone["best"].loc["f1", "accuracy"]


def test_an_added_discretiser_measures_the_table_too(read_page, saved, monkeypatch):
    monkeypatch.setitem(problems.ADDED, "again", CAIMDiscretizer())
    found = read_page("sweep", file=saved(easy()), **SMALL | {"names": ["f1"]})
    assert found.results["table_gc_again"] == found.results["table_gc"]
    assert "| again |" in found.text


def test_beside_asks_for_every_problem(run_chapter, saved, monkeypatch):
    two = problems.published().loc[["f7", "f12"]]
    monkeypatch.setattr(problems, "published", lambda: two)
    found = run_chapter("sweep", file=saved(easy()), beside=True, usual=None, **SMALL)
    assert list(found["best"].index) == ["your table", "f7", "f12"]


def test_many_classes_and_rare_ones(read_page, saved):
    table = easy()
    table.loc[:3, "y"] = ["rare", "rare", "rare", "lone"]
    text = read_page("sweep", file=saved(table), **SMALL).text
    assert "on 89 rows in 3 classes" in text
    assert "'lone'" in text
    assert "'rare'" in text


def test_text_inputs_alone_and_reading_options(read_page, saved):
    text = read_page("sweep", file=saved(easy()), reading={"ignore": ["a", "b"]}, **SMALL).text
    assert "inputs is 1." in text
    assert "Left out column 'a'" in text


def test_a_long_table_is_sampled(read_page, saved):
    text = read_page("sweep", file=saved(easy()), most_rows=60, **SMALL).text
    assert "a random sample of 60 of the 90 rows" in text
    assert "on 60 rows" in text


def test_names_stay_text(read_page, saved, monkeypatch):
    said = []
    monkeypatch.setattr(page, "_markdown", lambda text, record=None: said.append(text))
    name, target = "[a](b) $c$ _d_.csv", "<b>*y*</b>"
    file = saved(easy().rename(columns={"y": target}), name)
    read_page("sweep", file=file, **SMALL | {"target": target})
    for words in (name, target):
        assert escaped(words) in "".join(said)
        assert words not in "".join(said)


@pytest.mark.parametrize(
    ("rows", "given", "message"),
    [
        (90, {"target": ""}, "file needs target"),
        (90, {"file": None}, "add -p file"),
        (90, {"target": "z"}, "There is no column 'z'"),
        (20, {}, "30 rows or more, not 20"),
        (5, {}, "two classes of three rows or more"),
        (40, {"folds": 50}, "too few for 50 folds"),
    ],
)
def test_an_unusable_table_is_refused(read_page, saved, rows, given, message):
    with pytest.raises(InputError, match=message):
        read_page("sweep", **SMALL | {"file": saved(easy(rows))} | given)


@pytest.mark.parametrize(
    ("given", "swept"),
    [({"beside": "false"}, ["your table"]), ({"names": '["f12"]'}, ["your table", "f12"])],
)
def test_values_as_plain_papermill_hands_them_over(saved, monkeypatch, given, swept):
    monkeypatch.setattr(page, "display", lambda *_, **__: None)
    injected = {"file": saved(easy()), "target": 4, "sizes": "[2]", "seeds": 1} | given
    scope = {"__name__": "__main__"}
    for cell in jupytext.read(BOOK_SOURCES / "notebooks/complexity/sweep.py").cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
        if "parameters" in cell.metadata.get("tags", ()):
            scope |= injected
    assert list(scope["best"].index) == swept
