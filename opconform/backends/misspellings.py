"""Names in a Python file that were meant for opconform, and are spelt so that it would pass them over.

A helper may have any name. So a name counts only if the file itself never uses it, the right one is absent,
and the two differ by a slip of the fingers: `exp2` and `exp_jvp` are other functions, and `epx` is not.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from typing import Any

# Each constant, with the types that its value may have.
CONSTANTS: Mapping[str, tuple[type, ...]] = {
    "DTYPES": (list, tuple, set, frozenset),
    "CONVENTIONS": (dict,),
    "LIMITS": (dict,),
    "OPTIONS": (dict,),
    "ACCUMULATOR": (str,),
    "ARRAYS": (str,),
    "DEVICE": (str,),
    "LAYOUTS": (list, tuple, set, frozenset),
}
# A shorter word that gains or loses a letter is often another word.
LONG_WORD = 6
FORWARD_MODE = "_jvp"


def misspellings(
    source: bytes, names: Mapping[str, Any], kernels: Collection[str]
) -> Iterator[tuple[int, str, str]]:
    """The line, the name and what was meant. `names` is what the file defined when it ran."""
    tree = ast.parse(source)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
    for line, name in _bound(tree):
        if name in used or name in kernels or name.startswith("_") or name.endswith(("_", FORWARD_MODE)):
            continue
        value = names.get(name)
        candidates = (
            sorted(kernels) if callable(value) else [c for c in CONSTANTS if isinstance(value, CONSTANTS[c])]
        )
        if meant := next((each for each in candidates if each not in names and _is_slip(name, each)), None):
            yield line, name, meant


def _bound(node: ast.AST) -> Iterator[tuple[int, str]]:
    """What `def` and assignments bind in the module's own scope."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child.lineno, child.name
        elif isinstance(child, ast.Name) and type(child.ctx) is ast.Store:
            yield child.lineno, child.id
        elif not isinstance(child, ast.ClassDef | ast.AsyncFunctionDef | ast.Lambda):
            yield from _bound(child)


def _is_slip(name: str, meant: str) -> bool:
    typed, right = (word.lower().replace("_", "") for word in (name, meant))
    if abs(len(typed) - len(right)) > 1:
        return False
    letters = [i for i, letter in enumerate(right) if letter.isalpha()]
    slips = {
        right,
        *(right[:i] + right[i + 1] + right[i] + right[i + 2 :] for i in letters if i + 1 in letters),
    }
    if len(right) >= LONG_WORD:
        slips |= {right[:i] + right[i] * times + right[i + 1 :] for i in letters for times in (0, 2)}
    if meant in CONSTANTS:
        slips.add(f"{right}s")
    return typed in slips
