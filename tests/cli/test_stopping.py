import json
import os
import resource
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

from opconform.gate.status import exit_status
from opconform.results.reading import read_results
from tests.waiting import has_ended, wait_until

OPCONFORM = [sys.executable, "-P", "-m", "opconform"]
RUN = [*OPCONFORM, "run", "--backend", "mine.py", "--check", "forward", "--jobs", "1", "--out", "out"]
HANGS = """
import os, numpy as np
calls = []
def abs(x):
    return {absolute}
def exp(x):
    calls.append(1)
    if len(calls) > 30:
        with open("started", "w") as pipe:
            pipe.write("now")
        while True:
            pass
    return np.exp(x)
"""


def stopped_run(folder, stop, source):
    """Its exit status, and the processes that it had when it was stopped."""
    os.mkfifo(folder / "started")
    (folder / "mine.py").write_text(source)
    with subprocess.Popen([*RUN, "--timeout", "600", "--exit-zero"], cwd=folder) as process:
        (folder / "started").read_text()
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
    return process.returncode, family


def living(processes):
    return [each for each in processes if not has_ended(each.pid)]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_writes_what_it_has_and_never_passes(tmp_path, stop, default_cases):
    status, family = stopped_run(tmp_path, stop, HANGS.format(absolute="np.abs(x)"))
    assert (status, living(family)) == (128 + stop, [])
    results = read_results(tmp_path / "out")
    assert {c.op: c.counts["pass"] for c in results.cells if c.routes} == {
        "abs": default_cases("abs"),
        "exp": 30,
    }
    assert (results.findings, results.absent) == ([], [])
    assert "stopped while running" in results.incomplete
    assert exit_status(results, exit_zero=True) == 2
    for page in ("report.md", "report.html", "junit.xml", "summary.md"):
        assert "incomplete" in (tmp_path / "out" / page).read_text()
    assert subprocess.run([*OPCONFORM, "diff", "out", "out"], cwd=tmp_path).returncode == 2


def test_a_stopped_run_keeps_its_failures_with_a_case_that_replays(tmp_path):
    stopped_run(tmp_path, signal.SIGINT, HANGS.format(absolute="x"))
    results = read_results(tmp_path / "out")
    finding = next(finding for finding in results.findings if finding.verdict == "wrong_value")
    assert (finding.op, finding.condition, finding.known) == ("abs", "", False)
    assert finding.count == results.counts()["wrong_value"]
    assert finding.got
    replay = [*OPCONFORM, "replay", f"out/findings/{finding.id}.yaml", "--backend", "mine.py"]
    assert subprocess.run(replay, cwd=tmp_path).returncode == 1


def test_a_run_stopped_while_it_shrinks_keeps_its_failures(tmp_path):
    source = """
import os
def abs(x):
    # Only the workers that shrink have this junk in their heap.
    if os.environ["MALLOC_PERTURB_"] == str(0xFF ^ 0x42):
        with open("started", "w") as pipe:
            pipe.write("now")
        while True:
            pass
    return x
"""
    stopped_run(tmp_path, signal.SIGTERM, source)
    results = read_results(tmp_path / "out")
    assert "stopped while shrinking" in results.incomplete
    assert "wrong_value" in {finding.verdict for finding in results.findings}


def test_a_hung_kernel_does_not_outlive_a_killed_run(tmp_path):
    _, family = stopped_run(tmp_path, signal.SIGKILL, HANGS.format(absolute="np.abs(x)"))
    assert len(family) == 2
    assert wait_until(lambda: not living(family))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_room_for_the_reports_loses_no_results(tmp_path):
    (tmp_path / "mine.py").write_text("def abs(x): return x")
    assert subprocess.run([*RUN, "--cases", "20"], cwd=tmp_path).returncode == 1
    before = files_in(tmp_path / "out")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (4096, 4096))
    report = [*OPCONFORM, "report", "out", "--out", "out"]
    # Under the limit Python would leave bytecode that is cut short, and every later import would fail.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(report, cwd=tmp_path, env=env, preexec_fn=limit, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    after, pages = files_in(tmp_path / "out"), ("report.md", "report.html", "junit.xml", "summary.md")
    assert after.keys() == before.keys()
    assert {path.name for path in after if after[path] != before[path]} == {*pages, ".opconform-files.json"}
    assert all(b"File too large" in after[tmp_path / "out" / name] for name in pages)


def test_a_kill_during_a_write_leaves_the_previous_results_and_no_litter(tmp_path):
    (tmp_path / "mine.py").write_text("def negative(x): return -x")
    assert subprocess.run([*RUN, "--cases", "5"], cwd=tmp_path).returncode == 0
    before = files_in(tmp_path / "out")
    dying = """
import os, pathlib
write = pathlib.Path.write_bytes
def halfway(path, content):
    if "results.json" in path.name:
        write(path, content[:100])
        os.kill(os.getpid(), 9)
    write(path, content)
pathlib.Path.write_bytes = halfway
from opconform.cli.main import main
main()
"""
    killed = subprocess.run([sys.executable, "-c", dying, *RUN[4:], "--cases", "6"], cwd=tmp_path)
    assert killed.returncode == -signal.SIGKILL
    out = tmp_path / "out"
    assert (out / "results.previous.json").read_bytes() == before[out / "results.json"]
    assert not (out / "results.json").exists()
    assert "It was killed" in (out / "summary.md").read_text()
    assert subprocess.run([*RUN, "--cases", "7"], cwd=tmp_path).returncode == 0
    assert files_in(tmp_path / "out").keys() == before.keys()
    assert json.loads((tmp_path / "out" / "results.json").read_text())["cases"] == 7
