"""The package's shape: imports run one way, and the public surface is small and light."""

import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

import gran
from gran.installation import PACKAGE
from gran.pipeline import keys

NUMERICS = {"networks", "granularity", "complexity"}
MAY_IMPORT = {
    **{name: set() for name in (*NUMERICS, "datasets")},
    "studies": {*NUMERICS, "datasets"},
    "advice": {*NUMERICS, "datasets", "studies"},
    "report": {"datasets"},
    "pipeline": {"datasets", "report"},
    "cli": {"datasets", "studies", "advice", "pipeline"},
}
MODULES = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def layer(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_imports_run_one_way():
    outside = {"__main__": {"cli"}, "__init__": {*NUMERICS, "advice"}}
    for path, tree in MODULES.items():
        used = {name.split(".")[1] for name in keys.imports(tree) if "." in name}
        allowed = MAY_IMPORT.get(layer(path), outside.get(path.stem, set()))
        assert used & MAY_IMPORT.keys() <= allowed | {layer(path)}, path


def test_no_module_class_or_constant_shares_its_name():
    names = Counter(path.stem for path in MODULES)
    for node in (node for tree in MODULES.values() for node in tree.body):
        if isinstance(node, ast.ClassDef):
            names[node.name] += 1
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Store))
            names.update(n.id for n in stored if isinstance(n, ast.Name) and n.id[0].isupper())
    assert [name for name, count in names.items() if count > 1] == ["__init__"]


def test_a_type_checker_sees_the_public_names(root, tmp_path):
    lines = [f"reveal_type(gran.{name})" for name in gran.__all__]
    lines += [
        "gran.alocate([1.0])",
        "gran.allocate([1.0], epsilom=3)",
        "gran.LMRegressor(n_init='')",
    ]
    (tmp_path / "mine.py").write_text("\n".join(["import gran", *lines]))
    command = [sys.executable, "-m", "mypy", tmp_path / "mine.py"]
    report = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
    assert report.count('Revealed type is "def (') == len(gran.__all__)
    assert re.findall(r"error: .*\[(.+)\]", report) == ["attr-defined", "call-arg", "arg-type"]


def test_numerics_print_nothing_and_open_nothing():
    for path in (p for p in PACKAGE.rglob("*.py") if layer(p) in NUMERICS):
        names = {
            node.id for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Name)
        }
        assert not names & {"print", "open", "Path"}, path


def test_every_public_name_is_documented(root):
    page = (root / "book/manual/api.md").read_text()
    assert all(getattr(gran, name).__doc__ and f"gran.{name}" in page for name in gran.__all__)


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("from gran import *", {"numba", "matplotlib", "IPython", "nbformat"}),
        ("import gran.cli; gran.cli.parser().format_help()", {"numpy", "numba"}),
    ],
)
def test_importing_is_light(code, heavy):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert not heavy & set(loaded.split())


@pytest.mark.parametrize("user_cache", [True, False])
def test_kernels_compile_in_an_install_that_cannot_be_written(tmp_path, user_cache):
    copy = shutil.copytree(PACKAGE, tmp_path / "gran", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "networks/__pycache__").touch()  # a file in the folder's place stops even root
    (tmp_path / "blocked").touch()
    home = str(tmp_path / ("home" if user_cache else "blocked"))
    code = "from gran.networks.activation import *; print(tanh(1.0))"
    environment = os.environ | {"HOME": home, "XDG_CACHE_HOME": home}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert float(output) == pytest.approx(0.761594156)
    assert any(tmp_path.rglob("*.nbi")) == user_cache
