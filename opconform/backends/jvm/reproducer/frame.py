"""A whole Java program: make some calls, and hold their results to what is expected."""

import os
import shlex
import shutil
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template

import numpy as np

from opconform.backends.jvm.reproducer.listing import Listing
from opconform.backends.jvm.reproducer.members import imports_of, java_file, members_of, used, used_imports
from opconform.backends.jvm.reproducer.text import comment, elements, numbers, string
from opconform.backends.protocol import Demonstration, Expected
from opconform.backends.reproducers.checks import inward
from opconform.backends.reproducers.heaps import HEAP_NUMBER, JUNK
from opconform.backends.reproducers.home import shell_words
from opconform.backends.tunables import NO_THREAD_CACHE, TUNABLES
from opconform.results.model import Reproducer
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES

# A crash prints where it happened, leaves no file, and cannot hang while it reports.
_CRASH_OPTIONS = ("-XX:ErrorFile=/dev/null", "-XX:-CreateCoredumpOnCrash", "-XX:ErrorLogTimeout=10")
# Compiling the source is most of the run, and the optimising compiler only slows that down.
_QUICK_START = "-XX:TieredStopAtLevel=1"
_LONGEST_LINE = 100


@dataclass(frozen=True)
class JavaCommand:
    """How to start a program on this machine."""

    java: Path
    class_path: Sequence[str | Path]
    options: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Parts:
    # For the opening comment: what the class path must hold.
    needs: str
    # Statements before the calls. An exception in these is no refusal.
    setup: Sequence[str]
    # The body of a lambda. What it returns is named `answer`.
    call: Sequence[str]
    # An expression that makes a List<Result> of `answer`. A null is a gradient that is not supplied.
    results: str
    listing: Listing
    # The source of a class whose members the statements may use, beside those of Frame.java.
    members: str = ""
    # What `Result.dtype` should be, from a result's position and our dtype. " or " separates choices.
    dtype_name: Callable[[int, str], str] = lambda _, dtype: dtype


def program(demonstration: Demonstration, parts: Parts, launch: JavaCommand) -> Reproducer:
    frame, filename = java_file(__file__, "Frame.java"), f"{demonstration.stem}.java"
    main = "\n".join(
        ["public static void main(String[] arguments) {", _indented(_main(demonstration, parts)), "}"]
    )
    ending = _several_heaps(demonstration.caveat) if demonstration.unstable else ""
    # The members that try several heaps take the place of their namesakes.
    replacements = dict(members_of(ending))
    kept = (member for member in members_of(frame) if member[0] not in replacements)
    members = [*members_of(parts.members), *kept, *replacements.items()]
    code = "\n\n".join([main, "// The rest builds the arrays and checks the answer.", *used(members, main)])
    imports = used_imports(
        [*imports_of("\n".join([frame, ending, parts.members])), *parts.listing.imports], code
    )
    route = demonstration.route
    opening = (
        f"{demonstration.summary}\nThe {route.kind} route {route.name} of {route.op}. "
        f"Exits with status 0 once it is right.\nNeeds Java 17 or later, and {parts.needs}\n"
        f"Run: java -cp CLASS_PATH {filename}\n{demonstration.caveat}"
    )
    lines = [
        *comment(opening.rstrip()),
        "",
        *(f"import {each};" for each in imports),
        "",
        '@SuppressWarnings("deprecation")',
        "class Reproducer {",
        _indented(["\n\n".join([code, *parts.listing.constants])]),
        "}\n",
    ]
    return Reproducer("java", filename, "\n".join(lines), _command(launch, filename))


def _several_heaps(caveat: str) -> str:
    return Template(java_file(__file__, "Heaps.java")).substitute(
        JUNK=", ".join(map(hex, JUNK)),
        HEAP_NUMBER=HEAP_NUMBER,
        TUNABLES=TUNABLES,
        NO_THREAD_CACHE=NO_THREAD_CACHE,
        CAVEAT=string(caveat),
    )


def _main(demonstration: Demonstration, parts: Parts) -> list[str]:
    broken = demonstration.call.broken
    if broken:
        notice = string(f"expected a refusal: the input breaks the rule {broken}")
        expectation, closing = [f"System.out.println({notice});"], f"notRefused({parts.results});"
    else:
        each = [
            f"{_expect(y, parts.dtype_name(position, y.dtype), parts.listing) if y else 'null'},"
            for position, y in enumerate(demonstration.expected)
        ]
        expectation = ["Expected[] expected = {", _indented(each), "};"]
        closing = f"check({parts.results}, expected);"
    opening = f"var answer = attempt(/* mayRefuse */ {numbers([demonstration.may_be_refused])}, () -> {{"
    return [*parts.setup, *expectation, opening, _indented(parts.call), "});", closing]


def earlier_call(setup: Sequence[str], call: Sequence[str]) -> list[str]:
    """Statements that make the call before the one that is checked."""
    return [*setup, "earlier(() -> {", _indented(call), "});"]


def _expect(expected: Expected, dtype: str, listing: Listing) -> str:
    if (listed := expected.listed) is not None:
        few = {name: getattr(expected, name)[listed] for name in ("value", "low", "high", "judged")}
        positions = listing.joined(elements(np.flatnonzero(listed)), f"{expected.name}_at")
        return f"only({positions}, {_expect(replace(expected, listed=None, **few), dtype, listing)})"
    head = f"{string(expected.name)}, {string(dtype)}, shape({numbers(expected.shape)})"
    if expected.value is None:
        return f'expectExactly({head}, "")'
    assert expected.low is not None and expected.high is not None and expected.judged is not None
    held, judged = NUMPY_DTYPES[expected.dtype], np.ravel(expected.judged)
    with np.errstate(all="ignore"):
        values = elements(np.asarray(expected.value).astype(held))
        if expected.dtype in FLOATS:
            ends = inward(expected.low, held, np.inf), inward(expected.high, held, -np.inf)
        else:
            ends = expected.low, expected.high
    low, high = (
        [w if is_judged else "?" for w, is_judged in zip(elements(e), judged, strict=True)] for e in ends
    )
    if low == high == values:
        return f"expectExactly({head}, {listing.joined(values, expected.name)})"
    named = {"": values, "_low": low, "_high": high}
    texts = [listing.joined(words, expected.name + suffix) for suffix, words in named.items()]
    line = f"expect({head}, {', '.join(texts)})"
    return line if len(line) <= _LONGEST_LINE else ",\n    ".join([f"expect({head}", *texts]) + ")"


def _command(launch: JavaCommand, filename: str) -> str:
    on_path = shutil.which("java")
    java = "java" if on_path and Path(on_path).resolve() == launch.java.resolve() else str(launch.java)
    class_path = os.pathsep.join(map(str, launch.class_path))
    variables = [f"{name}={shlex.quote(value)}" for name, value in launch.environment.items()]
    # So that it is never taken for an option.
    source = f"./{filename}" if filename.startswith("-") else filename
    words = [
        java,
        _QUICK_START,
        *_CRASH_OPTIONS,
        *launch.options,
        *(["-cp", class_path] if class_path else []),
        source,
    ]
    return " ".join([*variables, shell_words(words)])


def _indented(lines: Sequence[str]) -> str:
    return textwrap.indent("\n".join(lines), "    ")
