"""Fetch and start the backends that were asked for."""

from dataclasses import replace
from typing import NamedTuple

from opconform.backends.description import BackendInfo
from opconform.backends.names import by_name
from opconform.backends.protocol import UnavailableError
from opconform.backends.registry import default_backends
from opconform.plan import Request
from opconform.results.gaps import not_started
from opconform.spec.errors import UsageError
from opconform.workers.fingerprints import hash_of_files
from opconform.workers.messages import Launch
from opconform.workers.pool import Pool
from opconform.workers.supervisor import Supervisor


class NotStartedError(UsageError):
    """None of the backends could start."""


class Started(NamedTuple):
    launch: Launch
    info: BackendInfo


def start_backends(request: Request, pool: Pool) -> tuple[dict[str, Started], dict[str, str]]:
    """By name, those that started, and why the others did not. At least one must."""
    sources = by_name(request.backends or default_backends(request.setup.emulated))
    launches, unavailable = {}, {}
    for name, source in sources.items():
        try:
            pool.fetch(source, request.setup)
            launches[name] = Launch(source, request.setup, tuple(request.specs), tuple(request.references))
        except UnavailableError as error:
            unavailable[name] = str(error)

    def describe(supervisor: Supervisor, name: str) -> BackendInfo | None:
        try:
            info = supervisor.worker(launches[name]).describe()
        except UnavailableError as error:
            unavailable[name] = str(error)
            return None
        files = hash_of_files(launches[name])
        return replace(info, identity=replace(info.identity, source=sources[name], files=files))

    described = zip(launches, pool.map(describe, list(launches)), strict=True)
    started = {name: Started(launches[name], info) for name, info in described if info}
    unavailable = {name: unavailable[name] for name in sources if name in unavailable}
    if not started:
        raise NotStartedError("\n".join(not_started(unavailable)))
    if not request.backends:
        flags = " ".join(f"--backend {name}" for name in started)
        unavailable = {
            name: f"{why} To go without it, name the backends: {flags}" for name, why in unavailable.items()
        }
    return started, unavailable
