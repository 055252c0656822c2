"""Bad and oversized files end in a one-line InputError, and nothing else."""

import gzip
import io
import random
import zipfile

import pytest

from gran.errors import InputError
from gran.tables import screening
from gran.tables.load import read_file
from gran.tables.reader.text_rows import LIMITS

GOOD = "x,c,y\n1.5,a,2\n2.5,b,3\n3.5,a,5\n4.5,b,7\n"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no rows"),
        ("x,y\n", {}, "no rows"),
        ("x:y\n1:2\n3:4", {}, "--separator"),
        ("x,y\n1,5,2,5\n3,5,4,5", {}, "Line 2 has 4 cells"),
        (GOOD.replace("b,3", '"b,3'), {}, "Line 3 has a quote"),
        ("x,y,y\n1,2,3\n4,5,6", {}, "Several columns"),
        ("x,y\n5,1\n5,2", {}, "No column is left.*constant"),
        ('[{"x": 1, "y": 2}]', {}, "JSON"),
        ("", {}, "it is empty"),
        (GOOD + "7,\0,1\n", {}, "NUL character"),
        (GOOD.encode("utf-16-be"), {}, "--encoding"),
        (GOOD.encode("utf-16")[:-1], {}, "--encoding"),
        (GOOD.replace("b", "温度、").encode("shift_jis"), {}, "--encoding"),
        (GOOD, {"delimiter": ","}, "no reading option 'delimiter'"),
        (gzip.compress(GOOD.encode(), mtime=0)[:-9], {}, "damaged"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
        ("bool_in=0\nreal_in=2\n", {}, "PROBEN1"),
        (GOOD, {"target": "c"}, "target must be numeric"),
        (GOOD, {"ignore": ["y"]}, "--ignore"),
        (GOOD, {"encoding": "nonsense"}, "--encoding"),
        (GOOD, {"separator": "::"}, "--separator"),
        (GOOD, {"decimal": ";"}, "--decimal"),
        (GOOD, {"skip_rows": 9}, "--skip-rows"),
        (GOOD, {"sheet": "a"}, "--sheet"),
    ],
)
def test_the_message_names_the_cause(load, content, options, message):
    with pytest.raises(InputError, match=message):
        load(content, **options)


def test_a_folder_or_absent_file(tmp_path):
    for path in tmp_path, tmp_path / "absent.csv":
        with pytest.raises(InputError, match="Cannot read"):
            read_file(path, ["y"], "regression", {})


@pytest.mark.parametrize(
    ("limits", "limit", "value"),
    [
        (LIMITS, "bytes", len(GOOD)),
        (LIMITS, "rows", 4),
        (LIMITS, "columns", 3),
        (LIMITS, "cells", 15),
        (vars(screening), "MOST_LABELS", 4),
    ],
)
def test_a_limit_is_the_last_size_allowed(load, monkeypatch, limits, limit, value):
    monkeypatch.setitem(limits, limit, value)
    load(GOOD, task="classification", categorical=["c"])
    monkeypatch.setitem(limits, limit, value - 1)
    with pytest.raises(InputError, match="limit"):
        load(GOOD, task="classification", categorical=["c"])


def test_bombs_are_refused(load, monkeypatch):
    monkeypatch.setitem(LIMITS, "bytes when unpacked", 100_000)
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(200_000))
    for bomb in gzip.compress(bytes(200_000)), stream.getvalue():
        with pytest.raises(InputError, match="when unpacked"):
            load(bomb)


def test_damaged_files_load_soundly_or_are_refused(load):
    rng = random.Random(0)
    pieces = [b"", *(bytes([byte]) for byte in b',;\t "\n\r.-e#0\0\xff'), b"NA", b"y", b"1,234"]
    for _ in range(300):
        data = bytearray(GOOD.encode())
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randrange(4)] = rng.choice(pieces)
        try:
            table = load(data, rng.choice("y3"), rng.choice(["regression", "classification"]))
        except InputError as error:
            assert str(error).isprintable()
        else:
            assert len(table.inputs) == len(table.target)
            assert table.target.notna().all()
