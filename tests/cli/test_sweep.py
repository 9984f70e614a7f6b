import json
import os
import signal
import subprocess
import sys

import pytest

OPCONFORM = [sys.executable, "-c", "from opconform.cli.main import main; main()"]
SWEEP = [*OPCONFORM, "sweep", "exp", "--out", "out", "--timeout", "600"]
MINE = [*SWEEP, "--backend", "mine.py", "--dtype", "float16", "--jobs", "1"]
FOLDER = "out/sweeps/exp-float16"
# It waits in the third chunk while the pipe is there, and notes each negative call.
KERNEL = """
import os, signal, numpy as np
DTYPES = ["float16"]
def exp(x):
    if x.size == 1024 and x[0] < 0:
        open("saw-negative", "w").close()
    if x[0] == 1 and os.path.exists("waiting"):
        with open("waiting", "w") as pipe:
            pipe.write("now")
        signal.pause()
    y = np.exp(x.astype(np.float64))
    return np.where(x.view(np.uint16) % 101 == 0, y * 2, y).astype(x.dtype)
"""


def run(folder, *words):
    (folder / "mine.py").write_text(KERNEL)
    return subprocess.run(words, cwd=folder, capture_output=True, text=True)


def result_in(folder, inside=FOLDER):
    return json.loads((folder / inside / "sweep.json").read_text()) | {"seconds": 0}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    (folder / "out").mkdir()
    (folder / "out" / "report.md").write_text("# opconform: a run")
    return folder, run(folder, *MINE, "--jobs", "2")


def test_a_new_failure_exits_1_and_leaves_the_files_of_a_run_alone(unbroken):
    folder, done = unbroken
    assert (done.returncode, result_in(folder)["format"]) == (1, 1)
    assert "Failing ranges: 0 known" in done.stdout
    assert {path.name for path in (folder / FOLDER).iterdir()} == {
        ".opconform-files.json",
        "cases",
        "report.html",
        "report.md",
        "sweep.json",
    }
    assert (folder / "out" / "report.md").read_text() == "# opconform: a run"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_sweep_goes_on_to_the_result_of_an_unbroken_one(tmp_path, unbroken, stop):
    os.mkfifo(tmp_path / "waiting")
    (tmp_path / "mine.py").write_text(KERNEL)
    with subprocess.Popen([*MINE, "--exit-zero"], cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        (tmp_path / "waiting").read_text()
        process.send_signal(stop)
    if stop != signal.SIGKILL:
        assert process.returncode == 128 + stop
        assert "2 of 4 chunks" in result_in(tmp_path)["incomplete"]
        assert all(
            "incomplete" in (tmp_path / FOLDER / page).read_text() for page in ("report.md", "report.html")
        )
    for name in ("waiting", "saw-negative"):
        (tmp_path / name).unlink()
    assert run(tmp_path, *MINE).returncode == 1
    assert not (tmp_path / "saw-negative").exists()
    assert result_in(tmp_path) == result_in(unbroken[0])


def test_progress_that_does_not_fit_is_refused_until_it_is_dropped(tmp_path):
    (tmp_path / FOLDER).mkdir(parents=True)
    (tmp_path / FOLDER / "progress.json").write_text('{"format": 9}')
    refused = run(tmp_path, *MINE)
    assert (refused.returncode, "--restart" in refused.stderr) == (2, True)
    assert run(tmp_path, *MINE, "--restart", "--exit-zero").returncode == 0


def test_a_shipped_fault_is_found_on_every_route_and_is_no_alarm(tmp_path, describe):
    if not describe("mnn").identity.pinned:
        pytest.skip("the shipped faults are those of the pinned build")
    done = run(tmp_path, *SWEEP, "--backend", "mnn", "--range", "86.9", "87.1", "--jobs", "1")
    assert done.returncode == 0, done.stdout + done.stderr
    routes = result_in(tmp_path, "out/sweeps/exp-float32-range")["routes"]
    assert sum(len(each["routes"]) for each in routes) == 3
    for (failing,) in (each["ranges"] for each in routes):
        assert (failing["low"], failing["high"]) == (pytest.approx(87, abs=1e-3), 87.1)
        assert failing["known"]
        assert failing["case"]
