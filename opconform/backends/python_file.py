"""A user's Python file as a backend: a function for each op, and `<op>_vjp` for its gradient."""

import hashlib
import inspect
import math
import os
import sys
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from opconform.backends.array_cache import poison_array_cache
from opconform.backends.conventions import check_declared, followed_by
from opconform.backends.exchange import Exchange
from opconform.backends.misspellings import misspellings
from opconform.backends.protocol import (
    Backend,
    Call,
    CorruptedError,
    Demonstration,
    RefusedError,
    Route,
    RouteKind,
    UnavailableError,
)
from opconform.backends.python_arrays import (
    ALLOW_COMPILING,
    EXCHANGE_IMPORTS,
    Placement,
    read_placement,
    results_due,
    start_exchange,
)
from opconform.backends.python_layouts import (
    STRIDED_CHECK,
    STRIDED_SOURCE,
    in_arrangements,
    read_arrangements,
    strided_arguments,
)
from opconform.backends.python_limits import FileLimits
from opconform.backends.python_options import KernelOptions, listed_options
from opconform.backends.reproducers.home import path_literal
from opconform.backends.reproducers.literals import call_literal, literal
from opconform.backends.reproducers.program import array_names, program
from opconform.results.model import Reproducer
from opconform.spec.combinations import SEPARATOR, parts
from opconform.spec.dtypes import ACCUMULATORS, NUMPY_DTYPES
from opconform.spec.errors import UsageError, suggestion
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.python_source import load_file

_LOAD = """\
def load(path):
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    module = sys.modules["kernels_under_test"] = types.ModuleType("kernels_under_test")
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return vars(module)

"""


def start(path: Path, library: SpecLibrary) -> Backend:
    # Before the file runs, since it may change the working folder.
    resolved = path.resolve()
    module = _load(path)
    dtypes, conventions = _dtypes(module, path), _conventions(module, path, library)
    accumulator = _accumulator(module, path)
    listed = listed_options(module, path, library)
    source = resolved.read_bytes()
    limits, arrangements = FileLimits(module, path, source, library), read_arrangements(module, path)
    placement = read_placement(module, path)
    exchange = start_exchange(placement, path, dtypes, arrangements) if placement else None
    routes: list[Route] = []
    lacks: dict[tuple[str, RouteKind], str] = {}
    for op in library:
        lacks[op, "infer"] = "a Python file has no shape inference"
        kernels: dict[RouteKind, str] = {"forward": op, "gradient": f"{op}_vjp"}
        for kind, name in kernels.items():
            function = getattr(module, name, None)
            # `from math import erf` and the like serve the kernels; they are not kernels.
            if not callable(function) or getattr(function, "__module__", None) in ("math", "builtins"):
                lacks[op, kind] = f"the file has no function {name}"
                continue
            options = KernelOptions(function, library[op], kind)
            route = Route(
                op,
                kind,
                name,
                _runner(function, library[op], kind, options, exchange),
                dtypes,
                (*limits.limits(op), *(placement.limits(library[op]) if placement else ())),
                followed_by(op, conventions),
                checks_rules=kind == "forward",
                accumulator=accumulator,
                needs=limits.needs(op),
                options=(*options.named, *listed.get(op, ())),
            )
            routes += in_arrangements(route, library[op], arrangements)
    if not routes:
        public = [name for name, value in vars(module).items() if callable(value) and name[0] != "_"]
        hints = [f"'{name}' is not an op{hint}" for name in public if (hint := suggestion(name, library))]
        raise UnavailableError(f"{path}: no function is named after an op. {' '.join(hints[:3])}".strip())
    names = {f"{op}{suffix}" for op in library for suffix in ("", "_vjp")}
    for line, name, meant in misspellings(source, vars(module), names):
        raise UnavailableError(
            f"{path}:{line}: nothing uses '{name}'; did you mean '{meant}'? If not, start its name with _"
        )
    digest = hashlib.sha256(source).hexdigest()
    return Backend(
        path.stem,
        str(getattr(module, "__version__", digest[:12])),
        tuple(routes),
        {"sha256": digest, **({"device": placement.device} if placement else {})},
        lacks,
        reproducer=partial(_reproducer, resolved, module, library, placement),
        accelerated=placement is not None,
    )


def _load(path: Path) -> ModuleType:
    sys.dont_write_bytecode = True
    # Or the first worker to use JAX would take three quarters of the GPU's memory.
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    try:
        return load_file(path)
    except UsageError as error:
        raise UnavailableError(str(error)) from None


def _dtypes(module: ModuleType, path: Path) -> tuple[str, ...]:
    listed = getattr(module, "DTYPES", ["float32"])
    if not isinstance(listed, list | tuple | set | frozenset) or not listed:
        raise UnavailableError(f'{path}: DTYPES must be a list of dtypes, such as ["float32"]')
    return tuple(_combination(item, path) for item in listed)


def _combination(item: Any, path: Path) -> str:
    """From a dtype, or from one for each type variable: "uint8+int8" or ("uint8", "int8")."""
    if isinstance(item, str):
        item = parts(item)
    by_variable = item if isinstance(item, list | tuple) and item else [item]
    return SEPARATOR.join(_dtype(each, path) for each in by_variable)


def _dtype(item: Any, path: Path) -> str:
    for name, dtype in NUMPY_DTYPES.items():
        if item in (name, dtype.type) or item is dtype:
            return name
    raise UnavailableError(f"{path}: DTYPES: unknown dtype {item!r}{suggestion(str(item), NUMPY_DTYPES)}")


def _conventions(module: ModuleType, path: Path, library: SpecLibrary) -> dict[str, str]:
    declared = getattr(module, "CONVENTIONS", {})
    if not isinstance(declared, dict):
        raise UnavailableError(f'{path}: CONVENTIONS must be a dict, such as {{"tie_gradient": "first"}}')
    texts = {str(name): str(variant) for name, variant in declared.items()}
    try:
        check_declared(texts, library, library)
    except UsageError as error:
        raise UnavailableError(f"{path}: CONVENTIONS: {error}") from None
    return texts


def _accumulator(module: ModuleType, path: Path) -> str:
    declared = getattr(module, "ACCUMULATOR", ACCUMULATORS[0])
    if not isinstance(declared, str) or declared not in ACCUMULATORS:
        raise UnavailableError(
            f"{path}: ACCUMULATOR is {declared!r}, but must be one of {', '.join(ACCUMULATORS)}"
        )
    return declared


def _has_variadic_output(spec: Spec) -> bool:
    return any(output.variadic for output in spec.outputs.values())


def _several_are_due(spec: Spec, kind: RouteKind) -> bool:
    """Only then does a list stand for several results; otherwise it is a wrong result."""
    return kind == "gradient" or _has_variadic_output(spec) or len(spec.outputs) > 1


def _sizes(call: Call) -> set[int]:
    """In bytes, of the arrays that a kernel is likeliest to allocate: its results, and its inputs' like."""
    outputs = (math.prod(y.shape) * NUMPY_DTYPES[y.dtype].itemsize for y in call.outputs)
    return {*outputs, *(x.nbytes for x in call.inputs)}


def _runner(
    function: Callable[..., Any],
    spec: Spec,
    kind: RouteKind,
    options: KernelOptions,
    exchange: Exchange | None,
) -> Callable[[Call], Sequence[Any]]:
    variadic_output, several = _has_variadic_output(spec), _several_are_due(spec, kind)

    def run(call: Call) -> Sequence[Any]:
        dy = (call.dy if variadic_output or len(call.dy) > 1 else call.dy[0],) if kind == "gradient" else ()
        poison_array_cache(_sizes(call))
        positional, keywords = call.arguments(call.inputs, {**options.left_out, **call.attrs})
        if exchange:
            kernel = exchange.prepare(function, results_due(call), *dy, *positional, **keywords)
        else:
            kernel = partial(function, *dy, *positional, **keywords)
        try:
            result = kernel()
        except CorruptedError:
            raise
        except Exception as error:
            raise RefusedError(f"{type(error).__name__}: {error}") from None
        # Only within a tuple does None stand for a gradient that is left unchecked.
        if result is None and kind == "gradient":
            return ()
        results = result if isinstance(result, tuple) or (several and isinstance(result, list)) else (result,)
        if kind == "gradient" and len(results) == len(options.inputs) > len(call.inputs):
            return [results[position] for position in options.present(call)]
        return results

    return run


def _reproducer(
    path: Path,
    module: ModuleType,
    library: SpecLibrary,
    placement: Placement | None,
    demonstration: Demonstration,
) -> Reproducer:
    route, spec = demonstration.route, library[demonstration.route.op]
    arguments, dy = array_names(demonstration)
    function, strided, _ = route.name.partition("/")
    if strided:
        views = strided_arguments(route, demonstration.call, [*arguments, *dy])
        arguments, dy = views[: len(arguments)], views[len(arguments) :]
    call, options = demonstration.call, KernelOptions(getattr(module, function), spec, route.kind)
    attrs = {name: literal(value) for name, value in {**options.left_out, **call.attrs}.items()}
    arguments, attrs = call.arguments(arguments, attrs)
    if route.kind == "gradient":
        arguments.insert(0, f"({', '.join(dy)},)" if _has_variadic_output(spec) or len(dy) > 1 else dy[0])
    poisoning = [inspect.getsource(poison_array_cache)] if demonstration.unstable else []
    kernel = f"kernels[{function!r}]"
    if placement:
        calling = (
            call_literal("exchange.prepare", [kernel, repr(results_due(call)), *arguments], attrs) + "()"
        )
    else:
        calling = call_literal(kernel, arguments, attrs)
    lines = [
        *([ALLOW_COMPILING] if placement else []),
        *(f"poison_array_cache({sorted(_sizes(demonstration.call))})" for _ in poisoning),
        "try:",
        f"    result = {calling}",
        "except SystemExit:",
        '    sys.exit("FAIL: the kernel exits the process")',
        *([f"finally:\n{textwrap.indent(STRIDED_CHECK, '    ')}"] if strided else []),
    ]
    if route.kind == "gradient":
        lines.append("if result is None:\n    return []")
        if len(options.inputs) > len(call.inputs):
            lines.append(f"if isinstance(result, (tuple, list)) and len(result) == {len(options.inputs)}:")
            lines.append(f"    return [result[position] for position in {options.present(call)}]")
    sequences = "(tuple, list)" if _several_are_due(spec, route.kind) else "tuple"
    lines.append(f"return result if isinstance(result, {sequences}) else [result]")
    setup = [
        "# Give another path as an argument if the file has moved.",
        f"kernels = load(sys.argv[1] if sys.argv[1:] else {path_literal(path)})",
        *([f"\n\n{placement.source()}"] if placement else []),
    ]
    imports = ["import os", "import types", *("from collections.abc import Iterable" for _ in poisoning)]
    return program(
        demonstration,
        needs=path.name,
        imports=[*imports, *(EXCHANGE_IMPORTS if placement else ())],
        setup="\n".join([_LOAD, *poisoning, *([STRIDED_SOURCE] if strided else []), *setup]),
        body="\n".join(lines),
        refusal="Exception",
    )
