"""The thesis's experiment on a user's table or function, and with a user's regressor."""

import pickle
import sys

import numpy as np
import pandas as pd
import pytest

from gran import user_code
from gran.errors import InputError
from gran.studies.thesis.own import regressor

CODE = """
import math
def f(length, width): return 3 * length + math.sqrt(width**2) / 2
def idle(a, b): return a
def holed(a, b): return math.log(a - 0.5) + b
number = 3
"""
MODELS = """
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.cluster import KMeans
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression

class Plane(BaseEstimator):
    def fit(self, X, y):
        self.weights_ = np.linalg.lstsq(np.c_[X, np.ones(len(X))], y)[0]
        return self
    def predict(self, X):
        return np.c_[X, np.ones(len(X))] @ self.weights_

plane, rbf, true = Plane(), Plane(), Plane()
fitted = LinearRegression().fit([[0], [1]], [0, 1])
classifier, clusters, flat = LogisticRegression(), KMeans(), Lasso(1e9)
gp = GaussianProcessRegressor()
def f(x): return x
"""
SMALL = {"repeats": 1, "starts": 1, "factors": [1.0], "draws": 4}
BOX = [[0, 1], [2, 5]]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.py").write_text(CODE)
    (tmp_path / "models.py").write_text(MODELS)
    (tmp_path / "broken.py").write_text("1 / 0")
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"p": rng.uniform(0, 1, 120), "q": rng.uniform(0, 900, 120)})
    table.assign(kind=["a", "b"] * 60, y=3 * table["p"] + table["q"] / 600).to_csv("data.csv")
    table[:9].to_csv("short.csv")


def test_a_function_is_its_own_reference(run_chapter):
    found = run_chapter("experiment", function="my.py:f", box=BOX, rows=100)
    a = found["found"].allocation.sigmas.groupby(["network", "input"])["a"].median()
    assert a["true"].to_dict() == pytest.approx({"length": 9, "width": 0.25})
    assert a["mlp1"].to_dict() == pytest.approx(a["true"].to_dict(), rel=0.02)


def test_a_table_gets_settings_from_its_rows_and_no_thesis_columns(run_chapter, read_page):
    found = run_chapter("experiment", file="data.csv", target="y")
    assert found["chosen"]["hidden_one"] == 5  # 21 weights for 90 training rows
    assert found["chosen"]["epsilon"] == pytest.approx(np.log(found["data"].X.std() / 100).sum())
    sigma = found["found"].allocation.sigma
    ratio = sigma["q"] / sigma["p"]
    assert ratio[["mlp1", "rbf"]].tolist() == pytest.approx([1800, 1800], rel=0.03)
    text = read_page("experiment", file="data.csv", target="y", repeats=1).text
    assert "Left out kind" in text
    assert "| thesis" not in text
    assert "nan" not in text.split()


@pytest.mark.filterwarnings("ignore:these results will not be saved")  # the file is newly written
def test_a_model_from_a_file_stands_beside_the_three(read_page):
    found = read_page("experiment", file="data.csv", target="y", model="models.py:plane", **SMALL)
    assert found.results["test_r2_own_model"] == pytest.approx(1)
    assert found.text.count("| plane |") == 5  # the fit, the gains, and three kinds of noise


def test_a_model_that_can_predict_unfitted_is_not_taken_for_fitted():
    assert list(regressor("models.py:gp")) == ["gp"]


@pytest.mark.parametrize("name", ["pickled_models", "json", "my models.v2"])
def test_a_files_classes_can_be_pickled_and_shadow_no_module(tmp_path, name):
    (file := tmp_path / f"{name}.py").write_text(MODELS)
    copy = pickle.loads(pickle.dumps(user_code.load(f"{file.name}:plane")))
    assert sys.modules[type(copy).__module__].__file__ == str(file.resolve())
    assert hasattr(sys.modules["json"], "loads")


def test_a_file_is_read_anew_after_an_edit(tmp_path):
    for value in (1, 2):
        (tmp_path / "edited.py").write_text(f"def f(): return {value}")
        assert user_code.load("edited.py:f")() == value


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"file": "data.csv"}, "file and target go together"),
        ({"target": "y"}, "file and target go together"),
        ({"file": "short.csv", "target": "q"}, "two numeric inputs|20 rows"),
        ({"function": "my.py:f"}, "function and box go together"),
        ({"function": "my.py", "box": BOX}, "not like my.py:f"),
        ({"function": "no.py:f", "box": BOX}, "no file 'no.py'"),
        ({"function": "my.py:g", "box": BOX}, "does not define 'g'"),
        ({"function": "my.py:number", "box": BOX}, "neither a function"),
        ({"function": "data.csv:f", "box": BOX}, "not a Python file"),
        ({"function": "broken.py:f", "box": BOX}, "fails to run: ZeroDivisionError"),
        ({"function": "my.py:f", "box": [[1, 0], [2, 5]]}, "a lower and a higher end"),
        ({"function": "my.py:f", "box": [*BOX, [0, 1]]}, "box has 3 ranges"),
        ({"function": "my.py:idle", "box": BOX, "rows": 30}, "ignores b"),
        ({"function": "my.py:holed", "box": BOX}, "no finite value at"),
        ({"model": "models.py:Plane"}, r"is a class; give an instance, such as Plane\(\)"),
        ({"model": "models.py:fitted"}, "already fitted"),
        ({"model": "models.py:classifier"}, "must be a scikit-learn regressor"),
        ({"model": "models.py:clusters"}, "must be a scikit-learn regressor"),
        ({"model": "models.py:f"}, "must be a scikit-learn regressor"),
        ({"model": "my.py:number"}, "must be a scikit-learn regressor"),
        ({"model": "models.py:rbf"}, "one of the thesis's networks"),
        ({"model": "models.py:true"}, "cannot be called 'true'"),
        ({"model": "models.py:flat", "dataset": "servo", **SMALL}, "flat has no slope along motor"),
    ],
)
def test_bad_input_names_its_cause(run_chapter, given, message):
    with pytest.raises(InputError, match=message):
        run_chapter("experiment", **given)
