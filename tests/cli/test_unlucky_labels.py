"""Ordinary files that invite a confident wrong answer from `gran complexity`."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs

import gran
from gran.tools.difficulty.file_and_json import as_json

PATIENT = np.repeat(np.arange(60), 8)


@pytest.fixture
def ask(cli):
    return lambda table, *more: cli("complexity", table, "--target", "y", "--json", *more)


def normal(rows, columns, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns))
    return pd.DataFrame(values, columns=list("abcde")[:columns])


def visits():
    """Patients are ill and well by turns, whatever was measured."""
    X = normal(60, 5).iloc[PATIENT].reset_index(drop=True) + 0.1 * normal(480, 5, 1)
    return X.assign(y=np.where(PATIENT % 2, "ill", "well"))


def walks(seed):
    return normal(400, 5, seed).cumsum().rename(columns={"e": "y"})


def test_gaps_that_follow_the_class_cost_no_row_and_are_named(ask):
    parts = normal(600, 3).assign(y=lambda t: np.digitize(t["a"] + t["b"], [0, 1]))
    answer = ask(parts.assign(c=parts["c"].mask(parts["y"] == 2)))
    assert (answer["rows"], answer["classes"], answer["leaks"]) == (600, 3, ["c"])
    assert answer["action"] == "check the column"
    answer = ask(parts.assign(c=parts["c"].mask(parts.index % 3 == 0)))
    assert (answer["rows"], answer["leaks"], answer["verdict"]) == (600, [], "easy")


def test_visits_of_one_patient_are_held_out_together(ask):
    for table in (visits().assign(id=PATIENT), visits().sample(frac=1, random_state=0)):
        answer = ask(table)
        assert (answer["verdict"], answer["expected"]) == ("near chance", None)
    assert ask(visits(), "--independent")["verdict"] == "easy"
    coarse = visits().round().assign(when=np.arange(480) % 8 + 1, cage=PATIENT + 0.5)
    coarse = coarse.sample(frac=1, random_state=0)
    # On 60 patients a guess has a standard error of 6.5 points, so one draw's verdict can be lucky.
    assert ask(coarse, "--group", "cage")["score"] < 0.75
    assert ask(coarse, "--ignore", "cage", "--independent")["score"] > 0.85


def test_an_identifier_that_is_read_as_labels_still_groups_its_rows(ask):
    table = visits().assign(id=PATIENT)
    assert ask(table, "--categorical", "id")["verdict"] == "near chance"


def test_a_real_signal_in_a_few_subjects_is_still_seen(ask):
    X = normal(600, 3)
    answer = ask(X.assign(subject=np.arange(600) // 100, y=X["a"] + X.pop("c") > 0))
    assert (answer["verdict"], answer["score"]) == ("moderate", pytest.approx(0.75, abs=0.05))


def test_well_separated_blobs_are_easy(ask):
    X, blob = make_blobs(480, 5, centers=6, cluster_std=0.1, random_state=0)
    answer = ask(pd.DataFrame(X, columns=list("abcde")).assign(y=blob % 2))
    assert (answer["verdict"], answer["score"], answer["notes"]) == ("easy", 1, [])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_command_and_the_function_give_one_answer(ask):
    rng, table = np.random.default_rng(0), visits().round(3).assign(id=PATIENT, same=1)
    table["y"] = table["y"].mask(table["a"] > 0, "ill").mask(table.index < 3)
    table["b"] = table["b"].mask(table.index % 50 == 0, -9999).mask(table.index % 7 == 0)
    table["smokes"], table["ward"] = rng.integers(2, size=480), rng.choice(["n", "s", None], 480)
    table["date"] = rng.permutation(pd.date_range("2024", periods=480).strftime("%d/%m/%Y"))
    printed = ask(table)
    for frame in (table, pd.read_csv("table.csv")):
        answer = gran.difficulty(frame.set_axis(frame.index + 2).rename_axis("line"), "y")
        assert json.loads(json.dumps(as_json(answer))) | {"notes": 0} == printed | {"notes": 0}


def test_a_dated_log_is_judged_on_stretches_in_whatever_order_it_comes(ask):
    verdicts = []
    for seed in range(10):
        log = walks(seed).assign(date=pd.date_range("2024", periods=400))
        log["y"] = log["y"] > log["y"].median()
        answer = ask(log.sample(frac=1, random_state=0))
        verdicts.append(answer["verdict"])
    assert verdicts.count("near chance") >= 6  # one pair of walks in six agrees by luck
    for table in (log, log.drop(columns="date")):
        assert ask(table)["measured"] == answer["measured"]


def test_classes_that_follow_a_law_in_time_are_seldom_marked_down(ask):
    verdicts = []
    for seed in range(8):
        log = walks(seed)
        law = log["a"] - log["b"]
        law += np.random.default_rng(seed).normal(0, 0.2 * law.std(), len(law))
        verdicts.append(ask(log.assign(y=law > law.median()))["verdict"])
    assert verdicts.count("easy") >= 7


def test_a_design_that_lists_its_settings_in_turn_draws_no_warning(ask):
    design = pd.DataFrame(np.ndindex(5, 5, 5, 4), columns=list("abcd")).eval("y = a * b + c > 6")
    assert ask(design)["warnings"] == []


def test_a_mostly_zero_heavy_tailed_input_is_no_obstacle(cli, ask):
    rng = np.random.default_rng(0)
    x, b = np.where(rng.random(1000) < 0.8, 0, rng.lognormal(0, 2, 1000)), rng.random(1000)
    table = pd.DataFrame({"x": x, "b": b, "y": (x > 0) ^ (b > 0.5)})
    answer = ask(table)
    assert (answer["verdict"], answer["action"]) == ("easy", "go ahead")
    assert answer["score"] == answer["measured"]["boosting"]["accuracy"] > 0.985
    assert answer["suspect_count"] < 10
    assert f"network gets {100 * answer['measured']['accuracy']:.0f} %" in cli(
        "complexity", table, "--target", "y"
    )


def test_whole_numbers_that_are_codes(ask):
    rng, table = np.random.default_rng(0), normal(1000, 3)
    table["site"] = rng.integers(1, 41, 1000)
    flips = table["site"] % 2 == 0
    for label in (flips, flips ^ (table["a"] > 0)):
        answer = ask(table.assign(y=label ^ (rng.random(1000) < 0.1)))
        assert 0.78 < answer["score"] < 0.92  # 0.9 is the most there is
        assert "site" in [column["column"] for column in answer["columns"][:2]]


def test_a_rare_class_in_a_large_table_counts(ask, monkeypatch):
    monkeypatch.setattr("gran.tools.difficulty.api.MOST_ROWS", 8000)
    table = normal(100_000, 2).round(2).assign(y=lambda t: np.sign(t["a"] + t["b"] + 0.001))
    table.loc[:15, "y"] = 7
    answer = ask(table)
    assert (answer["classes"], answer["measured"]["leading"]) == (3, "balanced_accuracy")
    assert answer["verdict"] != "easy"
