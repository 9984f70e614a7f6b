"""The end of a reproducer: call `run`, and hold what it returns to what is expected."""

import textwrap
from collections.abc import Sequence

import numpy as np

from opconform.backends.protocol import Demonstration, Expected
from opconform.backends.reproducers.literals import array_literal, comment, literal
from opconform.spec.dtypes import NUMPY_DTYPES, Array

HANG_SECONDS = 10

_CHECK_VALUES = """\
def check(name, got, expected, low=None, high=None, judged=True, shape=None, at=None):
    if at is not None:  # Of a large result, only the elements at these flat positions are checked.
        if np.shape(got) != shape:
            sys.exit(f"FAIL: {name} has shape {np.shape(got)}, expected {shape}")
        name, got = f"{name}.flat[at]", got.flat[at] if isinstance(got, np.ndarray) else got
    print(f"{name}: got      {got!r}\\n{name}: expected {expected!r}")
    if not isinstance(got, (np.ndarray, np.generic)) or got.dtype != expected.dtype:
        sys.exit(f"FAIL: {name} is not an array of {expected.dtype}")
    if got.shape != expected.shape:
        sys.exit(f"FAIL: {name} has shape {got.shape}, expected {expected.shape}")
    right = got == expected if low is None else (low <= got) & (got <= high)
    wrong = ~(right | (got != got) & (expected != expected)) & judged
    if wrong.any():
        where = f" at {np.argwhere(wrong)[:8].tolist()}" if wrong.ndim else ""
        sys.exit(f"FAIL: {name} is wrong{where}")
"""

_CHECK_TYPE = """\
def check(name, got, expected):
    print(f"{name}: got {got}, expected {expected}")
    dtype, shape = got
    if shape is not None and len(shape) == len(expected[1]):  # -1 is a dim that depends on the data.
        shape = tuple(-1 if wanted == -1 else size for size, wanted in zip(shape, expected[1]))
    if dtype not in (None, expected[0]) or shape not in (None, expected[1]):
        sys.exit(f"FAIL: the wrong dtype or shape is inferred for {name}")
"""

# A handler of exit() cannot be taken back, but the signal that it raises can be ignored.
_FORBID_EXIT = """\
if sys.platform != "win32":  # So does a library that calls exit(0): it ends by SIGTERM.
    libc = ctypes.CDLL(None)
    libc.__cxa_atexit(libc["raise"], signal.SIGTERM, None)"""
_ALLOW_EXIT = "finally:\n    signal.signal(signal.SIGTERM, signal.SIG_IGN)"
IMPORTS = ("import ctypes", "import faulthandler", "import signal", "import sys", "import numpy as np")


def definition(demonstration: Demonstration) -> str:
    if demonstration.call.broken:
        return ""
    return _CHECK_TYPE if demonstration.route.kind == "infer" else _CHECK_VALUES


def closing(demonstration: Demonstration, arrays: Sequence[str], refusal: str) -> str:
    """`arrays` names the variables that must not change, and `refusal` the exceptions that are one."""
    lines = [
        "faulthandler.enable()",
        f"faulthandler.dump_traceback_later({HANG_SECONDS}, exit=True)  # A hang fails too.",
        _FORBID_EXIT,
        *(["stir_heap()"] if demonstration.unstable else []),
    ]
    contents = f"[(each.shape, each.tobytes()) for each in [{', '.join(arrays)}]]"
    if broken := demonstration.call.broken:
        lines += _calling(
            refusal, _passing(demonstration, 'f"OK: refused: {error.__cause__ or error}"') + "\nsys.exit(0)"
        )
        lines.append('print(f"got {results!r}\\nexpected a refusal")')
        lines.append(f"sys.exit({f'FAIL: input that breaks the rule {broken} was not refused'!r})")
        return "\n".join(lines)
    if arrays:
        lines.append(f"before = {contents}")
    if demonstration.may_be_refused:
        passing = _passing(demonstration, 'f"OK: refused what has no right answer: {error}"')
        lines += _calling(refusal, f"{passing}\nsys.exit(0)")
    else:
        wanted = ", ".join(f"{y.name}: {y.dtype}{list(y.shape)}" for y in demonstration.expected if y)
        failure = 'sys.exit(f"FAIL: valid input was refused: {error.__cause__ or error}")'
        lines += _calling(refusal, f"print({f'got a refusal, expected {wanted}'!r})\n{failure}")
    if arrays:
        lines += [f"if before != {contents}:", '    sys.exit("FAIL: an input was changed")']
    count = len(demonstration.expected)
    lines.append(f"if len(results) != {count}:")
    lines.append(f'    sys.exit(f"FAIL: {{len(results)}} results, expected {count}")')
    for position, expected in enumerate(demonstration.expected):
        if expected is None:
            continue
        check = _check(f"results[{position}]", expected)
        if demonstration.route.kind == "gradient":
            check = f"if results[{position}] is not None:\n{textwrap.indent(check, '    ')}"
        lines.append(check)
    return "\n".join([*lines, _passing(demonstration, '"OK"')])


def _passing(demonstration: Demonstration, message: str) -> str:
    """`message` is an expression."""
    lines = ["try_next_heap()"] if demonstration.unstable else []
    lines.append(f"print({message})")
    if demonstration.caveat:
        lines.append(f"print({demonstration.caveat!r})")
    return "\n".join(lines)


def _calling(refusal: str, on_refusal: str) -> list[str]:
    handler = [f"except {refusal} as error:", textwrap.indent(on_refusal, "    ")]
    return ["try:", "    results = run()", *handler, _ALLOW_EXIT]


def _check(got: str, expected: Expected) -> str:
    if expected.value is None:
        return f"check({expected.name!r}, {got}, {literal((expected.dtype, expected.shape))})"
    assert expected.low is not None and expected.high is not None and expected.judged is not None
    at = ... if expected.listed is None else expected.listed
    dtype, judged = NUMPY_DTYPES[expected.dtype], np.asarray(expected.judged)[at]
    with np.errstate(all="ignore"):
        value = np.asarray(expected.value)[at].astype(dtype)
        low, high = inward(expected.low[at], dtype, np.inf), inward(expected.high[at], dtype, -np.inf)
        exact = ((low == value) & (high == value) | (low != low) & (value != value) | ~judged).all()
    lines = [f"{expected.name!r}, {got},", f"expected={array_literal(value)},"]
    if expected.listed is not None:
        lines += [f"shape={expected.shape},", f"at={array_literal(np.flatnonzero(expected.listed))},"]
    if not exact:
        lines.append(comment("The range that rounding and fair approximation allow."))
        lines += [f"low={array_literal(low)},", f"high={array_literal(high)},"]
    if not judged.all():
        lines += [comment("The other elements have no right answer."), f"judged={array_literal(judged)},"]
    arguments = textwrap.indent("\n".join(lines), "    ")
    return f"check(\n{arguments}\n)"


def inward(end: Array, dtype: np.dtype[np.generic], towards: float) -> Array:
    """The end of an interval in the result's own dtype: it admits the same answers, in fewer digits."""
    rounded = np.asarray(end).astype(dtype)
    if np.asarray(end).dtype == dtype:
        return rounded
    exact = rounded.astype(np.float64)
    beyond = exact < end if towards > 0 else exact > end
    return np.where(beyond, np.nextafter(rounded, np.array(towards, dtype)), rounded).astype(dtype)
