from dataclasses import replace

import numpy as np
import pytest
import sympy as sp

from gran.datasets.synthetic import FUNCTIONS
from gran.studies.symbolic import agree, proved
from gran.studies.thesis import allocations, linearisation, scores, settings
from gran.studies.thesis.fits import fit_networks


@pytest.fixture(scope="module")
def bowl():
    return fit_networks(settings.experiment_from(settings.of_chapter("g2"), 0.3), repeats=1, seed=0)


def test_networks_recover_the_functions_allocation(bowl):
    assert scores.r_squared(bowl)["test"].min() > 0.999
    assert allocations.gaps_from(allocations.sigmas(bowl), "true").max(axis=None) < 0.02


def test_task_one_as_printed_rises_alike_for_any_sigma(bowl):
    table = allocations.perturbed(bowl[:1], draws=20_000, seed=0)
    printed, kept = table.query("kind == 'as printed'"), table.query("kind == 'budget kept'")
    assert printed["mean"].to_numpy() == pytest.approx(1 + printed["d"] ** 2 / 3, rel=2e-3)
    assert kept.query("start == 'optimum'")["least"].min() >= 1 - 1e-12
    assert kept.query("start == 'control'")["least"].min() < 0.7


def test_the_linearisation_fails_where_theory_says(bowl):
    exact = replace(bowl[0], model=FUNCTIONS["g2"])
    limits = linearisation.limits(linearisation.variance_ratios([exact], draws=400, seed=0)).loc[
        "g2", "mlp1"
    ]
    assert limits["ratio"].to_numpy() == pytest.approx(1, abs=0.01)
    assert limits.loc["normal", "fails_at"] == pytest.approx(np.log(20 / 3), abs=0.4)


def test_the_split_is_the_thesis_s():
    experiment = settings.experiment_from(settings.of_chapter("auto_mpg"))
    (fit,) = fit_networks(experiment.only("rbf"), repeats=1, seed=0)
    assert (len(fit.train), len(fit.test), len({*fit.train, *fit.test})) == (294, 98, 392)


def test_a_bad_start_is_flagged(bowl):
    table = scores.r_squared(bowl[:1] * 5)
    assert scores.doubtful(table).empty
    table.loc[2, "train"] = 0.94
    assert scores.doubtful(table).index.tolist() == [2]


def test_a_wrong_formula_is_caught():
    x = sp.Symbol("x", positive=True)
    assert proved(sp.sin(x) ** 2, 1 - sp.cos(x) ** 2) is None
    with pytest.raises(AssertionError, match="wrong formula"):
        proved(1 / sp.sqrt(x), 1 / x)
    with pytest.raises(AssertionError, match="exceeds"):
        agree(np.nan, 1, 0.1)
