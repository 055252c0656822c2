"""Writing files, and finding one again."""

import hashlib
import re
from pathlib import Path
from uuid import uuid4

from gran.errors import InputError

Files = dict[str, bytes]  # contents, by their path within a folder


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_atomically(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def find(address: str | None, sha256: str | None) -> str | None:
    """The file with that hash, here or in a folder above. The address may be as my.py:NAME."""
    if address is None or sha256 is None:
        return address
    name = re.sub(r"(?<=\.py):[^:]*$", "", address)
    folders = [f for f in (Path(), *Path.cwd().parents) if (f / name).is_file()]
    for folder in folders:
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() == sha256:
            return str(folder / address)
    if folders:
        raise InputError(
            f"{name} has changed since the report; set sha256 to {{}} to use it anyway"
        )
    raise InputError(f"{name} is not in this folder or one above; put it here, or give its path")
