"""gran allocate and gran complexity."""

import json
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from gran.commands import terminal
from gran.datasets.tables import read_source
from gran.report import advice
from gran.studies.advice import difficulty, intake, tolerances

READING = (
    "ignore",
    "categorical",
    "missing",
    "separator",
    "decimal",
    "encoding",
    "header",
    "skip_rows",
    "sheet",
)


def allocate(args: Namespace) -> None:
    sigmas = {name: dict(getattr(args, name)) for name in ("lower", "upper", "fixed", "current")}
    request = tolerances.Request(
        args.within, args.epsilon, args.confidence, args.distribution,
        **sigmas, cap=args.cap, refits=args.refits, seed=args.seed,
    )  # fmt: skip
    with _file(args) as file, threadpool_limits(1):  # one thread, as in the report's notebook
        result = tolerances.advise(
            intake.read(file, args.target, "regression", _reading(args)), request
        )
        if args.json:
            print(json.dumps(advice.tolerances_json(result), indent=2))
        else:
            terminal.paragraphs(*(f"Warning: {warning}" for warning in result.warnings))
            _print_table(advice.tolerance_table(result).reset_index())
            terminal.paragraphs(*advice.promise(result), *advice.sensors(result), *result.notes)
        _report("your_tolerances", args, file, asdict(request))


def complexity(args: Namespace) -> None:
    with _file(args) as file:
        table = intake.read(file, args.target, "classification", _reading(args))
        result = difficulty.advise(table, args.discretizer, args.seed)
        sizes = difficulty.try_sizes(table, args.seed) if args.sweep else None
        summary = advice.difficulty_json(result, sizes)
        if args.json:
            print(json.dumps(summary, indent=2))
        else:
            _print_table(advice.difficulty_table(result))
            terminal.paragraphs(*advice.difficulty(result), advice.size(result, sizes))
            if sizes:
                _print_table(sizes.table.reset_index())
            terminal.paragraphs(*summary["notes"])
        settings = {"discretizer": args.discretizer, "sweep": args.sweep, "seed": args.seed}
        _report("your_complexity", args, file, settings)


def _print_table(table: pd.DataFrame) -> None:
    terminal.table(table.columns, table.itertuples(index=False))


def _reading(args: Namespace) -> dict[str, Any]:
    return {name: value for name in READING if (value := getattr(args, name)) not in (None, [])}


@contextmanager
def _file(args: Namespace) -> Iterator[str]:
    """A path that a report's notebook can read again, which a pipe is not."""
    if not args.report or (args.file != "-" and Path(args.file).is_file()):
        yield args.file
        return
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "input")).write_bytes(read_source(args.file))
        yield str(copy)


def _report(chapter: str, args: Namespace, file: str, settings: dict[str, Any]) -> None:
    if args.report:
        from gran.pipeline.build import run

        given = {"file": file, "target": args.target, "reading": _reading(args), **settings}
        page = run(chapter, given, args.report, jobs=cpu_count(), download=False)
        print(f"The report is at {page}", file=sys.stderr)
