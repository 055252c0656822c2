"""Wrong results must flip the verdicts."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from gran.report import paper_claims, thesis_claims
from gran.report.verdicts import judge
from gran.studies.paper import problems, readings
from gran.studies.thesis import design
from gran.studies.thesis.survey import survey

HOLDS, FAILS = "holds", "does not hold"


@pytest.mark.parametrize(
    ("cases", "verdict"),
    [
        ({1: True}, HOLDS),
        ({1: True, 2: False}, "holds in part"),
        ({1: 1, 2: 0, 3: 0}, FAILS),
        ({}, "not run"),
        (np.False_, FAILS),
    ],
)
def test_the_rule(cases, verdict):
    assert judge(cases).verdict == verdict


def small_survey(name):
    return survey([design.as_published(name, effort=0.2)], 2, [0.8, 1.0], 20, 0)


@pytest.fixture(scope="module")
def valley():
    return small_survey("g3")


def noisy(table):
    return table.assign(sigma=table["sigma"] * np.random.default_rng(0).lognormal(size=len(table)))


@pytest.mark.parametrize(
    ("claim", "field", "spoil"),
    [
        ("thesis-synthetic-fit", "scores", lambda t: t.assign(test=0.99)),
        ("thesis-faster-smaller", "sigmas", lambda t: t.assign(sigma=1 / t["sigma"])),
        ("thesis-g345-order", "sigmas", lambda t: t.assign(sigma=1 / t["sigma"])),
        ("thesis-true-function", "sigmas", noisy),
        ("thesis-synthetic-architecture", "sigmas", noisy),
        ("thesis-synthetic-size", "by_size", noisy),
        ("thesis-perturbation", "perturbed", lambda t: t.assign(mean=-t["mean"])),
        ("thesis-synthetic-linearisation", "ratios", lambda t: t.assign(ratio=1.2)),
    ],
)
def test_synthetic_verdicts_flip(valley, claim, field, spoil):
    assert thesis_claims.synthetic(valley)[claim].verdict == HOLDS
    spoiled = replace(valley, **{field: spoil(getattr(valley, field))})
    assert thesis_claims.synthetic(spoiled)[claim].verdict == FAILS


def test_a_ranking_flips_and_an_absent_set_is_not_run():
    found = small_survey("servo")

    def verdicts(pgain):
        sigma = np.where(found.sigmas["input"] == "pgain", pgain, 1.0)
        return thesis_claims.real(replace(found, sigmas=found.sigmas.assign(sigma=sigma)))

    assert [verdicts(pgain)["thesis-servo-ranking"].verdict for pgain in (0.1, 10)] == [
        HOLDS,
        FAILS,
    ]
    assert verdicts(1)["thesis-engine-ranking"].verdict == "not run"


def test_one_wrong_digit_flips_table_one():
    found, _ = problems.available(["f1", "f7"])
    ours, rivals = (
        problems.complexities(found, problems.PAPER + problems.VARIANTS),
        readings.against_table(found),
    )
    assert paper_claims.table_one(ours, rivals)["paper-table-values"].verdict == HOLDS
    ours.loc["f1", "gc_caim"] += 1e-4
    assert paper_claims.table_one(ours, rivals)["paper-table-values"].verdict == "holds in part"


@pytest.mark.parametrize(
    ("r", "residuals", "lost", "verdict"),
    [(-0.9, [1, 1.1, 1.2], 0.0, HOLDS), (-0.3, [2, 1, 1], 0.05, FAILS)],
)
def test_the_figures_verdicts_flip(r, residuals, lost, verdict):
    lines = pd.DataFrame({"r": r, "residual": residuals}, paper_claims.GC)
    found = paper_claims.figures(lines, lines, pd.Series([lost] * 3)) | paper_claims.boolean(r)
    assert {v.verdict for v in found.values()} == {verdict}


@pytest.mark.parametrize(("low", "error", "verdict"), [(0.2, 0.01, HOLDS), (-0.2, 3.0, FAILS)])
def test_the_held_out_verdicts_flip(low, error, verdict):
    errors = pd.Series(
        {
            "gc_caim": error,
            "minority share": 0.1,
            "1-NN error": 0.1,
            "logistic regression's error": 0.1,
        }
    )
    found = paper_claims.trust(pd.DataFrame({"low": low}, paper_claims.GC), errors)
    found |= paper_claims.size_rule(error, pd.Series({"low": low, "high": 1.0}))
    assert {v.verdict for v in found.values()} == {verdict}
