"""The batches of a run."""

from collections.abc import Iterator, Mapping, Sequence

from opconform.backends.protocol import NOT_BOUND, RouteKind
from opconform.runner.decomposition import EITHER
from opconform.runner.messages import INVALID_DTYPES, BackendInfo, Batch, RouteInfo, shown_check
from opconform.runner.routing import by_op, routes_for
from opconform.spec.dtypes import FLOATS
from opconform.spec.library import Library
from opconform.spec.model import Spec
from opconform.spec.steps import called_in_define

BATCH_CASES = 250
KINDS: tuple[RouteKind, ...] = ("forward", "gradient", "infer")
# The short checks go last, so that lanes end together. Invalid input may cost the worker, too.
ORDER = ("forward", "decomposed", "gradient", "infer", "invalid", INVALID_DTYPES)


def plan(
    library: Library, backend: BackendInfo, ops: Sequence[str], checks: Sequence[str], seed: int, cases: int
) -> tuple[list[Batch], dict[tuple[str, str], str]]:
    """The batches to run; and by op and check, why there is none."""
    batches, unsupported = [], {}
    routes = by_op(backend.routes)
    for op in ops:
        planned = _checks(library, library[op], routes, backend)
        for check, dtypes, reason in sorted(planned, key=lambda each: ORDER.index(each[0])):
            if shown_check(check) not in checks:
                continue
            # The main dtype goes first, so that crashes in others never cost it a case.
            ordered = tuple(sorted(dtypes, key=lambda dtype: dtype != library[op].main_dtype))
            if not ordered and reason:
                unsupported[op, check] = reason
            for start in range(0, cases if ordered else 0, BATCH_CASES):
                indices = range(start, min(start + BATCH_CASES, cases))
                batches.append(
                    Batch(seed, op, check, ordered[:1] if check == INVALID_DTYPES else ordered, indices)
                )
    return batches, unsupported


def _checks(
    library: Library, spec: Spec, routes: Mapping[str, list[RouteInfo]], backend: BackendInfo
) -> Iterator[tuple[str, list[str], str]]:
    def supported(op: str, check: str) -> list[str]:
        offered = {
            dtype for route in routes_for(routes.get(op, []), check).values() for dtype in route.dtypes
        }
        return [
            dtype for dtype in spec.dtypes if dtype in offered and (check != "gradient" or dtype in FLOATS)
        ]

    for kind in KINDS:
        if kind != "gradient" or spec.differentiable:
            reason = backend.lacks.get((spec.op, kind), NOT_BOUND)
            if routes_for(routes.get(spec.op, []), kind):
                reason = f"the backend declares none of the op's dtypes ({', '.join(spec.dtypes)})"
            yield kind, supported(spec.op, kind), reason
    steps = [step for step in called_in_define(spec) if step != EITHER]
    if spec.define and all(step in library for step in steps):
        dtypes, reason = list(spec.dtypes), ""
        for step in steps:
            if not routes_for(routes.get(step, []), "forward"):
                dtypes = []
            elif library[step].dtypes != ("bool",):
                dtypes = [dtype for dtype in dtypes if dtype in supported(step, "forward")]
            if not dtypes and not reason:
                reason = f"the backend cannot run the step {step}"
        yield "decomposed", dtypes, reason
    if spec.requires:
        yield "invalid", supported(spec.op, "invalid"), ""
    yield INVALID_DTYPES, supported(spec.op, INVALID_DTYPES), ""
