import contextlib
import os
import random
import resource
import signal
import threading
from types import SimpleNamespace

import psutil
import pytest

from opconform.backends.protocol import UnavailableError
from opconform.cases.generator import CaseId
from opconform.checks import Trial
from opconform.results.verdicts import Verdict
from opconform.workers import Launch, deaths, process, supervisor, watchdog
from opconform.workers.messages import Replay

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
                # The fork server is slow to start again.
                if victims := busy if len(kills) == 2 else leaves:
                    chance.choice(victims).send_signal(chance.choice(deaths.OUTSIDE_SIGNALS))
                    kills.append(1)

    thread = threading.Thread(target=kill)
    thread.start()
    try:
        yield kills
    finally:
        over.set()
        thread.join()


@pytest.mark.slow
def test_random_kills_change_no_verdict(check_kernels):
    calm = check_kernels(KERNELS, cases=1000, jobs=2)
    with random_kills(psutil.Process().children(recursive=True)) as kills:
        stormy = check_kernels(KERNELS, cases=1000, jobs=2)
    assert len(kills) > 2
    assert min(sum(cell.counts.values()) for cell in stormy.cells if "pass" in cell.counts) > 1000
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
    monkeypatch.setattr(supervisor, "KILLS_TO_BLAME", 2)
    results = check_kernels("def negative(x): return os.kill(os.getpid(), 9) if x.ndim == 5 else -x")
    (finding,) = results.findings
    assert (finding.verdict, len(finding.case.inputs[0].shape)) == ("crash", 5)
    assert "signal 9" in finding.message


@pytest.mark.parametrize(("act", "most"), [("raise KeyboardInterrupt", 1), ("os.kill(os.getpid(), 15)", 2)])
def test_a_kernel_that_interrupts_itself_is_not_retried_ten_times_a_call(tmp_path, act, most):
    calls = tmp_path / "calls"
    (tmp_path / "k.py").write_text(f"import os\ndef negative(x): open({str(calls)!r}, 'a').write('.'); {act}")
    trial = Trial(CaseId(0, "negative", "forward", "float32", 0), "forward", "negative")
    boss, launch = supervisor.Supervisor(10, threading.Event()), Launch(str(tmp_path / "k.py"))
    with contextlib.closing(boss):
        boss.replay_one(launch, trial, forked=False)
        for forked in (False, True):
            calls.write_text("")
            assert boss.replay_one(launch, trial, forked).outcome(None).verdict == "crash"
            assert len(calls.read_text()) == most


@pytest.mark.parametrize("more", ["np.ones(1 << 19)", "mmap.mmap(-1, 1 << 22)"], ids=["heap", "shared"])
def test_a_kernel_that_allocates_without_end_is_stopped(check_kernels, monkeypatch, more):
    monkeypatch.setattr(watchdog, "CALL_BYTES", 32 << 20)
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


def test_a_leak_is_noted_and_costs_no_case(check_kernels, default_cases):
    source = """
        from opconform.workers.child import growth
        growth.GROWTH_BYTES = 30 << 20
        leaked = []
        def negative(x):
            leaked.append(np.ones(100_000))
            assert len(leaked) < 100
            return -x
        """
    results = check_kernels(source, ops=["negative"], cases=200)
    assert results.counts() == {"pass": default_cases("negative")}
    (note,) = results.notes
    assert "may leak" in note
    assert "negative forward" in note


def test_a_kill_after_a_case_that_could_not_be_made_counts_it_once(check_kernels, tmp_path):
    source = f"""{killing(tmp_path, 40)}
        calls = []
        def matmul(a, b, **attrs):
            calls.append(1)
            if len(calls) == 2:
                die()
            raise ValueError
        """
    counts = check_kernels(source, ops=["matmul"], checks=["invalid"], cases=40).counts()
    assert (sum(counts.values()), Verdict.SKIPPED in counts) == (40, True)


def test_an_exit_that_never_finishes_is_a_crash_and_no_outside_kill(tmp_path):
    source = """
import sys, threading
def negative(x):
    threading.Thread(target=threading.Event().wait).start()
    sys.exit(3)
"""
    (tmp_path / "mine.py").write_text(source)
    trial = Trial(CaseId(0, "negative", "forward", "float32", 0), "forward", "negative")
    with process.Worker(Launch(str(tmp_path / "mine.py")), timeout=0.3) as worker:
        (route,) = worker.describe().routes
        death = worker.run(Replay((trial._replace(route=route.name),))).death
    assert (death.in_kernel, death.from_outside) == (True, False)


def test_a_nursery_that_cannot_import_says_why(tmp_path, monkeypatch, capfd):
    (tmp_path / "numpy.py").write_text("raise ImportError('a broken NumPy')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(UnavailableError, match=r"(?s)status 1.*a broken NumPy"):
        process.Worker(Launch("mnn"))
    assert capfd.readouterr() == ("", "")


def test_a_process_with_many_open_files_can_run(check_kernels):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.ExitStack() as files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2048), limits[1]))
        files.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        for _ in range(1100):
            files.callback(os.close, os.dup(2))
        assert check_kernels("def negative(x): return -x", ops=["negative"]).counts() == {"pass": 40}


@pytest.mark.parametrize(("to_compile", "is_stopped"), [(0, True), (180, False)])
def test_many_small_compilers_are_no_runaway(monkeypatch, to_compile, is_stopped):
    loads = iter([watchdog.Load(resident=size, largest=1 << 29) for size in (1 << 29, 16 << 29)])
    monkeypatch.setattr(watchdog._Family, "load", lambda self, afresh: next(loads))
    journal = SimpleNamespace(progress=lambda: b"one call", in_kernel=True, elements=1)
    dog = watchdog.Watchdog(0, journal, 60, True, time_to_compile=lambda: to_compile)
    assert [bool(dog.reason_to_stop()) for _ in range(3)] == [False, False, is_stopped]
