"""Run one notebook through papermill. This is what a worker process does."""

import logging
import multiprocessing
import os
import re
import signal
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from papermill.exceptions import PapermillExecutionError

from gran.errors import InputError, RunError
from gran.files import write_atomically
from gran.fingerprint import ROOT

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

# A kernel must import the very code that the cache keys describe, whatever else is installed.
OWN_GRAN = f"__import__('sys').path.insert(0, {str(ROOT.parent)!r})"


@dataclass(frozen=True)
class Job:
    name: str
    code: list[str]
    parameters_cell: int | None
    values: dict[str, Any]
    output: Path
    after: list[str]


def start_worker(environment: dict[str, str]) -> None:
    """Set what kernels inherit, and die with the build, which a kernel notices in its turn."""
    os.environ.update(environment | ONE_THREAD)
    os.environ.pop("MPLBACKEND", None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the build hears Ctrl-C and ends its workers
    logging.disable()

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def execute(job: Job, status_file: Path, sockets: Path) -> float:
    """Write the executed code cells to `job.output`, and return the seconds they took."""

    class OwnKernel(AsyncKernelManager):
        """This very Python, whatever kernels are installed, and on no network port."""

        def __init__(self, **options: Any) -> None:
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            if os.name != "nt":
                self.transport, self.ip = "ipc", str(Path(tempfile.mkdtemp(dir=sockets), "k"))

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in job.code])
    notebook.metadata.kernelspec = {
        "name": "python3",
        "language": "python",
        "display_name": "Python 3",
    }
    if job.parameters_cell is not None:
        notebook.cells[job.parameters_cell].metadata.tags = ["parameters"]
    os.environ["GRAN_STATUS_FILE"] = str(status_file)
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
                f"--IPKernelApp.exec_lines={OWN_GRAN}",
            ],
            shutdown_kernel="immediate",
            on_cell_start=lambda **_: status_file.unlink(missing_ok=True),
        )
    except PapermillExecutionError as error:
        raise _failure(job, error.source, error.ename, error.evalue, error.traceback) from None
    except RuntimeError as error:
        raise RunError(f"{job.name}: the kernel died ({error})") from None
    for cell in notebook.cells:  # papermill takes sys.exit(0) for success
        if any(output.output_type == "error" for output in cell.outputs):
            raise _failure(job, cell.source, "SystemExit", "the notebook ended early", [])
    notebook.metadata.seconds = time.monotonic() - started
    write_atomically(job.output, nbformat.writes(notebook).encode())
    return notebook.metadata.seconds


def _failure(job: Job, source: str, kind: str, message: str, trace: list[str]) -> Exception:
    cell = f"code cell {job.code.index(source) + 1}" if source in job.code else "its parameters"
    if kind in ("InputError", "MissingDataError"):
        return InputError(f"{job.name}, {cell}: {message}")
    places = re.findall(r"^File (\S+:\d+)", re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(trace)), re.M)
    lines = [f"{job.name} failed in {cell}: {kind}: {message}"]
    lines += [f"    {line}" for line in source.splitlines()]
    return RunError("\n".join([*lines, *(f"raised at {place}" for place in places[-1:])]))
