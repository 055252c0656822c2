"""List the chapters, or one chapter's parameters."""

from argparse import ArgumentParser, Namespace

from gran.cli import terminal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", metavar="CHAPTER")


def main(args: Namespace) -> None:
    from gran.installation import BOOK_SOURCES
    from gran.parameter_cell import as_text
    from gran.pipeline.chapters import read_chapter, read_chapters, title_of

    if not args.chapter:
        chapters = read_chapters(BOOK_SOURCES, unlisted=True).values()
        terminal.table(("chapter", "title"), ((c.name, title_of(c.source)) for c in chapters))
        return
    chapter = read_chapter(BOOK_SOURCES, args.chapter)
    print(f"{chapter.name}: {title_of(chapter.source)}\n")
    terminal.table(
        ("parameter", "default", "type", "meaning"),
        ((name, as_text(p.default), p.type, p.meaning) for name, p in chapter.parameters.items()),
    )
