"""What becomes of each kind of column and value."""

import pytest

from gran.errors import InputError


def beside(name, cells):
    """A table with a sound input and target, and the given column first."""
    rows = (f"{cell};{i % 7}.5;{i * i}" for i, cell in enumerate(cells))
    return "\n".join([f"{name};a;y", *rows])


@pytest.mark.parametrize("label", ["None", "NA"])
def test_a_class_called_none_stays_a_class(load, label):
    table = load(f"dose,rash\n1,{label}\n2,Mild\n3,{label}\n", "rash", "classification")
    assert table.target.tolist() == [label, "Mild", label]
    assert table.inputs["dose"].tolist() == [1, 2, 3]


def test_semicolons_and_decimal_commas(load):
    table = load("temp;out\n20,5;1,25\n21,5;2,75\n", "out")
    assert table.inputs["temp"].tolist() == [20.5, 21.5]
    assert table.target.tolist() == [1.25, 2.75]


@pytest.mark.parametrize(
    ("text", "options", "values"),
    [
        ("x,y\n1.234,1\n2.345,2", {}, [1.234, 2.345]),
        ("x\ty\n1.234\t1\n2.345\t2", {}, [1.234, 2.345]),
        ("x;y\n1.234;1,5\n950;2,5", {}, [1234, 950]),
        ("x;y\n1,234;1,5\n2,345;2,5", {}, [1.234, 2.345]),
        ('x,y\n"1,234",1.5\n950,2.5', {}, [1234, 950]),
        ("x;y\n1.234;1\n950;2", {"decimal": ","}, [1234, 950]),
        ("x, y\n5, 1\n7, 2", {}, [5, 7]),
        ("x y\n1,5 1\n2,5 2", {}, [1.5, 2.5]),
        ("x,y\n5 kg,1\n7.5 kg,2", {}, [5, 7.5]),
        ("x,y\n$5,1\n-$7,2", {}, [5, -7]),
        ("x,y\n(5.5),1\n1e3,2", {}, [-5.5, 1000]),
    ],
)
def test_spellings_of_numbers(load, text, options, values):
    assert load(text, **options).inputs["x"].tolist() == values


@pytest.mark.parametrize(
    "text", ["x;y\n1.234;1\n950;2", 'x,y\n"1,234",1\n950,2', "x;y\n1,5;1\n2,5;2\n3.5;3"]
)
def test_a_doubtful_decimal_mark_is_not_guessed(load, text):
    with pytest.raises(InputError, match="--decimal"):
        load(text)


@pytest.mark.parametrize("separator", ";\t| ")
def test_a_point_that_may_group_thousands_draws_a_note(load, separator):
    (note,) = load("x;y\n2.606;1\n1.504;2".replace(";", separator)).notes
    assert "--decimal" in note


def test_equal_numbers_and_spellings_are_one_class(load):
    assert set(load("x,y\n2,1\n3,1.0\n4,-1", task="classification").target) == {"1", "-1"}
    table = load("x,y\n2,cat\n3,Cat\n4,cat\n5,m\n6,M", task="classification")
    assert table.target.tolist() == ["cat", "cat", "cat", "m", "M"]


@pytest.mark.parametrize(
    ("cells", "options", "levels"),
    [
        (["yes", "No", "YES"], {}, ["No", "yes"]),
        (["1", "0", "1.0"], {}, [0, 1]),
        (["b", "None", "b"], {}, ["None", "b"]),
        (["4", "6", "8"], {"categorical": ["C"]}, ["4", "6", "8"]),
        (["2", "4", "5more"], {"categorical": ["c"]}, ["2", "4", "5more"]),
    ],
)
def test_categories(load, cells, options, levels):
    assert load(beside("c", cells), **options).inputs["c"].cat.categories.tolist() == levels


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("id", [7, 3, 9]),
        ("PassengerId", [7, 3, "A9"]),
        ("Row", [1, 2, 3]),
        ("", [2, 0, 1]),
        ("who", ["Ann", "Bob", "Cy"]),
        ("when", ["2024-01-31", "2024-01-31", "2024-02-01T10:00Z"]),
        ("when", ["31.01.2024", "1/2/24", "3 Feb 2024"]),
        ("date", [45000, 45001, 45003]),
        ("ticket", [17000, "PC 17001", 17002, 17003, "A/5 17004", 17005]),
        ("c", [5, 5, 5]),
        ("c", ["", "NA", ""]),
    ],
)
def test_useless_columns_are_left_out_and_cost_no_rows(load, name, cells):
    table = load(beside(name, cells))
    assert table.inputs.shape == (len(cells), 1)
    assert any(note.startswith("Left out column") for note in table.notes)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", range(1, 10)),
        ("x", range(50)),
        ("ID", [1.5, 2.5, 4]),
        ("acid", [7, 3, 9]),
        ("days to due date", [7, 3, 30]),
    ],
)
def test_genuine_inputs_are_not_identifiers(load, name, cells):
    assert load(beside(name, cells)).inputs[name].tolist() == list(cells)


def test_an_ignored_column_is_not_read(load):
    table = load(beside("c", [1, 2, "oops"]), ignore=["1"])
    assert table.notes == ["Left out column 'c', as --ignore asks."]


def test_only_rows_with_no_target_are_dropped(load):
    table = load("x,y\n2,1\n\nNA,2\n4,?\n-999.0,4\n6,5\n7,6\n8\n9,7", missing=["-999"])
    assert table.inputs["x"].fillna(0).to_dict() == {2: 2, 4: 0, 6: 0, 7: 6, 8: 7, 10: 9}
    assert table.notes[:2] == [
        "Dropped line 9 for having fewer than 2 cells.",
        "Dropped 1 of 7 rows with no 'y': line 5.",
    ]


@pytest.mark.parametrize("word", ["oops", "inf", "1e999", "1_000"])
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_stray_word_is_reported_with_its_line(load, word, place):
    cells = [2, 3, 4, 5, 6]
    cells[place] = word
    with pytest.raises(InputError, match=f"Line {place + 4} has '{word}' in column 'c'"):
        load("Title\n\n" + beside("c", cells))


def test_repeated_names_are_told_apart(load):
    assert list(load("a,a,y\n2,3,4\n5,6,7").inputs) == ["a", "a_2"]


@pytest.mark.parametrize(
    "labels",
    [
        ["3.1", "3.10", "3.1"],
        ["AaBb", "AaBb", "AaBb", "AABB", "aabb"],
        ["AABB", "aabb"],
        ["2-", "2", "-2", "02"],
        ["1,000", "1", "1.000"],
    ],
)
def test_labels_are_kept_as_written(load, labels):
    assert load(beside("c", labels), "c", "classification").target.tolist() == labels
    assert load(beside("c", labels), categorical=["c"]).inputs["c"].tolist() == labels


def test_mending_a_slip_of_case_is_said_and_can_be_refused(load):
    text = beside("c", ["setosa", "setosa", "Setosa", "other"])
    table = load(text, "c", "classification")
    assert table.target.nunique() == 2
    assert "--categorical" in table.notes[0]
    assert load(text, "c", "classification", categorical=["c"]).target.nunique() == 3


def test_a_marker_may_be_for_one_column_and_an_idle_one_is_reported(load):
    text = "Glucose,y\n0,1\n90,0\n0.0,0\n120,1\n"
    table = load(text, task="classification", missing=["glucose=0", "-1", "sugar=0"])
    assert table.inputs["Glucose"].dropna().to_dict() == {3: 90, 5: 120}
    assert tuple(table.notes[:2]) == (
        "--missing '-1' matches no cell.",
        "--missing 'sugar=0' matches no cell.",
    )
    assert load("x;y\n1,5;1\n-99,9;2\n2,5;3", missing=["-99.9"]).inputs["x"].count() == 2


def test_na_among_classes_is_a_gap_if_it_is_one_among_numbers(load):
    text = "x,y\n2,a\nNA,b\n4,NA\n5,b\n"
    assert load(text, task="classification").target.tolist() == ["a", "b", "b"]
    assert "NA" in load(text, task="classification", categorical=["y"]).target.tolist()
    assert "NA" in load(text.replace("NA,b", "3,b"), task="classification").target.tolist()


def test_a_file_with_no_header_loses_its_row_numbers(load):
    text = "".join(f"{k + 1},{k % 7}.5,{k * k}\n" for k in range(30))
    assert list(load(text, "3").inputs) == ["x2"]


def test_long_identifiers_keep_every_digit(load):
    table = load(beside("id", [10**18 + k // 2 for k in range(40)]))
    assert table.groups.tolist() == [k // 2 for k in range(40)]
