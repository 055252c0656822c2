"""The output folder. Finished work is swapped in whole, and other people's files are kept.

Each published folder lists the files that gran wrote in a manifest. Anything else found there
is carried over into the new folder, and so is, under another name, a file that someone has edited.
OUT/.gran holds caches and drafts, and is gran's alone.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from gran.errors import InputError
from gran.files import Files, write, write_atomically

REPORTS = {
    "your_tolerances": "a report of gran allocate",
    "your_complexity": "a report of gran complexity",
}
WORK, MANIFEST = ".gran", ".gran-manifest"


@contextmanager
def claim(out: Path, kind: str) -> Iterator[Path]:
    """Lock `out` for a "book", a "run" or a "grid", and yield its work folder."""
    work = out / WORK
    marker = work / f"holds-a-{kind}"
    if any((folder / MANIFEST).exists() for folder in (out, *out.parents)):
        raise InputError(f"{out} is inside a built book; choose another folder")
    if work.is_dir() and any(work.iterdir()) and not marker.exists():
        raise InputError(f"{out} holds something other than a {kind}; choose another folder")
    try:
        work.mkdir(parents=True, exist_ok=True)
        marker.touch()
    except OSError as error:
        raise InputError(f"cannot write to {out}: {error.strerror}") from error
    lock = FileLock(work / "lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"another build is writing to {out}") from error
    try:
        for old in work.glob("old-*"):  # left by a kill in the middle of `publish`
            if not (target := out / old.name.removeprefix("old-")).exists():
                old.rename(target)
        for draft in work.glob("draft-*"):
            shutil.rmtree(draft, ignore_errors=True)
        yield work
    finally:
        lock.release()


def is_current(folder: Path, key: str) -> bool:
    """Whether the folder was published under this key and its files are as they were."""
    manifest = _manifest(folder)
    return manifest["key"] == key and all(
        _hash(folder / name) == known for name, known in manifest["files"].items()
    )


def publish(
    folders: Mapping[str, Files], out: Path, key: str, modes: Mapping[str, int] | None = None
) -> None:
    """Put these folders in a claimed `out`, each in the place of the one with its name.

    Files get their `modes`, by path, while they are still in a draft that only we can enter.
    """
    with TemporaryDirectory(prefix="draft-", dir=out / WORK) as name:
        drafts = Path(name)
        for folder, files in folders.items():
            (drafts / folder).mkdir()
            write(files, drafts / folder)
            hashes = file_hashes(drafts / folder)
            _carry_over(out / folder, drafts / folder)
            record(drafts / folder, key, hashes)
        for path, mode in (modes or {}).items():
            (drafts / path).chmod(mode)
        for folder in folders:
            old = out / WORK / f"old-{folder}"
            shutil.rmtree(old, ignore_errors=True)
            if (out / folder).exists():
                (out / folder).rename(old)
            (drafts / folder).rename(out / folder)
            shutil.rmtree(old, ignore_errors=True)


def publish_file(path: Path, content: bytes) -> None:
    """Write one file at the top of a claimed folder. What someone else put there is kept."""
    last_written = path.parent / WORK / f"{path.name}.last"
    if path.is_dir():
        raise InputError(f"{path} is in the way; move it or choose another folder")
    if path.is_file() and path.read_bytes() != content and _hash(path) != _hash(last_written):
        path.replace(path.with_stem(f"{path.stem}-edited-{_hash(path)[:8]}"))
    write_atomically(path, content)
    write_atomically(last_written, content)


def file_hashes(folder: Path) -> dict[str, str]:
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): _hash(path) for path in paths}


def adopt(folder: Path, before: dict[str, str]) -> None:
    """Count as gran's the files that have changed since `before`, and the folder as out of date."""
    written = dict(file_hashes(folder).items() - before.items())
    if written:
        record(folder, None, _manifest(folder)["files"] | written)


def record(folder: Path, key: str | None, files: dict[str, str]) -> None:
    write_atomically(folder / MANIFEST, json.dumps({"key": key, "files": files}).encode())


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""


def _manifest(folder: Path) -> dict:
    try:
        return json.loads((folder / MANIFEST).read_text("utf-8"))
    except (OSError, ValueError):
        return {"key": None, "files": {}}


def _carry_over(target: Path, draft: Path) -> None:
    if target.is_symlink() or target.is_file():
        raise InputError(f"{target} is in the way; move it or choose another folder")
    ours = {Path(name): known for name, known in _manifest(target)["files"].items()}
    our_folders = {folder for name in ours for folder in name.parents}
    for path in sorted(set(target.rglob("*")) - {target / MANIFEST}):
        name = path.relative_to(target)
        copy = draft / name
        is_folder = path.is_dir() and not path.is_symlink()
        if is_folder and (name in our_folders or copy.is_dir()):
            continue
        if copy.is_file() and _hash(copy) == _hash(path):
            continue
        if name in ours and not is_folder:
            found = _hash(path)
            copy = copy.with_stem(f"{copy.stem}-edited-{found[:8]}")
            if found == ours[name] or (target / copy.relative_to(draft)).exists():
                continue
        if copy.exists():
            raise InputError(f"{path} was not written by gran; move it or choose another folder")
        copy.parent.mkdir(parents=True, exist_ok=True)
        if is_folder:
            copy.mkdir()
            continue
        try:
            os.link(path, copy, follow_symlinks=False)
        except (OSError, NotImplementedError):
            shutil.copy2(path, copy, follow_symlinks=False)


def refuse_to_replace(folders: Iterable[Path], chapter: str) -> None:
    """A run or a report gives way only to one of the same chapter."""
    for folder in folders:
        written = [*_manifest(folder / "notebook")["files"], *_manifest(folder)["files"]]
        for held in (Path(name.removeprefix("notebook/")) for name in written):
            if held.suffix == ".ipynb" and not held.parent.name and held.stem != chapter:
                what = REPORTS.get(held.stem, f"a rerun of {held.stem}")
                raise InputError(f"{folder} holds {what}; choose another folder")
