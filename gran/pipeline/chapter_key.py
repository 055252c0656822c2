"""A chapter's cache key, read from sources without running them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gran import cache_keys
from gran.installation import BOOK_LIBRARIES, versions
from gran.parameter_cell import file_named_by
from gran.pipeline.chapters import Chapter


def of(chapter: Chapter, values: Mapping[str, Any], book: Mapping[str, Chapter]) -> str:
    """The chapter's code, what it imports, its parameters, and the files that they name."""
    texts = [cell.source.rstrip() for cell in chapter.code_cells]
    cells = [(cache_keys.read(text)[0], text.endswith(";")) for text in texts]  # ; hides an output
    modules = sources(chapter, values)
    files = [cache_keys.of_file(file) for file in _files(values)]
    borrowed = []
    if "gran.parameter_cell" in modules.values():  # to read a data set's settings from its chapter
        borrowed = [other.values() for other in book.values() if "dataset" in other.parameters]
    code = cache_keys.of_sources(modules)
    return cache_keys.digest(cells, code, values, files, borrowed, versions(BOOK_LIBRARIES))


def sources(chapter: Chapter, values: Mapping[str, Any]) -> cache_keys.Sources:
    """The modules that the chapter imports, and those that a user's file.py:name does."""
    scripts = [file.resolve() for file in _files(values) if file.suffix == ".py"]
    code = [*(cell.source for cell in chapter.code_cells), *map(Path.read_bytes, scripts)]
    names = {name for source in code for name in cache_keys.read(source)[1]}
    found = cache_keys.sources(names, [Path.cwd(), *(script.parent for script in scripts)])
    return found | {script: script.stem for script in scripts}


def _files(values: Mapping[str, Any]) -> list[Path]:
    return [file for value in values.values() if (file := file_named_by(value))]
