"""Which routes this CPU can run. An illegal instruction would look like a kernel's crash."""

import platform
import re
from collections.abc import Iterable
from functools import cache

from opconform.backends.bindings.c.declarations import CFunction
from opconform.backends.bindings.outline import RouteOutline, one_or_more
from opconform.backends.cpu import cpu_flags

# As Linux lists them, except that it has `asimd` for NEON and `pni` for SSE3.
X86 = (
    "sse", "sse2", "sse3", "ssse3", "sse4_1", "sse4_2", "avx", "f16c", "fma", "fma4", "xop", "avx2",
    "avx_vnni", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512_vnni", "avx512_bf16",
    "avx512_fp16", "amx_tile", "amx_int8", "amx_bf16",
)  # fmt: skip
ARM = ("neon", "asimdhp", "asimddp", "asimdfhm", "i8mm", "bf16", "sve", "sve2", "sme")
LINUX_NAMES = {"neon": "asimd", "sse3": "pni"}
# What every CPU of an architecture has, for a system that lists no flags.
BASELINES = {"x86_64": ("sse", "sse2"), "aarch64": ("asimd",), "arm64": ("asimd",)}
# Vector libraries end a function's name with what it is built for, as in Sleef_expf8_u10avx2.
_IN_A_NAME = re.compile(r"avx512f|avx2|fma4")


@cache
def _offered() -> frozenset[str]:
    """Under an emulator, the flags may be those of the host."""
    flags = {*cpu_flags(), *BASELINES.get(platform.machine(), ())}
    possible = X86 if platform.machine() == "x86_64" else ARM
    return frozenset(name for name in possible if LINUX_NAMES.get(name, name) in flags)


def declared_needs(route: RouteOutline) -> list[str]:
    listed = one_or_more(route.settings.cpu) if route.settings.cpu else []
    return [node.choice("instruction set", (*X86, *ARM)) for node in listed]


def implied_needs(functions: Iterable[CFunction]) -> list[str]:
    """By the vectors that they pass."""
    return [
        need
        for function in functions
        for vector in function.vectors
        for need in (vector.instructions, *_IN_A_NAME.findall(function.symbol))
    ]


def lacking(needs: Iterable[str]) -> list[str]:
    return [need for need in dict.fromkeys(needs) if need and need not in _offered()]


def why_not(route: RouteOutline, lacks: Iterable[str]) -> str:
    return f"{route.name} needs {' and '.join(lacks)}, which this CPU lacks"
