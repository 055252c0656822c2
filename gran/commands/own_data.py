"""gran allocate and gran complexity."""

import json
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from gran.commands import terminal
from gran.datasets.tables import read_source
from gran.files import write_atomically
from gran.pipeline import publish
from gran.report import advice
from gran.studies.advice import difficulty, intake, tolerances


def allocate(args: Namespace) -> None:
    settings = {field.name: getattr(args, field.name) for field in fields(tolerances.Request)}
    settings |= {name: dict(settings[name]) for name in ("lower", "upper", "fixed", "current")}
    request = tolerances.Request(**settings)
    file = _file(args)
    with threadpool_limits(1):  # one thread, as in the report's notebook
        result = tolerances.advise(
            intake.read(file, args.target, "regression", _reading(args)), request
        )
        if args.json:
            print(json.dumps(advice.tolerances_json(result), indent=2))
        else:
            terminal.paragraphs(*(f"Warning: {warning}" for warning in result.warnings))
            _print_table(advice.tolerance_table(result).reset_index())
            terminal.paragraphs(*advice.promise(result), *advice.sensors(result), *result.notes)
        _report("your_tolerances", args, file, settings)


def complexity(args: Namespace) -> None:
    file = _file(args)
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
    return {
        name: value for name in intake.OPTIONS if (value := getattr(args, name)) not in (None, [])
    }


def _file(args: Namespace) -> str:
    """The file to read. A report must be able to read it again, which a pipe does not allow."""
    if not args.report:
        return args.file
    with publish.claim(args.report.resolve(), "run") as work:  # refuse a bad folder early
        if args.file != "-" and Path(args.file).is_file():
            return args.file
        write_atomically(work / "input", read_source(args.file))
    return str(args.report / publish.WORK / "input")


def _report(chapter: str, args: Namespace, file: str, settings: dict[str, Any]) -> None:
    if args.report:
        from gran.pipeline.build import run

        given = {"file": file, "target": args.target, "reading": _reading(args), **settings}
        page = run(chapter, given, args.report, jobs=cpu_count(), download=False)
        print(f"The report is at {page}", file=sys.stderr)
