"""Run what has changed, and write the book."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gran.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("chapters", nargs="*", metavar="CHAPTER", help="run only these")
    add("--out", type=Path, default=Path("_build"), metavar="DIR", help="default: _build")
    options.add_execution(parser)


def main(args: Namespace) -> None:
    from gran.pipeline.book import build

    page = build(args.chapters, args.out, quick=args.quick, jobs=args.jobs, force=args.force)
    print(f"The book is at {page}")
