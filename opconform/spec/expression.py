"""A small subset of Python, compiled from its syntax tree to closures."""

import ast
import re
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from opconform.spec.closures import Caller, Closure, Environment, no_tensor_arithmetic
from opconform.spec.compiler import Compiler, Renaming
from opconform.spec.errors import InvalidInputError, Location, SpecError, UndefinedError
from opconform.spec.functions import CONTENT_FUNCTIONS, SIZE_FUNCTIONS

# The lines are joined, so a comment left in would swallow those after it.
_COMMENT = re.compile(r"""(?:^|\s)#(?![^"']*["'][^"']*$).*""")
MAX_LENGTH = 2000


@dataclass(frozen=True)
class Expression:
    source: str
    where: Location
    tree: ast.expr = field(repr=False)
    # The outer names that it reads.
    names: frozenset[str]
    closure: Closure = field(repr=False)
    # Each call in the tree with the name that it calls, outer ones first.
    calls: tuple[tuple[str, ast.Call], ...] = field(repr=False, compare=False)
    renaming: Renaming = field(default_factory=Renaming, repr=False, compare=False)

    def renamed(self, renaming: Renaming) -> "Expression":
        closure = Compiler(self.source, self.where, self.names, renaming).compile(self.tree)
        return replace(self, closure=closure, renaming=renaming)

    @cached_property
    def contents_read(self) -> frozenset[str]:
        """The names whose elements it may look at, and not only their type."""
        read: set[str] = set()
        for call in (call for function, call in self.calls if function in CONTENT_FUNCTIONS):
            first = call.args[0] if call.args else None
            name = first.id if isinstance(first, ast.Name) else ""
            read |= {name} if name in self.names - self._loop_names else self.names
        return frozenset(read)

    @cached_property
    def _loop_names(self) -> set[str]:
        return {n.id for n in ast.walk(self.tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}

    @cached_property
    def reads_contents(self) -> bool:
        return bool(self.contents_read)

    @cached_property
    def only_counted(self) -> frozenset[str]:
        """The names of which it reads nothing but the `rank` or the `len`."""
        return self._only_passed_to("rank", "len")

    @cached_property
    def reads_only_dtypes(self) -> bool:
        return bool(self.names) and self.names == self._only_passed_to("dtype", "is_floating", "given")

    def _only_passed_to(self, *functions: str) -> frozenset[str]:
        passed = {call.args[0] for name, call in self.calls if name in functions and call.args}
        others = (node for node in ast.walk(self.tree) if node not in passed)
        return self.names - {node.id for node in others if isinstance(node, ast.Name)}

    @cached_property
    def sizes_read(self) -> frozenset[str]:
        """The names of whose tensors it may look at more than the dtype and the rank."""
        asks = any(name in SIZE_FUNCTIONS for name, _ in self.calls)
        return self.names - self.only_counted if asks else frozenset()

    def evaluate(self, names: dict[str, Any], call: Caller = no_tensor_arithmetic) -> Any:
        try:
            return self.closure(Environment(names, call))
        except (IndexError, ZeroDivisionError, ValueError) as error:
            raise UndefinedError(self.where, f"{error}, in: {self.source}") from error
        except InvalidInputError as error:
            raise UndefinedError(self.where, f"a step refuses its input ({error})") from error
        except KeyError as error:
            raise SpecError(self.where, f"no entry {error}, in: {self.source}") from error
        except (TypeError, OverflowError, AttributeError, MemoryError, RecursionError) as error:
            raise SpecError(self.where, f"{error}, in: {self.source}") from error


def compile_expression(source: str, where: Location, known: Collection[str]) -> Expression:
    source = " ".join(_COMMENT.sub("", line).strip() for line in source.splitlines())
    if len(source) > MAX_LENGTH:
        raise SpecError(where, f"the expression is longer than the limit of {MAX_LENGTH} characters")
    if not source:
        raise SpecError(where, "expected an expression here")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = getattr(error, "msg", "cannot parse")
        raise SpecError(where, f"{problem}, in: {source}") from None
    return compile_tree(source, where, tree, known)


def compile_tree(source: str, where: Location, tree: ast.expr, known: Collection[str]) -> Expression:
    compiler = Compiler(source, where, known, Renaming())
    closure = compiler.compile(tree)
    return Expression(source, where, tree, frozenset(compiler.used), closure, tuple(compiler.calls))


def describe_names(names: Mapping[str, Any], wanted: Collection[str]) -> str:
    """The values behind an expression, for a message."""
    return ", ".join(f"{name} = {_plain(value)}" for name, value in names.items() if name in wanted)


def _plain(value: Any) -> str:
    return f"[{', '.join(map(_plain, value))}]" if isinstance(value, tuple) else repr(value)
