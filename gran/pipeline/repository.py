"""Where this copy of the book is published, if the one who builds it says so."""

import os
import re
from typing import NamedTuple

from gran.errors import InputError


class Repository(NamedTuple):
    address: str
    revision: str

    def file(self, path: str) -> str:
        return f"{self.address}/blob/{self.revision}/{path}"

    @property
    def install(self) -> str:
        return f'pip install "gran @ git+{self.address}@{self.revision}"'


def repository() -> Repository | None:
    """From GRAN_REPOSITORY. An address with a password in it is refused: it would be published."""
    if not (given := os.environ.get("GRAN_REPOSITORY")):
        return None
    if parts := re.fullmatch(r"(https://[\w.-]+(?::\d+)?/[\w./-]+?)(?:\.git)?/?@([\w./-]+)", given):
        return Repository(*parts.groups())
    raise InputError("GRAN_REPOSITORY must have the form https://HOST/OWNER/NAME@REVISION")
