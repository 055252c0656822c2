"""Run one chapter into a folder of its own."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gran.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("chapter", metavar="CHAPTER")
    parser.add_argument(
        "-p",
        dest="parameters",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help="set a parameter; see 'gran list CHAPTER'",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a folder under _runs")
    options.add_execution(parser)


def main(args: Namespace) -> None:
    from gran.pipeline.book import rerun

    page = rerun(args.chapter, dict(args.parameters), args.out, quick=args.quick, jobs=args.jobs)
    print(f"The page is at {page}")
