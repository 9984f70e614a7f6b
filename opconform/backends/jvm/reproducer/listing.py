"""The names and long constants of one Java program."""

import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from opconform.backends.jvm.reproducer.members import imports_of, java_file, names_in
from opconform.backends.jvm.reproducer.text import WIDTH, elements, numbers
from opconform.cases.seeded import Seeded, longest_axis, seed_of
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name

# A string constant holds at most 65,535 bytes.
_LINES_IN_A_CONSTANT = 500
_LONGEST_INLINE = 70
# The programs' own variables, and the keywords that an input might be named.
_TAKEN = (
    "arguments answer expected op graph feed given names outputs cotangents ys each k java "
    "abstract boolean byte case catch char class const default do double enum extends false final float goto "
    "implements instanceof int interface long native new null package private protected public short static "
    "strictfp super switch synchronized this throw throws transient true void volatile _"
)
# Classes that only the written statements name.
_OWN_CLASSES = ("Reproducer", "Integer", "SuppressWarnings")


@dataclass
class Listing:
    # The source of the class whose members the program may use, beside those of Frame.java.
    members: str = ""
    imports: set[str] = field(default_factory=set)
    # Fields for the end of the class, out of the reader's way.
    constants: list[str] = field(default_factory=list)
    # What large inputs may have been made from.
    seeds: Sequence[Seeded] = ()
    names: set[str] = field(default_factory=lambda: set(_TAKEN.split()))

    def name(self, label: str) -> str:
        """An unused identifier that resembles `label`."""
        name = re.sub(r"\W|^\d+", "", label, flags=re.ASCII) or "value"
        chosen, count = name, 1
        while chosen in self.names:
            count += 1
            chosen = f"{name}{count}"
        self.names.add(chosen)
        return chosen

    def imported(self, binary_name: str) -> str:
        """How the program refers to a class: in full, if its simple name may mean another one there."""
        outer = binary_name.partition("$")[0]
        simple, source = outer.rpartition(".")[2], self.members + java_file(__file__, "Frame.java")
        known = {*self.imports, *imports_of(source)}
        is_in_use = simple in _OWN_CLASSES or any(each.endswith(f".{simple}") for each in known)
        if outer not in known and (is_in_use or simple in names_in(source)):
            return binary_name.replace("$", ".")
        if "." in outer:
            self.imports.add(outer)
        return binary_name.rpartition(".")[2].replace("$", ".")

    def words(self, array: Array, label: str = "values", *, nan_bits: bool = False) -> str:
        """A String of an array's elements, however many."""
        if seeded := seed_of(array, self.seeds):
            limits = FLOAT_FORMATS.get(dtype_name(array))
            bits = round(-math.log2(limits.roundoff)) if limits and not seeded.whole else 0
            parts = [
                seeded.seed,
                seeded.low,
                seeded.high,
                seeded.tail,
                seeded.one_in,
                array.size,
                *longest_axis(array.shape),
            ]
            return f"seeded({numbers([*parts, bits])})"
        return self.joined(elements(array, nan_bits=nan_bits), label)

    def joined(self, words: Sequence[str], label: str) -> str:
        text = " ".join(words)
        if len(text) <= _LONGEST_INLINE:
            return f'"{text}"'
        lines = textwrap.wrap(text, WIDTH, break_on_hyphens=False)
        blocks = [
            "\n    ".join(['"""', *lines[start : start + _LINES_IN_A_CONSTANT]]) + '"""'
            for start in range(0, len(lines), _LINES_IN_A_CONSTANT)
        ]
        name = self.name(f"{label}_".upper() + "DATA")
        value = blocks[0] if len(blocks) == 1 else f'String.join(" ", {", ".join(blocks)})'
        self.constants.append(f"static final String {name} = {value};")
        return name
