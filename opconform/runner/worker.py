"""The worker process: it starts one backend, and does what its parent sends."""

import gc
import os
import resource
import signal
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

from opconform.backends import registry
from opconform.backends.protocol import Backend, UnavailableError
from opconform.cases.library import open_library
from opconform.results.model import BackendData
from opconform.runner.errands import Done, Errand
from opconform.runner.float_environment import FloatEnvironment
from opconform.runner.messages import BackendInfo, Describe, Launch, Replay, Reproduce, RouteInfo, RunBatch
from opconform.runner.provenance import processor
from opconform.runner.scratch import Scratch
from opconform.runner.trials import Trials
from opconform.spec.errors import UsageError

ORPHAN_CHECK_SECONDS = 1
# Beyond what the started backend holds.
MEMORY_BYTES = 3 << 30


def serve(parent: Connection, folder: Path) -> None:
    launch: Launch = parent.recv()
    floats = FloatEnvironment()
    np.seterr(all="ignore")
    try:
        library = open_library(launch.specs, references=launch.references)
        with floats:
            backend = registry.start(launch.source, launch.setup, library)
    except (UnavailableError, UsageError) as error:
        parent.send(str(error))
        return
    parent.send(None)
    # What is loaded by now stays, so no collection need walk it.
    gc.freeze()
    _limit_memory()
    trials = Trials(library, backend, Scratch(folder), floats)
    while True:
        job = parent.recv()
        if isinstance(job, Describe):
            parent.send(_describe(backend, job))
            continue
        try:
            # Afresh for each job, since a kernel's module may have changed NumPy's setting.
            with np.errstate(all="ignore"):
                answer = _do(backend, trials, job)
        except Exception as error:
            answer = str(error) if isinstance(error, UsageError) else traceback.format_exc()
        parent.send(answer)


def _do(backend: Backend, trials: Trials, job: RunBatch | Replay | Reproduce | Errand[object]) -> object:
    if isinstance(job, Errand):
        return Done(trials.do_errand(job))
    if isinstance(job, Reproduce):
        return backend.reproducer and backend.reproducer(trials.demonstration(job))
    return trials.do(job)


def _describe(backend: Backend, job: Describe) -> BackendInfo:
    return BackendInfo(
        BackendData(backend.name, backend.version, dict(backend.details), pinned=backend.pinned),
        tuple(
            RouteInfo(r.op, r.kind, r.name, r.dtypes, r.checks_rules, r.checks_dtypes, dict(r.conventions))
            for r in backend.routes
        ),
        dict(backend.lacks),
        tuple(backend.unbound()) if job.list_unbound else (),
        processor(),
    )


def _limit_memory() -> None:
    """A kernel may ask for any amount, as for a size read from junk, and the junk would then fill it."""
    status = Path("/proc/self/status")
    if status.exists() and resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
        held = int(status.read_text().partition("VmData:")[2].split()[0]) << 10
        resource.setrlimit(resource.RLIMIT_DATA, (held + MEMORY_BYTES, resource.RLIM_INFINITY))


def _exit_when_orphaned() -> None:
    """A hung kernel must not outlive a parent that was killed."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(ORPHAN_CHECK_SECONDS)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threading.Thread(target=_exit_when_orphaned, daemon=True).start()
    os.set_inheritable(int(sys.argv[1]), False)
    try:
        serve(Connection(int(sys.argv[1])), Path(sys.argv[2]))
    except EOFError:
        # A library's exit handlers may hang or crash.
        os._exit(0)
