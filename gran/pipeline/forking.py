"""Start kernels as copies of a process that has loaded the libraries, which saves seconds on each.

gran itself is loaded afresh, and no kernel sees what another did.
"""

import gc
import multiprocessing
import os
import runpy
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from jupyter_client.provisioning import LocalProvisioner

LIBRARIES = [
    *("ipykernel.kernelapp", "ipykernel.debugger", "jupyter_client.provisioning", "jupytext"),
    *("matplotlib.figure", "matplotlib.backends.backend_agg", "pandas", "numba.np.linalg"),
    *("scipy.stats", "sklearn.linear_model", "sklearn.model_selection", "sklearn.pipeline"),
]
READ_ON_IMPORT = {  # what a kernel's launch would set, too late for libraries that are loaded
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",
}
WORTH_IT = 3  # chapters for each worker; for fewer, loading every library costs more than it saves


def pays(chapters: int, workers: int) -> bool:
    """Only on Linux is it safe to copy a process with these libraries."""
    return sys.platform == "linux" and chapters >= WORTH_IT * workers


def die_with_parent() -> None:
    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


class ForkingProvisioner(LocalProvisioner):
    parent: Any
    process: Any

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        os.environ.update(READ_ON_IMPORT)
        tempfile.tempdir = str(Path(self.parent.ip).parents[1])  # short enough for a socket
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        arguments = cmd[cmd.index("ipykernel_launcher") :]
        kernel = context.Process(target=_be_a_kernel, args=(arguments, dict(os.environ)))
        kernel.start()
        self.process, self.pid, self.pgid = _AsPopen(kernel), kernel.pid, kernel.pid
        return self.connection_info


class _AsPopen:
    stdin = stdout = stderr = None

    def __init__(self, process: Any) -> None:
        self.process = process

    def poll(self) -> int | None:
        return self.process.exitcode

    def send_signal(self, number: int) -> None:
        os.kill(self.process.pid, number)

    wait = poll  # asked only once the process has ended


def _be_a_kernel(arguments: list[str], environment: dict[str, str]) -> None:
    """Undo what tells a copy from a new process."""
    import numpy as np

    os.setsid()
    die_with_parent()
    os.environ.update(environment)
    multiprocessing.set_start_method(None, force=True)
    np.random.seed()  # noqa: NPY002
    gc.freeze()  # collecting would copy every page of the libraries
    sys.argv = [
        *arguments,
        f"--IPKernelApp.parent_handle={os.getppid()}",
    ]  # or it prints a greeting
    runpy.run_module("ipykernel_launcher", run_name="__main__")
