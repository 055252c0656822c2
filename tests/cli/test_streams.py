"""Pipes of another encoding, pipes that close, and output that cannot be written."""

import json
import os
import subprocess
import sys
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest

from gran.cli.terminal import Outlet, table
from gran.text import number

ALLOCATE = ("allocate", "t.csv", "--target", "y", "--model", "my.py:f", "--epsilon", "-5.7")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{i % 7},{i * 0.37 % 5:.2f},{i % 7 - i * 0.37 % 5:.2f}\n" for i in range(40))
    Path("t.csv").write_text(f"é,温,y\n{rows}", "utf-8")
    Path("my.py").write_text("print('loaded')\ndef f(X):\n    return X[:, 0] - X[:, 1]\n")


def gran(*words, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    line = [sys.executable, "-m", "gran", *words]
    return subprocess.run(line, env=environment, encoding="cp1252", **streams)


def test_a_cp1252_pipe_gets_readable_signs_and_straight_columns():
    done = gran(*ALLOCATE, "--report", "Dvořák")
    assert done.returncode == 0, done.stderr
    assert "\\" not in done.stdout.replace("\\u6e29", "")  # that name has no spelling
    lines = done.stdout.splitlines()
    header, first, second = lines[next(i for i, s in enumerate(lines) if s[:6] == "input ") :][:3]
    assert first.startswith("é")
    assert header.index("sigma") == first.index("0.") == second.index("0.")
    assert Path("Dvořák/html/index.html").is_file()


def test_a_minus_is_spelt_only_where_the_encoding_lacks_it():
    for encoding, expected in (("cp1252", "-5.70"), ("ascii", "-5.70"), ("utf-8", "−5.70")):
        stream = TextIOWrapper(BytesIO(), encoding)
        print(number(-5.7), end="", file=Outlet(stream, vital=True))
        assert stream.buffer.getvalue().decode(encoding) == expected


def test_wide_characters_and_accents_keep_columns_straight(capsys):
    table(["abcde", "x"], [["温度", "x"], ["e\N{COMBINING ACUTE ACCENT}", "x"]])
    assert [line.count(" ") for line in capsys.readouterr().out.splitlines()[:3]] == [2, 3, 6]


def test_json_stays_valid_in_a_cp1252_pipe():
    answer = json.loads(gran(*ALLOCATE, "--json").stdout)
    assert [row["name"] for row in answer["inputs"]] == ["é", "温"]
    assert answer["epsilon"] == pytest.approx(-5.7)


def test_a_report_is_written_though_nobody_reads_the_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert gran(*ALLOCATE, "--report", "out", stdout=pipe, stderr=pipe).returncode == 0
    assert Path("out/html/index.html").is_file()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", [("data",), (*ALLOCATE, "--json")])
def test_an_answer_that_cannot_be_written_is_a_failure(words):
    with Path("/dev/full").open("w") as full:
        done = gran(*words, stdout=full)
    said = done.stderr.replace("loaded\n", "")
    assert (done.returncode, said) == (1, "gran: [Errno 28] No space left on device\n")
