import gc
import importlib
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from threading import Event

import psutil
import pytest

from opconform.modes.fuzz.fuzzing import Limits, fuzz
from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.model import Processor
from opconform.spec.errors import UsageError
from opconform.workers import Launch, anchored, fingerprints_of, named_files, open_pool, pool
from opconform.workers.dask import cluster as cluster_module
from opconform.workers.dask import host as cluster_host
from opconform.workers.dask import link as cluster_link
from opconform.workers.dask.cluster import RemoteWorker

PREAMBLE = """
import ctypes, os, signal, time
import numpy as np
MACHINE = int(os.environ.get("MACHINE", 2**30))
"""
RIGHT = """
def negative(x):
    return -x

def abs(x):
    return np.abs(x)

def square(x):
    return x * x
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Paths are relative, and the Dask workers are in another folder."""
    monkeypatch.chdir(tmp_path)


def kernels(source, **options):
    Path("kernels.py").write_text(PREAMBLE + dedent(source))
    return Request(["kernels.py"], ["negative", "abs", "square"], ["forward"], cases=30, **options)


def test_the_test_cluster_listens_on_loopback_only(cluster):
    processes = map(psutil.Process, (os.getpid(), *cluster.machines()))
    listening = {c.laddr.ip for each in processes for c in each.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


def test_results_equal_a_local_run_though_a_kernel_crashes_and_a_dask_worker_is_killed(cluster, tmp_path):
    request = kernels(f"""
        calls = 0

        def negative(x):
            global calls
            if (calls := calls + 1) == 10 and os.path.exists({str(tmp_path / "armed")!r}):
                os.remove({str(tmp_path / "armed")!r})
                os.kill(MACHINE, signal.SIGKILL)
                time.sleep(600)
            return -x

        def abs(x):
            return np.abs(x) if x.ndim else ctypes.string_at(0)

        def square(x):
            return x * x if x.ndim != 1 else x * x + 1
    """)
    local = run(request)
    (tmp_path / "armed").touch()
    remote = run(replace(request, scheduler=cluster.address))
    assert sorted(worker.poll() or 0 for worker in cluster.workers) == [-signal.SIGKILL, 0]
    assert [(f.op, f.verdict) for f in local.findings] == [("abs", "crash"), ("square", "wrong_value")]
    assert all(finding.reproducer for finding in local.findings)
    assert replace(remote, seconds=0) == replace(local, seconds=0)
    cluster.wait_until(lambda: not cluster.kernel_processes())


def test_fuzzing_equals_a_local_one(cluster):
    request = kernels(RIGHT, jobs=2)
    local, remote = (
        fuzz(replace(request, scheduler=each), Limits(10**6, 3)) for each in (None, cluster.address)
    )
    assert local.judged
    assert replace(remote, seconds=0) == replace(local, seconds=0)


@pytest.mark.parametrize(("cap", "lanes"), [(None, 2), (1, 1), (8, 2)])
def test_there_is_a_lane_for_each_thread_up_to_a_cap(cluster, cap, lanes):
    with open_pool(Request(scheduler=cluster.address, cluster_jobs=cap)) as opened:
        assert opened.jobs == lanes


def test_different_builds_are_refused_with_both_named(cluster):
    with pytest.raises(UsageError, match="different builds") as refusal:
        run(kernels(f"__version__ = f'build-{{MACHINE}}'\n{RIGHT}", scheduler=cluster.address))
    for pid, machine in cluster.machines().items():
        assert f"{machine} has kernels build-{pid}" in str(refusal.value)


def test_different_cpus_are_refused_with_both_named(cluster, monkeypatch):
    (old, new), start = cluster.machines().values(), RemoteWorker.start
    cpus = {old: Processor("Old", "sse", ["sse2"]), new: Processor("New", "avx2", ["avx2", "sse2"])}
    monkeypatch.setattr(
        RemoteWorker, "start", lambda self, *a, **k: replace(start(self, *a, **k), cpu=cpus[self.machine])
    )
    with pytest.raises(UsageError, match="different CPUs") as refusal:
        run(kernels(RIGHT, scheduler=cluster.address))
    assert f"{old} has Old (sse)" in str(refusal.value)
    assert f"{new} has New (avx2; also avx2)" in str(refusal.value)


def test_a_backend_that_starts_on_only_some_machines_is_refused(cluster):
    (_, first), (pid, last) = sorted(cluster.machines().items(), key=lambda each: each[1])
    with pytest.raises(UsageError, match=re.escape(f"starts on {first} but not on {last}") + ".*no licence"):
        run(kernels(f"assert MACHINE != {pid}, 'no licence'\n{RIGHT}", scheduler=cluster.address))


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("kernels.py", lambda path: path.write_text("# edited"), r"kernels.py is \w+ there, and \w+ here"),
        ("neighbour.py", Path.unlink, "neighbour.py is missing there"),
    ],
)
def test_a_file_that_differs_from_the_clients_is_refused(cluster, monkeypatch, name, change, said):
    Path("neighbour.py").write_text("")
    request = kernels(f"import neighbour\n{RIGHT}", scheduler=cluster.address)
    files = named_files(anchored(Launch("kernels.py")))
    here = fingerprints_of(*files)
    monkeypatch.setattr(cluster_module, "named_files", lambda launch: files)
    monkeypatch.setattr(cluster_module, "fingerprints_of", lambda *files: here)
    change(Path(name))
    with pytest.raises(UsageError, match=said):
        run(request)


def test_another_opconform_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "fingerprints_of", lambda *files: {"opconform": "other"})
    with pytest.raises(UsageError, match=r"opconform is \w+ there, and other here"):
        run(kernels(RIGHT, scheduler=cluster.address))


def test_specs_references_and_a_bindings_library_are_among_the_files(tmp_path):
    Path("specs").mkdir()
    texts = {"specs/mine.yaml": "types: {}", "truth.py": "", "c.yaml": "library: lib.so", "lib.so": ""}
    for name, text in texts.items():
        Path(name).write_text(text)
    launch = Launch("c.yaml", specs=(Path("specs"),), references=("truth.py", "json.decoder", "json.absent"))
    paths, modules = named_files(anchored(launch))
    assert paths == [str(tmp_path / name) for name in texts]
    hashes = fingerprints_of([], modules)
    assert hashes["the module json.decoder"] != hashes["the module json.absent"] == "missing"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "death"])
def test_no_kernel_process_outlives_the_client(cluster, tmp_path, stop):
    kernels(f"def abs(x):\n    open({str(tmp_path / 'hung')!r}, 'w').close()\n    time.sleep(3600)")
    options = ["--backend", "kernels.py", "--op", "abs", "--timeout", "3600", "--scheduler", cluster.address]
    client = subprocess.Popen([sys.executable, "-m", "opconform", "run", *options], stderr=subprocess.DEVNULL)
    try:
        cluster.wait_until(lambda: (tmp_path / "hung").exists() or client.poll() is not None)
        assert cluster.kernel_processes()
        client.send_signal(stop)
        assert client.wait(180) == (130 if stop == signal.SIGINT else -stop)
    finally:
        client.kill()
    cluster.wait_until(lambda: not cluster.kernel_processes())
    assert [worker.poll() for worker in cluster.workers] == [None, None]


def test_losing_every_dask_worker_is_an_error_and_no_verdict(cluster, monkeypatch):
    monkeypatch.setattr(cluster_link, "WORKER_SECONDS", 0)
    request = kernels("def abs(x):\n    os.kill(MACHINE, signal.SIGKILL)\n    time.sleep(600)")
    with pytest.raises(UsageError, match="has had no worker"):
        run(replace(request, scheduler=cluster.address))


def test_a_scheduler_that_goes_away_is_named(loopback):
    link = cluster_link.Link(loopback.address)
    link.close()
    with pytest.raises(UsageError, match=f"{loopback.address} no longer answers"):
        link.machines(Event())


def test_a_frozen_scheduler_is_waited_for_once_and_not_by_each_lane(loopback, monkeypatch):
    asked = []

    def frozen(client, **options):
        asked.append(options)
        raise TimeoutError

    monkeypatch.setattr(cluster_link.Client, "nthreads", frozen)
    with closing(cluster_link.Link(loopback.address)) as link:
        for _ in range(3):
            with pytest.raises(UsageError, match="no longer answers"):
                link.machines(Event())
    assert len(asked) == 1


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster_link, "ANSWER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UsageError, match=f"no Dask scheduler answers at {address}"):
            open_pool(Request(scheduler=address))


@pytest.mark.parametrize("address", ["", "pigeon://127.0.0.1:1", "127.0.0.1:port"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(UsageError, match="scheduler"):
        open_pool(Request(scheduler=address))
    assert {each.status for each in gc.get_objects() if type(each) is cluster_link.Client} <= {"closed"}


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setattr(pool, "find_spec", lambda name: None)
    with pytest.raises(UsageError, match="extra `dask`"):
        open_pool(Request(scheduler="tcp://127.0.0.1:1"))


def test_dask_workers_without_opconform_are_refused_and_survive(cluster, monkeypatch, tmp_path):
    Path("not_on_workers.py").write_text("def survey(paths, modules):\n    pass")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(cluster_link, "WORKER_SECONDS", 0)
    monkeypatch.setattr(cluster_host, "survey", importlib.import_module("not_on_workers").survey)
    with pytest.raises(UsageError, match=r"(?s)not_on_workers.*same opconform installed"):
        run(kernels(RIGHT, scheduler=cluster.address))
    assert len(cluster.machines()) == 2
