"""Ordinary logs that invite wrong tolerances. The promise is checked on the true formula."""

import re

import numpy as np
import pandas as pd
import pytest

import gran


def bowl(a, b):
    return a**2 + 3 * b


def steep(a, b):
    return np.exp(a / 2) + 3 * b


def logged(law=bowl, seed=0):
    rng = np.random.default_rng(seed)
    log = pd.DataFrame(rng.uniform(0, 10, (300, 2)), columns=["a", "b"])
    return log.assign(y=law(**log) + rng.normal(0, 0.5, 300), u=rng.normal(size=300))


@pytest.fixture
def ask(cli):
    def ask(log, *more, **how):
        return cli("allocate", log, "--target", "y", "--within", 2, "--json", *more, **how)

    return ask


def sigmas(answer):
    return {row["name"]: row["sigma"] for row in answer["inputs"]}


def keeps(answer, law):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, (2, 100_000))
    noise = rng.normal(size=x.shape) * [[sigmas(answer)["a"]], [sigmas(answer)["b"]]]
    return np.mean(np.abs(law(*(x + noise)) - law(*x)) < 2)


@pytest.mark.parametrize("column", ["u", "b"])
def test_gaps_that_follow_an_input_cost_no_row(ask, column):
    log = logged(steep)
    answer = ask(log.assign(**{column: log[column].mask(log["a"] > 7)}))
    assert answer["rows"] == 300
    assert 0.93 < keeps(answer, steep) < 0.985


def test_fill_codes_and_gaps_in_inputs_that_matter_hardly_move_the_answer(ask):
    log = logged().drop(columns="u")
    clean = sigmas(ask(log))
    coded = log.assign(a=log["a"].mask(log.index < 6, -9999))
    gappy = log.assign(a=log["a"].mask(log.index % 5 == 0), b=log["b"].mask(log.index % 7 == 0))
    for table in (coded, gappy):
        answer = ask(table)
        assert (answer["rows"], sigmas(answer)) == (300, pytest.approx(clean, rel=0.15))
    assert sigmas(ask(coded, "--keep", "a")) != sigmas(ask(coded))


def test_a_formula_is_not_run_on_fill_codes_or_gaps():
    X = logged()[["a", "b"]]
    clean = gran.tolerances(bowl, X, within=2).sigma
    X["a"] = X["a"].mask(X.index < 6, -9999).mask(X.index % 4 == 3)
    assert gran.tolerances(bowl, X, within=2).sigma.tolist() == pytest.approx(clean, rel=0.05)


def test_a_target_in_two_units_stops_the_run(ask):
    log = logged().assign(y_F=lambda log: 1.8 * log["y"] + 32)
    assert "'y_F'" in ask(log, status=2)
    assert 0.94 < keeps(ask(log, "--ignore", "y_F"), bowl) < 0.98


@pytest.mark.parametrize("seed", range(4))
def test_slipped_decimal_points_are_named_and_steer_nothing(ask, seed):
    log = logged(seed=seed).drop(columns="u")
    log.loc[[10, 100, 200], "y"] *= 10
    answer = ask(log, "--seed", seed)
    assert sigmas(answer)["b"] == pytest.approx(0.23, abs=0.012)
    assert re.findall(r"\d+", answer["warnings"][0]) == ["12", "102", "202"]
    assert answer["r2_test"] > 0.99


@pytest.mark.parametrize("law", [steep, lambda a, b: bowl(a, b) + 60 * (a > 6)])
def test_a_steep_end_or_a_jump_is_not_wild(ask, law):
    assert not any("far from" in warning for warning in ask(logged(law))["warnings"])


def test_the_default_goal_ignores_wild_targets_unless_they_are_kept():
    log = logged()
    usual = log["y"].std(ddof=0) / 10
    log.loc[7, "y"] *= 1000
    with pytest.warns(UserWarning):
        answers = [gran.tolerances(None, log, "y", keep=keep, refits=1) for keep in ([], ["y"])]
    assert answers[0].goals["within"].item() == pytest.approx(usual, rel=0.02)
    assert answers[1].goals["within"].item() > 2 * usual


def test_copies_and_subjects_explain_nothing(cli):
    words = ("--target", "y", "--refits", 1, "--json")
    rng, who = np.random.default_rng(0), np.arange(300) // 5
    copies = pd.DataFrame(rng.normal(size=(60, 5))[who], columns=list("abcdy"))
    near = (copies + rng.normal(0, 0.05, copies.shape)).sample(frac=1, random_state=0)
    for table in (copies, near, near.assign(id=who[near.index])):
        assert cli("allocate", table, *words)["r2_test"] < 0.15
    assert cli("allocate", near, *words, "--independent")["r2_test"] > 0.5


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_command_and_the_function_give_one_answer(ask):
    log = logged().round(3).assign(id=np.arange(300) // 3, on=np.arange(300) % 2, same=5)
    log["u"], log["y"] = log["u"].mask(log["a"] > 8, -999), log["y"].mask(log.index == 4)
    assert gran.tolerances(None, log, "y", within=2).sigma.to_dict() == sigmas(ask(log))


def walks(seed):
    steps = np.random.default_rng(seed).normal(size=(400, 5))
    return pd.DataFrame(steps.cumsum(axis=0), columns=list("abcdy"))


@pytest.mark.parametrize("seed", range(2))
def test_random_walks_are_scored_on_stretches(ask, seed):
    dated = walks(seed).assign(date=pd.date_range("2024", periods=400))
    for table in (walks(seed), dated.sample(frac=1, random_state=0)):
        answer = ask(table, "--refits", 1)
        assert answer["r2_test"] < 0.5
        assert "too poor" in answer["warnings"][0]


def test_a_true_law_in_time_order_and_a_sorted_table_are_not_marked_down(ask):
    law = walks(0).eval("y = a + 2 * b")
    for table in (law, law.sort_values("y"), law.sort_values("a")):
        assert ask(table, "--refits", 1)["r2_test"] > 0.99


def test_a_constant_target_is_called_so(ask):
    assert "'y' is constant" in ask(logged().assign(y=5), status=2)
