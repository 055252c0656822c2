"""The manual's examples run, and its tables keep up with the commands."""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import nbformat
import pytest

from gran.cli import COMMANDS


def blocks(root, page, *languages):
    text = (root / "book/manual" / f"{page}.md").read_text("utf-8")
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["rerunning", "own-data", "tolerances", "difficulty", "data"])
@pytest.mark.filterwarnings("ignore::UserWarning")  # the tools' own, about the examples' data
def test_the_examples_run(root, tmp_path, page, cli):
    shutil.copytree(root / "notebooks", tmp_path / "notebooks")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "JUPYTER_PATH": f"{sys.prefix}/share/jupyter"}
    examples = blocks(root, page, "sh", "python")
    assert examples
    for language, code in examples:
        if language == "python":
            exec(code, {"__name__": "__main__"})
            continue
        for program, *words in (shlex.split(line, comments=True) for line in code.splitlines()):
            if program == "gran":  # in this process, which has loaded the libraries
                cli(*words)
            else:
                subprocess.run([program, *words], env=environment, check=True)
    if page == "rerunning":  # gran and plain papermill give the same table
        tables = [
            nbformat.read(tmp_path / name, 4)
            for name in ("done.ipynb", "mine/notebook/background.ipynb")
        ]
        theirs, ours = (
            [
                output.data.get("text/markdown")
                for cell in notebook.cells
                for output in cell.get("outputs", ())
            ]
            for notebook in tables
        )
        assert any("coverage" in text for text in ours if text)
        assert ours == theirs


@pytest.fixture
def checkout(root, tmp_path):
    for folder in ("gran", "book", "notebooks"):
        shutil.copytree(root / folder, tmp_path / folder)
    for file in ("_config.yml", "_toc.yml"):
        shutil.copy(root / file, tmp_path)
    return tmp_path


def test_a_data_set_takes_one_entry(root, checkout, command):
    (_, entry), (_, lines) = blocks(root, "extending", "yaml", "sh")
    alone, summary = lines.splitlines()
    with (checkout / "gran/datasets/sets.yml").open("a") as sets:
        sets.write(entry)
    rows = "".join(f"{i % 7},{i},{i % 7 + i / 50}\n" for i in range(60))
    (checkout / "gran/datasets/shipped/concrete.csv.gz").write_bytes(
        gzip.compress(f"sand,age,strength\n{rows}".encode())
    )
    for line, out in ((alone, "alone"), (summary, "summary")):
        done = command(*shlex.split(line)[1:], "--quick", "--out", out, cwd=checkout)
        assert done.returncode == 0, done.stderr
    assert json.loads((checkout / "alone/run.json").read_bytes())["results"]["most_care"] == "sand"
    assert "<p>concrete</p>" in (checkout / "summary/html/index.html").read_text("utf-8")


def test_the_example_chapter_runs(root, checkout, command):
    ((_, notebook),) = blocks(root, "extending", "python")
    (checkout / "notebooks/granularity/halving.py").write_text(notebook, "utf-8")
    done = command("run", "halving", "-p", "slope", "9", "--out", "out", cwd=checkout)
    assert done.returncode == 0, done.stderr
    assert json.loads((checkout / "out/run.json").read_bytes())["results"] == {
        "ratio": pytest.approx(9)
    }
    assert "does not fit this run" in (checkout / "out/html/index.html").read_text("utf-8")
    assert ",does not hold," in (checkout / "out/results/claims.csv").read_text("utf-8")


def test_every_option_is_in_the_manual(root):
    manual = "".join(
        (root / "book/manual" / name).read_text("utf-8") for name in ("commands.md", "files.md")
    )
    for name, module in COMMANDS.items():
        module.add_arguments(parser := ArgumentParser(add_help=False))
        assert all(flag in manual for flag in re.findall(r"--[a-z-]+", parser.format_usage())), name
