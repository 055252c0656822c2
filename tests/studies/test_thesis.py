from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gran
from gran.datasets.synthetic import FUNCTIONS
from gran.studies.symbolic import agree, proved
from gran.studies.thesis import allocations, linearisation, records, scores, settings
from gran.studies.thesis.fits import fit_networks, resized, seeded, size_of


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


def test_a_task_is_measured_from_the_first_repeat_and_beside_later_ones():
    key = {"network": "mlp1", "input": "x"}
    sigmas = pd.DataFrame({**key, "repeat": [0, 1, 2], "sigma": [1.0, 1.25, 0.8]})
    variants = pd.DataFrame({**key, "repeat": 0, "variant": [5, 10, 20], "sigma": [0.5, 1.0, 3.0]})
    moves = allocations.changes(variants, sigmas)
    assert moves.loc[~moves["luck"], "variant"].tolist() == [5, 20]
    assert moves["change"].tolist() == pytest.approx([1.0, 2.0, 0.25, 0.25])


def on_servo(**added):
    experiment = settings.experiment_from(settings.of_chapter("servo"), 0.01)
    experiment = replace(experiment, networks=added | experiment.networks)
    fits = fit_networks(experiment, repeats=2, seed=0)
    return fits, records.examine(fits, [0.7], "normal", 4, 0)


def test_a_linear_model_gets_its_closed_form_and_leaves_the_three_alone():
    (line, *_), found = on_servo(line=LinearRegression())
    steepness = np.abs(line.model.coef_)
    sigma = np.exp(line.experiment.epsilon / 4) * steepness.prod() ** (1 / 4) / steepness
    first = found.allocation.sigmas.query("network == 'line' and repeat == 0")
    assert first["sigma"].tolist() == pytest.approx(sigma)
    assert found.noise.limits.loc["line", "ratio"].tolist() == pytest.approx([1, 1, 1])
    assert "line" not in set(found.sizes.variants["network"])
    assert found.allocation.rough == []

    def numbers(one):
        moves = one.rows.move, one.sizes.move, one.sizes.luck
        return one.fit.worst, one.allocation.gap, one.noise.error, one.noise.sampled, *moves

    _, alone = on_servo()
    assert numbers(found) == numbers(alone)
    for reading, sigmas in alone.readings.sigmas.items():
        pd.testing.assert_frame_equal(found.readings.sigmas[reading], sigmas)


def test_a_forest_has_slopes_and_is_marked_as_rough():
    with pytest.warns(UserWarning, match="not smooth"):
        _, found = on_servo(forest=RandomForestRegressor(2))
    assert found.allocation.rough == ["forest"]
    assert found.allocation.sigmas["a"].min() > 0


def test_the_steps_of_a_pipeline_are_seeded_on_a_copy():
    pipeline = make_pipeline(StandardScaler(), MLPRegressor())
    states = [seeded(pipeline, np.random.default_rng(k))[-1].random_state for k in (0, 0, 1)]
    assert states[0] == states[1] != states[2]
    assert pipeline[-1].random_state is None


def test_only_layers_and_a_stated_spread_are_sizes():
    assert size_of(resized(MLPRegressor(hidden_layer_sizes=10), 1.4)) == "14"
    assert size_of(resized(gran.RBFRegressor(5, 2.0), 1.5)) == "spread 3"
    assert size_of(gran.RBFRegressor()) == size_of(LinearRegression()) == ""


def test_a_wrong_formula_is_caught():
    x = sp.Symbol("x", positive=True)
    assert proved(sp.sin(x) ** 2, 1 - sp.cos(x) ** 2) is None
    with pytest.raises(AssertionError, match="wrong formula"):
        proved(1 / sp.sqrt(x), 1 / x)
    with pytest.raises(AssertionError, match="exceeds"):
        agree(np.nan, 1, 0.1)
