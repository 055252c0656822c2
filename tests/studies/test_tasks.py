import os
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from gran.errors import InputError
from gran.studies import cluster

SWEEP = """
import sys
from gran.studies.paper import problems, sweep
found, _ = problems.available(["f3", "f13"])
protocol = sweep.Protocol(sizes=(3, 9), folds=5, seeds=4, patience=None, max_epochs=150)
sweep.run(found, protocol).to_csv(sys.stdout)
"""
PIECES = 40


def start_sweep(folder, **settings):
    environment = os.environ | {"GRAN_TRAININGS": str(folder)} | settings
    return subprocess.Popen([sys.executable, "-c", SWEEP], env=environment, stdout=subprocess.PIPE)


def saved(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("output.pkl")}


def free_address():
    with closing(socket.socket()) as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    table = start_sweep(tmp_path_factory.mktemp("trainings")).communicate()[0]
    assert table.count(b"\n") == 1 + 2 * PIECES
    return table


def test_a_killed_sweep_resumes_and_ends_with_the_same_numbers(expected, tmp_path, wait_for):
    with start_sweep(tmp_path, GRAN_JOBS="2") as first:
        wait_for(lambda: len(saved(tmp_path)) >= 3)
        first.kill()
    damaged, *kept = (before := saved(tmp_path))
    assert len(before) < PIECES
    damaged.write_bytes(damaged.read_bytes()[:10])
    assert start_sweep(tmp_path).communicate()[0] == expected
    assert all(saved(tmp_path)[path] == before[path] for path in kept)


def test_a_cluster_gives_the_same_numbers_though_a_worker_dies(expected, tmp_path, wait_for):
    pytest.importorskip("distributed")
    address, folder = free_address(), tmp_path / "trainings"

    def dask(*words):
        environment = os.environ | {"GRAN_CACHE_DIR": str(tmp_path / "elsewhere")}
        line = [
            sys.executable,
            "-m",
            "dask",
            *words,
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        return subprocess.Popen(line, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL)

    def workers():
        try:
            with cluster.connect(address) as client:
                return len(client.nthreads())
        except InputError:
            return 0

    processes = [dask("scheduler", "--host", address)]
    processes += [
        dask("worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny")
        for _ in range(2)
    ]
    try:
        wait_for(lambda: workers() == 2)
        processes.append(sweep := start_sweep(folder, GRAN_SCHEDULER=address))
        wait_for(lambda: len(saved(folder)) >= 3)
        processes[1].kill()
        assert len(saved(folder)) < PIECES
        assert sweep.communicate(timeout=120)[0] == expected
        assert not (tmp_path / "elsewhere").exists()
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_an_unreachable_scheduler_is_a_one_line_error(command, tmp_path):
    pytest.importorskip("distributed")
    done = command("build", "--scheduler", address := free_address(), "--out", tmp_path, timeout=60)
    assert (done.returncode, done.stderr) == (2, f"gran: no Dask scheduler answers at {address}\n")
