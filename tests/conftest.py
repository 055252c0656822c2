import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from gran.cli import main
from gran.installation import collect_garbage_rarely, user_cache

collect_garbage_rarely()
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["GRAN_OFFLINE"] = "1"  # no test reaches an outside host
os.environ["GRAN_JOBS"] = "1"
if mirror := os.environ.get("GRAN_DATA_DIR"):
    os.environ["GRAN_DATA_DIR"] = str(Path(mirror).resolve())

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    downloads = user_cache() / "data"
    os.environ["GRAN_CACHE_DIR"] = folder = tempfile.mkdtemp(prefix="gran-tests-")
    if os.environ.get("GRAN_BOOK") and downloads.is_dir():  # that book was built with them
        shutil.copytree(downloads, Path(folder, "data"))
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "mirror" in item.fixturenames:
            item.add_marker("mirror")
    # One worker builds the book and tests it, so that no other waits for that build.
    items.sort(key=lambda item: "book" not in item.fixturenames)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a browser, a kernel or a cluster."""
    return min(os.cpu_count() + 1, 8)


def pytest_make_parametrize_id(val, argname):
    # Packed files hold the time of their packing, and every worker must collect the same ids.
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("GRAN_DATA_DIR"):
        pytest.skip("needs the original data files in GRAN_DATA_DIR")
    return Path(os.environ["GRAN_DATA_DIR"])


@pytest.fixture(scope="session")
def command():
    """Run gran as a user would, in a process of its own."""

    def run(*words, **options):
        line = [sys.executable, "-m", "gran", *map(str, words)]
        return subprocess.run(line, capture_output=True, text=True, **options)

    return run


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run gran in this process. A DataFrame among the words becomes a CSV file."""
    import pandas as pd  # only once BLAS has been told its threads

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*words, status=0):
        for word in words:
            if isinstance(word, pd.DataFrame):
                word.to_csv("table.csv", index=False)
        words = ["table.csv" if isinstance(w, pd.DataFrame) else str(w) for w in words]
        code = main(words)
        out, err = capsys.readouterr()
        assert code == status, err
        if status == 2:
            assert (out, err.count("\n")) == ("", 1)
        return err if status else json.loads(out) if "--json" in words else " ".join(out.split())

    return run


@pytest.fixture(scope="session")
def book(command, tmp_path_factory):
    """The whole book at --quick size, or the full build that GRAN_BOOK names."""
    if built := os.environ.get("GRAN_BOOK"):
        return Path(built).resolve()
    base = tmp_path_factory.getbasetemp()
    out = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "book"
    with FileLock(out.with_suffix(".lock")):
        done = command("build", "--quick", "--out", out)
    assert done.returncode == 0, done.stderr
    assert " warns: " not in done.stderr
    return out


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.02)

    return wait
