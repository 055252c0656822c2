"""What --report writes, for both commands."""

import base64
import hashlib
import html
import json
import re
from datetime import date
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

import gran
from gran.tools.difficulty import file_and_json as difficulty
from gran.tools.tolerances import file_and_json as tolerances

ODD = ["<b>x</b>", "$a_$", "{{x}}", "=1+1", "![`x`](a.png)|", "温度"]
X = pd.DataFrame(np.random.default_rng(0).normal(size=(100, len(ODD))), columns=ODD)
WORDS = {
    "allocate": ("--target", "<i>y</i>", "--ignore", "class", "--refits", 1),
    "complexity": ("--target", "class", "--ignore", "<i>y</i>"),
}
TABLE = X.assign(
    **{"<i>y</i>": X.sum(axis=1), "class": np.where(X.sum(axis=1) > 0, "<i>up", "*down*")}
).to_csv(index=False, lineterminator="\n")


@pytest.fixture
def log(tmp_path):
    (tmp_path / "private").mkdir()
    path = tmp_path / "private/журнал & co.csv"
    path.write_text(TABLE, "utf-8")
    return path


def run_notebook():
    (notebook,), scope = Path().glob("*.ipynb"), {}
    for cell in nbformat.read(notebook, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
    return scope["answer"]


@pytest.mark.parametrize("name", WORDS)
def test_a_report_is_one_page_with_no_path_and_its_notebook_runs(cli, log, monkeypatch, name):
    printed = cli(name, log, *WORDS[name], "--report", "out")
    assert [path.name for path in Path("out/html").glob("[!.]*")] == ["index.html"]
    page = Path("out/html/index.html").read_text("utf-8")
    assert len(page) < 500_000
    assert not re.search(r'<script|<link|<b>x|<i>|(src|href)="(?!data:)', page)
    assert hashlib.sha256(log.read_bytes()).hexdigest() in page
    assert not [p for p in Path("out").rglob("*.*") if p.is_file() and b"private" in p.read_bytes()]

    title, about, _, opening = (
        " ".join(html.unescape(re.sub("<.*?>", "", line)).split())
        for line in page.partition("<main>\n")[2].splitlines()[:4]
    )
    assert title == log.name
    assert abs(date.fromisoformat(about[-10:]) - date.today()).days <= 1
    assert printed.startswith(opening)
    chart = base64.b64decode(re.search(r'svg\+xml;base64,(.*?)"', page)[1]).decode()
    assert set(ODD) <= set(map(html.unescape, re.findall(">([^<]*)</text>", chart)))

    written = [path for path in Path("out").rglob("*") if path.is_file()]
    a_cell = TABLE.splitlines()[50].split(",")[0][:9].encode()
    assert not [path for path in written if a_cell in path.read_bytes()]

    monkeypatch.chdir(Path("out/notebook").absolute())
    with pytest.raises(gran.InputError, match="not in this folder or one above"):
        run_notebook()
    moved = log.rename(Path("../..", log.name))
    assert " ".join(repr(run_notebook()).split()).startswith(opening)
    moved.write_text(TABLE + "\n", "utf-8")
    with pytest.raises(gran.InputError, match="has changed"):
        run_notebook()


SUBJECTS = np.arange(100) // 2 * 37 % 50
DAYS = pd.Series(pd.date_range("1987-03-01", periods=100)).sample(frac=1, random_state=0)


@pytest.mark.parametrize(
    ("name", "patients", "days"),
    [
        ("allocate", 7_654_300 + SUBJECTS, DAYS.dt.strftime("%d.%m.%Y")),
        ("complexity", [f"Smith {k}" for k in SUBJECTS], DAYS.dt.strftime("%Y%m%d")),
    ],
)
def test_a_copy_gives_the_answer_but_no_secret(cli, log, monkeypatch, name, patients, days):
    table = pd.read_csv(log).assign(secret="Ann", patient=patients, gear=[3, 4] * 50)
    table["date"] = days.to_numpy()
    log.write_bytes(f"A title\n{table.to_csv(index=False, sep=';', decimal=',')}".encode())
    log.chmod(0o600)
    words = (name, log, *WORDS[name], "--ignore", "secret", "--categorical", "gear", "--json")
    assert "needs --report" in cli(*words, "--copy-data", status=2)
    answer, mode = cli(*words, "--report", "out", "--copy-data"), log.stat().st_mode
    (copy,) = Path("out").rglob("*.gz")
    assert set(pd.read_csv(copy)) == {*ODD, WORDS[name][1], "patient", "gear", "date"}
    assert not re.search("Smith|76543|1987", pd.read_csv(copy)[["patient", "date"]].to_csv())
    assert copy.stat().st_mode == mode

    log.unlink()
    monkeypatch.chdir(Path("out").rename("moved") / "notebook")
    tool = {"allocate": tolerances, "complexity": difficulty}[name]
    again = json.loads(json.dumps(tool.as_json(run_notebook())))
    assert again | {"notes": []} == answer | {"notes": []}


def test_a_report_from_standard_input_keeps_odd_names_as_text(command, tmp_path):
    words = ("allocate", "-", *WORDS["allocate"], "--json", "--report", tmp_path)
    done = command(*words, input=TABLE, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    inputs = json.loads(done.stdout)["inputs"]
    assert [row["name"] for row in inputs] == ODD
    page = (tmp_path / "html/index.html").read_text("utf-8")
    cells = re.findall(r"<td.*?>(.*?)</td>", re.sub("</?span>", "", page))
    assert set(ODD) <= set(map(html.unescape, cells))
    saved = pd.read_csv(tmp_path / "results/your_tolerances-relative.csv")
    assert saved["name"][3] == "'=1+1"
    assert saved["sigma"].tolist() == pytest.approx([row["sigma"] for row in inputs], rel=1e-12)


def test_a_report_gives_way_only_to_its_own_kind(cli, log):
    complexity = ("complexity", log, *WORDS["complexity"], "--report", "out")
    cli(*complexity)
    cli(*complexity, "--seed", 1)
    before = Path("out/html/index.html").read_bytes()
    for words in (("allocate", log, *WORDS["allocate"], "--report"), ("run", "g1", "--out")):
        assert "holds a report of gran complexity" in cli(*words, "out", status=2)
    assert "absent.csv" in cli("complexity", "absent.csv", *complexity[2:], status=2)
    assert Path("out/html/index.html").read_bytes() == before
