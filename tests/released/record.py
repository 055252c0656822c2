"""Record what a release offers and what it stores, for test_released.py to hold later code to.

Run it with the Python of that release's checkout, after a full build there:

    CHECKOUT/.venv/bin/python tests/released/record.py CHECKOUT/_build tests/released/COMMIT
"""

import inspect
import json
import pickle
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import gran
from gran import cli, parameters
from gran.installation import BOOK_SOURCES
from gran.pipeline.chapters import read_chapters
from gran.report import page, verdicts
from gran.studies import tasks

FLAG = r"(?<![\w-])--?[a-z][a-z-]*"


def documented_in(answer):
    """The attributes that the class's docstring names, and its methods that have one."""
    kind = type(answer)
    named = set(re.findall(r"\w+", kind.__doc__)) & set(dir(answer))
    described = {name for name, member in vars(kind).items() if callable(member) and member.__doc__}
    return sorted(name for name in named | described if name[0] != "_")


def signature(function):
    return [
        (p.name, p.kind.name, repr(p.default).partition(" at 0x")[0])
        for p in inspect.signature(function).parameters.values()
    ]


def command(*words, folder):
    line = [sys.executable, "-m", "gran", *words]
    return subprocess.check_output(line, cwd=folder, text=True)


def table():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["u", "v"])
    return X, 4 * X["u"] + np.sin(X["v"]), np.where(X["u"] > 0, "up", "down")


def objects():
    """Each stored object, with a method, its argument and the answer that it gave."""
    X, y, labels = table()
    perceptron = gran.LMRegressor((3,), max_iter=30, random_state=0).fit(X, y)
    allocation = gran.allocate(gran.sensitivity(perceptron, X), -5)
    granular = gran.GranularModel(perceptron, allocation, "laplace")
    calls = [
        (perceptron, "gradient"),
        (gran.RBFRegressor(8).fit(X, y), "predict"),
        (gran.RBFRegressor(4, refine_epochs=3, random_state=0).fit(X, y), "gradient"),
        (gran.SCGClassifier(3, random_state=0).fit(X, labels), "predict_proba"),
        (gran.CAIMDiscretizer().fit(X, labels), "transform"),
        (gran.EqualWidthDiscretizer(encode="onehot").fit(X), "transform"),
        (gran.EqualFrequencyDiscretizer(4).fit(X), "transform"),
        (granular, "output_std"),
        (granular.calibrate(X, y), "predict_interval"),
    ]
    answers = [(one, method, np.array(getattr(one, method)(X))) for one, method in calls]
    return {"X": X.to_dict("list"), "answers": answers, "allocation": allocation}


def surface(book, folder):
    for_authors = (
        *(page.say, page.figure, page.table, page.data, page.results, page.claim, page.claims),
        *(verdicts.weigh, verdicts.judge, verdicts.under_each, tasks.run),
    )
    functions = {f"gran.{name}": getattr(gran, name) for name in gran.__all__}
    del functions["gran.InputError"]  # an exception has no signature
    functions |= {f"{f.__module__}.{f.__name__}": f for f in for_authors}
    for name in gran.__all__:
        members = inspect.getmembers(getattr(gran, name), inspect.isfunction)
        own = [(m, f) for m, f in members if f.__module__.startswith("gran") and m[0] != "_"]
        functions |= {f"gran.{name}.{method}": function for method, function in own}
    originals = pd.read_csv(BOOK_SOURCES / "book/catalogue.csv")
    documented = (*originals["id"], "sweep", "sweep_literal", "claims", "outside", "gains")
    results = [book / "results" / f"{name}.csv" for name in documented]
    results += sorted(book.glob("results/claim-*.csv"))
    sources = [*book.glob("html/book/**/*.html"), *book.glob("html/notebooks/**/*.html")]
    X, y, labels = table()
    answers = gran.tolerances(None, X, y, within=0.5), gran.difficulty(X, labels)
    helps = {name: command(name, "--help", folder=folder) for name in cli.COMMANDS}
    allocate = ("allocate", "table.csv", "--target", "y", "--ignore", "label", "--current", "u=1")
    complexity = ("complexity", "table.csv", "--target", "label", "--ignore", "y", "--sweep")
    return {
        "signatures": {name: signature(function) for name, function in functions.items()},
        "parameter_types": [n for n in vars(parameters) if n[0].isupper()],
        "flags": {name: sorted(set(re.findall(FLAG, text))) for name, text in helps.items()},
        "attributes": {type(one).__name__: documented_in(one) for one in answers},
        "json": [
            (words, json.loads(command(*words, "--json", folder=folder)))
            for words in (allocate, complexity)
        ],
        "chapters": {n: c.values() for n, c in read_chapters(BOOK_SOURCES, unlisted=True).items()},
        "pages": sorted(path.relative_to(book / "html").as_posix() for path in sources),
        "anchors": dict(zip(originals["id"], originals["chapter"], strict=True)),
        "columns": {path.name: list(pd.read_csv(path)) for path in results if path.exists()},
        "claims": pd.read_csv(book / "results/claims.csv")["id"].tolist(),
    }


def main(book, target):
    with tempfile.TemporaryDirectory() as name:
        folder, (X, y, labels) = Path(name), table()
        X.assign(y=y, label=labels).to_csv(folder / "table.csv", index=False)
        text = json.dumps(surface(book, folder), ensure_ascii=False)
        command("build", "background", "--quick", "--out", "book", folder=folder)
        command("run", "background", "--out", "rerun", folder=folder)
        command("run", "boolean", "--quick", "--vary", "seed", "0", "--out", "grid", folder=folder)
        command("allocate", "table.csv", "--target", "y", "--report", "report", folder=folder)
        command("complexity", "table.csv", "--target", "label", "--report", "hard", folder=folder)
        with tarfile.open(target / "folders.tar.xz", "w:xz") as archive:
            for path in sorted(folder.rglob("*")):
                # The theme's 30 MB of fonts and scripts would tell the tests nothing.
                if path.is_file() and not {"_static", "_sphinx_design_static"} & set(path.parts):
                    archive.add(path, path.relative_to(folder))
    (target / "surface.json").write_text(text + "\n", "utf-8")
    (target / "objects.pickle").write_bytes(pickle.dumps(objects()))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
