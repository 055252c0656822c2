"""Where each data set's file is: in the package, in a mirror, in the cache, or to be downloaded."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from gran.errors import InputError, MissingDataError, RunError
from gran.installation import user_cache

_HERE = Path(__file__).parent
# Whether this process found each download that it looked for. A chapter's cache depends on it.
FOUND: dict[str, bool] = {}


@dataclass(frozen=True)
class Source:
    """One entry of sets.yml."""

    name: str
    title: str
    credit: str
    terms: str
    units: dict[str, str] = field(default_factory=dict)
    url: str | None = None
    sha256: str | None = None
    columns: list[str] | None = None
    republish: bool = True


DATA_SETS = {
    name: Source(name, **entry)
    for name, entry in yaml.safe_load((_HERE / "sets.yml").read_text("utf-8")).items()
}


def locate(source: Source) -> Path:
    """The set's file, downloaded if need be. A file with the wrong checksum is never replaced."""
    if source.url is None:
        return _HERE / "shipped" / f"{source.name}.csv.gz"
    FOUND[source.name] = False
    path = _fetch(source.url, source)
    FOUND[source.name] = True
    return path


def _fetch(url: str, source: Source) -> Path:
    file = url.rpartition("/")[2]
    cache, mirror = user_cache() / "data", os.environ.get("GRAN_DATA_DIR")
    for folder in (Path(mirror), cache) if mirror else (cache,):
        if os.path.isfile(path := Path(folder, file)):  # noqa: PTH113, a locked folder holds none
            if hashlib.sha256(path.read_bytes()).hexdigest() != source.sha256:
                raise InputError(f"{path} is corrupt (wrong SHA-256): remove or replace it")
            return path
    missing = f"The data set {source.name} is missing"
    by_hand = f"put {file} in a folder and name that folder in GRAN_DATA_DIR."
    if os.environ.get("GRAN_OFFLINE"):
        raise MissingDataError(
            f"{missing}. Run 'gran data' with a network connection, or {by_hand}"
        )
    from gran.datasets.download import download  # slow to load, and seldom needed

    try:
        return download(address(url), source.sha256, cache / file)
    except RunError as cause:
        advice = f"Run 'gran data' to try again, or {by_hand}"
        raise MissingDataError(f"{missing}: {cause}. {advice}") from cause


def address(url: str) -> str:
    """Where a file is downloaded from: its pinned `url`, unless another server is named."""
    server = os.environ.get("GRAN_DATA_URL")
    return f"{server.rstrip('/')}/{url.rpartition('/')[2]}" if server else url


def missing_sets(names: Iterable[str] = DATA_SETS) -> dict[str, str]:
    """Fetch what can be fetched; for each set that cannot, say how to get it."""
    missing = {}
    for name in names:
        try:
            locate(DATA_SETS[name])
        except MissingDataError as error:
            missing[name] = str(error)
    return missing
