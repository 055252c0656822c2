"""Run one chapter into a folder of its own, once or for several values of a parameter."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gran.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    add, pairs = parser.add_argument, {**options.REPEATED, "metavar": ("NAME", "VALUE")}
    add("chapter", metavar="CHAPTER")
    add("-p", dest="parameters", nargs=2, **pairs, help="set a parameter; see 'gran list CHAPTER'")
    add("--vary", nargs="+", **pairs, help="run once for each value; repeat for a grid")
    add("--out", type=Path, metavar="DIR", help="default: a folder under _runs")
    options.add_execution(parser)


def main(args: Namespace) -> None:
    from gran.pipeline.grid import run_grid
    from gran.pipeline.reruns import rerun

    given = dict(args.parameters)
    settings = {"quick": args.quick, "jobs": args.jobs, "force": args.force}
    if args.vary:
        varied = [(name, values) for name, *values in args.vary]
        page = run_grid(args.chapter, given, varied, args.out, **settings)
    else:
        page = rerun(args.chapter, given, args.out, **settings)
    print(f"The page is at {page}")
