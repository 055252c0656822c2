import io

import openpyxl
import pytest

from gran.tables.load import load_table


@pytest.fixture
def load(tmp_path):
    """Load text or bytes from a file whose name says nothing about its format."""

    def load(content, target="y", task="regression", **options):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, target, task, **options)

    return load


@pytest.fixture
def xlsx():
    """Make the bytes of a workbook from the rows of each sheet."""

    def xlsx(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(stream := io.BytesIO())
        return stream.getvalue()

    return xlsx
