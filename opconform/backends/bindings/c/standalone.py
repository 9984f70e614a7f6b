"""What every reproducer for a C library shares: loading it, guarded buffers, structures and the command."""

import ctypes
import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from opconform.backends.native.guarded import CANARY, CANARY_BYTES, TIGHT, UNWRITTEN, Placement
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.home import shell_words
from opconform.backends.reproducers.literals import array_literal
from opconform.backends.reproducers.program import RESERVED, array_names, program
from opconform.results.model import Reproducer
from opconform.spec.dtypes import Array

# What is left of a line after an indent and an assignment.
WIDTH = 85

_LOADING = """\
if len(sys.argv) != 2:
    sys.exit(f"usage: python {sys.argv[0]} SHARED_LIBRARY")
lib = ctypes.CDLL(sys.argv[1] if "/" in sys.argv[1] else f"./{sys.argv[1]}"%s)"""

# The same layout as `guarded` gives, so that a stray access meets the same bytes.
_GUARDED = '''\
class Guarded:
    """A copy of an array among canary bytes, between two inaccessible pages. An overrun crashes."""

    made = []

    def __init__(self, name, array, writable=False):
        page, content = mmap.PAGESIZE, array.tobytes()
        room = {room}
        size = page << ((room + {canary_bytes}) // page).bit_length()
        memory = mmap.mmap(-1, size + 2 * page, flags=mmap.MAP_PRIVATE)
        memory[page:-page] = content.ljust(room, {canary!r}).rjust(size, {canary!r})
        self.bytes = np.frombuffer(memory, np.uint8, size, page)
        self.data = self.bytes[size - room :][: len(content)]
        self.address = self.bytes.ctypes.data + size - room
        for guard in (self.bytes.ctypes.data - page, self.bytes.ctypes.data + size):
            ctypes.CDLL(None).mprotect(ctypes.c_void_p(guard), ctypes.c_size_t(page), 0)
        self.name, self.dtype, self.shape = name, array.dtype, array.shape
        self.original = None if writable else content
        Guarded.made.append(self)

    @staticmethod
    def unwritten(name, shape, dtype):
        """Pre-filled, so that an element that is never written shows (as 1.5e16 in float32)."""
        content = {unwritten!r} * (int(np.prod(shape)) * np.dtype(dtype).itemsize)
        return Guarded(name, np.frombuffer(content, dtype).reshape(shape), writable=True)

    def read(self):
        array = self.data != 0 if self.dtype == bool else self.data.copy().view(self.dtype)
        return array.reshape(self.shape)

    @staticmethod
    def check_all():
        for each in Guarded.made:
            if (each.bytes != {canary[0]:#x}).sum() != (each.data != {canary[0]:#x}).sum():
                sys.exit(f"FAIL: memory outside {{each.name}} was overwritten")
            if each.original not in (None, each.data.tobytes()):
                sys.exit(f"FAIL: the input {{each.name}} was changed")'''


@dataclass(frozen=True)
class Host:
    """A shared library, as its reproducers need to know it."""

    path: Path
    # What to call it in the opening comment.
    description: str
    placement: Placement = TIGHT
    # Python statements to run once `lib` is loaded.
    setup: str = ""
    # The flags to open it with, beyond the usual ones.
    mode: int = 0


class Source:
    """The parts of a reproducer, as they are written."""

    def __init__(self, demonstration: Demonstration) -> None:
        self.demonstration = demonstration
        self.inputs, self.dy = array_names(demonstration)
        self.definitions: list[str] = []
        self.lines: list[str] = []
        self.imports = ["import ctypes", "import mmap"]
        self._taken = {*RESERVED, *self.inputs, *self.dy, "Guarded", "mmap", "status"}
        self._structs: dict[Any, str] = {}

    def fresh(self, wish: str) -> str:
        """A variable's name that is not yet in use."""
        stem = re.sub(r"\W", "", wish, flags=re.ASCII)
        name, count = stem, 1
        while name in self._taken:
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name)
        return name

    def assign(self, wish: str, expression: str) -> str:
        name = self.fresh(wish)
        self.lines.append(f"{name} = {expression}")
        return name

    def array(self, data: Array) -> str:
        """Its variable if the case has it, and else a literal."""
        call = self.demonstration.call
        given = zip((*self.inputs, *self.dy), (*call.inputs, *call.dy), strict=True)
        return next((name for name, array in given if array is data), None) or array_literal(data)

    def ctype(self, ctype: Any) -> str:
        """A ctypes type. A structure is defined when it is first named."""
        if ctype is None:
            return "None"
        if issubclass(ctype, ctypes.Array):
            return f"{self.ctype(ctype._type_)} * {ctype._length_}"
        if not issubclass(ctype, ctypes.Structure | ctypes.Union):
            return f"ctypes.{ctype.__name__ if hasattr(ctypes, ctype.__name__) else 'c_void_p'}"
        if ctype not in self._structs:
            fields = "".join(
                f"        ({name!r}, {self.ctype(each)}),\n" for name, each, *_ in ctype._fields_
            )
            name = self._structs[ctype] = self.fresh(ctype.__name__)
            kind = "Union" if issubclass(ctype, ctypes.Union) else "Structure"
            self.definitions.append(f"class {name}(ctypes.{kind}):\n    _fields_ = [\n{fields}    ]")
        return self._structs[ctype]

    def struct(self, ctype: Any, fields: Mapping[str, str]) -> str:
        if RESERVED.isdisjoint(fields):
            return called(self.ctype(ctype), [f"{name}={value}" for name, value in fields.items()])
        # C may name a field `in` or `lambda`.
        return called(self.ctype(ctype), [f"**{{{name!r}: {value}}}" for name, value in fields.items()])

    def guarded_struct(self, ctype: Any, value: str) -> str:
        """A variable for a writable, guarded copy of a structure."""
        arguments = [repr(ctype.__name__), called("np.frombuffer", [value, "np.uint8"]), "writable=True"]
        return self.assign("parameter", called("Guarded", arguments))

    def reproducer(self, host: Host) -> Reproducer:
        room, placement = "len(content)", host.placement
        if placement != TIGHT:
            room = (
                f"-(-(len(content) + {placement.overread}) // {placement.alignment}) * {placement.alignment}"
            )
        guarded = _GUARDED.format(room=room, canary=CANARY, canary_bytes=CANARY_BYTES, unwritten=UNWRITTEN)
        loading = _LOADING % (f", mode={host.mode}" if host.mode else "")
        calls = textwrap.indent("\n".join(self.lines), "    ")
        written = program(
            self.demonstration,
            needs=host.description,
            imports=self.imports,
            setup="\n\n\n".join([f"{loading}\n{host.setup}".strip(), guarded, *self.definitions]),
            body=f"try:\n{calls}\nfinally:\n    Guarded.check_all()",
        )
        return replace(written, command=f"{written.command} {shell_words([str(host.path)])}")


def called(function: str, arguments: Iterable[str], notes: Iterable[str] = ()) -> str:
    """A call on one line if it is short, and else with an argument, and its note, to a line."""
    listed = list(arguments)
    line = f"{function}({', '.join(listed)})"
    if len(line) <= WIDTH and "\n" not in line:
        return line
    rows = [
        f"{argument},{note and f'  # {note}'}" for argument, note in zip_longest(listed, notes, fillvalue="")
    ]
    return "\n".join([f"{function}(", *(textwrap.indent(row, "    ") for row in rows), ")"])
