"""No backend and no reproducer reaches for the network, as some runtimes do to send telemetry.

Each runs under strace, in a network namespace of its own, so that nothing could leave even if one tried.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from opconform.backends.names import BUILT_IN

pytestmark = pytest.mark.slow
TRACE = "unshare --map-root-user --net strace --seccomp-bpf -f -qq -e trace=connect,sendto,sendmsg,sendmmsg"
# With these a runtime keeps quiet by itself, and the test would show nothing.
QUIETING = re.compile("CI$|TF_BUILD|JENKINS|GITHUB_ACTIONS|.*TELEMETRY|DO_NOT_TRACK")


@pytest.fixture
def traced(tmp_path):
    """A shell command's exit status, and its calls to any internet address."""
    environment = {name: value for name, value in os.environ.items() if not QUIETING.match(name)}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def traced(command):
        line = f"{TRACE} -o trace.log sh -c {shlex.quote(command)}"
        done = subprocess.run(line, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
        log = tmp_path / "trace.log"
        calls = [each for each in log.read_text().splitlines() if "AF_INET" in each] if log.exists() else None
        return done.returncode, calls

    if traced("true") != (0, []):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("it needs strace and network namespaces")
    return traced


def test_a_kernel_that_connects_is_seen(traced, tmp_path):
    source = "import socket\nsocket.socket().connect_ex(('127.0.0.1', 9))\ndef negative(x): return -x"
    (tmp_path / "kernels.py").write_text(source)
    status, calls = traced("python -m opconform run --backend kernels.py --check forward --cases 1")
    assert status == 0
    assert "127.0.0.1" in calls[0]


@pytest.mark.parametrize("backend", BUILT_IN)
def test_a_run_and_its_reproducers_open_no_connection(backend, traced, describe, reproducer_of, tmp_path):
    routes = [
        r.name for r in describe(backend).routes_of("add") if r.kind == "forward" and "float32" in r.dtypes
    ]
    commands = [f"python -m opconform run --backend {backend} --op add --cases 2 --jobs 1 --exit-zero"]
    for number, route in enumerate(sorted({routes[0], routes[-1], *set(routes) & {"converter"}})):
        reproducer = reproducer_of(backend, "add", "forward", route, [1, 2], [3, 4])
        (folder := tmp_path / str(number)).mkdir()
        (folder / reproducer.filename).write_text(reproducer.source)
        commands.append(f"(cd {number} && {reproducer.command})")
    assert traced(" && ".join(commands)) == (0, [])
