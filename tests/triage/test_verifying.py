"""A run tries its reproducers, and they say when an OK proves nothing."""

import platform

import pytest

from opconform.results.model import Reproducer
from opconform.triage import Showing, presenting, verify

pytestmark = pytest.mark.usefixtures("verifying")
needs_glibc = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the junk needs glibc")


@pytest.mark.parametrize(
    ("source", "showing"),
    [
        ("print('OK')", Showing.OK),
        ("raise SystemExit('FAIL: y is wrong')", Showing.FAULT),
        ("import os; os.abort()", Showing.FAULT),
        ("import no_such_library", Showing.BROKEN),
        ("open('pyproject.toml')", Showing.BROKEN),
    ],
)
def test_only_a_verdict_or_a_crash_shows_the_fault(source, showing):
    assert verify(Reproducer("python", "fault.py", source, "python fault.py")).showing == showing


def test_a_program_can_be_stopped():
    sleeper = Reproducer("python", "fault.py", "import time; time.sleep(600)", "python fault.py")
    assert verify(sleeper, stop=lambda: True).showing == Showing.UNFINISHED


def test_a_plain_fault_is_verified_and_needs_no_caveat(check_kernels):
    (finding,) = check_kernels("def negative(x): return x", cases=10).findings
    assert (finding.reproducer.verified, finding.reproducer.caveat) == (True, "")
    assert "heap" not in finding.reproducer.source


def test_a_reproducer_that_prints_ok_says_that_this_proves_nothing(check_kernels, run_reproducer):
    source = "def negative(x): return x if 'opconform' in sys.modules else -x"
    (finding,) = check_kernels(source, cases=10).findings
    assert (finding.reproducer.verified, finding.reproducer.caveat) == (False, presenting.NOT_SHOWN)
    ran = run_reproducer(finding.reproducer)
    assert (ran.returncode, ran.stdout.splitlines()[-2:]) == (0, ["OK", presenting.NOT_SHOWN])


def test_a_reproducer_that_needs_the_runs_folder_says_so(check_kernels, tmp_path, monkeypatch):
    (tmp_path / "table.txt").touch()
    monkeypatch.chdir(tmp_path)
    (finding,) = check_kernels("open('table.txt').close()\ndef negative(x): return x", cases=10).findings
    assert not finding.reproducer.verified
    assert "FileNotFoundError" in finding.reproducer.caveat


@needs_glibc
def test_a_fault_that_a_plain_heap_hides_shows_on_another(check_kernels, run_reproducer, tmp_path):
    source = """
        def negative(x):
            fresh = np.empty(40 << 20, np.uint8)[1 << 20]
            return np.float32(fresh) - x
        """
    (finding,) = check_kernels(source, cases=10).findings
    assert (finding.unstable, finding.reproducer.verified) == (True, True)
    ran = run_reproducer(finding.reproducer)
    assert (ran.returncode, ran.stdout.count("Right on heap")) == (1, 1)
    (tmp_path / "kernels.py").write_text("def negative(x): return -x")
    ran = run_reproducer(finding.reproducer)
    assert (ran.returncode, ran.stdout.count("Right on heap")) == (0, 7)
    assert ran.stdout.endswith(f"OK\n{finding.reproducer.caveat}\n")
