"""Ordinary files that invite a confident wrong answer."""

import shlex

import numpy as np
import pandas as pd
import pytest

from gran.tables.fill_codes import fill_codes
from gran.tools.difficulty.folds import Folded

ROW = np.arange(60)
PLANE = pd.DataFrame({"temp": 15 + 7 * ROW % 16, "load": 5 * ROW % 11}).eval("y = .1*temp + 2*load")
ASK = ("--target", "y", "--refits", 1, "--json")


def advised(warning):
    return shlex.split(warning[warning.index("--missing") :])


@pytest.mark.parametrize(("code", "count"), [(-7999, 6), (-9999999, 1), (-99.9, 12), (1e30, 2)])
def test_a_fill_code_is_named_and_the_advice_can_be_pasted(cli, code, count):
    data = PLANE.astype(float)
    data.loc[: count - 1, "temp"] = code
    data.loc[59, "load"] = code
    warning = cli("allocate", data, *ASK)["warnings"][0]
    assert f"{count} time{'s' * (count > 1)} in 'temp' and 1 time in 'load'" in warning
    answer = cli("allocate", data, *ASK, "--within", 0.2, *advised(warning))
    assert answer["rows"] == 59 - count
    assert answer["inputs"][0]["sigma"] == pytest.approx(0.72, rel=0.03)


def test_a_code_that_is_a_reading_elsewhere_is_dropped_from_its_column_only():
    table = pd.DataFrame({"air temp": [999, *range(29)], "rpm": np.arange(990, 1020)})
    (warning,) = fill_codes(table)
    assert advised(warning) == ["--missing", "air temp=999"]


def test_settings_tails_and_zeros_are_no_codes():
    rng = np.random.default_rng(0)
    table = {
        "dose": np.resize([1, 10, 1000], 300),
        "price": rng.lognormal(size=300).round(1),
        "rain": np.maximum(rng.normal(-1, 1, 300), 0),
        "count": rng.integers(1000, size=300).clip(max=999),
    }
    assert fill_codes(pd.DataFrame(table)) == []


def test_copies_of_noise_explain_nothing(cli):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 5)), columns=list("abcdy"))
    answer = cli("allocate", noise.loc[ROW.repeat(5)], *ASK)
    assert answer["r2_test"] < 0.15
    assert "too poor to trust" in answer["warnings"][0]
    assert any(note.startswith("240 of the 300 rows repeat") for note in answer["notes"])


def walks(seed):
    steps = np.random.default_rng(seed).normal(size=(400, 5))
    return pd.DataFrame(steps.cumsum(axis=0), columns=list("abcdy"))


@pytest.mark.parametrize("seed", range(2))
def test_random_walks_draw_a_warning_with_the_score_on_blocks(cli, seed):
    data = walks(seed)
    assert any("on held-out blocks" in w for w in cli("allocate", data, *ASK)["warnings"])
    labelled = data.assign(y=data["y"] > data["y"].median())
    answer = cli("complexity", labelled, "--target", "y", "--json")
    assert answer["action"] == "check the order"
    assert "on held-out blocks" in answer["warnings"][0]


def test_a_true_law_in_time_order_and_a_sorted_table_draw_none(cli):
    law = walks(0).eval("y = a + 2 * b")
    for data in (law, law.sort_values("y"), law.sort_values("a")):
        assert not any("blocks" in w for w in cli("allocate", data, *ASK)["warnings"])


def test_classes_that_follow_a_law_in_time_order_seldom_draw_one(cli):
    warned = 0
    for seed in range(10):
        data = walks(seed)
        law = data["a"] - data["b"]
        law += np.random.default_rng(seed).normal(0, 0.2 * law.std(), len(law))
        answer = cli("complexity", data.assign(y=law > law.median()), "--target", "y", "--json")
        warned += answer["action"] == "check the order"
    assert warned <= 2


def test_blocks_are_stretches_of_the_table_unless_it_is_sorted_by_class():
    rows = np.arange(100)
    for y, expected in ((rows // 7 % 2, rows // 20), (rows // 50, rows % 50 // 10)):
        assert Folded.of(rows[:, None], y, rows, 0).in_blocks().fold.tolist() == expected.tolist()


def test_a_design_that_lists_its_settings_in_turn_draws_none(cli):
    design = pd.DataFrame(np.ndindex(5, 5, 5, 4), columns=list("abcd")).eval("y = a * b + c > 6")
    assert cli("complexity", design, "--target", "y", "--json")["warnings"] == []


def test_a_constant_target_is_called_so(cli):
    assert "'y' is constant" in cli("allocate", PLANE.assign(y=5), *ASK, status=2)
