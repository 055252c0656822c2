"""The budget, against the worked examples of the GUM and of its first supplement."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gran
from gran.tools.tolerances.budget import TOGETHER

pytestmark = pytest.mark.filterwarnings("error")
FILE = Path(__file__).with_name("published_budgets.csv")
PUBLISHED = pd.read_csv(FILE, index_col=[0, 1])["value"]


def budget_of(model, **inputs):
    """Each input is a value and its error."""
    values, errors = ({name: pair[k] for name, pair in inputs.items()} for k in (0, 1))
    answer = gran.tolerances(model, values, fixed=errors)
    budget = answer.budget
    assert budget["share"].sum() == pytest.approx(1, abs=0.005)
    assert np.linalg.norm(budget["contribution"]) == pytest.approx(answer.output_std, rel=0.015)
    return answer, budget, np.linalg.norm(budget["contribution"][[*inputs]])


def test_the_end_gauge():
    answer, budget, first_order = budget_of(
        lambda l_s, d, alpha, theta, d_alpha, d_theta: (
            l_s + d - l_s * (d_alpha * theta + alpha * d_theta)
        ),
        l_s=(50_000_623, 25),
        d=(215, 9.7),
        alpha=(11.5e-6, "±2e-6"),
        theta=(-0.1, 0.41),
        d_alpha=(0, "±1e-6"),
        d_theta=(0, "±0.05"),
    )
    published = PUBLISHED["gauge"]
    assert budget["contribution"][published.index[:4]].tolist() == pytest.approx(
        published.iloc[:4].tolist(), abs=0.05
    )
    assert (round(first_order), round(answer.output_std)) == tuple(published.iloc[4:])
    assert budget["sensitivity"].iloc[:6].tolist() == pytest.approx(
        [1, 1, 0, 0, 5_000_062.3, -575.007], rel=1e-4, abs=1e-6
    )


def test_the_mass_whose_densities_act_only_together():
    answer, budget, first_order = budget_of(
        lambda reference, added, air, weight, standard: (
            (reference + added) * (1 + (air - 1.2) * (1 / weight - 1 / standard)) - 100_000
        ),
        reference=(100_000, 0.05),
        added=(1.234, 0.02),
        air=(1.2, "±0.1"),
        weight=(8000, "±1000"),
        standard=(8000, "±50"),
    )
    assert [first_order, answer.output_std] == pytest.approx(PUBLISHED["mass"].tolist(), rel=0.005)
    assert budget["share"][["reference", "air", TOGETHER]].tolist() == pytest.approx(
        [0.44, 0, 0.49], abs=0.01
    )
    assert TOGETHER in str(answer)


@pytest.mark.parametrize(("x", "published"), list(PUBLISHED["loss"].items()))
def test_the_comparison_loss_near_its_flat_point(x, published):
    x = float(x)
    answer, budget, _ = budget_of(lambda a, b: a**2 + b**2, a=(x, 0.005), b=(0, 0.005))
    assert answer.output_std == pytest.approx(published, rel=0.01)
    assert budget["sensitivity"].to_dict() == pytest.approx({"a": 2 * x, "b": 0})


def test_a_sensitivity_is_signed_at_a_point_and_a_root_mean_square_over_a_range():
    for b, sensitivity in ((5, -2), ((0, 9), 2)):
        answer = gran.tolerances(lambda a, b: a - 2 * b, {"a": 4, "b": b}, within=1, relative="a")
        assert answer.budget["sensitivity"].to_dict() == pytest.approx({"a": 4, "b": sensitivity})


def test_errors_that_mask_each_other_add_less_together():
    # The least of ten errors varies less than ten that are each cut off at 0.
    answer = gran.tolerances(lambda X: X.min(axis=1), np.full((1, 10), 9.0), epsilon=0)
    assert answer.budget["share"][TOGETHER] < -1
    assert answer.budget["share"].sum() == pytest.approx(1)
