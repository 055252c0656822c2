"""gran build, run, list and data."""

from argparse import Namespace

from joblib import cpu_count

from gran.commands import terminal
from gran.datasets.sources import SOURCES, missing_sets
from gran.pipeline import chapters
from gran.pipeline.parameters import as_text


def build(args: Namespace) -> None:
    from gran.pipeline.build import build

    page = build(
        args.chapters, args.out, quick=args.quick, jobs=args.jobs or cpu_count(), force=args.force
    )
    print(f"The book is at {page}")


def run(args: Namespace) -> None:
    from gran.pipeline.build import run

    page = run(
        args.chapter,
        dict(args.parameters),
        args.out,
        quick=args.quick,
        jobs=args.jobs or cpu_count(),
    )
    print(f"The page is at {page}")


def list_(args: Namespace) -> None:
    found = chapters.read_chapters(chapters.SOURCES)
    if not args.chapter:
        terminal.table(("chapter", "title"), ((name, c.title) for name, c in found.items()))
        return
    chapter = chapters.find(found, args.chapter)
    values = chapter.values()
    print(f"{chapter.name}: {chapter.title}\n")
    terminal.table(
        ("parameter", "default", "type", "meaning"),
        ((name, as_text(values[name]), p.type, p.meaning) for name, p in chapter.declared.items()),
    )


def data(_: Namespace) -> None:
    missing = missing_sets()
    for name, source in SOURCES.items():
        state = "MISSING" if name in missing else "present" if source.url else "present, shipped"
        print(f"{name}: {state}\n  source: {source.credit}\n  terms: {source.terms}")
        if source.url:
            print(f"  from: {source.url}")
        if name in missing:
            print(f"  {missing[name]}")
