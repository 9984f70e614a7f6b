"""The parent's hold on its deputies: at most one for each supervisor."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe

from opconform.fork_server import SINGLE_THREADED
from opconform.plan import Plan
from opconform.runner.deputies.assignment import Assignment, Result
from opconform.runner.deputies.messages import Notice, Order
from opconform.runner.deputies.packing import Packer
from opconform.workers import CancelledError, Supervisor

POLL_SECONDS = 0.2
EXIT_SECONDS = 2


class _Deputy:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**SINGLE_THREADED, **os.environ},
                # Ctrl-C is for the parent to handle.
                start_new_session=True,
            )

    def close(self) -> None:
        self.pipe.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self._process.kill()
        self._process.wait()


class Deputies:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._book = set(plan.book.rules)
        self._packer = Packer(plan.library, plan)
        self._packed_plan = Packer(plan.library).pack(plan)
        self._deputies: dict[Supervisor, _Deputy] = {}
        # Those whose deputy may hold a worker.
        self._away: set[Supervisor] = set()

    def close(self) -> None:
        """Once no supervisor is at work."""
        for deputy in self._deputies.values():
            deputy.pipe.close()
        while self._deputies:
            self._deputies.popitem()[1].close()

    def do(
        self, supervisor: Supervisor, assignment: Assignment[Result], overdue: Callable[[], bool]
    ) -> Result:
        """If the deputy is killed or the work raises, the parent does it, and so meets any error itself."""
        rules = [rule for rule in assignment.rules if rule not in self._book]
        book = self._plan.book
        revoked = (book.revoked & self._book) | book.revoked.intersection(rules)
        order = Order(self._packer.pack((assignment, revoked), rules), rules)
        supervisor.close()
        with suppress(EOFError, OSError):
            if (answer := self._ask(supervisor, order, overdue)) is not None:
                result, revoked, caveats = self._packer.unpack(answer, rules)
                book.revoked.update(revoked)
                for backend, more in caveats.items():
                    book.caveats[backend].extend(more)
                return result
        if deputy := self._deputies.pop(supervisor, None):
            deputy.close()
        return assignment.do(self._plan, supervisor, overdue)

    def recall(self, supervisor: Supervisor) -> None:
        """Before the supervisor starts a worker itself, so that a job never holds two."""
        if supervisor in self._away and (deputy := self._deputies.get(supervisor)):
            with suppress(OSError):
                deputy.pipe.send(Notice.STOP_WORKER)
        self._away.discard(supervisor)

    def _ask(self, supervisor: Supervisor, order: Order, overdue: Callable[[], bool]) -> bytes | None:
        if supervisor not in self._deputies:
            self._deputies[supervisor] = _Deputy()
            self._deputies[supervisor].pipe.send((self._plan.request, self._packed_plan))
        pipe, told = self._deputies[supervisor].pipe, False
        self._away.add(supervisor)
        pipe.send(order)
        while True:
            if supervisor.is_cancelled():
                raise CancelledError
            if not told and (told := overdue()):
                pipe.send(Notice.OVERDUE)
            if pipe.poll(POLL_SECONDS):
                return pipe.recv()
