"""A whole Python reproducer, around the calls that a backend writes."""

import builtins
import keyword
import re
import sys
import textwrap
from collections.abc import Mapping, Sequence

from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers import checks, heaps
from opconform.backends.reproducers.literals import comment
from opconform.backends.reproducers.seeds import GENERATOR, input_literal
from opconform.cases.case import earlier_cotangents
from opconform.cases.seeded import seed_of
from opconform.results.model import Reproducer
from opconform.spec.dtypes import Array

# What the program itself defines, and the names under which backends load their libraries.
RESERVED = frozenset(
    [
        *keyword.kwlist,
        *dir(builtins),
        *("before", "check", "each", "error", "faulthandler", "ml_dtypes", "np", "results", "run", "sys"),
        *("F", "MNN", "ctypes", "kernels", "lib", "load", "onnx", "ort", "os", "torch", "types"),
        *("Guarded", "inputs", "libc", "mmap", "outputs", "result", "seeded", "signal", "strided"),
        *("HEAP", "random", "stir_heap", "try_next_heap", "Exchange", "exchange", "math"),
    ]
)


def array_names(demonstration: Demonstration) -> tuple[list[str], list[str]]:
    """The program's variables for `call.inputs`, and for `call.dy`."""
    count = len(demonstration.call.dy)
    names: list[str] = []
    for label in (*demonstration.labels, *(["dy"] if count == 1 else (f"dy{i}" for i in range(count)))):
        name = re.sub(r"\W", "", label, flags=re.ASCII)
        while not name.isidentifier() or name in RESERVED or name in names:
            name = f"{name}_" if name.isidentifier() else f"_{name}"
        names.append(name)
    return names[: len(demonstration.labels)], names[len(demonstration.labels) :]


def program(
    demonstration: Demonstration,
    *,
    needs: str,
    body: str,
    imports: Sequence[str] = (),
    setup: str = "",
    refusal: str = "RuntimeError",
) -> Reproducer:
    """`body` is that of `run()`, which returns what the route does, with (dtype, shape) for an `Inferred`.

    `needs` names the library for the reader, `setup` is module-level code, and `refusal` is the source of
    the exception type, or tuple of them, by which `run` says that the library declined the input.
    """
    route, call = demonstration.route, demonstration.call
    inputs, dy = array_names(demonstration)
    used = set(re.findall(r"\w+", body))
    arrays = {
        name: array for name, array in zip(inputs + dy, call.inputs + call.dy, strict=True) if name in used
    }
    given: list[str] = []
    for name, array in arrays.items():
        first = next(other for other, each in arrays.items() if each is array)
        given.append(f"{name} = {input_literal(array, demonstration.seeds) if first == name else first}")
    before = (*demonstration.earlier, *earlier_cotangents(call.dy)) if demonstration.earlier else ()
    earlier = {name: x for name, x in zip(inputs + dy, before, strict=False) if name in used}
    sections = [
        setup,
        GENERATOR
        if any(seed_of(x, demonstration.seeds) for x in (*arrays.values(), *earlier.values()))
        else "",
        "\n".join(given),
        f"def run():\n{textwrap.indent(body.strip(), '    ')}",
        checks.definition(demonstration),
        heaps.PYTHON if demonstration.unstable else "",
        _earlier_call(earlier, demonstration, refusal) if demonstration.earlier else "",
        checks.closing(demonstration, [] if route.kind == "infer" else list(arrays), refusal),
    ]
    code = "\n\n\n".join(section.strip() for section in sections if section)
    needed = [*checks.IMPORTS, *(heaps.IMPORTS if demonstration.unstable else ()), *imports]
    if "ml_dtypes." in code:
        needed.append("import ml_dtypes")
        needs += ", ml_dtypes"
    about = f"{route.op} ({route.kind}) through {route.name}. Needs {needs} and NumPy."
    opening = [
        # Two lines of our own: on either, a "coding:" in the summary would change how the file is read.
        "#!/usr/bin/env python3\n# Exits with a status other than 0 if it sees the fault.",
        comment(f"{demonstration.summary}\n{about}\n{demonstration.caveat}".rstrip()),
        *sorted(set(needed), key=_import_order),
    ]
    filename = f"{demonstration.stem}.py"
    command = f"python {'./' if filename.startswith('-') else ''}{filename}"
    return Reproducer("python", filename, "\n".join([*opening, "", code, ""]), command)


def _earlier_call(earlier: Mapping[str, Array], demonstration: Demonstration, refusal: str) -> str:
    lines = ["# First a call with other values in the same arrays. Only the second call is checked."]
    lines.append(f"before = [each.copy() for each in [{', '.join(earlier)}]]")
    lines += [f"{name}[...] = {input_literal(x, demonstration.seeds)}" for name, x in earlier.items()]
    lines += ["try:", "    run()", f"except {refusal}:", "    pass"]
    return "\n".join([*lines, *(f"{name}[...] = before[{i}]" for i, name in enumerate(earlier))])


def _import_order(line: str) -> tuple[bool, bool, str]:
    word, module, *_ = line.split()
    return module not in sys.stdlib_module_names, word == "from", line.lower()
