"""The worker process: it starts one backend, and does what its parent sends."""

import gc
import os
import resource
import sys
import traceback
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from opconform.backends import registry
from opconform.backends.description import described
from opconform.backends.heap import set_up_heap, without_poison
from opconform.backends.protocol import Backend, UnavailableError
from opconform.cases.library import open_library
from opconform.plan import processor
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.workers.child.float_environment import FloatEnvironment
from opconform.workers.child.gpu import GpuUse
from opconform.workers.child.growth import OutgrownError
from opconform.workers.child.interrupts import exiting_on_interrupt
from opconform.workers.child.trials import Trials
from opconform.workers.journal import Journal
from opconform.workers.messages import (
    Describe,
    ForkEnded,
    Launch,
    Outgrown,
    Replay,
    Reproduce,
    RunBatch,
    Started,
)
from opconform.workers.task import Done, Task

if TYPE_CHECKING:
    from opconform.backends.emulation.link import Link

# Between collections. A stretch of cases holds more objects than Python's default allows for.
GC_ALLOCATIONS = 10_000
# Beyond what the started backend holds.
MEMORY_BYTES = 3 << 30


def serve(parent: Connection, journal: Journal) -> None:
    launch: Launch = parent.recv()
    set_up_heap(launch.poison)
    floats = FloatEnvironment()
    np.seterr(all="ignore")
    try:
        library = open_library(launch.specs, references=launch.references)
        backend, link = _start(launch, library, floats)
    except (UnavailableError, UsageError) as error:
        parent.send(str(error))
        return
    gpu = GpuUse.of(backend, launch.source)
    parent.send(Started(may_compile=gpu.possible))
    # What is loaded by now stays, so no collection need walk it.
    gc.freeze()
    gc.set_threshold(GC_ALLOCATIONS)
    # A driver maps far more than any cap allows. The watchdog still stops a call that fills the memory.
    if not gpu.possible:
        _limit_memory(os.getpid(), backend.reserved_bytes)
    if link:
        _limit_memory(link.pid)
    trials = Trials(library, backend, journal, floats, gpu, link)
    while True:
        # Each read asks for room for all that is left of a message, and poison would fill it every time.
        with without_poison():
            job = parent.recv()
        journal.forget_forms()
        if isinstance(job, Describe):
            parent.send(described(backend, link.cpu if link else processor(), job.list_unbound))
            continue
        try:
            # Afresh for each job, since a kernel's module may have changed NumPy's setting.
            with np.errstate(all="ignore"):
                answer = _do(trials, job)
        except OutgrownError:
            answer = None
        except Exception as error:
            answer = str(error) if isinstance(error, UsageError) else traceback.format_exc()
        called_kernels = not isinstance(job, Reproduce) and not isinstance(answer, ForkEnded)
        parent.send(Outgrown(answer) if called_kernels and trials.growth.too_much() else answer)
        if isinstance(job, RunBatch):
            # The specs and caches of its op stay too. JPype asks for a full collection after each of Java's.
            gc.collect()
            gc.freeze()


def _start(launch: Launch, library: SpecLibrary, floats: FloatEnvironment) -> "tuple[Backend, Link | None]":
    if launch.setup.emulated:
        from opconform.workers.child.emulated import start_emulated

        return start_emulated(launch)
    with floats:
        return registry.start(launch.source, launch.setup, library), None


def _do(trials: Trials, job: RunBatch | Replay | Reproduce | Task[object]) -> object:
    if isinstance(job, Task):
        return Done(trials.do_task(job))
    if isinstance(job, Reproduce):
        return trials.reproducer(job)
    return trials.do(job)


def _limit_memory(pid: int, reserved: int = 0) -> None:
    """A kernel may ask for any amount, as for a size read from poison, and the poison would then fill it."""
    status = Path(f"/proc/{pid}/status")
    if status.exists() and resource.prlimit(pid, resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
        held = int(status.read_text().partition("VmData:")[2].split()[0]) << 10
        resource.prlimit(pid, resource.RLIMIT_DATA, (held + reserved + MEMORY_BYTES, resource.RLIM_INFINITY))


def main(files: Sequence[int]) -> None:
    """In a process that the fork server has just forked."""
    for file in files:
        os.set_inheritable(file, False)
    journal = Journal(files[1:])
    for stream in (sys.stdout, sys.stderr):
        os.dup2(journal.log, stream.fileno())
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Or a kernel that is random would be so in the same way in every worker.
    np.random.seed()
    try:
        with exiting_on_interrupt():
            serve(Connection(files[0]), journal)
    except (EOFError, ConnectionError):
        # A library's exit handlers may hang or crash.
        os._exit(0)
