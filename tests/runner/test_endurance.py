import contextlib
import random
import signal
import threading

import psutil
import pytest

from opconform.results.verdicts import Verdict
from opconform.runner import lane, process, watch
from opconform.runner.run import Request, run

KERNELS = """
def negative(x): return -x
def maximum(a, b): return np.fmax(a, b)
def abs(x): return os.abort() if x.ndim == 5 else np.abs(x)
"""


@contextlib.contextmanager
def random_kills(spared):
    """Workers, their copies and the process that forks them, each time that they have had some CPU."""
    chance, over, kills = random.Random(0), threading.Event(), []

    def kill():
        while not over.wait(0.01):
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [each for each in psutil.Process().children(recursive=True) if each not in spared]
                busy = [each for each in family if sum(each.cpu_times()[:2]) > chance.uniform(0.02, 0.3)]
                leaves = [each for each in busy if each.ppid() != psutil.Process().pid]
                # The nursery is slow to start again.
                if victims := busy if len(kills) == 3 else leaves:
                    chance.choice(victims).send_signal(chance.choice(process.OUTSIDE_SIGNALS))
                    kills.append(1)

    thread = threading.Thread(target=kill)
    thread.start()
    try:
        yield kills
    finally:
        over.set()
        thread.join()


def test_random_kills_change_no_verdict(check_kernels):
    calm = check_kernels(KERNELS, cases=400, jobs=2)
    with random_kills(psutil.Process().children(recursive=True)) as kills:
        stormy = check_kernels(KERNELS, cases=400, jobs=2)
    assert len(kills) > 4
    assert {sum(cell.counts.values()) for cell in stormy.cells if "pass" in cell.counts} == {400}
    assert (stormy.cells, stormy.findings) == (calm.cells, calm.findings)


def killing(tmp_path, times, number=signal.SIGKILL):
    return f"""
        def die():
            if len(os.listdir({str(tmp_path / "kills")!r})) < {times}:
                os.mkdir({str(tmp_path / "kills")!r} + f"/{{os.getpid()}}")
                os.kill(os.getpid(), {int(number)})
        os.makedirs({str(tmp_path / "kills")!r}, exist_ok=True)
        """


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_several_kills_in_one_call_are_not_blamed_on_it(check_kernels, tmp_path, number):
    source = f"""{killing(tmp_path, 4, number)}
        def negative(x):
            if x.ndim == 3:
                die()
            return -x
        """
    assert check_kernels(source, ops=["negative"]).counts() == {"pass": 40}


def test_kills_while_a_backend_starts_do_not_make_it_unavailable(check_kernels, tmp_path):
    source = f"""{killing(tmp_path, 4)}
        die()
        def negative(x): return -x
        """
    assert check_kernels(source, ops=["negative"]).counts() == {"pass": 40}


def test_a_call_that_is_always_killed_is_a_crash(check_kernels, monkeypatch):
    monkeypatch.setattr(lane, "KILLS_TO_BLAME", 2)
    results = check_kernels("def negative(x): return os.kill(os.getpid(), 9) if x.ndim == 5 else -x")
    (finding,) = results.findings
    assert (finding.verdict, len(finding.case.inputs[0].shape)) == ("crash", 5)
    assert "signal 9" in finding.message


@pytest.mark.parametrize("more", ["np.ones(1 << 19)", "mmap.mmap(-1, 1 << 22)"], ids=["heap", "shared"])
def test_a_kernel_that_allocates_without_end_is_stopped(check_kernels, monkeypatch, more):
    monkeypatch.setattr(watch, "CALL_BYTES", 32 << 20)
    source = f"""
        import mmap, time
        def negative(x):
            held = []
            while x.ndim == 6:
                held.append({more})
                memoryview(held[-1]).cast("B")[:] = bytes(1 << 22)
                time.sleep(0.005)
            return -x
        """
    results = check_kernels(source, ops=["negative"], cases=20, timeout=600)
    (finding,) = results.findings
    assert (finding.verdict, len(finding.case.inputs[0].shape)) == ("timeout", 6)
    assert "of memory" in finding.message
    assert results.counts()[Verdict.PASS] > 10


def test_a_worker_that_grows_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "GROWTH_BYTES", 30 << 20)
    source = f"""
import os, numpy as np
os.mkdir({str(tmp_path)!r} + f"/worker-{{os.getpid()}}")
leaked = []
def negative(x):
    leaked.append(np.ones(10_000))
    assert len(leaked) <= 1000
    return -x
"""
    (tmp_path / "leaky.py").write_text(source)
    results = run(Request([str(tmp_path / "leaky.py")], ["negative"], ["forward"], cases=2000))
    assert results.counts() == {"pass": 2000}
    assert len(list(tmp_path.glob("worker-*"))) >= 3
