"""Saved work is reused exactly when it would come out the same."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from collections import OrderedDict
from functools import cache

import numpy as np
import pytest

import gran
from gran.files import write
from gran.installation import PACKAGE
from gran.studies import tasks
from gran.studies.thesis.training import trained

SCRIPT = """
import functools
import numpy as np
SCALE = 2
UNUSED = 0

@functools.cache
def helper(x):
    return x + 1 if x < 5 else helper(x - 5)

def make(power):
    def work(data, by=10, *, first=sorted):
        print("ran")  # a comment
        total = sum(helper(x) for x in first(data, reverse=False)[:1])
        return SCALE * total**power * by + len([d for d in data if d in {1, 7}])
    return work

work = make(1)
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a script's `work` through tasks.run: its result, and whether it was computed."""
    monkeypatch.setenv("GRAN_TRAININGS", str(tmp_path / "saved"))

    def run(script, data=(1, 3), **scope):
        exec(script, scope := {"__name__": "__main__", **scope})
        (result,) = tasks.run(scope["work"], [(data,)], "work")
        direct = scope["work"](data)
        captured = capsys.readouterr()
        assert (result, captured.err) == (direct, "")
        return result, captured.out.count("ran") == 2

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SCALE * total", "SCALE + total"),
        ("SCALE = 2", "SCALE = 3"),
        ("x + 1", "x + 2"),
        ("by=10", "by=11"),
        ("make(1)", "make(2)"),
        ("reverse=False", "reverse=True"),
        ("{1, 7}", "{2, 7}"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_edit_to_anything_in_reach_is_noticed(run, old, new):
    before, _ = run(SCRIPT)
    after, computed = run(SCRIPT.replace(old, new))
    assert computed
    assert after != before


@pytest.mark.parametrize(
    ("old", "new"),
    [("UNUSED = 0", "UNUSED = 1\n\n"), ("a comment", "another"), ("", "")],
)
def test_other_edits_run_nothing(run, old, new):
    assert run(SCRIPT)[1]
    assert not run(SCRIPT.replace(old, new))[1]


def test_a_network_is_trained_once_whatever_has_run_since(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAN_TRAININGS", str(tmp_path))
    X = np.random.default_rng(0).normal(size=(20, 2))
    job = (gran.LMRegressor((2,), max_iter=2), X, X[:, 0])  # with no seed, only a saved one repeats
    (first,), (second,) = trained([job]), trained([job])
    assert first.weights_.tolist() == second.weights_.tolist()


def test_large_arrays_that_print_alike_are_told_apart():
    first = np.zeros(10_000)
    second = np.where(np.arange(10_000) == 5000, 1.0, 0.0)
    assert repr(first) == repr(second)
    assert tasks.run(np.dot, [(first + 1, first), (first + 1, second)], "sums") == [0, 1]
    assert tasks.run(np.sum, [(first,), (second,)], "sums") == [0, 1]


@pytest.mark.parametrize("kind", [dict, OrderedDict])
def test_the_order_of_a_mapping_matters(kind):
    assert tasks.run(list, [(kind(a=1, b=2),)], "keys") == [["a", "b"]]
    assert tasks.run(list, [(kind(b=2, a=1),)], "keys") == [["b", "a"]]


@pytest.mark.filterwarnings("ignore:these results will not be saved")
@pytest.mark.parametrize(
    "script",
    [
        "def g(d, k): return k\nwork = functools.update_wrapper(functools.partial(g, k={}), g)",
        "@functools.singledispatch\ndef work(d): pass\nwork.register(tuple, lambda d: {})",
        "class S:\n k = {}\ndef work(d): return S().k",
        "def work(d): return work.k\nwork.k = {}",
        "class W:\n def f(self, d, k): return k\n __call__ = functools.partialmethod(f, k={})\n"
        "work = W()",
        "class M(type):\n def k(cls): return {}\nclass C(metaclass=M): pass\n"
        "def work(d): return C.k()",
        "import pandas as pd\nK = {}\n"
        "def work(d): return len(pd.DataFrame(dict(a=range(9))).query('a < @K'))",
        "import pydantic\nclass P(pydantic.BaseModel):\n k: int = {}\ndef work(d): return P().k",
    ],
)
def test_an_edit_behind_a_wrapper_is_noticed(run, script):
    assert [run("import functools\n" + script.format(k))[0] for k in (1, 2)] == [1, 2]


def test_a_key_is_the_same_in_another_process():
    script = (
        "import os; from scipy.stats import norm; from gran.studies.store import keys;"
        "NAMES = frozenset('abcdef'); cdf = os.getpid();"
        "print(*keys(lambda x: (norm.cdf(x), NAMES, x in {'g', 'h', 'i'}), [(0,)]))"
    )
    found = {subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)}
    assert len(found - {"\n"}) == len(found) == 1


@pytest.fixture
def own_modules(tmp_path, monkeypatch):
    """Write a user's package, as if long ago, whose `factor` is a value from another file."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def put(value):
        files = {
            "mine/__init__.py": "def factor():\n from .values import VALUE\n return SIGN * VALUE\n"
            "SIGN = 1\nclass Settings: K = 0",
            "mine/values.py": f"VALUE = {value}",
            "parts/__init__.py": "",
            "parts/last.py": f"VALUE = {value}",
        }
        write({name: text.encode() for name, text in files.items()}, tmp_path)
        for name in files:
            os.utime(tmp_path / name, (0, 0))
        for name in ("mine", "mine.values", "parts", "parts.last"):
            sys.modules.pop(name, None)

    return put


@pytest.mark.parametrize(
    "script",
    [
        "import mine\ndef work(data): return mine.factor()",
        "def work(data):\n from mine import factor\n return factor()",
        "def work(data):\n from parts import last\n return last.VALUE",
        "def work(data):\n import mine\n return mine.factor()",
        "import mine\ndef use(module): return module.factor()\ndef work(data): return use(mine)",
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_users_own_module_is_followed(run, own_modules, script):
    for value in (1, 22):
        own_modules(value)
        assert run(script)[0] == value


def test_a_value_put_into_a_module_is_noticed(run, own_modules):
    own_modules(3)
    script = "import mine, mine.values\nmine.SIGN = {}\ndef work(data): return mine.factor()"
    assert [run(script.format(sign))[0] for sign in (1, -1)] == [3, -3]


@pytest.mark.parametrize(
    "patch",
    ["lm.MU_START = {}", "mine.Settings.K = {}", "LMRegressor.k = lambda: {}"],
)
@pytest.mark.filterwarnings("error")
def test_a_patch_from_a_notebook_is_noticed(run, own_modules, monkeypatch, patch):
    own_modules(1)
    monkeypatch.setattr("gran.networks.lm.MU_START", 1)
    monkeypatch.setattr(gran.LMRegressor, "k", int, raising=False)
    script = (
        f"import mine\nfrom gran import LMRegressor\nfrom gran.networks import lm\n{patch}\n"
        "def work(data): return max(lm.MU_START, mine.Settings.K, LMRegressor.k())"
    )
    assert [run(script.format(k))[0] for k in (2, 30)] == [2, 30]


def test_old_code_in_memory_is_not_saved_as_the_new(run, own_modules, tmp_path):
    own_modules(1)
    script = "import mine.values\ndef work(data): return mine.factor()"
    run(script)
    saved = list(tmp_path.glob("saved/*"))
    (tmp_path / "mine/values.py").write_text("VALUE = 2")
    with pytest.warns(UserWarning, match="values.py has changed"):
        run(script)
    assert list(tmp_path.glob("saved/*")) == saved


def test_what_cannot_be_hashed_or_saved_is_just_run(run, tmp_path, monkeypatch):
    script = "def work(data):\n with lock: print('ran')"
    with pytest.warns(UserWarning, match="will not be saved.*Lock"):
        assert [run(script, lock=multiprocessing.Lock())[1] for _ in range(2)] == [True, True]
    (tmp_path / "file").touch()
    monkeypatch.setenv("GRAN_TRAININGS", str(tmp_path / "file" / "below"))
    assert [run(SCRIPT)[1] for _ in range(2)] == [True, True]


def test_a_damaged_file_costs_one_run_at_most(run, tmp_path):
    run(SCRIPT)
    (path,) = tmp_path.glob("saved/*")
    whole = path.read_bytes()
    flipped = [
        whole[:k] + bytes([whole[k] ^ 4]) + whole[k + 1 :] for k in range(min(40, len(whole)))
    ]
    for damaged in (b"", whole[:10], b"\xff" * 50, b"[]", *flipped):
        path.write_bytes(damaged)
        run(SCRIPT)  # which checks the result
        assert not run(SCRIPT)[1]


@cache
def keys_of_trainings(checkout):
    script = (
        "import gran; from gran.studies import store; from gran.studies.paper import sweep;"
        "from gran.studies.thesis.training import _train;"
        "print(*store.keys(sweep.train_sizes, [(0, sweep.Protocol())]),"
        "*store.keys(_train, [(0, gran.LMRegressor())]))"
    )
    return subprocess.check_output([sys.executable, "-c", script], cwd=checkout).split()


@pytest.mark.parametrize(
    ("edits", "changes"),
    [
        ({"networks/kernels.py": ("-8.25", "-8.0")}, [True, False]),
        ({"networks/lm.py": ("1e-3", "1e-2")}, [False, True]),
        ({"studies/paper/published.csv": ("f20", "f21")}, [True, False]),
        ({"jit.py": ('"nsz"', '"arcp"')}, [True, True]),
        (
            {
                "report/style.py": ("150", "100"),
                "report/page.py": ("our version", "ours"),
                "datasets/shipped/ORIGINS.txt": ("Set", "set"),
                "networks/scg.py": ("Iterates that", "Steps that"),
            },
            [False, False],
        ),
    ],
)
def test_the_studies_trainings_follow_the_code_that_they_run(tmp_path, edits, changes):
    copy = shutil.copytree(PACKAGE, tmp_path / "gran")
    for file, (old, new) in edits.items():
        text = (copy / file).read_text("utf-8")
        assert old in text
        (copy / file).write_text(text.replace(old, new), "utf-8")
    pairs = zip(keys_of_trainings(PACKAGE.parent), keys_of_trainings(tmp_path), strict=True)
    assert [one != other for one, other in pairs] == changes
