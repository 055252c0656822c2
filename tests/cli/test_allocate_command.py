"""`gran allocate` with a model, a catalogue, logging error and several targets."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

Z = stats.norm.isf(0.025)
ROWS = pd.DataFrame(np.random.default_rng(0).uniform(10, 20, (100, 2)), columns=["p", "q"])
MODELS = """
import os
import sys

def plane(p, q):
    return 3 * p + 0.5 * q

def both(p, q):
    return {"torque": 3 * p, "nox": 0.5 * q}

def steep(line):
    return line**3

def chatty(p, q):
    print("from Python")
    print("from the first stream", file=sys.__stdout__)
    os.write(1, b"from the descriptor")
    return plane(p, q)

def broken(p, q):
    raise RuntimeError("no licence")

def quits(p, q):
    sys.exit("no licence")

def switched(on, p):
    return (1 if on else 10) * p

def geared(gear, p):
    return [1, 2, 4][gear] * p

number = 3

def fitted():
    from sklearn.linear_model import LogisticRegression
    return LogisticRegression().fit([[10, 15], [20, 15]], ["low", "high"])

classifier = fitted()
"""
CATALOGUE = """input,sensor,price,sigma,limit
p,rough,10,0.3,
p,fine,70,0.05,
q,rough,5,,20%
q,fine,40,1%FS,
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "my.py").write_text(MODELS)
    (tmp_path / "catalogue.csv").write_text(CATALOGUE)


def with_model(name, *words):
    return ("allocate", ROWS, "--model", f"my.py:{name}", *words)


def sigmas(answer):
    return {row["name"]: row["sigma"] for row in answer["inputs"]}


def test_a_model_gets_the_closed_form_and_its_own_error(cli):
    data = ROWS.assign(spare=1, y=3 * ROWS["p"] + 0.5 * ROWS["q"] + 0.2)
    words = ("--model", "my.py:plane", "--target", "Y", "--within", 1, "--json")
    answer = cli("allocate", data, *words)
    assert sigmas(answer) == pytest.approx({"p": 18**-0.5 / Z, "q": 0.5**-0.5 / Z}, rel=0.02)
    assert (answer["target"], answer["model_error"]) == ("y", pytest.approx(0.2))


def test_a_column_of_codes_reaches_the_model_as_whole_numbers(cli):
    words = ("--model", "my.py:geared", "--categorical", "gear", "--within", 1, "--json")
    assert sigmas(cli("allocate", ROWS.assign(gear=2), *words)) == pytest.approx(
        {"p": 1 / 4 / Z}, rel=0.02
    )


def test_false_reaches_the_model_as_false(cli):
    words = ("--model", "my.py:switched", "--within", 1, "--json")
    answer = cli("allocate", ROWS[:9].assign(on=False), *words)
    assert sigmas(answer) == pytest.approx({"p": 1 / 10 / Z}, rel=0.02)


def test_a_classifier_gets_steps_that_keep_its_class(cli):
    words = ("--model", "my.py:classifier", "--target", "grade", "--distribution", "uniform")
    answer = cli("allocate", ROWS.assign(grade=["low", "high"] * 50), *words, "--json")
    assert (answer["target"], answer["within"]) == ("the predicted grade", None)
    step = answer["inputs"][0]["step"]
    same = ((ROWS["p"] / step).round() * step > 15) == (ROWS["p"] > 15)
    assert answer["kept_when_rounded"] == same.mean() >= 0.95


def test_targets_and_goals_pair_up_in_order(cli):
    goals = ("--target", "nox", "--within", 0.4, "--target", "torque", "--within", 2)
    answer = cli(*with_model("both", *goals, "--json"))
    assert sigmas(answer) == pytest.approx({"p": 2 / 3 / Z, "q": 0.8 / Z}, rel=0.02)
    assert answer["joint"] == pytest.approx(0.95**2, abs=0.007)


def test_two_fitted_targets_are_both_met_and_neither_is_an_input(cli):
    slopes = np.array([[30, 5], [10, 60]])
    data = ROWS.assign(torque=ROWS @ slopes[0], nox=ROWS @ slopes[1])
    goals = ("--target", "torque", "--within", 20, "--target", "nox", "--within", 40)
    answer = cli("allocate", data, *goals, "--refits", 1, "--json")
    assert list(sigmas(answer)) == ["p", "q"]
    assert [(t["target"], t["within"]) for t in answer["targets"]] == [("torque", 20), ("nox", 40)]
    reach = Z * np.linalg.norm(slopes * [*sigmas(answer).values()], axis=1)
    assert reach == pytest.approx([19.7, 39.4], rel=0.015)


def test_declared_logging_error_restores_the_promise(cli):
    rng, slopes = np.random.default_rng(0), np.array([4, -3, 1])
    true = rng.multivariate_normal(np.zeros(3), [[1, 0.95, 0], [0.95, 1, 0], [0, 0, 1]], 400)
    logged = pd.DataFrame(true + 0.25 * rng.normal(size=true.shape), columns=list("abc"))
    words = ("allocate", logged.assign(y=true @ slopes), "--target", "y", "--within", 0.5)

    def run(*more):
        answer = cli(*words, *more, "--refits", 1, "--json")
        std = np.linalg.norm(slopes * [*sigmas(answer).values()])
        return 1 - 2 * stats.norm.sf(0.5 / std), " ".join(answer["warnings"])

    kept, warnings = run()
    assert kept < 0.8
    assert "--recorded" in warnings
    kept, warnings = run(*(f"--recorded={name}=0.25" for name in "abc"))
    assert kept > 0.92
    assert "--recorded" not in warnings
    assert "check the values and their units" in cli(*words, "--recorded", "a=5", status=2)


def test_the_cheapest_sensors_or_what_blocks_them(cli):
    words = with_model("plane", "--sensors", "catalogue.csv", "--full-scale", "q=50", "--json")
    answer = cli(*words, "--within", 1.9)  # p adds 0.9 or 0.15, and q about 0.9 or 0.25
    assert (answer["choice"], answer["price"]) == ({"p": "rough", "q": "fine"}, 50)
    assert [other["price"] for other in answer["sensors"]["runners_up"]] == [75, 110]
    assert (answer["sensors"]["meets"], answer["sensors"]["blocked_by"]) == (True, None)
    answer = cli(*words, "--within", 0.3)
    assert (answer["price"], answer["sensors"]["blocked_by"]) == (110, "q")


def test_present_sensors_come_first_and_relative_sigma_show_as_shares(cli):
    text = cli(*with_model("plane", "--within", 1, "--current", "p=2%", "--relative", "q"))
    assert text.startswith("Your present sensors do not meet the goal.")
    assert "Assumed exact: q." in text
    share = 0.5**-0.5 / Z / np.sqrt(np.mean(ROWS["q"] ** 2))
    assert float(re.search(r"\bq +([\d.]+) %", text, re.MULTILINE)[1]) == pytest.approx(
        100 * share, rel=0.03
    )


def test_the_worst_rows_go_by_their_line_in_the_file(cli):
    lines = ["Logged in May", "line,other", "1.5,1", "", ",2", "9.5,3", *["2.5,4", "0.5,5"] * 20]
    Path("log.csv").write_text("\n".join(lines))
    answer = cli("allocate", "log.csv", "--model", "my.py:steep", "--within", 1, "--json")
    worst = answer["worst_rows"][0]
    assert (worst["line"], worst["values"]) == (6, {"line": 9.5})
    std = 3 * 9.5**2 * sigmas(answer)["line"]
    assert worst["kept"] == pytest.approx(1 - 2 * stats.norm.sf(1 / std), abs=0.02)
    assert answer["rows"] == 43  # the one with a gap too


def test_what_a_model_prints_stays_out_of_the_json(command, tmp_path):
    words = ("allocate", "-", "--model", "my.py:chatty", "--within", 1, "--json")
    done = command(*words, input=ROWS.to_csv(index=False, lineterminator="\n"), cwd=tmp_path)
    assert list(sigmas(json.loads(done.stdout))) == ["p", "q"]
    assert all(f"from {way}" in done.stderr for way in ("Python", "the first", "the descriptor"))


def test_a_report_has_the_commands_answer(command, tmp_path):
    ROWS.rename(columns={"p": "line"}).to_csv(tmp_path / "log.csv", index=False)
    (tmp_path / "catalogue.csv").write_text(CATALOGUE.replace("p,", "line,").split("q,")[0])
    words = ("--model", "my.py:steep", "--within", 100, "--sensors", "catalogue.csv")
    more = ("--current", "line=1%", "--json", "--report", "out")
    done = command("allocate", "log.csv", *words, *more, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    answer, results = json.loads(done.stdout), tmp_path / "out/results"
    assert "that passes costs 70" in (tmp_path / "out/html/index.html").read_text("utf-8")
    saved = pd.read_csv(results / "your_tolerances-tolerances.csv")
    assert saved["σ"].tolist() == pytest.approx([*sigmas(answer).values()])
    worst = pd.read_csv(results / "your_tolerances-worst.csv")
    assert worst.iloc[:, 0].tolist() == [row["line"] for row in answer["worst_rows"]]
    assert worst.shape[1] == 2  # the line and the share, but none of the row's values
    assert pd.read_csv(results / "your_tolerances-rows.csv")["line"].tolist() == [*range(2, 102)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("allocate", ROWS), "give --target"),
        (("allocate", ROWS, "--model", "my.py"), "not like my.py:f"),
        (("allocate", ROWS, "--model", "absent.py:f"), "no file 'absent.py'"),
        (with_model("plain"), "does not define 'plain'"),
        (with_model("number"), "neither a function nor a fitted model"),
        (with_model("broken"), "my.py:broken fails: RuntimeError: no licence"),
        (with_model("quits"), "my.py:quits fails: SystemExit: no licence"),
        (with_model("plane", "--ignore", "q"), "no input is called 'q'"),
        (with_model("both", "--target", "nox", "--target", "torque", "--within", 1), "pair up"),
        (with_model("both", "--target", "nox", "--target", "nox"), "named twice"),
        (with_model("both", "--within", 1), "--within needs one goal for each output"),
        (with_model("plane", "--recorded", "p=1"), "--recorded corrects"),
        (with_model("plane", "--current", "p=1 bar"), "--current for 'p' is '1 bar'"),
        (with_model("plane", "--current", "p=1%FS"), "--full-scale is needed"),
        (with_model("plane", "--current", "p=1%", "--current", "p=0.1"), "two values"),
        (with_model("plane", "--full-scale", "p=wide"), "--full-scale for 'p'"),
        (with_model("plane", "--sensors", "absent.csv"), "absent.csv"),
    ],
)
def test_a_bad_request_is_one_line(cli, words, message):
    assert message in cli(*words, status=2)
