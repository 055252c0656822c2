"""gran.difficulty, on tables whose answers we know."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

import gran
from gran.tools.difficulty import classifiers, forecast


def normal(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def test_the_measured_accuracy_is_near_the_bayes_rate():
    y = np.arange(2000) % 2
    answer = gran.difficulty(normal(2000, 3) + np.outer(y, [2, 0, 0]), y)
    _, low, high = answer.measured.loc[("network", "accuracy")]
    assert low < norm.cdf(1) < high
    assert (answer.verdict, answer.action) == ("moderate", "go ahead")
    assert answer.columns["clear"].to_dict() == {"x1": True, "x2": False, "x3": False}


def test_a_slanted_boundary_is_easy_whatever_gc_says():
    X = normal(600, 20)
    answer = gran.difficulty(X, X.sum(axis=1) > 0)
    assert (answer.verdict, answer.action) == ("easy", "go ahead")
    assert answer.forecast.expected.high < 0.93 < answer.accuracy


def test_inputs_that_act_only_together_are_found():
    X = normal(500, 4)
    answer = gran.difficulty(X, X[:, 1] * X[:, 3] > 0)
    assert answer.verdict == "easy"
    assert answer.measured.loc[("logistic", "accuracy"), "value"] < 0.65
    assert set(answer.columns.query("clear").index) == {"x2", "x4"}
    assert answer.hidden_units > 2


def test_a_rare_class_is_judged_by_balanced_accuracy():
    X = normal(1000, 5)
    y = X[:, 0] + X[:, 4] > 2.2
    answer = gran.difficulty(X[:, :4], y)
    assert answer.leading == "balanced_accuracy"
    assert answer.balanced_accuracy > 0.75
    assert answer.verdict == "moderate"
    known = answer.forecast.known
    expected = forecast.expect(known, gc=0.3, rows=1000, majority=0.94)
    assert expected.low < expected.accuracy == 0.94


def test_the_range_holds_about_nine_in_ten_of_the_sources_left_out():
    known = forecast.reference().assign(gc=lambda rows: rows["keep_caim"])
    held = []
    for table in known.itertuples():
        rest = known[known["family"] != table.family]
        # The majority is at its unkindest: a little above what the network got.
        expected = forecast.expect(rest, table.gc, rows=1000, majority=table.accuracy + 0.001)
        held.append(expected.low <= table.accuracy <= expected.high)
    assert np.mean(held) > 0.85


@pytest.mark.parametrize(
    ("rows", "columns", "share", "copies"),
    [(600, 2, 0.5, 1), (600, 5, 0.06, 1), (100, 100, 0.5, 1), (50, 20, 0.5, 1), (100, 5, 0.5, 2)],
)
def test_coin_flips_get_no_size_forecast_or_suspect(rows, columns, share, copies):
    y = np.random.default_rng(1).random(rows) < share
    answer = gran.difficulty(normal(rows, columns).repeat(copies, axis=0), y.repeat(copies))
    assert (answer.verdict, answer.action) == ("near chance", "find better inputs")
    assert (answer.hidden_units, answer.forecast.expected, len(answer.suspects)) == (None, None, 0)
    assert "These inputs do not predict" in repr(answer)
    assert any("100 of the 200 rows" in note for note in answer.notes) == (copies > 1)


def test_copies_do_not_flatter_the_forecast():
    y = np.arange(400) % 2
    X, some_twice = normal(400, 10) + 0.4 * y[:, None], np.r_[:400, :120]
    once, again = gran.difficulty(X, y), gran.difficulty(X[some_twice], y[some_twice])
    assert again.gc_twins_kept < once.gc_twins_kept - 0.05
    assert again.forecast.basis == pytest.approx(once.gc_twins_kept, abs=0.03)
    expected = once.forecast.expected.accuracy
    assert again.forecast.expected.accuracy == pytest.approx(expected, abs=0.03)


def test_a_few_categories_can_be_learnt_though_every_row_has_copies():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"shift": rng.choice(["a", "b", "c"], 200), "wet": rng.random(200) < 0.5})
    assert gran.difficulty(X, (X["shift"] == "a") ^ X["wet"]).accuracy == 1


@pytest.mark.parametrize("load", [load_breast_cancer, load_digits])
def test_changed_labels_head_the_suspects(load):
    X, y = load(return_X_y=True)
    rng, classes = np.random.default_rng(0), y.max() + 1
    changed, true = rng.choice(len(y), len(y) // 20, replace=False), y.copy()
    y[changed] = (y[changed] + rng.integers(1, classes, len(changed))) % classes
    answer = gran.difficulty(X, y)
    top = answer.suspects.head(len(changed))
    assert top.index.isin(changed).mean() >= 0.8
    assert np.mean(top["likelier"] == true[top.index]) >= 0.8
    assert answer.action == "check labels"


def test_iris_confuses_the_two_species_that_overlap():
    iris = load_iris(as_frame=True)
    answer = gran.difficulty(iris.data, iris.target_names[iris.target])
    assert (answer.verdict, answer.action, answer.warnings) == ("easy", "go ahead", [])
    assert set(answer.confusions["label"]) <= {"versicolor", "virginica"}
    assert answer.confusions["rows"].sum() == round(150 * (1 - answer.score))
    assert answer.columns.index[0].startswith("petal")


def test_a_column_that_gives_the_label_away_draws_a_warning():
    X = pd.DataFrame(normal(300, 2), columns=["age", "noise"])
    X["label"] = np.where(X.pop("noise") + X["age"] > 0, "ill", "well")
    X["ward"] = X["label"].map({"ill": "east", "well": "west"})
    with pytest.warns(UserWarning, match="'ward' gives the label away"):
        answer = gran.difficulty(X, "label")
    assert (answer.leaks, answer.action) == (["ward"], "check the column")


def test_more_rows_are_advised_while_the_score_rises():
    X = normal(400, 100)
    answer = gran.difficulty(X, X.sum(axis=1) > 0)
    assert (answer.more_rows_help, answer.action) == (True, "collect more rows")
    assert (answer.curve.index / answer.curve.index[0]).tolist() == [1, 2, 4, 8]


def test_the_search_goes_past_the_edge_of_its_grid_or_says_so(monkeypatch):
    X = normal(600, 2)
    rings = np.hypot(*X.T) < 1.18
    monkeypatch.setattr(classifiers, "FEW_SIZES", (1, 2))
    monkeypatch.setattr(classifiers, "FURTHER_SIZES", ([8], [12], [16], [24]))
    answer = gran.difficulty(X, rings)
    assert 2 < answer.hidden_units < answer.sizes.index[-1]
    monkeypatch.setattr(classifiers, "FURTHER_SIZES", ())
    assert "larger network may do better" in repr(gran.difficulty(X, rings))


def test_one_good_column_among_hundreds_is_not_missed():
    X = normal(100, 501)
    answer = gran.difficulty(X[:, :500], X[:, 0] + 0.3 * X[:, 500] > 0)
    assert (answer.best_model, answer.columns.index[0]) == ("boosting", "x1")
    assert answer.score > 0.8


def test_skewed_inputs_do_not_make_a_table_hard():
    X = normal(600, 5)
    answer = gran.difficulty(np.exp(3 * X), X[:, 0] + X[:, 1] > 0)
    assert (answer.verdict, answer.notes) == ("easy", [])


def test_chance_outcomes_at_a_few_settings_are_neither_copies_nor_slips():
    rng = np.random.default_rng(0)
    dose = rng.integers(25, size=(2000, 1))
    answer = gran.difficulty(dose, (dose.ravel() > 12) ^ (rng.random(2000) < 0.15))
    _, low, high = answer.measured.loc[("network", "accuracy")]
    assert (low, high) == pytest.approx((0.835, 0.865), abs=0.025)
    assert answer.action == "go ahead"


def test_too_few_of_a_class_call_for_more_rows():
    assert gran.difficulty(normal(600, 3), np.arange(600) < 1).action == "collect more rows"


def test_labels_in_another_order_than_their_rows_are_refused():
    X, y = load_iris(return_X_y=True, as_frame=True)
    for ask in (gran.difficulty, lambda X, y: gran.tolerances(None, X, y)):
        with pytest.raises(gran.InputError, match="different orders"):
            ask(X[::-1], y)


def test_names_of_classes_do_not_matter_and_stay_text():
    X = pd.DataFrame(normal(120, 3), [f"r{i}" for i in range(120)], ["<b>a", "b", "c"])
    y = X.pop("c") + 2 * X["<b>a"] > 0
    plain, named = gran.difficulty(X, y), gran.difficulty(X, y.map({True: "<i>", False: "z"}))
    pd.testing.assert_frame_equal(plain.measured, named.measured)
    assert named.suspects.index.isin(X.index).all()
    assert "&lt;b&gt;a" in named._repr_html_()
    assert "<i>" not in named._repr_html_()


def test_a_stray_class_does_not_spoil_the_balanced_accuracy():
    X = normal(200, 2)
    y = np.where(X.sum(axis=1) > 0, "yes", "no").astype(object)
    y[7] = "yse"
    answer = gran.difficulty(X, y)
    assert (answer.verdict, answer.suspects.index[0]) == ("easy", 7)
    assert answer.balanced_accuracy > 0.95
    assert "'yse'" in answer.notes[0]


@pytest.mark.parametrize("rows", range(2, 8))
def test_a_handful_of_rows_gets_an_answer_that_says_so(rows):
    answer = gran.difficulty(normal(rows, 2), np.arange(rows) % 3)
    assert answer.action == "collect more rows"
    assert "too few" in repr(answer)
    assert "nan" not in repr(answer)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1.0], [np.inf], [2.0]], [0, 1, 0], "'x1' has infinite"),
        ([[1.0], [2.0]], [0, 1, 0], "one label for each"),
        ([[1.0], [2.0]], [1, 1], "one class"),
        ([[1.0], [2.0]], [None, None], "No row has a value"),
        ([[1.0], [1.0]], [0, 1], "No column is left"),
        ([[1.0], [2.0]], "label", "a column called 'label'"),
        (normal(200, 1), normal(200, 1).ravel(), "should hold classes"),
    ],
)
def test_bad_input_is_named(X, y, message):
    with pytest.raises(gran.InputError, match=message):
        gran.difficulty(X, y)


def test_two_groups_are_enough_and_any_index_will_do():
    X = pd.DataFrame(normal(300, 2), columns=pd.MultiIndex.from_tuples([("a", 1), ("a", 2)]))
    y = (X.sum(axis=1) > 0).to_numpy() ^ (np.arange(300) % 50 == 0)
    X.index = pd.MultiIndex.from_product([range(100), list("abc")])
    answer = gran.difficulty(X, y, groups=np.arange(300) % 2)
    assert answer.verdict == "easy"
    assert str(answer.suspects.index[0]) in repr(answer)
