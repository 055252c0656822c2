"""The output folder. Finished work is swapped in whole, and other people's files are kept.

Each published folder lists the files that gran wrote in a manifest. Anything else found there
is carried over into the new folder, and so is, under another name, a file that someone has edited.
OUT/.gran holds caches and drafts, and is gran's alone.
"""

import ctypes
import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from gran.errors import InputError
from gran.files import write_atomically

REPORTS = {"your_tolerances": "gran allocate", "your_complexity": "gran complexity"}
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
        for old in work.glob("old-*"):  # left by a kill, on a system that cannot swap folders
            if not (target := out / old.name.removeprefix("old-")).exists():
                old.rename(target)
        yield work
    finally:
        lock.release()


def written_files(folder: Path) -> list[str]:
    """Those that gran last wrote there."""
    return list(_manifest(folder)["files"])


def is_current(folder: Path, key: str) -> bool:
    """Whether the folder was published under this key and its files are as they were."""
    manifest = _manifest(folder)
    return manifest["key"] == key and all(
        _hash(folder / name) == known for name, known in manifest["files"].items()
    )


def publish(drafts: dict[Path, Path], key: str) -> None:
    """Put each draft in the place of its target; afterwards the draft holds what was there."""
    for draft, target in drafts.items():
        draft.mkdir(parents=True, exist_ok=True)
        files = file_hashes(draft)
        _carry_over(target, draft)
        record(draft, key, files)
    for draft, target in drafts.items():
        if not target.exists():
            draft.rename(target)
        elif not _exchange(draft, target):
            old = target.parent / WORK / f"old-{target.name}"
            shutil.rmtree(old, ignore_errors=True)
            target.rename(old)
            draft.rename(target)
            old.rename(draft)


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


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can."""
    if sys.platform != "linux" or not hasattr(libc := ctypes.CDLL(None), "renameat2"):
        return False
    here, exchange = -100, 2  # AT_FDCWD and RENAME_EXCHANGE
    return libc.renameat2(here, bytes(first), here, bytes(second), exchange) == 0


def refuse_to_replace(out: Path, name: str) -> None:
    """A report gives way only to one of its kind, and takes the place of nothing else."""
    notebooks = (Path(file) for file in written_files(out / "notebook"))
    for held in {path.stem for path in notebooks if path.name == str(path)} - {name}:
        if held in REPORTS or name in REPORTS:
            what = f"a report of {REPORTS[held]}" if held in REPORTS else f"a rerun of {held}"
            raise InputError(f"{out} holds {what}; choose another folder")
