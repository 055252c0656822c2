"""What a sheet hides, or only seems to hold."""

import io
import re
import zipfile

import openpyxl
import pytest

from gran.errors import InputError


@pytest.fixture
def sheet():
    sheet = openpyxl.Workbook().active
    sheet.append(["site", "x", "y"])
    for i in range(150):
        sheet.append([f"b{i // 3}", (i % 7 + 2) / 100, i * i])
    return sheet


def saved(sheet):
    sheet.parent.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_plain_sheet_needs_no_notes(load, sheet):
    assert load(saved(sheet)).notes == []


def test_percent_cells_get_a_note_on_their_scale(load, sheet):
    for cell in sheet["B"]:
        cell.number_format = "0%"
    table = load(saved(sheet))
    assert table.inputs["x"].iloc[0] == 0.02
    assert "in column B as fractions, 32% as 0.32" in table.notes[0]


def test_hidden_rows_and_columns_are_named(load, sheet):
    sheet.row_dimensions[5].hidden = sheet.row_dimensions[140].hidden = True
    sheet.column_dimensions["B"].hidden = True
    table = load(saved(sheet))
    assert table.inputs.shape == (150, 2)
    assert "hidden column B" in table.notes[0]
    assert "hidden rows 5, 140" in table.notes[1]


def test_cells_merged_downwards_read_as_they_look(load, sheet):
    expected = load(saved(sheet)).inputs
    for top in range(2, 152, 3):
        sheet.merge_cells(f"A{top}:A{top + 2}")
    table = load(saved(sheet))
    assert table.inputs.equals(expected)
    assert "merged ranges A" in table.notes[0]


def test_a_formula_with_no_result_is_named_wherever_it_is(load, sheet):
    sheet["C145"] = "=B145*2"
    table = load(saved(sheet))
    assert len(table.target) == 149
    assert "no result for the formula in cell C145" in table.notes[0]
    for line in range(2, 152):
        sheet[f"C{line}"] = f"=B{line}*2"
    with pytest.raises(InputError, match="no result for the formula in cells C2, C3"):
        load(saved(sheet))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<fill>.*?</fill>", b"<fill/>"),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
    ],
)
def test_a_workbook_that_only_excel_opens_is_to_be_saved_again(load, sheet, old, new):
    plain = zipfile.ZipFile(io.BytesIO(saved(sheet)))
    with zipfile.ZipFile(odd := io.BytesIO(), "w") as archive:
        for name in plain.namelist():
            archive.writestr(name, re.sub(old, new, plain.read(name)))
    with pytest.raises(InputError, match="save it again as plain xlsx or as CSV"):
        load(odd.getvalue())
