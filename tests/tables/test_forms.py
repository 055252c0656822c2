"""One table, saved in many ways, reads the same."""

import gzip
import io
import sys

import numpy as np
import pandas as pd
import pytest

from gran.errors import InputError
from gran.tables.load import read_file
from gran.tables.names import find_column

CLEAN = "t,site,y\n20.5,Köln,1234.5\n-3.25,Bonn,2.75\n18,Köln,3\n7.5,Bonn,4.125\n"
HEADER, BODY = CLEAN.split("\n", 1)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = CLEAN.replace(",", "   ")
ROWS = [["t", "site", "y"], [20.5, "Köln", 1234.5], [-3.25, "Bonn", 2.75]]
ROWS += [[18, "Köln", 3], [7.5, "Bonn", 4.125]]
PROBEN = (
    "bool_in=0\nreal_in=2\nbool_out=3\nreal_out=0\n"
    "training_examples=1\nvalidation_examples=1\ntest_examples=1\n"
    "0.1 0.5 1 0 0\n0.2 0.7 0 0 1\n0.3 0.6 0 1 0\n"
)
ATTRIBUTES = "@attribute site{Köln, Bonn}\n@attribute y numeric\n"
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "spaces": SPACED,
    "spaces and decimal commas": SPACED.replace(".", ","),
    "spaces below a title": "Values of y, by site\n\n" + SPACED,
    "spaces with a NumPy header": "# " + SPACED,
    "aligning tabs": CLEAN.replace(",", "\t").replace("t\t", "t\t\t"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands spaces": GERMAN.replace("1234", "1\u202f234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "typographic minus": CLEAN.replace("-", "−"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "title": "Report, 2024\n\n" + GERMAN,
    "title as wide as the table": "Trial 4, Bonn, May\n\n" + CLEAN,
    "padded title": "y,,\nYear,2024,\n" + CLEAN,
    "separator hint": "sep=;\n" + GERMAN,
    "units": f"{HEADER}\nK,,kg\n{BODY}",
    "logger": f'"TOA5","hut","CR1000","7","OS","prog","1"\n{HEADER}\nK,,kg\nAvg,,\n{BODY}',
    "ARFF": f"% a test\n@RELATION t\n\n@ATTRIBUTE 't' REAL\n{ATTRIBUTES}@DATA\n% none\n"
    + BODY.replace("Köln", "'Köln'"),
    "KEEL": f"@relation t\n@attribute t real [-4, 21]\n{ATTRIBUTES}@inputs t, site\n@outputs y\n"
    + f"@data\n{BODY.replace(',', ', ')}",
    "UTF-32": CLEAN.encode("utf-32"),
    "total and footnote": CLEAN + "Total,,1244.375\nSource: us\n",
    "stray spaces": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in data only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator in header only": HEADER + ",\n" + BODY,
    "gzip": gzip.compress(CLEAN.encode()),
}


def assert_clean(table, names=("t", "site", "y")):
    site = pd.Series(["Köln", "Bonn"] * 2, dtype="category")
    inputs = pd.DataFrame({names[0]: [20.5, -3.25, 18, 7.5], names[1]: site})
    pd.testing.assert_frame_equal(table.inputs.reset_index(drop=True), inputs)
    assert (table.target.name, table.target.tolist()) == (names[2], [1234.5, 2.75, 3, 4.125])


@pytest.mark.parametrize("target", ["y", " Y", "3"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_file(load, form, target):
    assert_clean(load(FORMS[form], target))


def test_a_clean_file_needs_no_notes(load):
    assert load(CLEAN).notes == []


@pytest.mark.parametrize("form", ["title", "units", "total and footnote"])
def test_skipped_lines_are_reported(load, form):
    assert load(FORMS[form]).notes[0].startswith("Skipped line")


@pytest.mark.parametrize("form", ["clean", "decimal commas", "spaces and decimal commas"])
@pytest.mark.parametrize("title", ["", "Data\n"])
def test_no_header(load, form, title):
    table = load(title + FORMS[form].split("\n", 1)[1], "3")
    assert_clean(table, ("x1", "x2", "x3"))
    assert "no header" in table.notes[-1]


def test_a_doubtful_header_is_settled_by_an_option(load):
    text = "0,1,2\n5,6,7\n8,9,4\n"
    with pytest.raises(InputError, match="--no-header"):
        load(text, "2")
    assert load(text, "2", header=True).target.tolist() == [7, 4]
    assert load(text, "2", header=False).target.tolist() == [1, 6, 9]


def test_options_override_detection(load):
    data = ("a:b:y\n" + GERMAN.replace(";", ":")).encode("mac_roman")
    assert_clean(load(data, separator=":", decimal=",", encoding="mac_roman", skip_rows=1))


def test_utf_16_with_no_bom_is_read_once_it_is_named(load):
    assert_clean(load(CLEAN.encode("utf-16-be"), encoding="utf-16-be"))


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FORMS["gzip"])))
    assert read_file("-", ["y"], "regression", {}).frame["t"].tolist() == [20.5, -3.25, 18, 7.5]


def test_workbook_with_margins_title_and_notes(load, xlsx):
    rows = [["Report"], [], *([None, *row] for row in ROWS)]
    assert_clean(load(xlsx(notes=[["Read me"]], data=rows)))


def test_two_possible_sheets_need_a_choice(load, xlsx):
    data = xlsx(old=ROWS[:3], new=ROWS)
    with pytest.raises(InputError, match="--sheet"):
        load(data)
    assert_clean(load(data, sheet="New", decimal=","))


def test_odd_names_pass_through(load, xlsx):
    rows = [["<b>x</b>", "$a_$", "{{x}}", "=1+1", "y"], [2, 3, 4, 5, 6], [7, 8, 9, 3, 2]]
    for content in xlsx(data=rows), "\n".join(",".join(map(str, row)) for row in rows):
        assert list(load(content).inputs) == rows[0][:4]


def test_proben(load):
    table = load(PROBEN, "class", "classification")
    assert table.inputs.to_dict("list") == {"x1": [0.1, 0.2, 0.3], "x2": [0.5, 0.7, 0.6]}
    assert table.target.tolist() == ["1", "3", "2"]


def test_find_column():
    columns = ["Flow rate", "a", "A", "1"]
    assert [find_column(name, columns) for name in (" flow  RATE", "A", "1", "2")] == [
        "Flow rate",
        "A",
        "1",
        "a",
    ]
    with pytest.raises(InputError, match="Did you mean 'Flow rate'"):
        find_column("flowrat", columns)
    with pytest.raises(InputError, match="exact name"):
        find_column(" a", columns)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("rows", [2, 200])
def test_a_column_full_of_symbols_is_still_text(load, encoding, rows):
    text = "µ,é,y\n" + "".join(f"{i + 2}°C,{'éß'[i % 2]},{i}\n" for i in range(rows))
    table = load(text.encode(encoding), categorical=["é"])
    assert table.inputs.iloc[:2].to_dict("list") == {"µ": [2, 3], "é": ["é", "ß"]}


def test_another_code_page_is_named_as_the_cause(load):
    data = "площадь,цена\n30,5\n45,7\n".encode("cp1251")
    with pytest.raises(InputError, match="--encoding") as refusal:
        load(data, "цена")
    assert "--separator" not in str(refusal.value)
    assert load(data, "цена", encoding="cp1251").inputs["площадь"].tolist() == [30, 45]


def test_arff_declares_categories_and_may_quote_commas(load):
    head = (
        "@relation r\n@attribute gear {3,4}\n@attribute 'the make' {'a, b',c}\n@attribute y real\n"
    )
    table = load(f"{head}@data\n3,'a, b',1\n4,c,2\n4,c,3\n3,?,4\n")
    assert table.inputs[:3].to_dict("list") == {"gear": list("344"), "the make": ["a, b", "c", "c"]}
    assert table.inputs.index.tolist() == [6, 7, 8, 9]
    with pytest.raises(InputError, match="sparse"):
        load(f"{head}@data\n{{0 3, 2 1}}\n")


def test_parquet_keeps_its_types(load):
    frame = pd.DataFrame({"code": ["007", "7", "07"] * 2, "gear": pd.Categorical([3, 4] * 3)})
    frame = frame.assign(x=[1.5, None, 3, 4, 5, 6], y=range(6))
    inputs = load(frame.to_parquet()).inputs
    assert inputs["code"].tolist() == frame["code"].tolist()
    assert inputs["gear"].cat.categories.tolist() == ["3", "4"]
    np.testing.assert_array_equal(inputs["x"], frame["x"])


def test_parquet_without_pyarrow_names_what_to_install(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        load(b"PAR1\x15")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ('"a" "b" "y"', '"{k}" {a} {b} {y}'),  # R's write.table
        ("a\tb\ty", "car{k}\t{a}\t{b}\t{y}"),
        ("a,b,y,Comment", "{a},{b},{y}"),
        ("a  b  y  Comment", "{a}  {b}  {y}"),
        ("a;b;y;operator;shift", "{a};{b};{y}"),
        ("Data:  a  b  y", "  {a}  {b}  {y}"),
    ],
)
def test_a_header_that_is_one_cell_off(load, header, row):
    rows = [{"k": k + 1, "a": k % 5 + 0.5, "b": k % 3 + 2, "y": k * k} for k in range(12)]
    table = load("\n".join([header, *(row.format(**values) for values in rows)]))
    assert table.inputs.join(table.target).to_dict("records") == [
        {name: values[name] for name in "aby"} for values in rows
    ]


@pytest.mark.parametrize("header", ["flow rate  b  y  z", "id  b  y"])
def test_a_header_that_may_be_off_at_either_end_is_refused(load, header):
    with pytest.raises(InputError, match="one name"):
        load("\n".join([header, *(f"{k}  {k % 3}  {k * k}  {k % 5}" for k in range(12))]))


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n", "\r\r\n"])
def test_lines_are_counted_alike_whatever_ends_them(tmp_path, end):
    (path := tmp_path / "table").write_bytes(f"A title\n\n{CLEAN}".replace("\n", end).encode())
    assert list(read_file(path, ["y"], "regression", {}).frame.index) == [4, 5, 6, 7]
