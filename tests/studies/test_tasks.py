import os
import re
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from gran.errors import InputError, RunError
from gran.files import write
from gran.studies import cluster, tasks

SWEEP = """
import sys
from gran.studies.paper import problems, sweep
found, _ = problems.available(["f3", "f13"])
protocol = sweep.Protocol(sizes=(3, 9), folds=5, seeds=4, patience=None, max_epochs=150)
sweep.run(found, protocol).to_csv(sys.stdout)
"""
PIECES = 40
SIGN_UNTIL_TWO_HAVE = """
import os, pathlib, sys, time
from gran.studies import tasks
def sign(folder, _):
    pathlib.Path(folder, str(os.getpid())).touch()
    while len(os.listdir(folder)) < 2:
        time.sleep(0.02)
tasks.run(sign, [(sys.argv[1], i) for i in range(8)], "signing")
"""


def start_sweep(folder, **settings):
    environment = os.environ | {"GRAN_TRAININGS": str(folder)} | settings
    return subprocess.Popen([sys.executable, "-c", SWEEP], env=environment, stdout=subprocess.PIPE)


def saved(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("[!.]*") if path.is_file()}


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


@pytest.fixture
def dask(tmp_path):
    """A scheduler on the loopback address, with no workers until `add_worker` is called."""
    pytest.importorskip("distributed")
    address, processes = free_address(), []

    def start(*words, **variables):
        environment = os.environ | {"GRAN_CACHE_DIR": str(tmp_path / "elsewhere"), **variables}
        line = [sys.executable, "-m", "dask", *words]
        line += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(
            subprocess.Popen(line, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL)
        )
        return processes[-1]

    def add_worker(**variables):
        options = "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny"
        return start("worker", address, *options, **variables)

    try:
        scheduler = start("scheduler", "--host", address)
        from distributed import Client

        with Client(address, timeout=90, set_as_default=False) as client:
            yield SimpleNamespace(
                address=address,
                scheduler=scheduler,
                add_worker=add_worker,
                client=client,
                processes=processes,
            )
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_numbers_though_the_worker_with_the_data_dies(
    expected, dask, tmp_path, wait_for
):
    folder, doomed = tmp_path / "trainings", dask.add_worker()
    dask.processes.append(sweep := start_sweep(folder, GRAN_SCHEDULER=dask.address))
    wait_for(lambda: len(saved(folder)) >= 3)
    doomed.kill()
    assert len(saved(folder)) < PIECES
    dask.add_worker()
    assert sweep.communicate(timeout=120)[0] == expected
    assert not (tmp_path / "elsewhere").exists()


def test_work_reaches_a_lone_worker_and_a_late_one(dask, tmp_path, wait_for):
    (signed := tmp_path / "signed").mkdir()
    line = [sys.executable, "-c", SIGN_UNTIL_TWO_HAVE, signed]
    environment = os.environ | {"GRAN_SCHEDULER": dask.address}
    dask.processes.append(run := subprocess.Popen(line, env=environment))
    lone = dask.add_worker()
    wait_for(lambda: any(signed.iterdir()))
    assert [path.name for path in signed.iterdir()] == [str(lone.pid)]
    late = dask.add_worker()
    assert run.wait(120) == 0
    assert {path.name for path in signed.iterdir()} == {str(lone.pid), str(late.pid)}


def test_a_worker_with_another_numpy_is_refused_whenever_it_joins(dask, tmp_path, monkeypatch):
    write({"numpy-1.0.dist-info/METADATA": b"Name: numpy\nVersion: 1.0"}, old := tmp_path / "old")
    monkeypatch.setenv("GRAN_SCHEDULER", dask.address)
    monkeypatch.setenv("GRAN_TRAININGS", str(tmp_path / "trainings"))
    refusal = r"a worker has numpy 1\.0 for our .* -r requirements\.txt"
    first = dask.add_worker()

    def swap_workers(_):
        first.kill()
        dask.add_worker(PYTHONPATH=str(old))

    # The first worker passes, and is replaced just as the pieces are sent.
    with pytest.MonkeyPatch.context() as patch:
        passes = type(dask.client).run
        patch.setattr(type(dask.client), "run", lambda *a: swap_workers(passes(*a)))
        with pytest.raises(RunError, match=refusal):
            tasks.run(abs, [(-1,)], "late")
    with pytest.raises(RunError, match=refusal):
        tasks.run(abs, [(-1,)], "from the start")
    assert not saved(tmp_path / "trainings")


def test_a_cluster_that_loses_its_last_worker_for_good_is_given_up(dask, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.5)
    dask.add_worker()
    dask.client.wait_for_workers(1, timeout=90)
    with pytest.raises(RunError, match="has no workers"):
        list(cluster.run(dask.address, [(os._exit, 1)]))


def test_a_call_may_break_before_the_client_knows_that_the_scheduler_is_gone(monkeypatch):
    client = MagicMock(status="running")
    client.wait_for_workers.side_effect = pytest.importorskip("distributed.comm").CommClosedError
    monkeypatch.setattr(cluster, "connect", lambda address: client)
    with pytest.raises(RunError, match="lost the cluster"):
        list(cluster.run("anywhere", []))


@pytest.mark.parametrize("words", [("complexity",), ("run", "sweep", "--quick")])
def test_a_scheduler_that_dies_is_a_failed_run_and_one_line(dask, tmp_path, wait_for, words):
    if words == ("complexity",):  # it dies while the command waits for a worker
        rows = "".join(f"{i},{i * 7 % 11},{'ab'[i % 3 > 0]}\n" for i in range(60))
        (tmp_path / "t.csv").write_text(f"u,v,y\n{rows}")
        words, sign = (*words, "t.csv", "--target", "y", "--sweep"), "clients"
    else:  # it dies in the middle of a chapter's trainings
        dask.add_worker()
        sign = "tasks"
    line = [sys.executable, "-m", "gran", *words, "--scheduler", dask.address]
    run = subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    dask.processes.append(run)

    def has_begun(dask_scheduler):
        # The test and the command's first check are clients too.
        arrivals = [e for _, e in dask_scheduler.get_events("all") if e["action"] == "add-client"]
        return len(arrivals) >= 3 if sign == "clients" else len(dask_scheduler.tasks) > 0

    wait_for(lambda: dask.client.run_on_scheduler(has_begun))
    dask.scheduler.kill()
    lines = run.communicate(timeout=120)[1].splitlines()
    said = [line for line in lines if line.strip() and not re.search(r" left *$|: running", line)]
    assert (run.returncode, len(said)) == (1, 1), said
    assert said[0].endswith(f"lost the cluster: no Dask scheduler answers at {dask.address}")


def test_without_dask_the_advice_gives_a_path(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r'pip install -r requirements.txt -e "\.\[dask\]"'):
        cluster.connect("tcp://127.0.0.1:1")


def test_workers_follow_their_parent_where_its_id_never_changes():
    code = (
        "import os, sys; from gran.studies import tasks; os.getppid = lambda: 7; "  # as on Windows
    )
    code += "tasks._follow_parent(int(sys.argv[1])); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], **pipes) as parent,
        subprocess.Popen([sys.executable, "-c", code, str(parent.pid)], **pipes) as worker,
    ):
        assert worker.stdout.readline().isspace()
        assert worker.poll() is None
        parent.kill()
        assert worker.wait(60) == 1


def test_an_unreachable_scheduler_is_a_one_line_error(command, tmp_path):
    pytest.importorskip("distributed")
    done = command("build", "--scheduler", address := free_address(), "--out", tmp_path, timeout=60)
    assert (done.returncode, done.stderr) == (2, f"gran: no Dask scheduler answers at {address}\n")
