"""Nothing that is written for others to see names the user's home folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

KERNELS = """
import os, sys
def negative(x):
    raise OSError(f"{'long ' * 13}cannot open {__file__} or {os.path.realpath(__file__)}")
def abs(x):
    print(os.path.realpath(__file__), file=sys.stderr, flush=True)
    os.abort()
"""


def test_no_file_names_it_and_commands_still_run(tmp_path):
    project = tmp_path / "disk" / "private-name" / "my project"
    project.mkdir(parents=True)
    (home := tmp_path / "linked-private-name").symlink_to(project.parent)
    (project / "k.py").write_text(KERNELS)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def shell(command, folder=project):
        environment = os.environ | {"HOME": str(home), "PATH": path}
        return subprocess.run(
            command, shell=True, cwd=folder, env=environment, capture_output=True, text=True
        )

    backend = '--backend "$HOME/my project/k.py" --jobs 1'
    assert shell(f"opconform run {backend} --check forward --cases 3 --out out").returncode == 1
    sweep = f"opconform sweep negative {backend} --range 1 1.000001 --out out"
    assert shell(sweep).returncode == 1
    assert shell('opconform run --specs "$HOME/missing" --out failed').returncode == 2

    saved = json.loads((project / "out/results.json").read_text())
    assert shell(f"{saved['command']} --jobs 1 --op negative --out again").returncode == 1
    (refusal,) = (finding for finding in saved["findings"] if finding["op"] == "negative")
    assert "cannot open ~/my project/k.py or ~/my project/k.py" in refusal["message"]
    reproduced = shell(refusal["reproducer"]["command"], project / "out/findings")
    assert "cannot open" in reproduced.stdout + reproduced.stderr
    assert (
        "Added 1 rule" in shell(f"opconform accept {backend} --op negative --check forward --cases 3").stdout
    )
    assert f"--backend '{home}/my project/k.py'" in shell("opconform accept out").stderr

    written = [file for file in project.rglob("*") if file.is_file()]
    assert [file for file in written if b"private" in file.read_bytes()] == []
