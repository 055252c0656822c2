"""Run chapters side by side, and show what each is doing."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil
from nbformat import NotebookNode

from gran.errors import InputError, RunError
from gran.pipeline.execute import Job, execute
from gran.text import shown

LOG_SECONDS = 10  # between status lines when standard error is not a terminal
LONGEST_TMPDIR = 55  # bytes; ours add 46 to it, and macOS allows a socket 103
CLEAR_LINE = "\r\x1b[K"


def say(message: str) -> None:
    print(CLEAR_LINE + message if sys.stderr.isatty() else message, file=sys.stderr, flush=True)


def run_jobs(
    jobs: Sequence[Job],
    workers: int,
    environment: dict[str, str],
    on_end: Callable[[Job, NotebookNode | Exception], None] | None = None,
) -> dict[str, NotebookNode]:
    """Start jobs in order, each once those it comes after are done.

    A failure stops them all, unless there is an `on_end` to hear of it.
    """
    waiting = list(jobs)
    running: dict[Future[NotebookNode], Job] = {}
    finished: dict[str, NotebookNode] = {}
    others = set(psutil.Process().children())
    # Sockets need a short path, which neither the output folder nor TMPDIR may have.
    too_long = sys.platform != "win32" and len(tempfile.gettempdirb()) > LONGEST_TMPDIR
    base = "/tmp" if too_long else None
    with (
        tempfile.TemporaryDirectory(prefix="gran-", dir=base, ignore_cleanup_errors=True) as name,
        ThreadPoolExecutor(workers) as pool,  # a thread only waits for its kernel
    ):
        folder = Path(name)
        logged = time.monotonic()
        try:
            while waiting or running:
                unfinished = {job.name for job in (*waiting, *running.values())}
                ready = [job for job in waiting if unfinished.isdisjoint(job.chapter.after)]
                if not ready and not running:
                    raise RunError(f"these chapters wait for each other: {sorted(unfinished)}")
                free = workers - len(running)
                for job in ready[:free]:
                    waiting.remove(job)
                    # While chapters queue for the cores, more processes would gain nothing.
                    alone = len(ready) > free and not job.chapter.first
                    own = environment | {"GRAN_JOBS": "1"} if alone else environment
                    running[pool.submit(execute, job, folder / job.name, folder, own)] = job
                for future in wait(running, 0.5, FIRST_COMPLETED).done:
                    failure = future.exception()
                    ended: NotebookNode | Exception
                    if on_end and isinstance(failure, InputError | RunError):
                        ended = failure
                    else:
                        ended = finished[running[future].name] = future.result()
                    job = running.pop(future)
                    _report(f"[{len(jobs) - len(waiting) - len(running)}/{len(jobs)}]", job, ended)
                    if on_end:
                        on_end(job, ended)
                status = _status(folder, running.values())
                if sys.stderr.isatty():
                    width = shutil.get_terminal_size().columns - 1
                    print(CLEAR_LINE + status[:width], end="", file=sys.stderr, flush=True)
                elif running and time.monotonic() - logged > LOG_SECONDS:
                    say(f"    {status}")
                    logged = time.monotonic()
        finally:
            _stop(running, spared=others)
    return finished


def _stop(running: Iterable[Future[NotebookNode]], spared: set[psutil.Process]) -> None:
    """Kill kernels until every job has ended, since a job may be about to start one."""
    while running:
        for kernel in set(psutil.Process().children()) - spared:
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
        running = wait(running, 0.1).not_done


def _report(count: str, job: Job, ended: NotebookNode | Exception) -> None:
    if isinstance(ended, Exception):
        say(f"{count} {job.name} failed: {shown(str(ended).splitlines()[0])}")
        return
    say(f"{count} {job.name}, {ended.metadata.seconds:.0f} s")
    for output in (output for cell in ended.cells for output in cell.outputs):
        if output.get("name") == "stderr":
            say(f"{job.name} warns: {output.text.strip()}")


def _status(folder: Path, jobs: Iterable[Job]) -> str:
    def of(name: str) -> str:
        try:
            return f"{name}: {(folder / name).read_text('utf-8')}"
        except OSError:
            return f"{name}: running"

    return "; ".join(of(job.name) for job in jobs)
