"""The package's shape: imports run one way, and the public surface is small and light."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

import gran
from gran import fingerprint

NUMERICS = {"networks", "granularity", "complexity"}
MAY_IMPORT = {
    **{name: set() for name in (*NUMERICS, "datasets")},
    "studies": {*NUMERICS, "datasets"},
    "report": {*NUMERICS, "datasets", "studies"},
    "pipeline": {"datasets"},
    "commands": {"datasets", "studies", "report", "pipeline"},
    "cli": {"commands", "studies"},
}


def layer(path):
    return path.relative_to(fingerprint.ROOT).parts[0].removesuffix(".py")


def test_imports_run_one_way():
    for path in fingerprint.ROOT.rglob("*.py"):
        used = {
            name.split(".")[1]
            for name in fingerprint.imports(ast.parse(path.read_text()))
            if "." in name
        }
        allowed = MAY_IMPORT.get(layer(path), {"cli"} if path.stem == "__main__" else set())
        assert used & MAY_IMPORT.keys() <= allowed | {layer(path)}, path


def test_numerics_print_nothing_and_open_nothing():
    for path in (p for p in fingerprint.ROOT.rglob("*.py") if layer(p) in NUMERICS):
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
    copy = shutil.copytree(
        fingerprint.ROOT, tmp_path / "gran", ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "networks/__pycache__").touch()  # a file in the folder's place stops even root
    (tmp_path / "blocked").touch()
    home = str(tmp_path / ("home" if user_cache else "blocked"))
    code = "from gran.networks.activation import *; tanh_in_place(x := np.ones(1)); print(x[0])"
    environment = os.environ | {"HOME": home, "XDG_CACHE_HOME": home}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert float(output) == pytest.approx(0.761594156)
    assert any(tmp_path.rglob("*.nbi")) == user_cache
