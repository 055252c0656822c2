"""However a function is written, it means the same."""

import math

import numpy as np
import pandas as pd
import pytest

import gran
from gran.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
PLANES = {
    "rows": lambda X: 3 * X[:, 0] + 0.5 * X[:, 1],
    "a point": lambda x: 3 * x[0] + 0.5 * x[1],
    "a point, summed": lambda x: np.sum(x * [3, 0.5]),
    "a point, as floats": lambda x: math.fsum([3 * x[0], 0.5 * x[1]]),
    "a frame": lambda d: 3 * d["p"] + 0.5 * d["q"],
    "a frame's row": lambda d: 3 * float(d["p"]) + 0.5 * float(d["q"]),
    "names": lambda p, q: 3 * p + 0.5 * q,
    "names, in another order": lambda q, p: 3 * p + 0.5 * q,
    "names, with a branch": lambda p, q: 3 * p + 0.5 * q if p > 0 else 0,
    "names, with a default": lambda p, *, q=0, gain=3: gain * p + 0.5 * q,
    "names, by position only": lambda q, p, /: 3 * p + 0.5 * q,
    "any names": lambda **x: 3 * x["p"] + 0.5 * x["q"],
    "names, with a sum that would span the rows": lambda p, q: p + np.sum([2 * p, 0.5 * q]),
}


@pytest.mark.parametrize("rows", [1, 2, 3, 9])
@pytest.mark.parametrize("form", PLANES)
def test_every_form_gives_the_same_slopes(form, rows):
    X = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (rows, 2)), columns=["p", "q"])
    assert gran.sensitivity(PLANES[form], X).to_dict() == pytest.approx({"p": 9, "q": 0.25})


def test_unnamed_columns_go_by_position_and_wrong_names_are_refused():
    X = [[1, 2], [3, 5]]
    for form in ("a point", "names"):
        assert gran.sensitivity(PLANES[form], X) == pytest.approx([9, 0.25])
    with pytest.raises(InputError, match="no input is called 'q'"):
        gran.sensitivity(PLANES["names"], pd.DataFrame(X, columns=["p", "r"]))


def test_an_argument_with_a_columns_name():
    X = pd.DataFrame({"x": [1.0, 2.0, 4.0], "z": [3.0, 1.0, 2.0]})
    assert gran.sensitivity(lambda x: 2 * x, X).tolist() == pytest.approx([4, 0])
    assert gran.sensitivity(lambda x: x.sum(axis=1), X).tolist() == pytest.approx([1, 1])


def test_a_functions_own_fault_is_not_hidden():
    with pytest.raises(NameError):
        gran.sensitivity(lambda X: undefined, [[1, 2]])  # noqa: F821
