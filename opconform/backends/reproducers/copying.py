"""Copy an adapter's own functions into a reproducer, with all that they refer to."""

import ast
import builtins
import copy
import inspect
import symtable
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from opconform.backends.reproducers.literals import call_literal, literal
from opconform.backends.reproducers.program import RESERVED

# What stands for our exceptions in a program that must not import them.
_EXCEPTIONS = {"RefusedError": "RuntimeError"}
# The modules that every program knows by another name than their own.
_ALIASES = {"numpy": "np", "onnxruntime": "ort"}


@dataclass
class Copies:
    """The imports and definitions that the expressions written so far need.

    They come from many modules and closures into one namespace. Where a name already means something else
    there, the copy gets a numbered one, such as `axis_2`.
    """

    # How the program spells one of the library's objects; None for anything else.
    library_name: Callable[[Any], str | None]
    # The program's own variables and functions, beyond those that every program has.
    taken: Collection[str] = ()
    # The packages whose functions are copied. Those of any other are imported.
    packages: Collection[str] = ("opconform",)
    imports: set[str] = field(default_factory=set)
    _meanings: dict[str, Any] = field(default_factory=dict)
    _functions: list[str] = field(default_factory=list)
    _variables: list[str] = field(default_factory=list)

    def expression(self, value: Any) -> str:
        return literal(value, self._spelling)

    def include(self, functions: Sequence[Callable[..., Any]]) -> None:
        """Copy functions that the program calls by their own names. This must come before any expression."""
        self._meanings |= {function.__name__: function for function in functions}
        for function in dict.fromkeys(functions):
            self._define(function.__name__, function)

    def source(self) -> str:
        """Functions come first, since a variable may hold one."""
        return "\n\n\n".join(filter(None, [*self._functions, "\n".join(self._variables)]))

    def _spelling(self, value: Any) -> str | None:
        if (name := self.library_name(value)) is not None:
            return name
        if isinstance(value, partial):
            keywords = {key: self.expression(item) for key, item in value.keywords.items()}
            function, *arguments = map(self.expression, (partial, value.func, *value.args))
            return call_literal(function, arguments, keywords)
        if not callable(value):
            return None
        if value.__name__ == "<lambda>":
            return f"({ast.unparse(self._copy(value))})"
        return self._name(value.__name__, value)

    def _name(self, wanted: str, value: Any, local: Collection[str] = ()) -> str:
        """The program's name for `value`. If it cannot be `wanted`, it is none of `local` either."""
        if self.library_name(value) == wanted or getattr(builtins, wanted, self) is value:
            return wanted
        name, number = wanted, 1
        while not self._may_mean(name, value) or (name != wanted and name in local):
            number += 1
            name = f"{wanted}_{number}"
        if name not in self._meanings:
            self._meanings[name] = value
            self._define(name, value)
        return name

    def _may_mean(self, name: str, value: Any) -> bool:
        if name in self._meanings or name in self.taken:
            return self._meanings.get(name, self) is value
        is_usual = isinstance(value, ModuleType) and name == _ALIASES.get(value.__name__, value.__name__)
        return is_usual or name not in RESERVED

    def _define(self, name: str, value: Any) -> None:
        own_name = getattr(value, "__name__", "") if self.library_name(value) is None else ""
        alias = "" if own_name == name else f" as {name}"
        if not own_name or own_name == "<lambda>":
            self._variables.append(f"{name} = {self.expression(value)}")
        elif isinstance(value, ModuleType):
            self.imports.add(f"import {own_name}{alias}")
        elif isinstance(value, FunctionType) and value.__module__.partition(".")[0] in self.packages:
            node = self._copy(value)
            assert isinstance(node, ast.FunctionDef)
            node.name = name
            self._functions.append(ast.unparse(node))
        else:
            self.imports.add(f"from {value.__module__} import {own_name}{alias}")

    def _copy(self, function: FunctionType) -> ast.FunctionDef | ast.Lambda:
        """Its syntax, with the program's names for all that it takes from outside."""
        node = copy.deepcopy(_syntax(function.__code__))
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
        scope = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        outer = _outer_names(symtable.symtable(ast.unparse(node), "copy", "exec")) & scope.keys()
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        parameters = [each for each in ast.walk(node) if isinstance(each, ast.arg)]
        local = {each.id for each in names} | {each.arg for each in parameters}
        renamed = {each.id: self._name(each.id, scope[each.id], local) for each in names if each.id in outer}
        for name in names:
            name.id = renamed.get(name.id, name.id)
        for parameter in parameters:
            parameter.arg = renamed.get(parameter.arg, parameter.arg)
        # A default is written as its value, since the names in it may be gone or have changed.
        given = function.__kwdefaults__ or {}
        node.args.defaults = [self._parsed(value) for value in function.__defaults__ or ()]
        node.args.kw_defaults = [
            self._parsed(given[each.arg]) if each.arg in given else None for each in node.args.kwonlyargs
        ]
        return node

    def _parsed(self, value: Any) -> ast.expr:
        return ast.parse(self.expression(value), mode="eval").body


def _outer_names(table: symtable.SymbolTable) -> set[str]:
    own = {each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced()}
    return own.union(*map(_outer_names, table.get_children()))


@cache
def _syntax(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    """A function without its annotations, which name types that the program lacks."""
    tree = ast.parse(Path(code.co_filename).read_bytes())
    places = {(line, column) for line, _, column, _ in code.co_positions()}
    node: ast.FunctionDef | ast.Lambda = next(
        each
        for each in ast.walk(tree)
        if isinstance(each, ast.FunctionDef | ast.Lambda)
        and each.lineno == code.co_firstlineno
        # One line can hold several lambdas.
        and (isinstance(each, ast.FunctionDef) or (each.body.lineno, each.body.col_offset) in places)
    )
    return _Plain().visit(node)


class _Plain(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Assign([node.target], self.visit(node.value), lineno=0) if node.value else ast.Pass()

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(_EXCEPTIONS.get(node.id, node.id), node.ctx)
