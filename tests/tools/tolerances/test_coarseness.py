"""How coarse may a classifier's inputs be, and how many bits does each need?"""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import gran
from gran.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
X = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 2)), columns=["p", "q"])
LABELS = pd.Series(np.where(3 * X["p"] + X["q"] > 0, "good", "bad"), name="grade")
LOGISTIC = LogisticRegression().fit(X, LABELS)


@pytest.mark.parametrize("model", [LOGISTIC, LinearSVC().fit(X, LABELS)])
@pytest.mark.parametrize("confidence", [0.95, 0.99])
def test_a_straight_boundary_gives_the_closed_form(model, confidence):
    margins = np.abs(model.decision_function(X))
    std = optimize.brentq(lambda s: stats.norm.cdf(margins / s).mean() - confidence, 1e-3, 1e3)
    answer = gran.tolerances(model, X, LABELS, confidence=confidence)
    assert answer.sigma.tolist() == pytest.approx(std / np.sqrt(2) / abs(model.coef_[0]), rel=0.16)
    assert confidence <= answer.kept < confidence + 0.004
    assert "class the same" in str(answer)


def test_three_classes_stay_the_same_under_fresh_errors_and_real_rounding():
    X, y = load_wine(return_X_y=True, as_frame=True)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    with pytest.warns(UserWarning):  # errors this wide leave some inputs' ranges
        answer = gran.tolerances(model, X.assign(wine=y), "wine", distribution="uniform")
    many, step = pd.concat([X] * 300), answer.inputs["step"]
    noise = np.random.default_rng(0).uniform(-1, 1, many.shape) * np.sqrt(3) * [*answer.sigma]
    assert 0.948 < np.mean(model.predict(many + noise) == model.predict(many)) < 0.957
    coarse = (X / step).round()
    assert answer.kept_when_rounded == np.mean(model.predict(coarse * step) == model.predict(X))
    assert answer.kept_when_rounded >= 0.95
    levels = 1 + coarse.max() - coarse.min()
    assert (
        (levels <= 2 ** answer.inputs["bits"]) & (2 * levels > 2 ** answer.inputs["bits"])
    ).all()


def test_an_input_that_a_tree_ignores_hardly_matters():
    tree = DecisionTreeClassifier(max_depth=1).fit(X, LABELS)
    assert gran.tolerances(tree, X).inputs["bound"].tolist() == ["", "upper"]


def test_with_a_goal_it_is_on_the_probability():
    by_hand = gran.tolerances(lambda X: LOGISTIC.predict_proba(X[["p", "q"]])[:, 1], X, within=0.1)
    answer = gran.tolerances(LOGISTIC, X.join(LABELS), "grade", within={"grade": 0.1})
    assert answer.sigma.tolist() == pytest.approx(by_hand.sigma.tolist())
    with pytest.raises(InputError, match="no probabilities"):
        gran.tolerances(LinearSVC().fit(X, LABELS), X, within=0.1)


def test_labels_are_not_taken_for_the_names_of_columns():
    rows, labels = pd.DataFrame(X.to_numpy()), (X["p"] > 0).astype(int).tolist()
    model = LogisticRegression().fit(rows, labels)
    assert len(gran.tolerances(model, rows, labels).sigma) == 2


def test_a_classifier_with_no_single_class_is_refused():
    with pytest.raises(InputError, match="one label a row"):
        gran.tolerances(DecisionTreeClassifier().fit(X, X > 0), X)
    with pytest.raises(InputError, match="`within` is needed"):
        gran.tolerances({"grade": LOGISTIC}, X)


def test_sensors_are_chosen_for_a_classifier():
    offers = {"input": "p", "sensor": list("abc"), "price": [1, 2, 3], "sigma": [0.3, 0.1, 0.01]}
    answer = gran.tolerances(LOGISTIC, X, sensors=pd.DataFrame(offers))
    assert answer.choice == {"p": "b"}
    assert answer.sensors.budget.goals["kept"].item() == pytest.approx(0.97, abs=0.005)


def test_a_step_is_twice_the_limit_and_bits_span_the_range():
    answer = gran.tolerances(lambda v: 2 * v, {"v": (0, 10)}, within=0.01, distribution="uniform")
    assert answer.inputs["step"].item() == pytest.approx(0.01 / 0.95, rel=0.025)
    assert answer.inputs["bits"].item() == 10
    assert "step" not in gran.tolerances(lambda v: 2 * v, {"v": (0, 10)}, within=0.01).inputs


def test_rows_that_crowd_between_two_steps_get_finer_ones():
    rows = pd.DataFrame({"v": np.repeat([0.53, 10.0, 20.0], 10)})
    answer = gran.tolerances(
        lambda v: v, rows, within=0.5, distribution="uniform", fixed={"v": 0.3}
    )
    step = answer.inputs["step"].item()
    assert step < 0.3 * np.sqrt(12)
    assert (np.abs((rows["v"] / step).round() * step - rows["v"]) <= 0.5).all()


def test_a_relative_step_rounds_the_logarithm():
    asked = {"within": 0.01, "distribution": "uniform", "relative": "v"}
    answer = gran.tolerances(lambda v: np.log(v), {"v": (1, 1000)}, **asked)
    assert answer.inputs["step"].item() == pytest.approx(0.02 / 0.95, rel=0.05)
    assert 0.95 <= answer.kept_when_rounded < 0.99
