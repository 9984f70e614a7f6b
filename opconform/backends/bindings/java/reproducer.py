"""A single-file Java program that shows a fault of a bound method."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.backends.bindings.counting import Count, held_axes
from opconform.backends.bindings.java.dtype_names import spelling
from opconform.backends.bindings.java.inference import ANSWER, answer_type
from opconform.backends.bindings.java.running import Loaded
from opconform.backends.bindings.java.starting import RunningJvm
from opconform.backends.bindings.java.statements import KernelWriter
from opconform.backends.bindings.memory import Memory
from opconform.backends.bindings.program import Program
from opconform.backends.jvm.launching import launcher
from opconform.backends.jvm.objects import java
from opconform.backends.jvm.reproducer import frame
from opconform.backends.jvm.reproducer.members import java_file
from opconform.backends.jvm.reproducer.text import numbers, string
from opconform.backends.protocol import Demonstration, Expected
from opconform.backends.reproducers.home import shell_words
from opconform.results.model import Reproducer

PREVIEW = "--enable-preview"


def of_program(
    started: RunningJvm,
    options: Sequence[str],
    loaded: Loaded,
    program: Program,
    demonstration: Demonstration,
    earlier: Program | None = None,
) -> Reproducer:
    writer = KernelWriter(loaded)
    writer.listing.seeds = demonstration.seeds
    if earlier:
        first = KernelWriter(loaded, listing=writer.listing)
        for invocation in earlier.invocations:
            first.invoke(invocation)
        writer.setup += frame.earlier_call(first.setup, [*first.call, "return null;"])
    for invocation in program.invocations:
        writer.invoke(invocation)
    parts = frame.Parts(
        "the kernels' classes.",
        writer.setup,
        writer.call,
        "answer",
        writer.listing,
        java_file(__file__, "Carriers.java"),
    )
    if demonstration.route.kind == "infer":
        parts = _inferring(parts, writer, program)
    else:
        results = ["(Result) null" if memory is None else writer.result(memory) for memory in program.results]
        if program.count:
            results = _counted(writer, program.count, program.results, results)
        writer.call.append(f"return Arrays.asList({', '.join(results)});")
        # Nothing is expected of invalid input.
        expected = zip(demonstration.expected, program.results, strict=not demonstration.call.broken)
        demonstration = replace(demonstration, expected=tuple(_as_held(*each) for each in expected))
    launch = frame.JavaCommand(launcher(started.jvm), started.class_path, options)
    if writer.packages:
        return in_ascii(_in_package(writer.packages[0], demonstration, parts, launch))
    return in_ascii(frame.program(demonstration, parts, from_source(launch)))


def _counted(
    writer: KernelWriter, count: Count, memories: Sequence[Memory | None], results: Sequence[str]
) -> list[str]:
    source = count.source
    number = f"{writer.result(source)}.values[0]" if isinstance(source, Memory) else writer.variables[source]
    return [
        f"counted({result}, {number}, {count.most}, shape({numbers(count.held_shape(memory))}))"
        for memory, result in zip(memories, results, strict=True)
        if memory is not None
    ]


def _inferring(parts: frame.Parts, writer: KernelWriter, program: Program) -> frame.Parts:
    result = writer.loaded.members.found[program.invocations[-1].step.function].types[-1]
    each, answer = answer_type(result), writer.variables[ANSWER]
    reader = "shapeResult" if each.element else "dtypeResult"
    several = f"listed({answer}).stream().map(Reproducer::{reader}).toList()"
    writer.call.append(f"return {f'List.of({reader}({answer}))' if each == result else several};")
    names = writer.loaded.dtype_names
    return replace(
        parts, dtype_name=lambda _, dtype: "tensor" if each.element else spelling(dtype, each, names) or dtype
    )


def _as_held(expected: Expected | None, memory: Memory | None) -> Expected | None:
    """With its axes in the kernel's order."""
    if expected is None or memory is None:
        return None
    axes = held_axes(memory)
    arrays: dict[str, Any] = {
        name: np.asarray(getattr(expected, name)).transpose(axes)
        for name in ("value", "low", "high", "judged", "listed")
        if getattr(expected, name) is not None
    }
    return replace(expected, shape=tuple(expected.shape[axis] for axis in axes), **arrays)


def _release() -> str:
    return str(java("java.lang.Runtime").version().feature())


def from_source(launch: frame.JavaCommand) -> frame.JavaCommand:
    """The launcher compiles with preview features only if it is told their release."""
    return replace(launch, options=[*launch.options, *["--source", _release()] * (PREVIEW in launch.options)])


def _in_package(
    package: str, demonstration: Demonstration, parts: frame.Parts, launch: frame.JavaCommand
) -> Reproducer:
    """To call what is not public, a program must be in its package, and share its class loader."""
    classes = f"./{demonstration.stem}.classes"
    made = frame.program(demonstration, parts, replace(launch, class_path=[classes, *launch.class_path]))
    main = f"{package}.Reproducer".lstrip(".")
    options = [each for each in launch.options if each.startswith(("--add-modules", PREVIEW))]
    options += ["--release", _release()] * (PREVIEW in options)
    class_path = os.pathsep.join(map(str, launch.class_path))
    compiler = "javac" if made.command.startswith("java ") else str(launch.java.with_name("javac"))
    build = shell_words([compiler, *options, "-cp", class_path, "-d", classes, f"./{made.filename}"])
    opening, _, code = made.source.partition("\n\n")
    how = f"// Compile it against CLASS_PATH, and run {main}."
    lines = [opening.rpartition("// Run:")[0] + how, *[f"package {package};"] * bool(package), code]
    command = f"{build} && {made.command.rpartition(' ')[0]} {shlex.quote(main)}"
    return replace(made, source="\n\n".join(lines), command=command)


def in_ascii(made: Reproducer) -> Reproducer:
    """A class or a method may be named in any script, and Java 17 reads source in the locale's encoding."""
    return replace(made, source=re.sub(r"[^\0-\x7f]", lambda found: string(found[0])[1:-1], made.source))
