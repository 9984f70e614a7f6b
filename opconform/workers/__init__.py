"""Crash isolation: kernels run in worker processes, and whatever they do there is charged to the right case.

A `Pool` shares work out among supervisors. A `Supervisor` holds one worker at a time, and replaces it when
it dies. A worker writes each verdict to a journal that outlasts it, and a watchdog stops one that hangs.
`child` is what runs inside a worker, and `dask` holds workers on other machines.
"""

from opconform.backends.heap import set_up_heap, without_poison
from opconform.workers.child.growth import GROWTH_BYTES
from opconform.workers.child.serving import MEMORY_BYTES
from opconform.workers.circuit_breaker import CircuitBreaker
from opconform.workers.deaths import Death
from opconform.workers.fingerprints import (
    anchored,
    file_hashes,
    fingerprints_of,
    hashes_of,
    named_files,
    own_hash,
)
from opconform.workers.history import History
from opconform.workers.messages import Launch, Reproduce
from opconform.workers.pool import Pool, open_pool
from opconform.workers.process import CancelledError, Worker
from opconform.workers.resuming import may_have_damaged
from opconform.workers.starting import NotStartedError, Started, start_backends
from opconform.workers.supervisor import LEAST_PATIENCE_SECONDS, Supervisor, WorkerError, short_limit
from opconform.workers.task import Task
from opconform.workers.watchdog import timeouts_for
