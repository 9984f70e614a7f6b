"""A C binding as a backend."""

import ctypes
import hashlib
import mmap
import subprocess
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from opconform.backends.bindings.c import header_names, instructions, running, setting_up, symbols, vectors
from opconform.backends.bindings.c.checking import check_can_refuse, check_types
from opconform.backends.bindings.c.declarations import CFunction, read_prototype, read_types
from opconform.backends.bindings.c.lowering import lower
from opconform.backends.bindings.c.preprocessing import first_error, no_compiler
from opconform.backends.bindings.c.reproducer import reproducer
from opconform.backends.bindings.c.standalone import Host
from opconform.backends.bindings.outline import CallOutline, Outline, RouteOutline, read_outline
from opconform.backends.bindings.program import Invocation
from opconform.backends.bindings.recipe import CallStep
from opconform.backends.bindings.routes import Recipes, checked_recipes, lacks
from opconform.backends.native.guarded import Placement
from opconform.backends.protocol import Backend
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_nodes import YamlNode

if TYPE_CHECKING:
    from opconform.backends.bindings.c.header import Header

KEYS = ("headers", "cflags", "types", "setup", "alignment", "overread")
# The buffers of `setup` calls last as long as the process, since a library may keep a pointer to one.
_set_up: list[running.CMachine] = []


@dataclass(frozen=True)
class CBinding:
    # With only the routes that this CPU can run.
    outline: Outline
    # The others, each with the instructions that it lacks.
    unrunnable: Mapping[RouteOutline, list[str]]
    recipes: Recipes
    placement: Placement
    # Calls to make once, before any kernel.
    setup: tuple[Invocation, ...]


def check(root: YamlNode, library: SpecLibrary) -> CBinding:
    outline = read_outline(root, library, ["library"], KEYS)
    fields = outline.fields
    for key in ("library", "version"):
        if key in fields and not fields[key].text():
            raise fields[key].error(f"'{key}' is empty")
    setup = setting_up.setup_calls(fields.get("setup"), outline.settings)
    header, parse = _declarations(outline, setup)
    routes, unrunnable = [], {}
    for route in outline.routes:
        # A header may not even declare a function for another CPU.
        absent = instructions.lacking(instructions.declared_needs(route)) or instructions.lacking(
            instructions.implied_needs(parse(call.declaration) for call in route.calls)
        )
        if absent:
            unrunnable[route] = absent
        elif header is None:
            routes.append(route)
        else:
            routes.append(header_names.route_with_constants(route, library[route.op], header))
    whole, outline = outline, replace(outline, routes=tuple(routes))
    recipes = checked_recipes(outline, library, parse, whole.routes)
    for route in routes:
        check_types(recipes[route])
        check_can_refuse(recipes[route], outline.settings.refuses)
    constants = {}
    if header is not None:
        constants = header_names.constants_of(setup, header, ())
        setup = [header_names.with_statuses(call, header) for call in setup]
    invocations = tuple(setting_up.setup_invocation(call, parse, constants) for call in setup)
    return CBinding(outline, unrunnable, recipes, _placement(outline), invocations)


def _declarations(
    outline: Outline, setup: Sequence[CallOutline]
) -> "tuple[Header | None, Callable[[YamlNode], CFunction]]":
    """The binding's headers, and how its declarations are read."""
    fields = outline.fields
    if "headers" not in fields:
        if "cflags" in fields:
            raise fields["cflags"].key_error("'cflags' are for reading 'headers', and this file names none")
        return None, partial(read_prototype, read_types(fields.get("types")))
    calls = [*setup, *(call for route in outline.routes for call in route.calls)]
    header = header_names.read_header(fields["headers"], fields.get("cflags"), calls)
    header.own_types = read_types(fields.get("types"), header)
    return header, header.function


def _placement(outline: Outline) -> Placement:
    fields = outline.fields
    alignment, overread = _bytes(fields.get("alignment"), 1), _bytes(fields.get("overread"), 0)
    if alignment.bit_count() != 1:
        raise fields["alignment"].error(f"an alignment is a power of two, not {alignment}")
    # In steps of the widest element, so that no buffer loses its natural alignment.
    return Placement(alignment, overread + -overread % 8)


def _bytes(node: YamlNode | None, default: int) -> int:
    if node is None:
        return default
    if not (node.text().isdecimal() and len(node.text()) < 9 and int(node.text()) <= mmap.PAGESIZE):
        raise node.error(f"expected a number of bytes up to {mmap.PAGESIZE}, not '{node.text()}'")
    return int(node.text())


def start(root: YamlNode, library: SpecLibrary) -> Backend:
    binding = check(root, library)
    fields = binding.outline.fields
    if not binding.outline.routes:
        route, absent = next(iter(binding.unrunnable.items()))
        raise route.last.declaration.error(f"no route can run here: {instructions.why_not(route, absent)}")
    path = symbols.library_path(fields["library"])
    shared = symbols.load(path, fields["library"])
    steps = [each.step for each in binding.setup]
    steps += [step for route in binding.outline.routes for step in binding.recipes[route].steps]
    for step in steps:
        symbols.require_symbol(shared, path, step.function.symbol, step.outline.declaration)
    thunks = _thunks(shared, [step for step in steps if step.function.vectors])
    machine = running.CMachine(shared, binding.placement, thunks)
    for invocation in binding.setup:
        setting_up.set_up(machine, invocation)
    _set_up.append(machine)
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    host = Host(path, path.name, binding.placement, mode=symbols.OWN_SYMBOLS_FIRST)
    run = partial(running.run, shared, binding.placement, thunks=thunks)
    name, reasons = root.where.path.stem, lacks(binding.outline, library)
    by_need = defaultdict[str, list[str]](list)
    for route, absent in binding.unrunnable.items():
        by_need[" and ".join(absent)].append(route.name)
        reasons[route.op, route.kind] = instructions.why_not(route, absent)
    return Backend(
        name,
        fields["version"].text() if "version" in fields else digest[:12],
        tuple(binding.recipes.routes(run, lower=lower)),
        {"library": path.name, "sha256": digest},
        reasons,
        reproducer=partial(reproducer, host, binding.recipes, setup=binding.setup),
        notes=tuple(
            f"this CPU lacks {need}, so these routes of {name} were not run: {', '.join(routes)}"
            for need, routes in by_need.items()
        ),
    )


def _thunks(shared: ctypes.CDLL, steps: Sequence[CallStep]) -> running.Thunks:
    if not steps:
        return running.NO_THUNKS
    functions, first = [step.function for step in steps], steps[0].outline.declaration
    try:
        compiled = vectors.compiled(vectors.thunk_source(functions))
    except FileNotFoundError:
        raise first.error(no_compiler("passing vectors")) from None
    except (subprocess.CalledProcessError, OSError) as error:
        problem = first_error(getattr(error, "stderr", str(error)))
        raise first.error(
            f"cannot build the code that passes vectors ({problem}): set CC to a compiler for this CPU"
        ) from None
    return {
        function: vectors.through(
            compiled[f"thunk{place}"], shared[function.symbol], vectors.thunk_types(function)
        )
        for place, function in enumerate(functions)
    }
