"""The package's shape: imports run one way, and the public surface is small and light."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import gran
from gran import cache_keys
from gran.installation import BOOK_SOURCES, PACKAGE
from gran.pipeline.chapters import read_chapters

NUMERICS = {"networks", "granularity", "complexity"}
METHODS = {*NUMERICS, "datasets"}
MAY_IMPORT = {
    **{name: set() for name in METHODS},
    "studies": METHODS,
    "tables": METHODS,
    "tools.tolerances": {*METHODS, "studies", "tables"},
    "tools.difficulty": {*METHODS, "studies", "tables"},
    "report": {"datasets"},
    "pipeline": {"datasets", "report"},
    "cli": {"datasets", "studies", "tables", "tools.tolerances", "tools.difficulty", "pipeline"},
}
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or not path.name.startswith("_")
}


def room(module):
    return next((name for name in MAY_IMPORT if f"{module}.".startswith(f"gran.{name}.")), None)


def imported_by(module):
    names = cache_keys.read(FILES[module].read_bytes())[1]
    return {name if name in FILES else name.rpartition(".")[0] for name in names} & FILES.keys()


def test_imports_run_one_way_and_in_no_circle():
    imports = {module: imported_by(module) for module in FILES}
    for module, used in imports.items():
        allowed = MAY_IMPORT.get(room(module), set())
        assert set(map(room, used)) <= allowed | {room(module), None}, module
    TopologicalSorter(imports).prepare()  # raises on a circle


def test_the_two_studies_run_without_the_tools():
    for chapter in read_chapters(BOOK_SOURCES, unlisted=True).values():
        if "your_data" not in chapter.path:
            code = "\n".join(cell.source for cell in chapter.code_cells)
            public = {f"gran.{name}" for name in re.findall(r"\bgran\.(\w+)", code)}
            reached = cache_keys.sources((cache_keys.read(code)[1] - {"gran"}) | public)
            assert not [name for name in reached.values() if "gran.tools" in name], chapter.name


def test_no_public_name_leads_to_a_figure():
    """Or an edit to a figure would retrain what a notebook's functions train."""
    assert "report" not in set(map(room, cache_keys.sources(["gran"]).values()))


def test_the_libraries_that_we_import_are_declared(root):
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    lines = project["dependencies"] + extras["dask"] + extras["parquet"]
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    paths = [*FILES.values(), *root.glob("notebooks/**/*.py"), *root.glob("book/_ext/*.py")]
    tops = {name.split(".")[0] for path in paths for name in cache_keys.read(path.read_bytes())[1]}
    owners = packages_distributions()
    imported = {canonicalize_name(owners[top][0]) for top in tops & owners.keys() - {"gran"}}
    assert imported - declared == set()
    assert declared - imported == {"ipykernel", "jupyter-book", "sphinx-mathjax-offline"}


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
    for path in (path for module, path in FILES.items() if room(module) in NUMERICS):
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
