"""The journal: memory and files that a worker shares with its parent, and that outlast its death."""

import fcntl
import mmap
import os
import pickle
import tempfile
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.checks import Record, Trial
from opconform.judge.outcome import Outcome
from opconform.results.home import without_home
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import NUMPY_DTYPES, TensorType, dtype_name
from opconform.workers.messages import Position

LOG_LIMIT = 1 << 20
LOG_TAIL = 400
# Rows for a batch on hundreds of routes. Only those that are written take memory.
TABLE_BYTES = 1 << 24

# The table holds 64-bit words: these, and then a row for each record.
_IN_KERNEL, _CALLS, _FORM, _INDEX, _ELEMENTS, _LOG_OFFSET, _BEATS, _FORK, _ROWS, _HEAD = range(10)
# A form, a case index and a number of elements.
_ROW = 3


def new_files() -> list[int]:
    """They have no name, so none is left behind."""
    files = [_new_file() for _ in range(4)]
    log, table, forms, _ = files
    os.ftruncate(table, TABLE_BYTES)
    for file in (log, forms):
        fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)
    return files


def _new_file() -> int:
    # In memory where the system can, so that a full disk does not make a kernel's `print` fail.
    if hasattr(os, "memfd_create"):
        return os.memfd_create("opconform")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


class Journal:
    """One job's records, the worker's position, and all that it prints.

    Most records differ only in their case's index and size. So the rest, their form, is pickled once.
    """

    def __init__(self, files: Sequence[int]) -> None:
        self.files = files
        self.log, table, self._forms, self._step = files
        self._map = mmap.mmap(table, TABLE_BYTES)
        self._words = memoryview(self._map).cast("q")
        self._offsets: dict[Hashable, int] = {}
        self._end = 0

    def close(self) -> None:
        self._words.release()
        self._map.close()
        for file in self.files:
            os.close(file)

    def clear(self) -> None:
        """The parent's part in starting a job."""
        self._map[: 8 * _HEAD] = bytes(8 * _HEAD)
        os.ftruncate(self._forms, 0)

    def forget_forms(self) -> None:
        """The worker's part."""
        self._offsets, self._end = {}, 0

    def write(self, record: Record, common: bool = False) -> None:
        """A `common` record holds no array or list."""
        trial, outcomes, elements, step = record
        which = trial.case
        if common and isinstance(which, CaseId):
            key = (
                which.series,
                which.dtype,
                trial.route,
                step and (step.case.op, step.route),
                *outcomes.items(),
            )
            form = self._offsets.get(key)
            if form is None:
                form = self._offsets[key] = self._store(record)
        else:
            form = self._store(record)
        self._add_row(form, _index(which), elements)

    def write_pass(self, trial: Trial, ordinary: bool, elements: int) -> None:
        """For a trial of a batch. Most records are such a plain pass."""
        which = trial.case
        assert isinstance(which, CaseId)
        key = (which.series, which.dtype, trial.route, ordinary)
        if (form := self._offsets.get(key)) is None:
            record = Record(trial, {None: Outcome(Verdict.PASS, ordinary=ordinary)})
            form = self._offsets[key] = self._store(record)
        self._add_row(form, which.index, elements)

    def _add_row(self, form: int, index: int, elements: int) -> None:
        words = self._words
        row = _HEAD + _ROW * (rows := words[_ROWS])
        words[row], words[row + 1], words[row + 2] = form, index, elements
        # Last, since the worker may be killed at any point.
        words[_ROWS] = rows + 1

    def records(self) -> list[Record]:
        data, forms, records = self._read(self._forms), dict[int, Record](), []
        rows = iter(self._words[_HEAD : _HEAD + _ROW * self._words[_ROWS]].tolist())
        for offset, index, elements in zip(rows, rows, rows, strict=True):
            trial, outcomes, _, step = forms.get(offset) or forms.setdefault(offset, _load(data, offset))
            records.append(Record(_at_index(trial, index), outcomes, elements, step))
        return records

    def note_step(self, step: Trial) -> None:
        """As plain data, which pickles several times as fast as arrays and classes do."""
        case = step.case
        assert isinstance(case, Case)
        inputs = [(dtype_name(x), x.shape, x.tobytes()) for x in case.inputs]
        outputs = [(y.dtype, y.shape) for y in case.outputs]
        noted = (case.op, inputs, case.given, case.attrs, outputs, step.check, step.route)
        os.pwrite(self._step, pickle.dumps(noted), 0)

    def step(self) -> Trial:
        """The step of a decomposition that was noted last."""
        op, inputs, given, attrs, outputs, check, route = _load(self._read(self._step), 0)
        arrays = tuple(
            np.frombuffer(data, NUMPY_DTYPES[d]).reshape(shape).copy() for d, shape, data in inputs
        )
        types = tuple(TensorType(*each) for each in outputs)
        return Trial(Case(op, arrays, attrs, types, given=given), check, route)

    def enter_kernel(self, trial: Trial, part: str, elements: int, ordinary: bool = False) -> None:
        words, which = self._words, trial.case
        batch = (which.seed, which.series, which.dtype, which.aim) if isinstance(which, CaseId) else None
        key = (part, which.op, batch, trial.check, trial.route, ordinary)
        form = self._offsets.get(key)
        if form is None:
            form = self._offsets[key] = self._store((noted(trial), part, ordinary))
        words[_FORM], words[_INDEX], words[_ELEMENTS] = form, _index(which), elements
        words[_LOG_OFFSET] = os.lseek(self.log, 0, os.SEEK_END)
        words[_CALLS] += 1
        words[_IN_KERNEL] = 1

    def expect(self, elements: int) -> None:
        """Before the reference of a huge case, so that the watchdog gives it time."""
        self._words[_ELEMENTS] = elements

    def beat(self) -> None:
        """Between calls, it shows the watchdog that our own work is getting further."""
        self._words[_BEATS] += 1

    def note_fork(self) -> None:
        """In a fork of the worker, so that the parent can stop it alone."""
        self._words[_FORK] = os.getpid()

    @property
    def fork(self) -> int:
        """The process id of the fork that does the job, or 0."""
        return self._words[_FORK]

    def leave_kernel(self) -> None:
        self._words[_IN_KERNEL] = 0

    @property
    def in_kernel(self) -> bool:
        return self._words[_IN_KERNEL] == 1

    @property
    def elements(self) -> int:
        """Of the case whose call is under way, or was made last."""
        return self._words[_ELEMENTS]

    def progress(self) -> bytes:
        """Something that changes whenever the worker gets further."""
        return self._map[: 8 * _HEAD]

    def position(self) -> Position | None:
        """Of a worker that is at work, only the op can be relied on."""
        words = self._words
        if not words[_CALLS]:
            return None
        # Before the forms are read, since a worker at work adds to them.
        form = words[_FORM]
        trial, part, ordinary = _load(self._read(self._forms), form)
        return Position(_at_index(trial, words[_INDEX]), part, words[_ELEMENTS], words[_LOG_OFFSET], ordinary)

    def trim_log(self) -> None:
        if os.fstat(self.log).st_size > LOG_LIMIT:
            os.ftruncate(self.log, 0)

    def log_tail(self, since: int = 0, most: int = LOG_TAIL) -> str:
        size = os.fstat(self.log).st_size
        # More than is kept, so that the cut cannot fall inside the home folder's path and leave the name.
        text = os.pread(self.log, 2 * most, max(min(since, size), size - 2 * most)).decode(errors="replace")
        return without_home(text)[-most:].strip()

    def _store(self, form: object) -> int:
        offset = self._end
        self._end += os.write(self._forms, pickle.dumps(form))
        return offset

    @staticmethod
    def _read(file: int) -> memoryview:
        return memoryview(os.pread(file, os.fstat(file).st_size, 0))


def noted(trial: Trial) -> Trial:
    """A case that was given whole is too large to note, and its sender knows it."""
    return trial if isinstance(trial.case, CaseId) else trial._replace(case=Case(trial.case.op, ()))


def _load(data: memoryview, offset: int) -> Any:
    return pickle.loads(data[offset:])


def _index(which: CaseId | Case) -> int:
    return which.index if isinstance(which, CaseId) else 0


def _at_index(trial: Trial, index: int) -> Trial:
    which, check, route = trial
    if not isinstance(which, CaseId) or which.index == index:
        return trial
    return Trial(CaseId(which.seed, which.op, which.series, which.dtype, index, which.aim), check, route)
