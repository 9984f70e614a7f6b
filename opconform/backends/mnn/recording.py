"""A second copy of the op tables, loaded over a stand-in for MNN that writes calls down and runs none."""

import importlib
import re
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from types import ModuleType
from typing import Any, NoReturn
from unittest.mock import patch

from opconform import backends
from opconform.backends.mnn import model_ops, variables
from opconform.backends.reproducers.literals import call_literal, comment, literal
from opconform.spec.dtypes import Array, Shape, dtype_name

_PACKAGE = "opconform.backends.mnn"


@dataclass
class Script:
    """The calls made so far. The result of the nth is the variable `v<n>`."""

    calls: list[str] = field(default_factory=list)
    # Expressions for arrays, by their id. An entry holds its array, so that the id is not reused.
    arrays: dict[int, tuple[Array, str]] = field(default_factory=dict)
    # The adapter's functions that the calls name.
    functions: list[Callable[..., Any]] = field(default_factory=list)

    def restart(self, names: Sequence[str], arrays: Sequence[Array]) -> None:
        self.calls, self.functions = [], []
        self.arrays = {id(array): (array, name) for name, array in zip(names, arrays, strict=True)}

    def spell(self, value: Any) -> str:
        return literal(value, self._name)

    def _name(self, value: Any) -> str | None:
        if isinstance(value, Symbol):
            return value._text
        return self.arrays[id(value)][1] if id(value) in self.arrays else None

    def record(self, call: str) -> "Symbol":
        self.calls.append(call)
        return Symbol(self, f"v{len(self.calls)}")

    def source(self, rest: str) -> str:
        """The calls as statements, and then `rest`. A result that nothing uses gets no variable."""
        used = set(re.findall(r"\bv\d+\b", "\n".join([*self.calls, rest])))
        lines = [f"v{n} = {call}" if f"v{n}" in used else call for n, call in enumerate(self.calls, 1)]
        return "\n".join([*lines, rest])


@dataclass(unsafe_hash=True)
class Symbol:
    """An object of MNN's, known only by the expression that gives it."""

    _script: Script = field(compare=False)
    _text: str
    # Of a variable made from an array: that array. A row may look at its shape and its contents.
    _holds: Array | None = field(default=None, compare=False)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "shape" and self._holds is not None:
            return list(self._holds.shape)
        return Symbol(self._script, f"{self._text}.{name}".replace("MNN.expr._F", "F"))

    def __call__(self, *arguments: Any, **keywords: Any) -> "Symbol":
        spell = self._script.spell
        spelt = {name: spell(value) for name, value in keywords.items()}
        return self._script.record(call_literal(self._text, [*map(spell, arguments)], spelt))

    def __getitem__(self, index: int) -> "Symbol":
        return Symbol(self._script, f"{self._text}[{index}]")

    # Otherwise `__getitem__` would make it iterable without end.
    __iter__ = None

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a row cannot branch on {self._text}, which only running MNN would give")


@dataclass(frozen=True)
class Tables:
    script: Script
    binding: ModuleType
    table: ModuleType


@cache
def recording_tables() -> Tables:
    script = Script()
    others = {name: module for name, module in sys.modules.items() if not name.startswith(_PACKAGE)}
    modules = {**others, "MNN": Symbol(script, "MNN")}
    with patch.dict(sys.modules, modules, clear=True), patch.dict(vars(backends)):
        # Before the tables are loaded, since they import these functions by name.
        functions = vars(_load("variables"))
        functions.update(_variable_functions(script, dict(functions)))
        vars(_load("model_ops")).update(load_op=partial(_load_op, script))
        return Tables(script, _load("binding"), _load("table"))


def _load(name: str) -> ModuleType:
    return importlib.import_module(f"{_PACKAGE}.{name}")


def _variable_functions(script: Script, written: dict[str, Any]) -> dict[str, Any]:
    """What replaces the functions of `variables` that need an answer from MNN."""

    def native(array: Array) -> Array:
        held = written["native"](array)
        if held is not array:
            script.arrays[id(held)] = (held, f"{script.spell(array)}.astype(np.{held.dtype})")
        return held

    def holding(make: Callable[..., Symbol]) -> Callable[..., Symbol]:
        def made(array: Array, *arguments: Any, **keywords: Any) -> Symbol:
            return Symbol(script, make(array, *arguments, **keywords)._text, native(array))

        return made

    def read(variable: Symbol) -> Array:
        if variable._holds is None:
            raise TypeError(f"a row can read only its inputs, not {variable._text}")
        return variable._holds

    def type_of(variable: Symbol) -> tuple[str, Shape]:
        return dtype_name(read(variable)), read(variable).shape

    def differentiate(*arguments: Any) -> Symbol:
        script.functions.append(variables.differentiate)
        return Symbol(script, "differentiate")(*arguments)

    makers = {name: holding(written[name]) for name in ("constant", "converted", "placeholder")}
    return {**makers, **{each.__name__: each for each in (native, read, type_of, differentiate)}}


def _load_op(
    script: Script, name: str, inputs: Sequence[Symbol], outputs: int = 1, **parameters: Any
) -> Symbol:
    script.functions.append(model_ops.load_model)
    digits = textwrap.wrap(model_ops.serialise(name, len(inputs), outputs, parameters).hex(), 88)
    about = textwrap.shorten(f"A model of one op, {name}, with {parameters}", 800)
    contents = textwrap.indent("\n".join([comment(about), *map(repr, digits)]), "    ")
    return script.record(f"load_model(bytes.fromhex(\n{contents}\n), {script.spell(inputs)})")
