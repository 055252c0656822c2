"""The criteria, as the notebooks state them: wrong results must flip the verdicts."""

import numpy as np
import pandas as pd
import pytest

HOLDS, FAILS = "holds", "does not hold"
VALLEY = {"datasets": ["g3"], "effort": 0.2, "factors": [0.8, 1.0], "draws": 20, "samples": 1}


def noisy(table):
    return table.assign(sigma=table["sigma"] * np.random.default_rng(0).lognormal(size=len(table)))


def assigning(**columns):
    return lambda table: table.assign(**columns)


def test_the_verdicts_on_the_functions_flip(run_chapter):
    upside_down = assigning(sigma=lambda t: 1 / t["sigma"])
    spoilers = [
        {
            "r2": (assigning(test=0.99), ["synthetic-fit"]),
            "sigmas": (upside_down, ["faster-smaller", "g345-order"]),
            "by_size": (noisy, ["synthetic-size"]),
            "perturbed": (assigning(mean=lambda t: -t["mean"]), ["perturbation"]),
            "ratios": (assigning(ratio=1.2), ["synthetic-linearisation"]),
        },
        {"sigmas": (noisy, ["true-function", "synthetic-architecture"])},
    ]
    clean = run_chapter("synthetic_summary", **VALLEY)["verdicts"]
    for spoiler in spoilers:
        spoil = {variable: change for variable, (change, _) in spoiler.items()}
        spoiled = run_chapter("synthetic_summary", spoil, **VALLEY)["verdicts"]
        for claim in (f"thesis-{name}" for _, names in spoiler.values() for name in names):
            assert (clean[claim], spoiled[claim]) == (HOLDS, FAILS), claim


@pytest.mark.parametrize(("pgain", "verdict"), [(0.1, HOLDS), (10, FAILS)])
def test_a_ranking_flips(run_chapter, pgain, verdict):
    spoil = {"sigmas": assigning(sigma=lambda t: np.where(t["input"] == "pgain", pgain, 1.0))}
    assert run_chapter("servo", spoil)["verdicts"] == {"thesis-servo-ranking": verdict}


def test_a_claim_on_sets_that_were_left_out_is_not_run(run_chapter):
    verdicts = run_chapter("real_summary", datasets=["servo"])["verdicts"]
    assert verdicts["thesis-close-fits-agree"] == "not run"


@pytest.mark.parametrize(("slip", "verdict"), [(0, HOLDS), (1e-4, "holds in part")])
def test_one_wrong_digit_flips_table_one(run_chapter, slip, verdict):
    spoil = {"ours": assigning(gc_caim=lambda t: t["gc_caim"] + [slip, 0])}
    verdicts = run_chapter("problems", spoil, names=["f1", "f7"])["verdicts"]
    assert verdicts["paper-table-values"] == verdict


@pytest.mark.parametrize(
    ("r", "residuals", "lost", "verdict"),
    [(-0.9, [1, 1.1, 1.2], 0.0, HOLDS), (-0.3, [2, 1, 1], 0.05, FAILS)],
)
def test_the_figures_verdicts_flip(run_chapter, r, residuals, lost, verdict):
    lines = assigning(r=r, residual=residuals)
    spoil = {"accuracy_lines": lines, "size_lines": lines, "lost": lambda s: 0 * s + lost}
    found = run_chapter("results", spoil)["verdicts"]
    found |= run_chapter("boolean", {"r": lambda _: r})["verdicts"]
    assert list(found.values()) == [verdict] * 6


@pytest.mark.parametrize(("low", "error", "verdict"), [(0.2, 0.001, HOLDS), (-0.2, 3.0, FAILS)])
def test_the_held_out_verdicts_flip(run_chapter, low, error, verdict):
    spoil = {
        "size_slopes": assigning(low=low),
        "errors": lambda errors: errors.mask(errors.index == "gc_caim", error),
    }
    found = run_chapter("trust", spoil)["verdicts"]
    spoil = {"by_gc": lambda _: error, "edge": lambda _: pd.Series({"low": low, "high": 1.0})}
    found |= run_chapter("size_rule", spoil)["verdicts"]
    assert list(found.values()) == [verdict] * 3
