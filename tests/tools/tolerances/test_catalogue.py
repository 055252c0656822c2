"""Reading a catalogue of sensors."""

from math import sqrt
from types import SimpleNamespace

import openpyxl
import pandas as pd
import pytest

from gran.errors import InputError, as_flag
from gran.tools.tolerances.catalogue import Sensor, read_catalogue
from gran.tools.tolerances.sigmas import Inputs
from gran.tools.tolerances.simulation import Noise

HEADER = "input,sensor,price,sigma,limit,full_scale\n"
PLAIN = HEADER + "p,A,1200.5,0.5,,\np,B,30,1%,,\nq,C,0,,0.25%FS,200\n"
OFFERS = {
    "p": [Sensor("A", 1200.5, Noise(0.5)), Sensor("B", 30, Noise(0.01, flat=0, rising=1))],
    "q": [Sensor("C", 0, Noise(0.5 / sqrt(3), distribution="uniform"))],
}
FORMS = {
    "plain": PLAIN,
    "Windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "points for thousands": PLAIN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "a title and blank lines": "Quotes of May\n\n" + PLAIN.replace("\n", "\n\n"),
    "words for no value": PLAIN.replace(",,\n", ",n/a,-\n"),
    "a row of units": PLAIN.replace("\n", "\n,,EUR,bar,bar,m3/h\n", 1),
    "totals and a footnote": PLAIN.replace("q,C", ",Total,1230.5\nq,C") + "Sum,,9,1\nAs of 2026\n",
    "units that say per cent": (
        "input,sensor,Price (EUR),sigma,Limit [%FS],full_scale\n"
        "p,A,1200.5,0.5,,\np,B,30,1%,,\nq,C,0,,0.25,200\n"
    ),
    "a row of units that says per cent": PLAIN.replace("%FS", "").replace("\n", "\n,,$,,%FS\n", 1),
    "a limit under sigma": PLAIN.replace(",0.25%FS,", "±0.25%FS,,"),
    "a column of units": (
        "input,sensor,price,σ,limit ±,unit,full_scale\n"
        "p,A,1200.5 EUR,0.5,,bar,\np,B,€30,1,,percent,\nq,C,0,,0.25%,% FS,200\n,,1230.5\n"
    ),
    "units that differ, but not among one input's amounts": (
        "input,sensor,price,sigma,limit,unit,full_scale\n"
        "p,A,1200.5,0.5,,bar,\np,B,30,1%,,mbar,\nq,C,0,,0.25%FS,m3/h,200\n"
    ),
    "a second header": (
        PLAIN.split("q,C")[0] + "sensor,input,limit in %FS,price,full_scale\nC,q,0.25,0,200\n"
    ),
    "short rows": PLAIN.replace(",,\n", "\n"),
    "a data sheet's style": (
        "Sensor,Input,Maker,Price,Sigma,Limit,Full scale\n"
        'A,P,X,"$1,200.50",0.5,,\nB,P,Y,30 $,1 % rdg,,\nC,Q,Z,0,,± 0.25 % F.S.,200\n'
    ),
}


def read(source):
    rows = pd.DataFrame({"p": [10, 50], "q": [1, 2], "y": 0})
    request = SimpleNamespace(distribution="normal", full_scale=None, spell=as_flag)
    return read_catalogue(source, Inputs(rows, ["p", "q"], request), [])


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "catalogue.csv").write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_sensors(file, form):
    assert read(file(FORMS[form])) == OFFERS


def test_a_data_frame_gives_them_too(file):
    assert read(pd.read_csv(file(PLAIN))) == OFFERS
    assert read(pd.read_csv(file(PLAIN), keep_default_na=False)) == OFFERS
    assert read(pd.read_csv(file(PLAIN)).set_axis([0, 1, 0])) == OFFERS  # as pd.concat leaves it


def test_a_sum_may_have_decimal_commas(file):
    text = HEADER + "p,A,1.5,,±(0.5% + 1.25),\n"
    (sensor,) = read(file(text.replace(",", ";").replace(".", ",")))["p"]
    assert sensor.noise.size(100) == pytest.approx(1.75 / sqrt(3))


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.02, "0%", "2%"),
        (0.02, "0.0%_)", "2%"),
        (0.02, "0.0 %;[Red]-0.0 %", "2%"),
        (0.02, '0.0%"FS"', "2%FS"),
        (0.02, r"0.0%\ \F\S", "2%FS"),
        (2, '0.0"%"', "2%"),
        (2, r"0.0\%", "2%"),
        (2, '0.0" % FS"', "2%FS"),
        (0.02, '"±"0.0%', "±2%"),
        (2, r"\±0.00", "±2"),
        (2, "0.0_%", "2"),
        (2, '0.0" bar";0%', "2"),
    ],
)
def test_a_workbooks_cell_is_what_it_shows(file, tmp_path, value, number_format, shown):
    book = openpyxl.Workbook()
    book.active.append(HEADER.strip().split(","))
    book.active.append(["p", "A", 5, value, None, 200])
    book.active["D2"].number_format = number_format
    book.save(tmp_path / "catalogue.xlsx")
    assert read(tmp_path / "catalogue.xlsx") == read(file(f"{HEADER}p,A,5,{shown},,200\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "lists no sensor"),
        ("a,b\n1,2\n", "needs a header"),
        ("input,sensor,price,sigma,Price\np,A,1,1,2\n", "two columns called 'price'"),
        (HEADER + "p,A,,1,,\n", "line 2: there is no price"),
        (HEADER + "p,A,1,,,\n", "line 2: give either a sigma or a limit"),
        (HEADER + "p,A,1,1,1,\n", "line 2: give either a sigma or a limit"),
        (HEADER + "p,A,1,1,,\n\np,A,2,1,,\n", "line 4: 'p' has a second sensor called 'A'"),
        (HEADER + "r,A,1,1,,\n", "line 2: There is no column 'r'"),
        (HEADER + "y,A,1,1,,\n", "line 2: the input names 'y', which is exact"),
        (HEADER + "p,A,-1,1,,\n", "line 2: the price must be"),
        (HEADER + "p,A,ask,1,,\n", "line 2: the price must be"),
        (HEADER + "p,A,1,-1,,\n", "line 2: the sigma for 'p' is '-1"),
        (HEADER + "p,A,1,0.5 mV,,\n", "line 2: the sigma for 'p' is '0.5 mV'"),
        (HEADER + "p,A,ask,later,,\n", "line 2: the price must be"),
        (HEADER + "p,A,1,1%FS,,\n", "line 2: the full_scale is needed"),
        (HEADER + "p,A,1,1%FS,,0-10\n", "line 2: the full_scale must be"),
        (HEADER + "p,A,1,1%FS,,0\n", "line 2: the full_scale must be"),
        (HEADER + "p,A,1,1,,,7\n", "line 2: there are more cells than headings"),
        (HEADER + 'p,A,"1,200",1,,\n', "'1,200' may have a decimal mark"),
        ("input;sensor;price;sigma\np;A;80;2%\np;B;1.200;1%\n", "'1.200' may have a decimal mark"),
        (HEADER + "p,A\0,1,1,,\n", "has a NUL character, or is not text in [^;]*$"),
        (HEADER + "p,A,$5,1,,\np,B,€6,2,,\n", "more than one currency"),
        ("input,sensor,price,sigma,currency\np,A,5,1,JPY\np,B,6,2,USD\n", "more than one currency"),
        ("input,sensor,price,sigma,unit\np,A,5,0.5,bar\np,B,6,20,mbar\n", "both 'bar' and 'mbar'"),
        ("input,sensor,price,sigma (rel. %)\np,A,5,2\n", "line 2: the sigma for 'p' is"),
        ("input,sensor,price,limit [‰]\np,A,5,2\n", "line 2: the limit for 'p' is"),
    ],
)
def test_a_fault_is_named_with_its_line(file, text, message):
    with pytest.raises(InputError, match=f"the catalogue.*{message}"):
        read(file(text))


def test_a_workbooks_currencies_are_seen_in_its_formats(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEADER.strip().split(","), ["p", "A", 5, 1], ["p", "B", 6, 2]):
        book.active.append(row)
    book.active["C2"].number_format = book.active["C3"].number_format = "#,##0.00 [$€-407]"
    book.save(tmp_path / "catalogue.xlsx")
    assert [sensor.price for sensor in read(tmp_path / "catalogue.xlsx")["p"]] == [5, 6]
    book.active["C3"].number_format = '"$"#,##0'
    book.save(tmp_path / "catalogue.xlsx")
    with pytest.raises(InputError, match="EUR and USD"):
        read(tmp_path / "catalogue.xlsx")
