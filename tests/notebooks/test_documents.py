"""Every notebook is a whole document, with no help from the book."""

import re

import pytest

from gran.installation import BOOK_SOURCES
from gran.parameter_cell import is_parameter_cell


@pytest.fixture(scope="module")
def prose(chapters):
    return {
        chapter.path: "\n\n".join(c.source for c in chapter.source.cells if c.cell_type != "code")
        for chapter in chapters.values()
    }


def test_markdown_cells_are_plain(prose):
    for path, text in prose.items():
        assert not re.search(r"\{[\w:]+\}`|^:::|^\+\+\+|^```\{|^\(.*\)=$|\{\{", text, re.M), path


def test_links_lead_to_files(prose):
    links = [(path, to) for path, text in prose.items() for to in re.findall(r"\]\((\S+?)\)", text)]
    assert len(links) > 30
    for path, target in links:
        file = target.partition("#")[0]
        assert not file or (BOOK_SOURCES / path).parent.joinpath(file).is_file(), (path, target)


def test_each_equation_that_is_cited_is_displayed_numbered_and_linked(prose):
    displayed = {}
    for path, text in prose.items():
        numbers = re.findall(r"\\tag\{(.+?)\}", text)
        anchors = re.findall(r'<a id="eq-([\d-]+)"></a>\n\n\$\$', text)
        assert [anchor.replace("-", ".") for anchor in anchors] == numbers, path
        displayed[BOOK_SOURCES / f"{path}.py"] = numbers
    assert sum(map(len, displayed.values())) > 30
    for path, text in prose.items():
        here = BOOK_SOURCES / f"{path}.py"
        words = re.sub(r"(?s)\$\$.+?\$\$|\$.+?\$", "", text.partition("## References")[0])
        for number, link in re.findall(r"\((\d(?:\.\d+)?)\)(\]\(\S*?\))?", words):
            file, _, anchor = link[2:-1].partition("#")
            assert anchor == f"eq-{number.replace('.', '-')}", (path, number)
            assert number in displayed[(here.parent / file).resolve() if file else here]


def test_each_work_cited_is_listed_as_the_bibliography_has_it(prose):
    entries = (BOOK_SOURCES / "book/references.bib").read_text("utf-8").split("@")[1:]
    titles = set()
    for entry in entries:
        author = re.search(r"author = \{(\w+)", entry)[1]
        titles.add((author, re.sub("[{}]", "", re.search(r"title = \{(.+)\},", entry)[1])))
    for path, text in prose.items():
        body, _, references = " ".join(text.split()).partition("## References")
        listed = set(re.findall(r"- (\w+),[^*]+\*([^*]+)\*", references))
        assert listed, path
        assert listed <= titles, path
        assert set(dict(listed)) <= set(re.findall(r"\w+", body)), path
        # A name such as Mackey-Glass is no citation.
        cited = set(dict(titles)) & set(re.findall(r"[\w-]+", body))
        assert cited <= set(re.findall(r"\w+", references)), path


def test_one_parameter_cell_and_no_hidden_verdict(chapters):
    for chapter in chapters.values():
        assert sum(map(is_parameter_cell, chapter.code_cells)) == 1, chapter.name
        for cell in chapter.code_cells:
            tags = set(cell.metadata.get("tags", ()))
            assert tags <= {"parameters", "claims", "hide-input", "solution"}, chapter.name
            assert not (tags and re.search(r"judge\(|\.fit_networks\(", cell.source)), chapter.name


def test_ten_chapters_end_with_exercises_whose_solutions_check_themselves(chapters):
    with_exercises = 0
    for chapter in chapters.values():
        cells = chapter.source.cells
        starts = [n for n, cell in enumerate(cells) if "## Exercises" in cell.source]
        solved = [n for n, c in enumerate(cells) if "solution" in c.metadata.get("tags", ())]
        assert bool(starts) == bool(solved), chapter.name
        if starts:
            with_exercises += 1
            assert 2 <= len(solved) <= 3, chapter.name
            assert starts[0] < solved[0], chapter.name
            assert all(re.search(r"^ *assert ", cells[n].source, re.M) for n in solved), (
                chapter.name
            )
            rest = "\n".join(c.source for c in cells[starts[0] :] if c.cell_type == "markdown")
            assert re.findall("^## (.+)", rest, re.M)[-2:] == ["Exercises", "References"]
    assert with_exercises >= 10


def test_no_wrapped_line_starts_with_the_sign_that_hides_it(prose):
    pages = {path: path.read_text("utf-8") for path in (BOOK_SOURCES / "book").rglob("*.md")}
    for path, text in (prose | pages).items():
        assert not re.search(r"^ *%", text, re.M), path  # to MyST, that line is a comment
