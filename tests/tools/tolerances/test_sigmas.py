"""A σ as data sheets write it, and the verdict on the present sensors."""

import pickle
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import gran
from gran.errors import InputError, as_flag
from gran.tools.tolerances.sigmas import Inputs
from gran.tools.tolerances.simulation import Noise

pytestmark = pytest.mark.filterwarnings("error")
Z = stats.norm.isf(0.025)
POINT = {"p": 10.0, "q": 20.0}


def plane(p, q):
    return 3 * p + 0.5 * q


def inputs(**full_scale):
    table = pd.DataFrame({"p": [10, 50], "q": [7, 7], "kind": "a"})
    request = SimpleNamespace(distribution="normal", full_scale=full_scale, spell=as_flag)
    return Inputs(table, ["p", "q"], request)


@pytest.mark.parametrize(
    ("written", "at_100", "distribution"),
    [
        (0.5, 0.5, "normal"),
        ("5e+1", 50, "normal"),
        ("1%", 1, "normal"),
        ("0.25%FS", 0.5, "normal"),
        ("0.25 % of full scale + .5", 1, "normal"),
        ("0.5%+0.02", 0.52, "normal"),
        ("±5e-1", 0.5 / 3**0.5, "uniform"),
        ("+/- 1 % of reading", 1 / 3**0.5, "uniform"),
        ("+-1%", 1 / 3**0.5, "uniform"),
        ("±(0.5% + 0.1%FS)", 0.7 / 3**0.5, "uniform"),
        ("±0.5 % rdg ±0.1 % F.S. + ±1e+0", 1.7 / 3**0.5, "uniform"),
    ],
)
def test_the_ways_to_write_an_error(written, at_100, distribution):
    noise = inputs(p=200).noises("current", {"P": written})["p"]
    assert noise.size(np.array([-100, 100])) == pytest.approx(at_100)
    assert noise.distribution == distribution


@pytest.mark.parametrize("option", ["current", "fixed", "lower", "upper"])
def test_a_full_scale_is_never_guessed(option):
    with pytest.raises(InputError, match="`full_scale` is needed"):
        gran.tolerances(plane, {"p": (48, 52), "q": 1}, within=1, **{option: {"p": "1%FS"}})


@pytest.mark.parametrize("option", ["current", "fixed"])
def test_a_limit_on_a_sum_is_uniform_within_it_at_each_row(option):
    X = pd.DataFrame({"p": [0.0, 20, 60, -180]})
    answer = gran.tolerances(lambda p: p, X, within=0.5, **{option: {"p": "±(1% + 0.2)"}})
    by_row = (answer.current or answer.allowed).by_row
    assert by_row.tolist() == pytest.approx([1, 1, 0.5 / 0.8, 0.5 / 2], abs=0.005)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"p": "half"}, "not like 0.5"),
        ({"p": "1 FS"}, "not like"),
        ({"p": None}, "not like"),
        ({"p": "-1%"}, "`current` for 'p'"),
        ({"p": "nan"}, "`current` for 'p'"),
        ({"p": np.inf}, "`current` for 'p'"),
        ({"q": "1%FS"}, "`full_scale` is needed"),
        ({"kind": 1}, "'kind', which is exact"),
        ({"p": "5 ± 0.1"}, "not like"),
        ({"p": "1% +"}, "not like"),
        ({"p": "1e999"}, "too large"),
        ({"r": 1}, "no column 'r'"),
        ([1, 2], "must be a mapping"),
    ],
)
def test_a_bad_sigma_names_its_cause(given, message):
    with pytest.raises(InputError, match=message):
        inputs().noises("current", given)


def test_a_sigma_converts_by_the_root_mean_square_reading():
    noises = {"p": Noise(0.1, flat=0, rising=1), "q": Noise(0.7)}
    assert inputs().sizes(noises, False).tolist() == pytest.approx([0.1 * np.sqrt(1300), 0.7])
    assert inputs().sizes(noises, True).tolist() == pytest.approx([0.1, 0.1])
    assert inputs().sizes({}, False).isna().all()


def test_an_error_knows_its_option_in_another_process_too():
    with pytest.raises(InputError) as refusal:
        gran.tolerances(plane, POINT, within=1, full_scale={"p": 0})
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert str(copy).startswith("`full_scale` for 'p' must be")
    assert copy.worded(as_flag).startswith("--full-scale for 'p' must be")


def test_relative_errors_in_a_power_law_follow_its_exponents():
    X = pd.DataFrame(np.random.default_rng(0).lognormal(size=(100, 2)), columns=["p", "q"])
    answer = gran.tolerances(lambda p, q: np.log(p**2 * q), X, within=0.05, relative=["p", "q"])
    assert answer.sigma.tolist() == pytest.approx(0.05 / Z / np.sqrt([8, 2]), rel=0.02)
    assert answer.inputs["of_reading"].all()


def test_a_share_of_the_reading_grows_with_each_row():
    X = pd.DataFrame({"p": [-100.0, 0.0, 10.0, 50.0]})
    answer = gran.tolerances(lambda p: p, X, within=1, current={"p": "1%"})
    expected = [1 - 2 * stats.norm.sf(z) for z in (1, np.inf, 10, 2)]
    assert answer.current.by_row.tolist() == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("within", "verdict"), [(1.1, "meet"), (0.9, "do not meet")])
def test_the_present_sensors_are_judged_first(within, verdict):
    current = {"p": "1%", "q": "0.8%FS"}  # these add 0.3 and 0.4
    answer = gran.tolerances(plane, POINT, within=within, current=current, full_scale={"q": 100})
    goal = answer.current.goals.iloc[0]
    assert answer.current.meets == (verdict == "meet")
    assert goal["reach"] == pytest.approx(0.5 * Z, rel=0.02)
    assert goal["kept"] == pytest.approx(1 - 2 * stats.norm.sf(within / 0.5), abs=0.002)
    assert answer.inputs["share"].tolist() == pytest.approx([0.36, 0.64])
    assert str(answer).startswith(f"Your present sensors {verdict} the goal.")
    assert "Assumed exact" not in str(answer)


def test_an_input_with_no_sensor_is_named_as_exact():
    answer = gran.tolerances(plane, POINT, within=1, current={"p": 0.1})
    assert answer.current.goals["output_std"].item() == pytest.approx(0.3, rel=0.01)
    assert "Assumed exact: q." in str(answer)


def test_a_sensor_at_the_very_edge_is_told_why_it_fails():
    answer = gran.tolerances(lambda p: p, {"p": 0}, within=1, current={"p": 0.997 / Z})
    assert (answer.current.meets, answer.current.goals["kept"].item() > 0.95) == (False, True)
    assert "too close" in str(answer).split("\n")[0]


def test_a_fixed_error_counts_beside_the_present_sensors():
    answer = gran.tolerances(plane, POINT, within=1, fixed={"p": 0.1}, current={"q": 0.8})
    assert answer.current.goals["output_std"].item() == pytest.approx(0.5, rel=0.01)
