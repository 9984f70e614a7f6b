"""Call functions that take or return SIMD vectors, which ctypes cannot pass.

Each is called through a thunk: a line of generated C that takes the vectors by pointer, so that the compiler
deals with the calling convention. Reproducers carry the source of the functions in `STANDALONE`.
"""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from opconform.backends.bindings.c.declarations import VOID, CFunction, Declarator, Struct
from opconform.spec.dtypes import Array

C_TYPES = {VOID: "void", "bool": "_Bool", "float32": "float", "float64": "double"}
# These are in a compiler's default target.
BASELINE = ("", "sse2", "neon")
STANDALONE_IMPORTS = ("import os", "import shlex", "import subprocess", "import tempfile")


def thunk_source(functions: Sequence[CFunction]) -> str:
    """C that defines `thunk0`, `thunk1` and so on. Each takes the function, then a place for its result."""
    typedefs: dict[str, str] = {}
    thunks = [_thunk(f"thunk{place}", function, typedefs) for place, function in enumerate(functions)]
    defined = [f"typedef {definition.format(name)};" for definition, name in typedefs.items()]
    return "\n".join(["#include <stdint.h>", *defined, *thunks, ""])


def _thunk(name: str, function: CFunction, typedefs: dict[str, str]) -> str:
    result = _c_type(function.result, typedefs)
    types = [_c_type(each, typedefs) for each in function.parameters]
    parameters, arguments, body = [f"{result} (*f)({', '.join(types) or VOID})", "void *result"], [], []
    for place, (kind, declared) in enumerate(zip(types, function.parameters, strict=True)):
        arguments.append(f"a{place}")
        parameters.append(f"void *p{place}" if declared.passed_vector else f"{kind} a{place}")
        if declared.passed_vector:
            body.append(f"{kind} a{place}; __builtin_memcpy(&a{place}, p{place}, sizeof a{place});")
    call = f"f({', '.join(arguments)});"
    body.append(call if result == VOID else f"{result} r = {call} __builtin_memcpy(result, &r, sizeof r);")
    widest = max(function.vectors).instructions
    target = "" if widest in BASELINE else f'__attribute__((target("{widest}")))\n'
    return f"{target}void {name}({', '.join(parameters)}) {{\n    " + "\n    ".join(body) + "\n}"


def _c_type(declared: Declarator, typedefs: dict[str, str]) -> str:
    """`typedefs` gains the names of the types that it needs, by their definitions."""
    if declared.stars:
        return "void *"
    if isinstance(declared.element, Struct):
        fields = "".join(
            f"{_c_type(field, typedefs)} f{place}{f'[{field.length}]' if field.length else ''}; "
            for place, field in enumerate(declared.element.fields.values())
        )
        definition = "struct {{ " + fields + "}} {}"
    elif declared.vector:
        # How a vector is passed depends only on its size.
        definition = f"float {{}} __attribute__((vector_size({declared.vector.size})))"
    else:
        return C_TYPES.get(declared.element, f"{declared.element}_t")
    return typedefs.setdefault(definition, f"T{len(typedefs)}")


def thunk_types(function: CFunction) -> list[Any]:
    """The ctypes of its result and parameters, as `through` takes them."""
    parameters = [ctypes.c_void_p if each.passed_vector else each.ctype for each in function.parameters]
    return [function.result.ctype, *parameters]


def compiled(source: str) -> ctypes.CDLL:
    """C source as a loaded library."""
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *shlex.split(os.environ.get("CC") or "cc"),
            "-shared",
            "-fPIC",
            "-o",
            f"{folder}/thunks.so",
        ]
        subprocess.run([*command, "-xc", "-"], input=source, text=True, capture_output=True, check=True)
        return ctypes.CDLL(f"{folder}/thunks.so")


def through(thunk: "Any", function: "Any", types: "list[Any]") -> "Callable[..., Any]":
    """The function, called by a thunk. `types` are those of its result and of its parameters."""
    result, *parameters = types
    thunk.restype, thunk.argtypes = None, [ctypes.c_void_p, ctypes.c_void_p, *parameters]

    def call(*arguments: "Any") -> "Any":
        answer = (result or ctypes.c_int)()
        by_pointer = [
            ctypes.byref(each) if kind is ctypes.c_void_p and isinstance(each, ctypes.Structure) else each
            for each, kind in zip(arguments, parameters, strict=True)
        ]
        thunk(function, ctypes.byref(answer), *by_pointer)
        return answer if isinstance(answer, ctypes.Structure | ctypes.Array) else answer.value

    return call


def into_vectors(array: "Array", lanes: int, size: int) -> list[bytes]:
    """Vectors of `size` bytes, each with `lanes` elements. Lanes that are left over repeat other elements."""
    rows = np.resize(array.ravel(), (-(-array.size // lanes), lanes))
    return [row.tobytes() * (size // row.nbytes) for row in rows]


def from_vectors(vectors: "list[Any]", lanes: int, dtype: "Any") -> "Array":
    """The first `lanes` elements of each."""
    used = lanes * np.dtype(dtype).itemsize
    return np.frombuffer(b"".join(bytes(each)[:used] for each in vectors), dtype)


STANDALONE: tuple[Callable[..., Any], ...] = (compiled, through, into_vectors, from_vectors)
