import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats


def table(target, rows=200, columns=("u", "v")):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(rows, len(columns))), columns=list(columns))
    return X.assign(y=target(*X.to_numpy().T, rng))


PLANE = table(lambda u, v, rng: 4 * u + v + 0.01 * rng.normal(size=len(u)))
ALLOCATE = ("allocate", PLANE, "--target", "Y", "--refits", 1)


def test_a_plane_gets_the_tolerances_of_the_closed_form(cli):
    answer = cli(*ALLOCATE, "--within", 0.5, "--json")
    inputs, std = pd.DataFrame(answer["inputs"]), 0.5 / stats.norm.isf(0.025)
    assert inputs["a"].tolist() == pytest.approx([16, 1], rel=0.02)
    assert inputs["sigma"].tolist() == pytest.approx(std / np.sqrt([32, 2]), rel=0.03)
    assert answer["epsilon"] == pytest.approx(np.log(inputs["sigma"]).sum())
    assert (answer["rows"], answer["warnings"]) == (200, [])
    assert 0.95 <= answer["verified"] < 0.956


@pytest.mark.parametrize("distribution", ["uniform", "laplace"])
def test_the_promise_holds_for_the_true_function(cli, distribution):
    data = table(lambda u, v, rng: u**3 + v, 400)
    words = ("--within", 0.3, "--confidence", 0.9, "--distribution", distribution, "--refits", 1)
    answer = cli("allocate", data, "--target", "y", "--json", *words)
    unit = {"uniform": stats.uniform(-(3**0.5), 12**0.5), "laplace": stats.laplace(0, 0.5**0.5)}[
        distribution
    ]
    noise = unit.rvs((200, 400, 2), random_state=1) * [row["sigma"] for row in answer["inputs"]]
    u, v = np.moveaxis(data[["u", "v"]].to_numpy() + noise, 2, 0)
    assert np.mean(abs(u**3 + v - data["y"].to_numpy()) <= 0.3) == pytest.approx(0.9, abs=0.015)
    assert answer["worst_row"] < 0.5


def test_bounds_fixed_sigma_and_present_sensors(cli):
    words = ("--epsilon", "-5e0", "--fixed", "u=0.1", "--current", "u=0.1", "--current", "V=0.8")
    answer = cli(*ALLOCATE, *words, "--json")
    assert [row["sigma"] for row in answer["inputs"]] == pytest.approx([0.1, 10 * np.exp(-5)])
    assert (answer["improve_first"], answer["inputs"][1]["share"]) == (
        "v",
        pytest.approx(0.8, abs=0.02),
    )
    assert "most worth improving is v" in cli(*ALLOCATE, *words)


def test_a_useless_input_is_capped_and_text_gets_no_tolerance(cli):
    data = table(lambda u, v, rng: u).assign(kind=["a", "b"] * 100)
    answer = cli("allocate", data, "--target", "y", "--json", "--refits", 1)
    assert [row["name"] for row in answer["inputs"]] == ["u", "v"]
    assert answer["inputs"][1]["relative"] == pytest.approx(1)
    assert "a tenth" in " ".join(answer["notes"])


def test_poor_models_and_repeated_inputs_get_warnings(cli):
    data = table(lambda u, v, rng: rng.normal(size=len(u))).assign(
        v=lambda t: t["u"] + 0.01 * t["v"]
    )
    text = cli("allocate", data, "--target", "y", "--refits", 1)
    assert "too poor to trust" in text
    assert re.search("u and v.*cannot be told apart", text)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((*ALLOCATE, "--within", 1e4), r"allow 0 to \d"),
        ((*ALLOCATE, "--epsilon", 50), "bounds on σ allow"),
        ((*ALLOCATE, "--within", "nan"), "--within"),
        ((*ALLOCATE, "--confidence", 95), "confidence"),
        ((*ALLOCATE, "--lower", "w=1"), "'w'"),
        ((*ALLOCATE, "--within", 1, "--epsilon", 1), "not allowed"),
        (("allocate", PLANE[:5], "--target", "y"), "12 rows"),
        (("allocate", "absent.csv", "--target", "y"), "absent.csv"),
        (("complexity", PLANE.assign(y=1), "--target", "y"), "one|same"),
        (("run", "g1", "-p", "sead", 1), "did you mean 'seed'"),
        (("run", "g1", "-p", "repeats", 0), "repeats cannot be"),
        (("build", "auto_mgp"), "did you mean 'auto_mpg'"),
        (("build", "--jobs", 0), "at least 1"),
        ((), "required"),
    ],
)
def test_bad_input_is_one_line_and_status_two(cli, words, message):
    assert re.search(message, cli(*words, status=2))


def test_list_and_data(cli):
    assert "mackey_glass" in cli("list")
    assert "epsilon -25.0" in cli("list", "auto_mpg")
    assert cli("data").count("terms:") == 14


def test_an_input_set_by_a_category_gets_a_warning(cli):
    data = PLANE.assign(
        kind=list("abc") * 66 + list("ab"), w=lambda t: t["kind"].map({"a": 1.5, "b": 2, "c": 7})
    )
    text = cli("allocate", data, "--target", "y", "--refits", 1)
    assert "collinear inputs: w." in text


@pytest.mark.parametrize("fixed", [("u=0.5",), ("u=0.001", "v=0.001")])
def test_the_default_goal_yields_to_fixed_inputs(cli, fixed):
    answer = cli(*ALLOCATE, "--json", *(word for pair in fixed for word in ("--fixed", pair)))
    assert answer["inputs"][0]["sigma"] == float(fixed[0][2:])
    assert answer["verified"] >= 0.95
