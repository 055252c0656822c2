"""The pipeline on a toy book, whose one notebook logs each time that it runs."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from gran import fingerprint
from gran.errors import RunError
from gran.pipeline import render
from gran.pipeline.build import build
from gran.pipeline.chapters import read_chapters

NOTEBOOK = """# %% [markdown]
# # Method

# %% tags=["parameters"]
n: int = 1  # a number

# %%
import os
with open({log!r}, "a") as log:
    print(n, os.environ["OPENBLAS_NUM_THREADS"], file=log)
record = {{"kind": "results", "values": {{"twice": str(2 * n)}}}}
display({{"application/vnd.gran+json": record}}, raw=True)
"""
PAGE = """---
gran: {{notebook: method, parameters: {{n: {n}}}}}
---
# Case
Twice is {{result}}`twice`."""


class Toy:
    def __init__(self, folder):
        self.sources, self.out, self.log = folder / "sources", folder / "out", folder / "log"
        files = {
            "_config.yml": "execute: {execute_notebooks: 'off'}",
            "_toc.yml": "format: jb-book\nroot: index\nchapters: [{file: one}, {file: two}]",
            "book/index.md": "# Toy\nOne gave {result}`one/twice`.",
            "book/one.md": PAGE.format(n=1),
            "book/two.md": PAGE.format(n=21),
            "notebooks/method.py": NOTEBOOK.format(log=str(self.log)),
        }
        render.write({name: text.encode() for name, text in files.items()}, self.sources)

    def edit(self, name, old, new):
        path = self.sources / name
        path.write_text(path.read_text().replace(old, new))

    def build(self, *names, **options):
        """The lines that this build logged."""
        self.log.write_text("")
        build(names, self.out, jobs=2, sources=self.sources, **options)
        return sorted(self.log.read_text().splitlines())

    def page(self, name):
        return (self.out / "html" / name).read_text()


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Sphinx is slow and tested on the real book, so here the staged sources are the pages."""
    monkeypatch.setattr(
        render, "jupyter_book", lambda folder: shutil.copytree(folder, folder.with_name("html"))
    )
    return Toy(tmp_path)


def test_only_what_changed_runs_again(toy):
    assert toy.build() == ["1 1", "21 1"]
    assert "Twice is 42." in toy.page("two.ipynb")
    toy.edit("book/two.md", "Twice", "Double")
    toy.edit("notebooks/method.py", "import os", "import os  # a comment")
    assert toy.build() == []
    assert "Double is 42." in toy.page("two.ipynb")
    toy.edit("book/two.md", "21", "22")
    assert toy.build() == ["22 1"]
    assert toy.build("one", force=True) == ["1 1"]
    toy.edit("notebooks/method.py", "2 * n", "3 * n")
    assert toy.build("one") == ["1 1"]
    assert "One gave 3." in toy.page("index.md")
    assert "Not run" in toy.page("two.ipynb")


def test_a_failure_names_chapter_cell_and_error_and_keeps_the_book(toy):
    toy.build("one")
    before = toy.page("one.ipynb")
    for fault, error in (("1 / 0", "ZeroDivisionError"), ("raise SystemExit(0)", "SystemExit")):
        toy.edit("notebooks/method.py", "# %%\n", f"# %%\n{fault}\n")
        with pytest.raises(RunError, match=f"one failed in code cell 2: {error}"):
            toy.build("one")
    assert toy.page("one.ipynb") == before


def test_a_misspelt_result_and_a_broken_link_fail_the_build(tmp_path):
    toy = Toy(tmp_path)
    toy.edit("book/index.md", "one/twice", "one/thrice")
    with pytest.raises(RunError, match="one/thrice"):
        toy.build("one")
    toy.edit("book/index.md", "{result}`one/thrice`", "[this](#nowhere)")
    with pytest.raises(RunError, match="nowhere"):
        toy.build("one")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_keeps_the_book_and_leaves_no_kernel(toy, wait_for, stop):
    psutil = pytest.importorskip("psutil")
    toy.build("one")
    before = toy.page("one.ipynb")
    toy.log.write_text("")
    toy.edit("notebooks/method.py", "record = ", "import time; time.sleep(300)\nrecord = ")
    script = (
        "import signal, sys; from pathlib import Path; from gran.pipeline.build import build;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "build(['one'], Path(sys.argv[1]), sources=Path(sys.argv[2]))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, toy.out, toy.sources], stderr=subprocess.DEVNULL
    ) as run:
        wait_for(toy.log.read_text)
        children = psutil.Process(run.pid).children(recursive=True)
        os.kill(run.pid, stop)

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_for(lambda: not any(map(alive, children)), 30)
    assert toy.page("one.ipynb") == before


def test_missing_data_changes_the_key(toy):
    chapter = read_chapters(toy.sources)["one"]
    assert chapter.key({"n": 1}, {}) != chapter.key({"n": 1}, {"engine": "is missing"})


@pytest.mark.parametrize(
    ("file", "old", "new", "changes"),
    [
        ("networks/lm.py", "1e-3", "1e-2", True),
        ("networks/activation.py", "20.0", "19.0", True),
        ("datasets/sets.yml", "lb", "kg", True),
        ("datasets/shipped/ORIGINS.txt", "Set", "set", False),
        ("networks/lm.py", "Iterates that", "Steps that", False),
        ("report/style.py", "150", "100", False),
    ],
)
def test_the_key_follows_reachable_code_and_data_only(
    tmp_path, monkeypatch, file, old, new, changes
):
    def key(folder):
        monkeypatch.setattr(fingerprint, "ROOT", folder)
        return fingerprint.of_code.__wrapped__(
            "import gran.datasets.measured, gran as g; g.LMRegressor()"
        )

    copy = shutil.copytree(
        fingerprint.ROOT, tmp_path / "gran", ignore=shutil.ignore_patterns("__pycache__")
    )
    text = (copy / file).read_text()
    assert old in text
    (copy / file).write_text(text.replace(old, new))
    assert (key(fingerprint.ROOT) != key(copy)) == changes
