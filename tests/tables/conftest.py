import io
from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest

from gran.tables.load import read_file
from gran.tables.preparation import for_a_study


@pytest.fixture
def load(tmp_path):
    """Load text or bytes from a file whose name says nothing about its format."""

    def load(content, target="y", task="regression", **options):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        file = read_file(path, [target], task, options)
        table = for_a_study(file, 1000, np.random.default_rng(0))
        return SimpleNamespace(**vars(table), target=table.targets.iloc[:, 0])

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
