"""The pipeline on a toy book, whose notebooks log each time that they run."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import jupytext
import nbformat
import psutil
import pytest
from jupyter_cache import get_cache
from nbformat.v4 import new_code_cell, new_notebook

from gran.errors import InputError, RunError
from gran.files import write
from gran.installation import BOOK_SOURCES
from gran.pipeline import book, render
from gran.pipeline.chapters import read_chapter, read_chapters
from gran.pipeline.execute import ONE_THREAD, Job, execute
from gran.pipeline.reruns import rerun

NOTEBOOK = """# ---
# jupyter:
#   kernelspec: {{name: python3, language: python, display_name: Python 3}}
#   gran: {{quick: {{n: 5}}}}
# ---

# %% [markdown]
# # Case
#
# It doubles a number, as [the first](one.py) does.

# %% tags=["parameters"]
n: int = {n}  # a number

# %%
import os
with open({log!r}, "a") as log:
    print(n, os.environ["OPENBLAS_NUM_THREADS"], file=log)
text = f"Twice is {{2 * n}}."
display({{"text/plain": text}}, metadata={{"scrapbook": {{"name": "twice"}}}}, raw=True)
"""
TOC = "format: jb-book\nroot: book/index\nchapters: [{file: notebooks/one}, {file: notebooks/two}]"
INDEX = "# Toy\n{glue:text}`../notebooks/one.py::twice:` {glue:text}`../notebooks/two.py::twice:`"


class Toy:
    def __init__(self, folder):
        self.sources, self.log = folder / "sources", folder / "log"
        self.out = self.sources / "_build"
        files = {
            "_toc.yml": TOC,
            "book/index.md": INDEX,
            "notebooks/one.py": NOTEBOOK.format(n=1, log=str(self.log)),
            "notebooks/two.py": NOTEBOOK.format(n=21, log=str(self.log)),
        }
        own = {name: text.encode() for name, text in files.items()}
        write(render.one_page_files(BOOK_SOURCES, Path("notebooks/complexity")) | own, self.sources)

    def edit(self, name, old, new):
        path = self.sources / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def build(self, *names, **options):
        """The lines that this build logged."""
        self.log.write_text("")
        book.build(names, self.out, jobs=2, sources=self.sources, **options)
        return sorted(self.log.read_text().splitlines())

    def plain_build(self):
        self.log.write_text("")
        line = [Path(sys.executable).with_name("jupyter-book"), "build", "-W", "."]
        done = subprocess.run(line, cwd=self.sources, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return self.log.read_text().splitlines()

    def cached(self, name):
        """What Jupyter Book would render for this chapter."""
        source = jupytext.read(self.sources / "notebooks" / f"{name}.py")
        return str(get_cache(self.out / ".jupyter_cache").merge_match_into_notebook(source)[1])

    def pages(self):
        html = self.out / "html"
        # Sphinx adds a checksum to the address of a style sheet that was there when it began.
        return {
            path.relative_to(html).as_posix(): re.sub(r"\?v=\w+", "", path.read_text("utf-8"))
            for path in html.rglob("*.html")
        }


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Without Sphinx, which is slow."""

    def no_pages(folder):
        write({"index.html": (folder / "notebooks/one.py").read_bytes()}, folder / "_build/html")

    monkeypatch.setattr(render, "jupyter_book", no_pages)
    return Toy(tmp_path)


def test_only_what_changed_runs_again(toy):
    assert toy.build() == ["1 1", "21 1"]
    assert "Twice is 42." in toy.cached("two")
    toy.edit("notebooks/two.py", "It doubles", "It multiplies")
    toy.edit("notebooks/two.py", "import os", "import os  # a comment")
    assert toy.build() == []
    assert "Twice is 42." in toy.cached("two")
    toy.edit("notebooks/two.py", "= 21", "= 22")
    assert toy.build() == ["22 1"]
    assert toy.build("one", force=True) == ["1 1"]
    for name in ("one", "two"):
        toy.edit(f"notebooks/{name}.py", "2 * n", "3 * n")
    assert toy.build("one") == ["1 1"]
    assert "Twice is 3." in toy.cached("one")
    assert "Not run" in toy.cached("two")


def test_damaged_caches_are_made_again(toy):
    toy.build("one")
    (saved,) = (toy.out / ".gran/chapters").iterdir()
    saved.write_bytes(saved.read_bytes()[:-9])
    assert toy.build("one") == ["1 1"]
    (toy.out / ".jupyter_cache/global.db").write_text("damaged")
    (mine := toy.out / ".jupyter_cache/notes.txt").write_text("mine")
    assert toy.build("one") == []
    assert "Twice is 2." in toy.cached("one")
    assert mine.exists()


def test_a_draft_among_the_notebooks_is_in_nobodys_way(toy):
    drafts = {"notebooks/a/__init__.py": b"", "notebooks/a/one.py": b"x = 1"}
    write(drafts, toy.sources)
    assert list(read_chapters(toy.sources, unlisted=True)) == ["one", "two"]
    assert read_chapter(toy.sources, "one").path == "notebooks/one"
    with pytest.raises(InputError, match="needs a Markdown cell"):
        read_chapter(toy.sources, "__init__")


def test_data_that_arrives_reruns_only_the_chapters_that_looked_for_it(toy, mirror, monkeypatch):
    look = "from gran.datasets.registry import missing_sets\nmissing_sets([{!r}])\nimport os"
    toy.edit("notebooks/one.py", "import os", look.format("card1"))
    toy.edit("notebooks/two.py", "import os", look.format("servo"))
    monkeypatch.delenv("GRAN_DATA_DIR")
    assert toy.build() == ["1 1", "21 1"]
    assert toy.build() == []
    monkeypatch.setenv("GRAN_DATA_DIR", str(mirror))
    assert toy.build() == ["1 1"]


def test_a_failure_names_chapter_cell_and_error_and_keeps_the_book(toy):
    toy.build("one")
    before = toy.pages()
    for fault, error in (("1 / 0", "ZeroDivisionError"), ("raise SystemExit(0)", "SystemExit")):
        toy.edit("notebooks/one.py", "# %%\n", f"# %%\n{fault}\n")
        with pytest.raises(RunError, match=f"one failed in code cell 2: {error}"):
            toy.build("one")
    assert toy.pages() == before


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("_toc.yml", "notebooks/two", "two", "lists two"),
        ("notebooks/two.py", "gran: {", "gran: {fold: [rows], ", "two.*'fold'"),
    ],
)
def test_a_wrong_entry_or_setting_is_named(toy, file, old, new, cause):
    toy.edit(file, old, new)
    with pytest.raises(InputError, match=cause):
        toy.build()


def test_a_misspelt_quote_and_a_broken_link_fail_the_build(tmp_path):
    toy = Toy(tmp_path)
    toy.edit("book/index.md", "one.py::twice:`", "one.py::thrice:` [this](nowhere.py)")
    with pytest.raises(RunError, match=r"(?s)(?=.*thrice)(?=.*nowhere)"):
        toy.build("one")


def test_plain_jupyter_book_and_gran_take_turns(tmp_path):
    toy = Toy(tmp_path)
    (toy.sources / "notebooks/one.ipynb").write_text("{}")  # as Jupytext leaves beside a source
    write({".venv/library.py": b"raise RuntimeError"}, toy.sources)  # and no chapter
    toy.build("one")
    ours = toy.pages()
    assert "Twice is 2." in ours["book/index.html"]
    assert "(not run)" in ours["book/index.html"]
    (toy.out / "html/notes.txt").write_text("mine")
    assert toy.plain_build() == []
    assert toy.pages() == ours

    toy.edit("notebooks/one.py", "2 * n", "3 * n")  # Jupyter Book executes what its cache lacks
    assert toy.plain_build() == ["1 1"]
    assert "Twice is 3." in toy.pages()["book/index.html"]
    toy.build(quick=True)
    assert toy.pages().keys() == ours.keys()
    assert not list(toy.out.rglob("*-edited-*"))
    assert (toy.out / "html/notes.txt").read_text() == "mine"

    assert toy.plain_build() == []  # the sources are as before, but the outputs are new
    assert toy.pages()["book/index.html"].count("Twice is 15.") == 1


def test_a_published_book_links_each_page_to_its_source(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAN_REPOSITORY", "https://example.org/a/b@v1")
    (toy := Toy(tmp_path)).build()
    for path in ("book/index.md", "notebooks/one.py"):
        html = (toy.out / "html" / path).with_suffix(".html").read_text("utf-8")
        assert f'href="https://example.org/a/b/blob/v1/{path}"' in html
    monkeypatch.delenv("GRAN_REPOSITORY")
    assert toy.build() == []
    assert "example.org" not in (toy.out / "html/notebooks/one.html").read_text("utf-8")


def test_a_rerun_is_a_notebook_that_stands_alone(tmp_path):
    toy = Toy(tmp_path)
    toy.edit("notebooks/two.py", "# It doubles", "# ![A picture](picture.png) It doubles")
    shutil.copy(BOOK_SOURCES / "book/_static/accuracy.png", toy.sources / "notebooks/picture.png")
    toy.edit("notebooks/two.py", "display({", "for _ in range(2): display({")  # glued twice
    page = rerun("two", {"n": "4"}, tmp_path / "mine", sources=toy.sources)
    assert "Twice is 8." in page.read_text("utf-8")
    assert "gran run two -p n 4" in page.read_text("utf-8")
    assert not (tmp_path / "mine/.jupyter_cache").exists()
    path = tmp_path / "mine/notebook/two.ipynb"
    assert path.read_bytes() == (page.parent / "downloads/two.ipynb").read_bytes()
    nbformat.validate(notebook := nbformat.read(path, 4))
    title, version, parameters, _ = notebook.cells
    assert title.source.endswith("as the first does.")
    assert f"gran {notebook.metadata.gran.version}" in version.source
    assert "| n | 4 | 21 | a number |" in title.source
    assert json.loads((tmp_path / "mine/run.json").read_text())["parameters"] == {"n": 4}
    assert parameters.source == "n: int = 4  # a number"

    papermill = [sys.executable, "-m", "papermill", path, "-", "-p", "n", "50"]
    environment = os.environ | {"JUPYTER_PATH": f"{sys.prefix}/share/jupyter"}
    assert "Twice is 100." in subprocess.check_output(papermill, text=True, env=environment)


def test_a_module_on_a_chapters_own_path_is_watched_even_during_the_run(toy):
    (mine := toy.sources / "mine.py").write_text("STEP = 1")
    load = f"import os, sys\nsys.path.append({str(toy.sources)!r})\nimport mine"
    toy.edit("notebooks/one.py", "import os", load)
    toy.edit("notebooks/one.py", "2 * n", "mine.STEP")
    assert [toy.build("one"), toy.build("one")] == [["1 1"], []]
    mine.write_text("import os, time; time.sleep(1); os.utime(__file__); STEP = 22")
    assert [toy.build("one"), toy.build("one")] == [["1 1"], ["1 1"]]
    assert "Twice is 22." in toy.cached("one")


def test_a_chapter_imports_from_the_current_folder_which_shadows_no_library(toy, monkeypatch):
    monkeypatch.chdir(toy.sources)
    write({"mine.py": b"STEP = 7", "yaml.py": b"raise RuntimeError"}, toy.sources)
    toy.edit("notebooks/one.py", "import os", "import os, mine, yaml")
    toy.edit("notebooks/one.py", "2 * n", "mine.STEP")
    toy.build("one")
    assert "Twice is 7." in toy.cached("one")
    assert toy.build("one") == []


def test_a_kernel_that_dies_is_named(toy):
    toy.edit("notebooks/one.py", "import os", "import os; os._exit(1)")
    with pytest.raises(RunError, match="one: the kernel died"):
        toy.build("one")


def test_a_rerun_does_not_replace_that_of_another_chapter(toy, tmp_path, monkeypatch):
    monkeypatch.setattr(render, "jupyter_book", lambda folder: None)
    rerun("one", {}, tmp_path / "mine", sources=toy.sources)
    with pytest.raises(InputError, match="holds a rerun of one"):
        rerun("two", {}, tmp_path / "mine", sources=toy.sources)
    assert [path.name for path in tmp_path.glob("mine/notebook/*.ipynb")] == ["one.ipynb"]


@pytest.mark.parametrize(
    ("stop", "starting"), [(signal.SIGINT, False), (signal.SIGINT, True), (signal.SIGKILL, False)]
)
def test_a_stopped_build_keeps_the_book_and_leaves_no_kernel(toy, wait_for, stop, starting):
    toy.build("one")
    before = toy.pages()
    toy.log.write_text("")
    toy.edit("notebooks/one.py", "text = ", "import time; time.sleep(300)\ntext = ")
    script = (
        "import signal, sys; from pathlib import Path; from gran.pipeline.book import build\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: build(['one'], Path(sys.argv[1]), sources=Path(sys.argv[2]))\n"
        "except KeyboardInterrupt: pass"
    )
    line = [sys.executable, "-c", script, toy.out, toy.sources]
    with tempfile.TemporaryDirectory() as scratch:  # pytest's own is too long to be used
        environment = os.environ | {"TMPDIR": scratch}
        with psutil.Popen(line, stderr=subprocess.PIPE, text=True, env=environment) as run:

            def kernels():
                with suppress(psutil.Error):
                    return [p for p in run.children(True) if "ipykernel_launcher" in p.cmdline()]

            wait_for(kernels if starting else toy.log.read_text)
            children = run.children(recursive=True)
            run.send_signal(stop)
            said = run.communicate(timeout=30)[1]  # which ends when the kernel's end closes too
        if stop == signal.SIGINT:
            assert said.splitlines()[-1] == "1 of 2 chapters to run"
            assert not any(Path(scratch).iterdir())

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_for(lambda: not any(map(alive, children)), 30)
    assert toy.pages() == before


def test_the_cache_keeps_more_notebooks_than_its_own_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("jupyter_cache.cache.main.DEFAULT_CACHE_LIMIT", 2)  # in place of 1,000
    notebooks = {f"{k}.ipynb": new_notebook(cells=[new_code_cell(str(k))]) for k in range(3)}
    render._fill_cache(tmp_path, notebooks)
    assert {record.uri for record in get_cache(tmp_path).list_cache_records()} == notebooks.keys()


def test_a_long_tmpdir_and_a_cp1252_pipe_with_odd_signs_in_the_folder(command, tmp_path):
    (long := tmp_path / ("d" * 120)).mkdir()
    environment = os.environ | {"TMPDIR": str(long), "PYTHONIOENCODING": "cp1252"}
    out = tmp_path / "Dvořák a%20b?"
    done = command("run", "background", "--quick", "--out", out, env=environment, encoding="cp1252")
    assert done.returncode == 0, done.stderr
    assert all(re.match(r"\[1/1\]|Rendering|    back", s) for s in done.stderr.splitlines())
    assert "<pre>gran run background --quick</pre>" in (out / "html/index.html").read_text("utf-8")


def test_a_progress_file_that_is_locked_fails_no_chapter(toy, tmp_path):
    (locked := tmp_path / "status").mkdir()  # like an open file on Windows, it will not give way
    write = "from gran.studies.progress import _StatusFile\n"
    write += f"_StatusFile({str(locked)!r}).write('half')\nimport os"
    toy.edit("notebooks/one.py", "import os", write)
    job = Job(read_chapter(toy.sources, "one"), {"n": 4}, tmp_path / "ran")
    assert "Twice is 8." in str(execute(job, locked, tmp_path, ONE_THREAD).cells)


STEPS = {"_fill_cache": render._fill_cache, "jupyter_book": render.jupyter_book}


@pytest.mark.parametrize(("step", "room"), [("_fill_cache", 2000), ("jupyter_book", 50_000)])
def test_a_disk_that_fills_is_one_line(toy, monkeypatch, step, room):
    resource = pytest.importorskip("resource")
    limits, do = resource.getrlimit(resource.RLIMIT_FSIZE), STEPS[step]

    def cramped(*arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            do(*arguments)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    monkeypatch.setattr(render, step, cramped)
    with pytest.raises(RunError, match=r"\Athe pages cannot be written: (disk I/O|File too).*\Z"):
        toy.build("one")
