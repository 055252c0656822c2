"""The choice from a catalogue, as `gran.tolerances` gives it."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import gran

pytestmark = pytest.mark.filterwarnings("error")
Z = stats.norm.isf(0.025)
POINT = {"p": 100.0, "q": 200.0}
CATALOGUE = pd.DataFrame(
    [
        ("p", "rough", 10, 0.3),
        ("p", "fair", 25, 0.15),
        ("p", "fine", 70, 0.05),
        ("q", "rough", 5, 1.8),
        ("q", "fair", 12, 0.8),
        ("q", "fine", 40, 0.1),
    ],
    columns=["input", "sensor", "price", "sigma"],
)


def plane(p, q):
    return 3 * p + 0.5 * q


def test_the_choice_and_the_runners_up_are_the_cheapest_that_pass():
    p, q = (list(rows.itertuples()) for _, rows in CATALOGUE.groupby("input"))
    passing = sorted(
        (a.price + b.price, a.sensor, b.sensor)
        for a, b in product(p, q)
        if Z * np.hypot(3 * a.sigma, 0.5 * b.sigma) <= 1.3
    )
    answer = gran.tolerances(plane, POINT, within=1.3, sensors=CATALOGUE)
    found = [(answer.choice, answer.price), *answer.sensors.runners_up.iloc[:, :2].to_numpy()]
    assert [(price, *choice.values()) for choice, price in found] == passing
    assert "The cheapest set of sensors that passes costs 37." in str(answer)


def test_if_none_passes_the_best_is_given_with_its_blocker():
    answer = gran.tolerances(plane, POINT, within=0.2, sensors=CATALOGUE)
    assert (answer.choice, answer.price) == ({"p": "fine", "q": "fine"}, 110)
    assert (answer.sensors.budget.meets, len(answer.sensors.runners_up)) == (False, 0)
    assert "p blocks it, with 90\N{NO-BREAK SPACE}% of the variance" in str(answer)


def test_a_limit_is_uniform():
    # Taken as normal with the same σ, "just" would reach 1.13 and fail.
    limits = {"input": "p", "sensor": ["over", "just", "safe"], "price": [1, 2, 3]}
    catalogue = pd.DataFrame(limits | {"limit": [1.1, 1, 0.5]})
    answer = gran.tolerances(lambda p: p, {"p": 0}, within=0.97, sensors=catalogue)
    assert answer.choice == {"p": "just"}
    assert answer.sensors.budget.goals["kept"].item() == pytest.approx(0.97, abs=0.002)


@pytest.mark.parametrize(("current", "choice"), [(None, "fair"), ({"q": 0.8}, "fine")])
def test_an_input_with_nothing_on_offer_keeps_its_sensor_or_is_exact(current, choice):
    answer = gran.tolerances(plane, POINT, within=1, sensors=CATALOGUE[:3], current=current)
    assert answer.choice == {"p": choice}
    assert answer.sensors.budget.exact == ([] if current else ["q"])


def test_an_input_that_has_no_effect_gets_its_cheapest_sensor():
    answer = gran.tolerances(lambda p, q: 3 * p, POINT, within=1, upper={"q": 9}, sensors=CATALOGUE)
    assert answer.choice == {"p": "fair", "q": "rough"}


def test_the_recommended_set_comes_first_with_its_own_worst_rows_and_prices():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"flow": np.geomspace(4, 129, 200), "conc": rng.uniform(5, 6, 200)})
    offers = {"input": ["flow", "conc"], "sensor": "s", "price": [70, 31], "sigma": ["3%", 0.01]}
    answer = gran.tolerances(
        lambda flow, conc: 0.5 * flow + 4 * conc, X, within=2, sensors=pd.DataFrame(offers)
    )
    worst = answer.sensors.budget.worst_rows(X).iloc[0]
    assert worst["kept"] == pytest.approx(1 - 2 * stats.norm.sf(2 / 0.015 / 129), abs=0.03)
    assert answer.sensors.prices == {"flow": 70, "conc": 31}
    verdict, sensors, _, rows, *_ = answer._parts()
    assert (answer.inputs["chosen"] > answer.sigma).tolist() == [True, False]
    assert "flow exceeds" in verdict
    assert sensors["price"].tolist() == ["70", "31"]
    assert rows["goal met"][0].startswith(f"{100 * worst['kept']:.0f}")
