"""`LIMITS` in a Python file. They are a binding's `only_if` under another name."""

from functools import partial
from pathlib import Path
from types import ModuleType

from opconform.backends.bindings.limits import Conditions
from opconform.backends.protocol import Call, Limit, UnavailableError
from opconform.cases.aimed.aims import Needs
from opconform.spec.errors import Location, UsageError, suggestion
from opconform.spec.library import SpecLibrary

_EXAMPLE = '{"matmul": ["rank(a) == 2 and rank(b) == 2"]}'


class FileLimits:
    def __init__(self, module: ModuleType, path: Path, source: bytes, library: SpecLibrary) -> None:
        """`source` is the file's text, in which the line of a mistake is looked for."""
        self._path, self._lines, self._library = path, source.splitlines(), library
        self._by_op: dict[str, tuple[str, ...]] = {}
        declared = getattr(module, "LIMITS", {})
        if not isinstance(declared, dict):
            raise UnavailableError(f"{self._where('LIMITS')}: LIMITS must be a dict, such as {_EXAMPLE}")
        for op, listed in declared.items():
            where = self._where(str(op))
            if op not in library:
                hint = suggestion(str(op), library) or "; `opconform list` shows the ops"
                raise UnavailableError(f"{where}: LIMITS: unknown op '{op}'{hint}")
            sources = [listed] if isinstance(listed, str) else listed
            if not isinstance(sources, list | tuple) or not all(isinstance(each, str) for each in sources):
                raise UnavailableError(f"{where}: LIMITS: give '{op}' a list of texts, as in {_EXAMPLE}")
            self._by_op[op] = tuple(sources)
            # Now, so that a mistake shows even if the op has no kernel yet.
            self.limits(op)

    def needs(self, op: str) -> Needs | None:
        return Needs(self._by_op[op]) if self._by_op.get(op) else None

    def limits(self, op: str) -> tuple[Limit, ...]:
        """For the op's kernel and for that of its gradient."""
        limits = []
        for source in self._by_op.get(op, ()):
            try:
                condition = Conditions(self._library[op], False, Needs((source,)), self._where(source))
            except UsageError as error:
                raise UnavailableError(f"{error}, among the LIMITS of {op}") from None
            limits.append(Limit(f"the kernel needs {' '.join(source.split())}", partial(_exceeds, condition)))
        return tuple(limits)

    def _where(self, text: str) -> Location:
        """The first line from `LIMITS` on that holds the text, or else that of `LIMITS` itself."""
        numbered = list(enumerate(self._lines, 1))
        start = next((number for number, line in numbered if line.startswith(b"LIMITS")), 1)
        wanted = text.encode(errors="replace")
        return Location(self._path, next((n for n, line in numbered[start - 1 :] if wanted in line), start))


def _exceeds(condition: Conditions, call: Call) -> bool:
    return not condition.hold_for(call)
