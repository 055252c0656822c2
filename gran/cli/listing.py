"""List the chapters, or one chapter's parameters."""

from argparse import ArgumentParser, Namespace

from gran.cli import terminal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", metavar="CHAPTER")


def main(args: Namespace) -> None:
    from gran.installation import BOOK_SOURCES
    from gran.parameter_cell import as_text
    from gran.pipeline.chapters import find, read_chapters

    chapters = read_chapters(BOOK_SOURCES, unlisted=True)
    if not args.chapter:
        terminal.table(("chapter", "title"), ((name, c.title) for name, c in chapters.items()))
        return
    chapter = find(chapters, args.chapter)
    print(f"{chapter.name}: {chapter.title}\n")
    terminal.table(
        ("parameter", "default", "type", "meaning"),
        ((name, as_text(p.default), p.type, p.meaning) for name, p in chapter.parameters.items()),
    )
