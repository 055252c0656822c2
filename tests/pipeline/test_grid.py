"""Grids of runs, on a toy chapter that logs each time that it runs."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pandas as pd
import pytest

from gran.errors import InputError, RunError
from gran.files import write
from gran.installation import BOOK_SOURCES
from gran.pipeline import render
from gran.pipeline.grid import _folders, _without_folders, run_grid
from gran.report import page as report

NOTEBOOK = """# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # Share

# %% tags=["parameters"]
n: int = 2  # eaters
word: str = "cake"  # what they eat

# %%
import os, time
import pandas as pd
from gran import user_code
from gran.report import page
from gran.report.verdicts import weigh
from gran.text import percent

with open("log", "a") as log:
    print(n, file=log)
if n == 7 and os.path.exists("hang"):
    time.sleep(300)
page.results(percent, share=(1 / n, "Each one's part"))
page.results(word=word[-10:], whole=sum([1 / n] * n))
if word.endswith(".py:f"):
    page.results(size=user_code.load(word)())
page.table("thesis-table-1", pd.DataFrame({"share": [1 / n]}), "The share.")
big = weigh("The share", 1 / n, above=0.3)
page.claim("thesis-big", statement="It is big.", where="", criterion="", verdict=big)
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = {
        "_toc.yml": b"format: jb-book\nroot: notebooks/a/share",
        "notebooks/a/share.py": NOTEBOOK.encode(),
    }
    write(render.one_page_files(BOOK_SOURCES, Path("none")) | own, tmp_path / "sources")
    out, log = tmp_path / "out", tmp_path / "log"

    def run(*varied, force=False, **given):
        """The values of n that were really run."""
        log.write_text("")
        run_grid("share", given, varied, out, jobs=2, force=force, sources=tmp_path / "sources")
        return sorted(log.read_text().split())

    def without_sphinx():
        monkeypatch.setattr(render, "jupyter_book", lambda folder: None)

    return SimpleNamespace(run=run, out=out, log=log, without_sphinx=without_sphinx)


def test_a_grid_is_compared_and_a_failure_loses_no_other_run(toy):
    with pytest.raises(RunError, match="1 of the 4 runs failed, first n=0"):
        toy.run(("n", ["2", "0", "4", "4", "10"]), word="<b>pie</b>")
    runs = pd.read_csv(toy.out / "runs.csv", index_col="folder")
    assert list(runs) == ["n", "share", "word", "whole", "thesis-big", "failure"]
    assert runs["share"].dropna().to_dict() == {"n=2": 0.5, "n=4": 0.25, "n=10": 0.1}
    assert "ZeroDivisionError" in runs.loc["n=0", "failure"]
    record = json.loads((toy.out / "n=4/run.json").read_text())
    assert record["parameters"] == {"n": 4, "word": "<b>pie</b>"}
    assert (record["results"]["share"], record["verdicts"]) == (
        0.25,
        {"thesis-big": "does not hold"},
    )
    assert {"gran", "numpy", "Python"} <= record["versions"].keys()

    page = (toy.out / "html/index.html").read_text("utf-8")
    assert "ZeroDivisionError" in page
    assert "--vary n 2 0 4 10" in page
    assert "<b>pie" not in page
    assert str(toy.out) not in page
    titles = {re.search("<title>(.*)</title>", p.read_text())[1] for p in toy.out.glob("html/n=*")}
    assert len(titles) == 3
    for n in (2, 4):
        table = toy.out / f"html/downloads/n={n}/thesis-table-1.csv"
        assert pd.read_csv(table)["share"].item() == 1 / n

    scope = {}  # the downloaded notebook needs no file
    with report.recording():
        for cell in nbformat.read(toy.out / "html/downloads/runs.ipynb", 4).cells:
            exec(cell.source if cell.cell_type == "code" else "", scope)
    plotted = scope["moved_by"]("n", scope["numbers"])
    assert plotted.to_dict("list") == {"share": [50, 25, 10]}
    assert scope["labels"]["share"] == "Each one's part (%)"
    assert list(scope["changing"]) == ["thesis-big"]


def test_a_users_module_is_watched_and_its_folder_is_on_no_page(toy, tmp_path):
    code = {"my.py": b"from sizes import SIZE\ndef f(): return SIZE", "sizes.py": b"SIZE = 1"}
    write(code, folder := tmp_path / "secret_client")
    words = ("word", [f"{folder}/my.py:f", f"{folder}/absent.py:f"])
    with pytest.raises(RunError, match="1 of the 2"):
        toy.run(words)
    for path in (path for path in toy.out.glob("html/**/*") if path.is_file()):
        assert b"secret_client" not in path.read_bytes() + bytes(path), path
    assert str(folder) in next(toy.out.glob("word=my*/notebook/share.ipynb")).read_text()

    toy.without_sphinx()
    words[1].pop()
    assert toy.run(words) == []
    (folder / "sizes.py").write_text("SIZE = 22")
    assert toy.run(words) == ["2"]
    assert pd.read_csv(toy.out / "runs.csv")["size"].item() == 22
    assert toy.run(words, force=True) == ["2"]

    (toy.out.parent / "sources/notebooks/a/other.py").write_text(NOTEBOOK)
    with pytest.raises(InputError, match="holds a rerun of share"):
        run_grid("other", {}, [("n", ["1"])], toy.out, sources=tmp_path / "sources")


def test_a_killed_grid_resumes_and_keeps_what_was_edited(toy, wait_for):
    toy.without_sphinx()
    Path("hang").touch()
    script = (
        "from pathlib import Path; from gran.pipeline.grid import run_grid;"
        "run_grid('share', {}, [('n', [2, 7])], Path('out'), jobs=2, sources=Path('sources'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as run:
        wait_for(lambda: (toy.out / "n=2/run.json").exists() and "7" in toy.log.read_text())
        os.kill(run.pid, signal.SIGKILL)
    Path("hang").unlink()
    (toy.out / "runs.csv").write_text("mine")
    (toy.out / "n=2/notes.txt").write_text("mine")
    assert toy.run(("n", ["2", "7"])) == ["7"]
    assert toy.run(("n", ["2", "7"]), ("word", ["cake"])) == []
    assert [path.read_text() for path in toy.out.glob("runs-edited-*")] == ["mine"]
    assert (toy.out / "n=2/notes.txt").exists()
    unchanged = nbformat.read(toy.out / "n=2+word=cake/notebook/share.ipynb", 4)
    assert "the book's own parameters" in unchanged.cells[0].source


@pytest.mark.parametrize(
    ("varied", "given", "message"),
    [
        ([("n", ["1", "two"])], {}, "n cannot be 'two'"),
        ([("wrod", ["a"])], {}, "did you mean 'word'"),
        ([("n", [])], {}, "needs the values"),
        ([("n", ["1"]), ("n", ["2"])], {}, "set twice"),
        ([("n", ["1"])], {"n": "2"}, "set twice"),
        ([("n", range(77)), ("word", "abcdefghijklm")], {}, "1,001 runs"),
    ],
)
def test_values_are_checked_before_anything_runs(toy, varied, given, message):
    with pytest.raises(InputError, match=message):
        toy.run(*varied, **given)
    assert not toy.out.exists()


def test_folders_are_readable_safe_and_distinct():
    assert list(_folders({"sizes": [[3, 9]], "e": [-0.5, None]})) == [
        "sizes=3_9+e=-0.5",
        "sizes=3_9+e=null",
    ]
    names = _folders({"file": ["../a", "a", "A", "a" * 300, "a" * 301, "é", "ü", "a/.."]})
    assert len({name.lower() for name in names}) == 8
    assert all("/" not in name and len(name) < 100 for name in names)


def test_files_of_one_name_are_told_apart_without_their_folders(tmp_path):
    files = [str(tmp_path / name) for name in ("east/a.csv", "west/a.csv", "b.csv")]
    assert _without_folders(files) == ["1/a.csv", "2/a.csv", "b.csv"]
