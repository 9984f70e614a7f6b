"""A model's check from start to end."""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from opconform.backends.description import BackendInfo
from opconform.backends.onnx.importing import feeds_for, read_model
from opconform.cases.npy import NpyError, read_npy
from opconform.fork_server import ForkServer
from opconform.modes.model.evaluating import Reference
from opconform.modes.model.examining import examine
from opconform.modes.model.pieces import Step, whole_piece
from opconform.modes.model.runtime import Runtime
from opconform.modes.model.summarising import results_of
from opconform.modes.shards import plan_hash
from opconform.plan import Request, command_for
from opconform.results.model import Results, Shard
from opconform.runner import Progress, no_progress, open_session
from opconform.spec.dtypes import ACCUMULATORS, Array
from opconform.spec.errors import UsageError
from opconform.workers import CancelledError, Launch, Supervisor


@dataclass(frozen=True)
class ModelRequest:
    file: Path
    # The sizes of open dims, and the files of inputs, by name.
    dims: Mapping[str, int] = field(default_factory=dict)
    inputs: Mapping[str, Path] = field(default_factory=dict)


def check_model(
    asked: ModelRequest,
    request: Request,
    progress: Progress = no_progress,
    fork_server: ForkServer | None = None,
) -> Results:
    """`request` names one backend."""
    began = time.monotonic()
    model = read_model(asked.file)
    given = {name: _read_input(file) for name, file in asked.inputs.items()}
    whole = whole_piece(model, feeds_for(model, asked.dims, given, request.seed))
    # With no op named, the session would load every spec. A model loads those that it needs.
    with open_session(replace(request, ops=("add",)), fork_server=fork_server) as session:
        ((name, backend),) = session.plan.backends.items()
        reference = Reference(session.plan.library, model, _accumulators(backend))
        route = next((route for route in backend.graph_routes if route.deployed), None)
        # The heap is as the model's users have it. Only a runtime that reads ONNX opens the model's files.
        files = model.files if route and route.reads_onnx else ()
        launch = replace(session.launches[name], poison=0, files=files)

        def work(supervisor: Supervisor, _: None) -> Results:
            def reached(stage: str, step: Step) -> None:
                if supervisor.is_cancelled():
                    raise CancelledError
                progress(stage, step.position + 1, len(whole.steps))

            runtime = Runtime(reference, supervisor, launch, route, request.timeout)
            found = examine(runtime, whole, reached, request.shard)
            return results_of(found, session.plan, asked.file, _command(asked, request))

        (results,) = session.pool.map(work, [None])
    shard = _shard(asked, request, replace(launch, files=model.files), whole.feeds)
    return replace(results, seconds=round(time.monotonic() - began, 1), shard=shard)


def _shard(asked: ModelRequest, request: Request, launch: Launch, feeds: Mapping[str, Array]) -> Shard | None:
    if not request.shard:
        return None
    inputs = [(name, x.dtype, x.shape, hashlib.sha256(x.tobytes()).digest()) for name, x in feeds.items()]
    plan = plan_hash([launch], inputs, request.timeout)
    return Shard(*request.shard, plan, _command(asked, replace(request, shard=None)))


def _read_input(file: Path) -> Array:
    try:
        return read_npy(file)
    except NpyError as error:
        raise UsageError(f"{file} {error}") from None


def _accumulators(backend: BackendInfo) -> dict[str, str]:
    """Of an op's routes, the narrowest."""
    routes = sorted(backend.routes, key=lambda route: ACCUMULATORS.index(route.accumulator))
    return {route.op: route.accumulator for route in routes if route.kind == "forward"}


def _command(asked: ModelRequest, request: Request) -> str:
    own = {
        "dim": [f"{name}={size}" for name, size in asked.dims.items()],
        "input": [f"{name}={file}" for name, file in asked.inputs.items()],
    }
    words = [
        "model",
        str(asked.file),
        *(word for flag in own for each in own[flag] for word in (f"--{flag}", each)),
    ]
    return command_for(request, words, without=("cases",))
