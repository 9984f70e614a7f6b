import os
import subprocess
import sys
from textwrap import dedent

import pytest

from opconform.backends.names import BUILT_IN

ADAPTER = """
    from pathlib import Path
    import numpy as np
    from opconform.backends.protocol import Backend, Route

    KERNELS = Path(__file__).with_name("acme_kernels.py")
    NUMBER = 3

    def start(library):
        route = Route("exp", "forward", "vector", lambda call: [np.exp(*call.inputs)], ("float32",))
        return Backend("whatever", "1.2", (route,))
"""
ENTRIES = """
    [opconform.backends]
    acme = acme_adapter:start
    acme-file = acme_adapter:KERNELS
    broken = not_installed:start
    number = acme_adapter:NUMBER
    twice = acme_adapter:start
    torch = acme_adapter:start
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python with three more distributions installed."""
    site = tmp_path_factory.mktemp("site")
    (site / "acme_adapter.py").write_text(dedent(ADAPTER))
    (site / "acme_kernels.py").write_text("def negative(x): return -x\n")
    other = "[opconform.backends]\ntwice = other:start\n"
    for name, entries in {"acme": ENTRIES, "other": other, "damaged": "[opconform.backends]\n?\n"}.items():
        info = site / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(dedent(entries))

    def python(*arguments):
        path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
        environment = {**os.environ, "PYTHONPATH": path}
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=site, env=environment, capture_output=True, text=True)

    return python


def test_installed_backends_run_although_others_are_broken(python):
    backends = ("--backend", "acme", "--backend", "acme-file", "--op", "exp", "--op", "negative")
    done = python("-m", "opconform", "run", *backends, "--cases", "5", "--jobs", "1")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_broken_backend_says_why_when_it_is_asked_for(python):
    done = python("-m", "opconform", "backends", "acme", "broken", "number", "twice")
    assert done.returncode == 2
    assert "acme 1.2: ready\n    package: acme" in done.stdout
    assert "'not_installed:start' of acme failed: ModuleNotFoundError" in done.stdout
    assert "must give a Backend" in done.stdout
    assert "acme and other each install a backend named 'twice'" in done.stdout


@pytest.mark.parametrize("backend", BUILT_IN)
def test_a_built_in_backend_binds_only_ops_that_exist_and_lacks_none_of_them(backend, describe, library):
    info = describe(backend)
    assert {route.op for route in info.routes} <= set(library)
    assert {(route.op, route.kind) for route in info.routes}.isdisjoint(info.lacks)


def test_a_built_in_name_cannot_be_taken(python):
    program = """
        from opconform.backends.names import BUILT_IN, installed, registered
        print(registered()[len(BUILT_IN):], [each.entry.name for each in installed() if each.ignored_because])
    """
    listed = python("-c", dedent(program)).stdout
    assert listed == "['acme', 'acme-file', 'broken', 'number', 'twice'] ['torch']\n"


def test_installed_names_and_files_are_suggested(python):
    assert "did you mean 'acme'" in python("-m", "opconform", "backends", "acne").stderr
    assert "did you mean 'acme_kernels.py'" in python("-m", "opconform", "backends", "acme_kernels").stderr


def test_other_backends_start_without_a_scan(python):
    program = """
        from opconform.backends import names, protocol, registry
        from opconform.cases.library import open_library
        names.backend_name("mnn"), registry.declared("mnn"), names.backend_name("acme_kernels.py")
        registry.start("acme_kernels.py", protocol.Setup(), open_library())
        print(names.installed.cache_info().misses)
    """
    assert python("-c", dedent(program)).stdout == "0\n"
