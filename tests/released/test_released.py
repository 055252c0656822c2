"""What each release offered still works, and what it stored still opens. See record.py."""

import inspect
import json
import pickle
import pkgutil
import re
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gran
from gran import parameters
from gran.cli import parser
from gran.datasets.registry import missing_sets
from gran.installation import BOOK_SOURCES
from gran.pipeline.chapters import read_chapters

HERE = Path(__file__).parent
SURFACES = {
    release: json.loads((HERE / release / "surface.json").read_text("utf-8"))
    for release in ("a6878c0", "d27c5b9")
}
CHAPTERS = read_chapters(BOOK_SOURCES, unlisted=True)
# Defaults that were changed on purpose. The changelog names each.
NEW_DEFAULTS = {"steadiness": {"repeats": 32}}
# These took only a fixed list of further keywords, so a new one cannot clash with a user's.
FIXED_KEYWORDS = {"gran.report.verdicts.weigh"}
# Only gran constructs its answers. Their documented attributes have a test of their own.
ANSWERS = {"gran.Tolerances", "gran.Difficulty"}
each_release = pytest.mark.parametrize("release", SURFACES)


@pytest.fixture
def folders(release, tmp_path):
    with tarfile.open(HERE / release / "folders.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.mark.parametrize(
    ("release", "name"),
    [(k, name) for k, one in SURFACES.items() for name in one["signatures"] if name not in ANSWERS],
)
def test_arguments_keep_their_names_order_and_defaults(release, name):
    now = list(inspect.signature(pkgutil.resolve_name(name)).parameters.values())
    then = SURFACES[release]["signatures"][name]
    if then and then[-1][1] == "VAR_KEYWORD":  # it stays last, so new arguments go before it
        assert now.pop().kind.name == "VAR_KEYWORD"
        then = then[:-1]
        keywords = [p for p in now[len(then) :] if p.kind is not p.POSITIONAL_ONLY]
        assert not keywords or name in FIXED_KEYWORDS
    found = [[p.name, p.kind.name, repr(p.default).partition(" at 0x")[0]] for p in now]
    assert found[: len(then)] == then
    assert all(p.default is not p.empty for p in now[len(then) :])


@each_release
def test_flags_and_parameter_types_are_there(release, capsys):
    for name, flags in SURFACES[release]["flags"].items():
        with pytest.raises(SystemExit):
            parser().parse_args([name, "--help"])
        assert set(flags) <= set(re.findall(r"-[a-z-]+", capsys.readouterr().out))
    assert set(SURFACES[release]["parameter_types"]) <= set(vars(parameters))


@each_release
def test_chapters_keep_their_parameters_and_defaults(release):
    chapters = SURFACES[release]["chapters"]
    assert len(chapters) >= 32
    for name, released in chapters.items():
        CHAPTERS[name].values(given=released)  # the old values are still accepted
        values = released | NEW_DEFAULTS.get(name, {})
        assert CHAPTERS[name].values() | values == CHAPTERS[name].values(), name
        assert CHAPTERS[name].values(given=values) == CHAPTERS[name].values(), name
    assert CHAPTERS["experiment"].path == "notebooks/granularity/experiment"
    assert CHAPTERS["experiment"].values(given=chapters["boston"])["epsilon"] == -40


@pytest.mark.parametrize("release", ["d27c5b9"])
@pytest.mark.filterwarnings("ignore:Column")
def test_answers_keep_their_attributes(release, folders):
    table = pd.read_csv(folders / "table.csv")
    X = table[["u", "v"]]
    for one in (
        gran.tolerances(None, X, table["y"], within=0.5),
        gran.difficulty(X, table["label"]),
    ):
        assert set(SURFACES[release]["attributes"][type(one).__name__]) <= set(dir(one))


def keys_of(value, prefix=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, prefix)}
    if isinstance(value, dict):
        inner = (keys_of(item, f"{prefix}{name}.") for name, item in value.items())
        return {prefix + name for name in value}.union(*inner)
    return set()


@each_release
@pytest.mark.parametrize("which", [0, 1], ids=["allocate", "complexity"])
def test_json_keeps_its_keys(cli, release, folders, which):
    words, answer = SURFACES[release]["json"][which]
    assert keys_of(answer) <= keys_of(cli(*words, "--json"))


@each_release
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_pickles_give_the_answers_that_they_gave(release):
    stored = pickle.loads((HERE / release / "objects.pickle").read_bytes())
    X = pd.DataFrame(stored["X"])
    for model, method, answer in stored["answers"]:
        assert isinstance(model, getattr(gran, type(model).__name__))
        np.testing.assert_allclose(getattr(model, method)(X), answer, rtol=1e-6, atol=1e-9)
    assert isinstance(stored["allocation"], gran.Allocation)
    assert np.log(stored["allocation"].sigma).sum() == pytest.approx(-5)


def test_every_page_is_at_its_address(book):
    for address in SURFACES["d27c5b9"]["pages"]:
        assert (book / "html" / address).is_file(), address


@each_release
def test_every_anchor_result_and_claim_is_there(book, release):
    surface = SURFACES[release]
    absent = {anchor for anchor, name in surface["anchors"].items() if name in missing_sets()}
    for anchor, name in surface["anchors"].items():
        page = (book / "html" / f"{CHAPTERS[name].path}.html").read_text("utf-8")
        assert page.count(f' id="{anchor}"') == 1, anchor
    claims = pd.read_csv(book / "results/claims.csv")
    assert set(surface["claims"]) <= set(claims["id"])
    for file, columns in surface["columns"].items():
        if file.removesuffix(".csv") not in absent:
            assert list(pd.read_csv(book / "results" / file))[: len(columns)] == columns, file


COMMANDS = {
    "book": ("build", "background", "--quick", "--out"),
    "rerun": ("run", "background", "--out"),
    "report": ("allocate", "table.csv", "--target", "y", "--report"),
    "hard": ("complexity", "table.csv", "--target", "label", "--report"),
    "grid": ("run", "boolean", "--quick", "--vary", "seed", "0", "--out"),
}


@pytest.mark.parametrize(
    ("release", "folder"),
    [*(("a6878c0", k) for k in ("book", "rerun", "report")), *(("d27c5b9", k) for k in COMMANDS)],
)
def test_an_old_folder_can_be_written_again(cli, release, folders, folder):
    out = folders / folder
    before = {*out.glob("[rn]*/*"), *out.glob("*=*/[rn]*/*"), *out.glob("run*")}
    before.discard(out / "notebook/table")  # the old report's copy of the data goes with it
    records = {path: json.loads(path.read_bytes()) for path in out.rglob("run.json")}
    columns = {path: set(pd.read_csv(path)) for path in out.glob("runs.csv")}
    (out / "html/notes.txt").write_text("mine")
    min(out.glob("**/results/*.csv")).write_text("my edit")
    cli(*COMMANDS[folder], folder)
    assert all(path.exists() for path in before)
    assert (out / "html/index.html").is_file()
    assert (out / "html/notes.txt").read_text() == "mine"
    assert [path.read_text() for path in out.rglob("*-edited-*")] == ["my edit"]
    for path, record in records.items():
        record["versions"] = {"gran": None}  # libraries come and go
        assert keys_of(record) <= keys_of(json.loads(path.read_bytes()))
    assert all(names <= set(pd.read_csv(path)) for path, names in columns.items())
    if folder == "book":  # the claims of chapters that were not run are all listed
        claims = pd.read_csv(out / "results/claims.csv")
        assert set(SURFACES[release]["claims"]) <= set(claims["id"])
        assert claims[["claim", "where", "criterion"]].notna().all(axis=None)
