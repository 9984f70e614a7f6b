"""A condition in words."""

import ast
import re
from collections.abc import Collection, Sequence

from opconform.spec.condition import ALWAYS

_X = r"(?P<x>\w+(?:\[0\])?)"
_XS = r"(?P<x>\w+(?:, \w+)*)"
_HELD = {
    "nan": "NaN",
    "infinite": "an infinity",
    "nonfinite": "NaN or an infinity",
    "zero": "a zero",
    "fraction": "a fraction",
    "half": "a value halfway between two integers",
    "repeated": "equal values",
}
_BEYOND = {">": "above", ">=": "of at least", "<": "below", "<=": "of at most"}
_SIGN = r"(?P<sign>[<>]=?) (?P<n>[-+.\de]+|\(.* else .*\))"
_ALONG = r"\((?P<x>\w+), .*\)"
_PAIR = r"(?P<pair>\w+ [*/] \w+)"
_UNLIKE = r"\((?P<x>\w+) < 0\) != \((?P<b>\w+) < 0\)"
# The first that matches a whole atom gives its words.
_PHRASES = (
    ("second_call", "the call before it had the same shapes and attributes, and other values"),
    ("same_tensor", "one tensor is passed as two inputs"),
    (rf"size\({_X}\) (?:== 0|< 1)", "{x} is empty"),
    (rf"size\({_X}\) (?:!= 0|>= 1|> 0)", "{x} is not empty"),
    (rf"size\({_X}\) == 1", "{x} has one element"),
    (rf"size\({_X}\) >= (?P<n>\d+)", "{x} has {n} elements or more"),
    (rf"size\({_X}\) < (?P<n>\d+)", "{x} has fewer than {n} elements"),
    (rf"rank\({_X}\) (?:== 0|< 1)", "{x} is a scalar"),
    (rf"rank\({_X}\) >= (?P<n>\d+)", "{x} has rank {n} or more"),
    (rf"rank\({_X}\) == (?P<n>\d+)", "{x} has rank {n}"),
    (r"min\(\[size\(each\) for each in inputs\]\) (?:== 0|< 1)", "an input is empty"),
    (r"min\(\[size\(each\) for each in inputs\]\) (?:!= 0|>= 1)", "no input is empty"),
    (rf"shape\({_X}\)\[-1\] >= (?P<n>\d+)", "the last dim of {x} is {n} or more"),
    (rf"shape\({_X}\)\[(?P<axis>-?\d)\] >= (?P<n>\d+)", "dim {axis} of {x} is {n} or more"),
    (rf"shape\({_X}\)\[(?P<axis>[a-z]\w*)\] >= (?P<n>\d+)", "{x} has a length of {n} or more along {axis}"),
    (r"(?P<length>.*) % (?P<n>\d+) != 0", "{length} is not a multiple of {n}"),
    (r"(?P<length>.*) % (?P<n>\d+) == 0", "{length} is a multiple of {n}"),
    (r"(?P<axis>\w+) % rank\(\S+\) == rank\(\S+\) - 1", "{axis} is the last"),
    (r"(?P<axis>\w+) % rank\(\S+\) != rank\(\S+\) - 1", "{axis} is not the last"),
    (r"(?P<axis>\w+) % rank\(\S+\) == 0", "{axis} is the first"),
    (r"(?P<axis>\w+) % rank\(\S+\) != 0", "{axis} is not the first"),
    (rf"prod\(shape\({_X}\)\[(?P<axis>\w+) % .*:\]\) >= (?P<n>\d+)", "{n} or more elements follow {axis}"),
    (rf"len\(\[n for n in shape\({_X}\) if n > 1\]\) >= (?P<n>\d+)", "{x} has {n} or more dims above 1"),
    (r"min\((?P<items>\w+)\) < 0", "one of {items} is negative"),
    (r"(?P<items>\w+) != sorted\(\w+\)", "{items} is not in order"),
    (r"(?P<items>\w+) != sorted\(wrap_axes.*", "{items} is not in order or has a negative"),
    (r"'(?P<name>\w+)' in constants", "{name} is a constant"),
    (r"'(?P<name>\w+)' not in constants", "{name} is not a constant"),
    (r"'(?P<name>\w+)' in outputs", "{name} is an output"),
    (r"'(?P<name>\w+)' not in outputs", "{name} is not an output"),
    (r"'(?P<name>\w+)' in shared", "another node takes {name}"),
    (r"'(?P<name>\w+)' not in shared", "no other node takes {name}"),
    (r"some\((?P<x>\w+) != (?P<n>[-.\d]+)\)", "{x} is not {n}"),
    (r"'(?P<name>\w+)' in omitted", "{name} is left out"),
    (r"'(?P<name>\w+)' not in omitted", "{name} is given"),
    (rf"is_floating\({_X}\)", "{x} is floating"),
    (rf"not is_floating\({_X}\)", "{x} is not floating"),
    (rf"dtype\({_X}\) (?:==|in) (?P<names>.*)", "{x} is {names}"),
    (rf"dtype\({_X}\) (?:!=|not in) (?P<names>.*)", "{x} is not {names}"),
    (rf"any_(?P<held>{'|'.join(_HELD)})\({_XS}\)", "{x} holds {held}"),
    (rf"not any_(?P<held>{'|'.join(_HELD)})\({_XS}\)", "it is not so that {x} holds {held}"),
    (rf"highest\({_XS}\) (?=>){_SIGN}", "{x} holds a value {sign} {n}"),
    (rf"lowest\({_XS}\) (?=<){_SIGN}", "{x} holds a value {sign} {n}"),
    (rf"largest_magnitude\({_XS}\) (?=>){_SIGN}", "{x} holds a magnitude {sign} {n}"),
    (rf"smallest_magnitude\({_XS}\) (?=<){_SIGN}", "{x} holds a magnitude {sign} {n}"),
    (rf"smallest_nonzero\({_XS}\) (?=<){_SIGN}", "{x} holds a nonzero magnitude {sign} {n}"),
    (rf"highest\(row_max{_ALONG} - row_min.*\) (?=>){_SIGN}", "a row of {x} has a spread {sign} {n}"),
    (rf"lowest\(row_max\(abs\({_X}\), .*\)\) (?=<){_SIGN}", "a row of {x} holds only magnitudes {sign} {n}"),
    (
        rf"lowest\((?P<group>row|window)_max{_ALONG}\) (?=<){_SIGN}",
        "a {group} of {x} holds only values {sign} {n}",
    ),
    (
        rf"highest\((?P<group>row|window)_min{_ALONG}\) (?=>){_SIGN}",
        "a {group} of {x} holds only values {sign} {n}",
    ),
    (rf"largest_magnitude\(row_sum{_ALONG}\) (?=>){_SIGN}", "a row of {x} sums to a magnitude {sign} {n}"),
    (rf"some\(row_sum\({_X} == row_(?P<end>max|min).*", "a row of {x} has a tie for its {end}imum"),
    (rf"some\(row_max{_ALONG} == -inf\)", "a row of {x} is all -inf"),
    (rf"some\(window_max\(isnan\({_X}\).*", "a window of {x} holds NaN"),
    (rf"largest_magnitude\({_PAIR}\) (?=>){_SIGN}", "some {pair} has a magnitude {sign} {n}"),
    (rf"smallest_nonzero\({_PAIR}\) (?=<){_SIGN}", "some {pair} has a nonzero magnitude {sign} {n}"),
    (rf"some\({_UNLIKE}\)", "some pair of {x} and {b} differs in sign"),
    (
        rf"some\(\({_UNLIKE}\) & \(\w+ % \w+ != 0\)\)",
        "some pair of {x} and {b} differs in sign and leaves a remainder",
    ),
    (r"some\((?P<x>\w+) == (?P<b>\w+)\)", "some pair of {x} and {b} is equal"),
)


def in_words(condition: str, outputs: Collection[str], routes: Sequence[str] = (), breaks: str = "") -> str:
    """`routes` is empty unless the op has others, on which it does not fail."""
    tree = ast.parse(condition, mode="eval").body
    clauses = [f"the rule {breaks} is broken"] if breaks else []
    if condition != ALWAYS:
        either = _operands(tree, ast.Or)
        sides = (
            " and ".join(_phrase(condition, atom, outputs) for atom in _operands(side, ast.And))
            for side in either
        )
        clauses.append(", or when ".join(sides))
    when = f"when {' and '.join(clauses)}" if clauses else ""
    where = f"on {_listed(routes, 'and')}" if routes else ""
    return f"only {', '.join(filter(None, (where, when)))}" if where or when else "on any kind of input"


def _operands(tree: ast.expr, joined_by: type[ast.boolop]) -> list[ast.expr]:
    return tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, joined_by) else [tree]


def _phrase(condition: str, atom: ast.expr, outputs: Collection[str]) -> str:
    source = ast.get_source_segment(condition, atom) or ""
    if isinstance(atom, ast.BoolOp):
        return f"({source})"
    if match := re.fullmatch(
        rf"(?:shape\({_X}\) != shape|size\((?P<small>\w+)\) < size)\((?P<y>\w+)\)", source
    ):
        if match["y"] in outputs:
            return (
                f"{match['x']} is broadcast"
                if match["x"]
                else f"{match['small']} is stretched by broadcasting"
            )
        return f"{match['x']} and {match['y']} differ in shape" if match["x"] else source
    for pattern, words in _PHRASES:
        if match := re.fullmatch(pattern, source):
            found = {
                "x": _listed(match.groupdict().get("x", "").split(", "), "or"),
                "names": _listed(re.findall(r"\w+", match.groupdict().get("names", "")), "or"),
                "held": _HELD.get(match.groupdict().get("held", "")),
                "n": _by_dtype(match.groupdict().get("n", "")),
                "sign": _BEYOND.get(match.groupdict().get("sign", "")),
            }
            return words.format(**{**match.groupdict(), **found})
    return source


def _by_dtype(number: str) -> str:
    """A number that is chosen by the dtype reads "5 (1e+19 in float32)"."""
    choices = re.findall(r"([-+.\de]+) if dtype\(\S+\) == '(\w+)' else ", number)
    others = ", ".join(f"{each} in {dtype}" for each, dtype in choices)
    return f"{number.rpartition(' ')[2].rstrip(')')} ({others})" if choices else number


def _listed(items: Sequence[str], word: str) -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
