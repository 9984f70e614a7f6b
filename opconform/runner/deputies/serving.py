"""The deputy's process. It ends, and stops its worker, as soon as the parent's end of the pipe closes."""

import gc
import sys
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from threading import Event, Thread

from opconform.cases.library import open_library
from opconform.fork_server import ForkServer
from opconform.runner.deputies.messages import Answer, Notice, Order
from opconform.runner.deputies.packing import Packer
from opconform.workers import Supervisor, open_pool


def serve(parent: Connection, fork_server: ForkServer) -> None:
    request, packed_plan = parent.recv()
    library = open_library(request.specs, references=request.references)
    plan = Packer(library).unpack(packed_plan)
    packer, book, overdue = Packer(library, plan), plan.book, Event()
    gc.freeze()

    def carry_out(supervisor: Supervisor, order: Order) -> None:
        answer = None
        try:
            assignment, revoked = packer.unpack(order.packed, order.rules)
            book.revoked, book.caveats = set(revoked), {name: [] for name in book.caveats}
            result = assignment.do(plan, supervisor, overdue.is_set)
            answer = packer.pack(Answer(result, book.revoked - revoked, book.caveats), order.rules)
        finally:
            with suppress(OSError):
                parent.send(answer)

    # This thread only listens, so that it hears of the parent's end while the pool's thread is at work.
    with open_pool(replace(request, jobs=1), fork_server) as pool:
        while True:
            message = parent.recv()
            if message is Notice.OVERDUE:
                overdue.set()
            elif message is Notice.STOP_WORKER:
                pool.map(lambda supervisor, _: supervisor.close(), [None])
            else:
                Thread(target=pool.map, args=(carry_out, [message])).start()


def main() -> None:
    with ForkServer() as fork_server, suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])), fork_server)
