"""Run one notebook through papermill, in a kernel of its own."""

import ast
import json
import logging
import os
import re
import tempfile
import time
import zlib
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from papermill.exceptions import PapermillExecutionError

from gran import cache_keys
from gran.errors import InputError, RunError
from gran.files import write_atomically
from gran.installation import PACKAGE
from gran.pipeline import chapter_key
from gran.pipeline.chapters import KERNEL, Chapter

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

# Starts a kernel or Sphinx. It must import the very code that the cache keys describe, whatever
# else is installed.
OWN_GRAN = (
    f"__import__('sys').path.insert(0, {str(PACKAGE.parent)!r}); "
    "__import__('gran.installation').installation.collect_garbage_rarely()"
)
USERS_MODULES = (
    "__import__('sys').path.append(__import__('os').getcwd())"  # last, to shadow nothing
)
# Runs last, to learn what no reading of the source can tell: which downloads the chapter looked for
# and whether it found them, and which modules it found along a path of its own.
LAST_CELL = (
    "import gran.cache_keys, gran.datasets.registry\n"
    "gran.datasets.registry.FOUND, gran.cache_keys.of_loaded()"
)

logging.getLogger("papermill").disabled = True  # every failure is raised as well, and worded here


@dataclass(frozen=True)
class Job:
    chapter: Chapter
    values: dict[str, Any]
    output: Path
    label: str = ""  # tells several runs of one chapter apart
    planned: float = field(default_factory=time.time)  # when the key in `output` was taken

    @property
    def name(self) -> str:
        return self.label or self.chapter.name


def read_run(path: Path, missing: Container[str]) -> NotebookNode | None:
    """The code cells that `execute` saved, if they are whole and it would find the same again."""
    try:
        ran = nbformat.from_dict(json.loads(zlib.decompress(path.read_bytes())))
    except (OSError, zlib.error):
        return None
    same_data = all((name not in missing) == found for name, found in ran.metadata.found.items())
    return ran if same_data and cache_keys.are_as_loaded(ran.metadata.modules) else None


def kernel_environment(jobs: int, trainings: list[Path], *, force: bool = False) -> dict[str, str]:
    return ONE_THREAD | {
        "GRAN_NOT_BEFORE": str(time.time() if force else 0),
        "GRAN_JOBS": str(jobs),
        "GRAN_TRAININGS": os.pathsep.join(map(str, trainings)),
        "GRAN_OFFLINE": "1",  # downloads were tried once already
        "PYTHONSAFEPATH": "1",  # a file in the current folder must not shadow a library
    }


def execute(
    job: Job, status_file: Path, scratch: Path, environment: Mapping[str, str]
) -> NotebookNode:
    """The executed code cells, which are also saved in `job.output`."""
    variables = {**os.environ, **environment, "GRAN_STATUS_FILE": str(status_file)}
    variables.pop("MPLBACKEND", None)

    class OwnKernel(AsyncKernelManager):
        """This very Python, whatever kernels are installed, and on no network port."""

        def __init__(self, **options: Any) -> None:
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            folder = Path(tempfile.mkdtemp(dir=scratch))
            self.connection_file = str(folder / "kernel.json")
            if os.name != "nt":
                self.transport, self.ip = "ipc", str(folder / "k")

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(env=variables, **options)

    def clear_status(**_: Any) -> None:
        with suppress(OSError):  # Windows cannot delete a file that is being read
            status_file.unlink()

    cells = [*job.chapter.code_cells, new_code_cell(LAST_CELL)]
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    started = time.monotonic()
    try:
        notebook = papermill.execute_notebook(
            notebook,
            None,
            job.values,
            progress_bar=False,
            kernel_manager_class=OwnKernel,
            extra_arguments=[
                "--HistoryManager.enabled=False",
                "--log-level=CRITICAL",  # or it may complain of the interrupt that ends it
                f"--IPKernelApp.exec_lines={OWN_GRAN}; {USERS_MODULES}",
            ],
            shutdown_kernel="immediate",
            on_cell_start=clear_status,
        )
    except PapermillExecutionError as error:
        raise _failure(job, error.source, error.ename, error.evalue, error.traceback) from None
    except RuntimeError as error:
        raise RunError(f"{job.chapter.name}: the kernel died ({error})") from None
    for cell in notebook.cells:  # papermill takes sys.exit(0) for success
        if any(output.output_type == "error" for output in cell.outputs):
            raise _failure(job, cell.source, "SystemExit", "the notebook ended early", [])
    *cells, last = (c for c in notebook.cells if "injected-parameters" not in c.metadata.tags)
    found, modules = ast.literal_eval(last.outputs[-1].data["text/plain"])
    facts = {"seconds": time.monotonic() - started, "found": found, "modules": modules}
    notebook = nbformat.from_dict({"cells": cells, "metadata": facts})
    # After an edit, the key would describe other code than has run.
    if not cache_keys.edited(chapter_key.sources(job.chapter, job.values), since=job.planned):
        write_atomically(job.output, zlib.compress(json.dumps(notebook).encode()))  # checksummed
    return notebook


def _failure(job: Job, source: str, kind: str, message: str, trace: list[str]) -> Exception:
    code = [cell.source for cell in job.chapter.code_cells]
    cell = f"code cell {code.index(source) + 1}" if source in code else "its parameters"
    if kind in ("InputError", "MissingDataError"):
        return InputError(f"{job.chapter.name}, {cell}: {message}")
    if kind == "RunError":  # the cause lies outside the cell, as with a cluster that has gone
        return RunError(f"{job.chapter.name}, {cell}: {message}")
    places = re.findall(r"^File (\S+:\d+)", re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(trace)), re.M)
    lines = [f"{job.chapter.name} failed in {cell}: {kind}: {message}"]
    lines += [f"    {line}" for line in source.splitlines()]
    return RunError("\n".join([*lines, *(f"raised at {place}" for place in places[-1:])]))
