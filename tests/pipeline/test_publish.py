import pytest

from gran.errors import InputError
from gran.files import write
from gran.pipeline import publish


def put(out, files):
    with publish.claim(out, "book"):
        publish.publish({"html": files}, out, "key")


def listing(folder):
    return {
        str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("[!.]*") if p.is_file()
    }


def test_own_files_are_replaced_and_others_kept(tmp_path):
    put(tmp_path, {"index.html": b"1", "old/page.html": b"1"})
    write({"notes.txt": b"mine", "old/mine.txt": b"too"}, tmp_path / "html")
    (tmp_path / "html/link").symlink_to("nowhere")
    put(tmp_path, {"index.html": b"2"})
    assert listing(tmp_path / "html") == {
        "index.html": b"2",
        "notes.txt": b"mine",
        "old/mine.txt": b"too",
    }
    assert (tmp_path / "html/link").is_symlink()


def test_a_strangers_file_is_never_overwritten(tmp_path):
    write({"index.html": b"mine"}, tmp_path / "html")
    with pytest.raises(InputError, match="not written by gran"):
        put(tmp_path, {"index.html": b"1"})
    assert listing(tmp_path / "html") == {"index.html": b"mine"}


@pytest.mark.parametrize("inside", [".", "html", "html/deeper"])
def test_a_rerun_never_goes_into_the_book(tmp_path, inside):
    put(tmp_path, {"index.html": b"1"})
    with (
        pytest.raises(InputError, match="choose another folder"),
        publish.claim(tmp_path / inside, "run"),
    ):
        pass


def test_two_builds_do_not_share_a_folder(tmp_path):
    with publish.claim(tmp_path, "book"), pytest.raises(InputError, match="another build"):
        put(tmp_path, {})


def test_a_book_with_a_lost_file_is_not_current(tmp_path):
    put(tmp_path, {"index.html": b"1"})
    assert publish.is_current(tmp_path / "html", "key")
    (tmp_path / "html/index.html").unlink()
    assert not publish.is_current(tmp_path / "html", "key")


def test_an_edited_output_is_kept_under_another_name(tmp_path):
    put(tmp_path, {"page.html": b"1"})
    (tmp_path / "html/page.html").write_bytes(b"mine")
    assert not publish.is_current(tmp_path / "html", "key")
    for _ in range(2):
        put(tmp_path, {"page.html": b"2"})
    assert sorted(listing(tmp_path / "html").values()) == [b"2", b"mine"]


def test_a_kill_between_the_two_renamings_loses_nothing(tmp_path):
    put(tmp_path, {"page.html": b"1"})
    (tmp_path / "html/notes.txt").write_bytes(b"mine")
    (tmp_path / "html").rename(tmp_path / publish.WORK / "old-html")
    put(tmp_path, {"page.html": b"2"})
    assert listing(tmp_path / "html") == {"page.html": b"2", "notes.txt": b"mine"}
