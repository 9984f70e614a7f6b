import os
import subprocess
import sys

import psutil
import pytest

from tests.waiting import wait_until

distributed = pytest.importorskip("distributed")

HOST = "127.0.0.1"
LOOPBACK = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]
# So that a kernel can tell which Dask worker holds it.
WITH_PID = ["sh", "-c", 'MACHINE=$$ exec "$@"', "sh"]


class Loopback:
    """A scheduler in this process, and workers of one thread that are processes of their own."""

    wait_until = staticmethod(wait_until)

    def __init__(self, folder):
        self.folder = folder
        self.workers = []
        self._cluster = distributed.LocalCluster(
            n_workers=0,
            host=HOST,
            protocol="tcp",
            dashboard_address=f"{HOST}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=60,
        )
        self.address = self._cluster.scheduler_address

    def resize(self, size):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) > size:
            (worker := self.workers.pop()).kill()
            worker.wait()
        options = [*LOOPBACK, "--no-nanny", "--nthreads", "1", "--local-directory", self.folder]
        self.workers += [
            subprocess.Popen(
                [*WITH_PID, sys.executable, "-m", "distributed.cli.dask_worker", self.address, *options],
                cwd=self.folder,
                env={**os.environ, "TMPDIR": str(self.folder)},
                stderr=subprocess.DEVNULL,
            )
            for _ in range(size - len(self.workers))
        ]
        pids = {worker.pid for worker in self.workers}
        wait_until(lambda: set(self.machines()) == pids)
        return self

    def machines(self):
        """Their addresses, by process id."""
        return {each.pid: address for address, each in dict(self._cluster.scheduler.workers).items()}

    def kernel_processes(self):
        return [child for pid in self.machines() for child in psutil.Process(pid).children(recursive=True)]

    def close(self):
        self.resize(0)
        self._cluster.close()


@pytest.fixture(scope="session")
def loopback(tmp_path_factory):
    loopback = Loopback(tmp_path_factory.mktemp("dask"))
    yield loopback
    loopback.close()


@pytest.fixture
def cluster(loopback):
    return loopback.resize(2)
