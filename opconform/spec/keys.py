"""Every key of the spec format. The loader takes its keys from here, and so does the JSON Schema."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.spec.dtypes import ALL_DTYPES, GROUPS
from opconform.spec.model import DEFAULT_ERROR, REFERENCE_KINDS, SPEC_FORMAT
from opconform.spec.yaml_nodes import YamlNode

NAME_PATTERN = "[A-Za-z_][A-Za-z0-9_]*"
LIST_TYPES = {"ints": "int", "floats": "float"}
FIELD_TYPES = ("int", "float", "bool", *LIST_TYPES)
ATTRIBUTE_TYPES = (*FIELD_TYPES, "scalar", "str", "text", "dtype", "records")
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Schema = dict[str, Any]


@dataclass(frozen=True)
class SpecKey:
    doc: str
    value: Schema
    required: bool = False


Keys = Mapping[str, SpecKey]


def read_keys(node: YamlNode, keys: Keys) -> dict[str, YamlNode]:
    return node.fields([name for name, key in keys.items() if key.required], keys)


def _record(keys: Keys) -> Schema:
    return {
        "type": "object",
        "properties": {name: {"description": key.doc, **key.value} for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.required],
        "additionalProperties": False,
    }


def _named(value: Schema, may_be_empty: bool = True) -> Schema:
    entries = {"propertyNames": _NAME, "additionalProperties": value}
    return (
        {"type": ["object", "null"], **entries}
        if may_be_empty
        else {"type": "object", "minProperties": 1, **entries}
    )


def _one_of(words: Collection[Any]) -> Schema:
    return {"enum": list(words)}


# An editor types a scalar by its looks, and the loader by its place, so any scalar may be text.
_TEXT = {"type": ["string", "number", "boolean", "null"]}
_NAME = {"type": "string", "pattern": f"^{NAME_PATTERN}$"}
_EXPRESSION = {"type": ["string", "number", "boolean", "array"]}
_BOOLEAN = {
    "anyOf": [
        {"type": "boolean"},
        _one_of([case(word) for word in TRUTH for case in (str.lower, str.title, str.upper)]),
    ]
}
_DTYPE = {"anyOf": [_one_of(ALL_DTYPES), _NAME]}
_COMBINATION = {"type": "string", "pattern": r"^\w+(\+\w+)+$"}
_DTYPE_WORD = _one_of([*GROUPS, *ALL_DTYPES])
_DOC = SpecKey("A description.", _TEXT)

INPUT_KEYS = {
    "dtype": SpecKey("A type variable or a dtype. Inputs that share a variable must match.", _DTYPE, True),
    "variadic": SpecKey("Whether it is one or more tensors. Only one input may be.", _BOOLEAN),
    "optional": SpecKey("Whether a call may leave it out. Only a kernel that names it gets it.", _BOOLEAN),
    "doc": _DOC,
}
OUTPUT_KEYS = {
    "dtype": SpecKey("A type variable, a dtype, or the name of a dtype attribute.", _DTYPE, True),
    "shape": SpecKey(
        "An expression for its shape; for a variadic output, a list of shapes.", _EXPRESSION, True
    ),
    "variadic": SpecKey("Whether it is a list of tensors. Only one output may be.", _BOOLEAN),
    "differentiable": SpecKey("False if gradients ignore its cotangent, as for a running mean.", _BOOLEAN),
    "doc": _DOC,
}
ATTRIBUTE_KEYS = {
    "type": SpecKey("A `scalar` is a number of the op's dtype.", _one_of(ATTRIBUTE_TYPES), True),
    "default": SpecKey("Without one, the attribute is required unless it is optional.", {}),
    "optional": SpecKey("Whether only a kernel that names it gets it.", _BOOLEAN),
    "optional_choices": SpecKey(
        "Further choices, which only a kernel that lists them gets.",
        {"type": ["array", "string"], "items": _TEXT},
    ),
    "choices": SpecKey("What a `str` or a `dtype` may be.", {"type": ["array", "string"], "items": _TEXT}),
    "fields": SpecKey(
        "For `records`: the type of each field.",
        {"type": "object", "additionalProperties": _one_of(FIELD_TYPES)},
    ),
    "doc": _DOC,
}
REFERENCE_KEYS = {
    "function": SpecKey("The name of a function in a module given with --reference.", _NAME, True),
    "error": SpecKey(
        "The error that a kernel may have, in machine epsilons times the magnitude. 0 is none.",
        {"type": ["number", "string"], "minimum": 0, "default": DEFAULT_ERROR},
    ),
    "magnitude": SpecKey("A function that gives what the error is relative to, if not the result.", _NAME),
    "approximate": SpecKey("Whether the approximate level allows more, as for a transcendental.", _BOOLEAN),
    "kind": SpecKey("How each element of the result depends on the inputs.", _one_of(REFERENCE_KINDS)),
}
EXAMPLE_KEYS = {
    "given": SpecKey("The inputs, attributes and cotangents.", _named({}, may_be_empty=False), True),
    "dtype": SpecKey(
        "The first type variable's dtype, or each one's, as in uint8+int8. The default is float32.",
        {"anyOf": [_one_of(ALL_DTYPES), _COMBINATION]},
    ),
    "conventions": SpecKey("The variants that the example holds for.", _named(_TEXT)),
    "expect": SpecKey("The outputs.", _named({})),
    "gradient": SpecKey("The gradients, by input.", _named({})),
    "breaks": SpecKey("The rule that the input breaks.", _NAME),
}
SPEC_KEYS = {
    "format": SpecKey("The version of the spec format.", _one_of([SPEC_FORMAT, str(SPEC_FORMAT)])),
    "op": SpecKey("The op's name.", _NAME, True),
    "doc": _DOC,
    "types": SpecKey(
        "Type variables, each with its dtypes. Cases come in every combination of them.",
        _named({"anyOf": [_DTYPE_WORD, {"type": "array", "minItems": 1, "items": _DTYPE_WORD}]}),
    ),
    "inputs": SpecKey("The input tensors, in order.", _named(_record(INPUT_KEYS), may_be_empty=False), True),
    "attrs": SpecKey("The attributes, in order.", _named(_record(ATTRIBUTE_KEYS))),
    "requires": SpecKey("Named rules. Input that breaks one is invalid.", _named(_EXPRESSION)),
    "assumes": SpecKey("Named conditions outside which a library may do as it likes.", _named(_EXPRESSION)),
    "extensions": SpecKey(
        "Named conditions on valid input that only a kernel which lists the name gets.", _named(_EXPRESSION)
    ),
    "outputs": SpecKey(
        "The output tensors, in order.", _named(_record(OUTPUT_KEYS), may_be_empty=False), True
    ),
    "conventions": SpecKey(
        "By name, the legitimate variants: a list, or a description of each.",
        _named({"type": ["array", "object"], "minItems": 2, "minProperties": 2}),
    ),
    "define": SpecKey("Steps over other ops, among them one for each output.", _named(_EXPRESSION)),
    "accumulated": SpecKey(
        "The steps of `define` that have the accumulator's range, such as a norm's statistics.",
        {"type": "array", "items": _NAME},
    ),
    "reference": SpecKey(
        "In place of `define`: the Python function that computes the op.",
        {"anyOf": [_NAME, _record(REFERENCE_KEYS)]},
    ),
    "gradient": SpecKey(
        "Each input's vector-Jacobian product. Other entries are steps.", _named(_EXPRESSION)
    ),
    "draw": SpecKey("How to propose inputs and attributes. Other entries are steps.", _named(_EXPRESSION)),
    "corners": SpecKey(
        "By name, further cases: each replaces some entries of `draw`.",
        _named(_named(_EXPRESSION, may_be_empty=False)),
    ),
    "examples": SpecKey(
        "Cases with known results.", {"type": ["array", "null"], "items": _record(EXAMPLE_KEYS)}
    ),
}


def schema_text() -> str:
    schema = {
        # Draft 7 is the one that editors read most widely.
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "opconform spec",
        "description": "One tensor op: its types, rules, formula, gradient and examples.",
        **_record(SPEC_KEYS),
    }
    return json.dumps(schema, indent=2) + "\n"
