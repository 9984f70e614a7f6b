"""One YAML file to one Spec. Calls between specs are checked later, by `linking`."""

import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from opconform.spec.attributes import (
    check_combinations,
    read_attribute,
    read_bool,
    read_dtypes,
    read_number,
    read_word,
)
from opconform.spec.choices import check_choices, choices_of
from opconform.spec.dtypes import ALL_DTYPES
from opconform.spec.errors import suggestion
from opconform.spec.examples import read_example
from opconform.spec.expression import Expression, compile_expression
from opconform.spec.keys import INPUT_KEYS, NAME_PATTERN, OUTPUT_KEYS, REFERENCE_KEYS, SPEC_KEYS, read_keys
from opconform.spec.model import REFERENCE_KINDS, SPEC_FORMAT, Attribute, Input, Output, PythonReference, Spec
from opconform.spec.yaml_nodes import YamlNode, read_yaml

SECTIONS = (
    "types",
    "attrs",
    "requires",
    "assumes",
    "extensions",
    "conventions",
    "define",
    "gradient",
    "draw",
    "corners",
)
NAME = re.compile(NAME_PATTERN)
MAX_ENTRIES = 1000
# More than this, in machine epsilons, would pass any float32 result.
MAX_ERROR = 1_000_000


def load_spec(path: Path) -> Spec:
    root = read_yaml(path)
    version = root.entries().get("format")
    if version and version.text() != str(SPEC_FORMAT):
        raise version.error(f"this release reads spec format {SPEC_FORMAT}, not '{version.text()}'")
    top = read_keys(root, SPEC_KEYS)
    _check_name(top["op"].text(), top["op"])
    sections = {key: _named(top[key]) if key in top else {} for key in ("inputs", "outputs", *SECTIONS)}
    for key in ("inputs", "outputs"):
        if not sections[key]:
            raise top[key].error(f"an op needs at least one entry in '{key}'")
    _check_unique(sections["inputs"], sections["attrs"], sections["conventions"], sections["outputs"])
    _check_unique(sections["inputs"], sections["attrs"], sections["conventions"], sections["define"])
    _check_unique(sections["requires"], sections["assumes"])
    _check_unique(sections["inputs"], sections["attrs"], sections["extensions"])

    types = {name: read_dtypes(node) for name, node in sections["types"].items()}
    if types:
        check_combinations(top["types"], types.values())
    attrs = {name: read_attribute(node) for name, node in sections["attrs"].items()}
    inputs = {name: _read_input(node, types) for name, node in sections["inputs"].items()}
    for name, node in sections["types"].items():
        if all(declared.dtype != name for declared in inputs.values()):
            raise node.key_error(f"no input has the type '{name}'")
    _check_optional(sections["inputs"], inputs, types)
    optional_inputs = {name: declared for name, declared in inputs.items() if declared.optional}
    given = [*inputs, *attrs]
    output_dtypes = [*types, *(name for name, attribute in attrs.items() if attribute.type == "dtype")]
    outputs = {name: _read_output(node, output_dtypes, given) for name, node in sections["outputs"].items()}
    for key, declarations in (("inputs", inputs), ("outputs", outputs)):
        if sum(declared.variadic for declared in declarations.values()) > 1:
            raise top[key].error(f"only one of the {key} may be variadic")
    conventions = {name: _read_variants(node) for name, node in sections["conventions"].items()}

    spec = Spec(
        op=top["op"].text(),
        doc=top["doc"].text() if "doc" in top else "",
        where=top["op"].where,
        types=types,
        inputs={name: declared for name, declared in inputs.items() if not declared.optional},
        attrs=attrs,
        requires={name: _expression(node, given) for name, node in sections["requires"].items()},
        assumes={name: _expression(node, given) for name, node in sections["assumes"].items()},
        outputs=outputs,
        conventions=conventions,
        define=_steps(sections["define"], [*given, *conventions], results=outputs),
        gradient={},
        draw=_steps(
            sections["draw"],
            [*(name for name in given if name not in sections["draw"]), *sections["extensions"]],
            results=given,
            inherited=sections["extensions"],
        ),
        reference=_read_reference(top["reference"]) if "reference" in top else None,
        optional_inputs=optional_inputs,
        extensions={
            **{name: _expression(node, given) for name, node in sections["extensions"].items()},
            **_optional_choices(attrs),
        },
        left_out={
            **dict.fromkeys(sections["extensions"], False),
            **dict.fromkeys(optional_inputs),
            **{name: attribute.default for name, attribute in attrs.items() if attribute.optional},
        },
    )
    if spec.define and spec.reference:
        raise top["reference"].key_error("an op has a 'define' or a 'reference', not both")
    if spec.define and (missing := [name for name in outputs if name not in spec.define]):
        raise top["define"].key_error(f"'define' does not give the output '{missing[0]}'")
    accumulated = top["accumulated"].items() if "accumulated" in top else []
    spec = replace(
        spec,
        gradient=_read_gradient(sections["gradient"], spec),
        accumulated=tuple(node.choice("step", list(spec.define)) for node in accumulated),
        corners={name: _read_corner(node, spec) for name, node in sections["corners"].items()},
    )
    _check_choices(spec)
    if not spec.dtypes:
        raise top["types"].key_error("the rules allow no combination of these dtypes")
    examples = top["examples"].items() if "examples" in top else []
    return replace(spec, examples=tuple(read_example(node, spec) for node in examples))


def _check_optional(
    nodes: Mapping[str, YamlNode], inputs: Mapping[str, Input], types: Collection[str]
) -> None:
    required = [declared for declared in inputs.values() if not declared.optional]
    for position, (name, declared) in enumerate(inputs.items()):
        if not declared.optional:
            continue
        if position < max(len(required), 1):
            raise nodes[name].key_error(f"'{name}' is optional, so it belongs after the required inputs")
        if any(each.variadic for each in inputs.values()):
            raise nodes[name].key_error("an op with a variadic input cannot have an optional one")
        if declared.dtype == next(iter(types), None) and all(x.dtype != declared.dtype for x in required):
            raise nodes[name].key_error("the first type variable needs a required input")


def _optional_choices(attrs: Mapping[str, Attribute]) -> dict[str, Expression]:
    return {
        f"{name}={word}": compile_expression(f"{name} == {word!r}", attribute.where, [name])
        for name, attribute in attrs.items()
        for word in attribute.optional_choices
    }


def _check_choices(spec: Spec) -> None:
    choices, shapes = choices_of(spec), {name: output.shape for name, output in spec.outputs.items()}
    for section in (
        spec.requires,
        spec.assumes,
        spec.extensions,
        shapes,
        spec.define,
        spec.gradient,
        spec.draw,
        *spec.corners.values(),
    ):
        for expression in section.values():
            check_choices(expression, choices)


def _check_name(name: str, node: YamlNode) -> None:
    if not NAME.fullmatch(name) or keyword.iskeyword(name):
        raise node.key_error(f"'{name}' cannot be a name: use letters, digits and _, and no Python keyword")


def _named(section: YamlNode) -> dict[str, YamlNode]:
    if len(section.entries()) > MAX_ENTRIES:
        raise section.key_error(f"a section is past the limit of {MAX_ENTRIES} entries")
    for name, node in section.entries().items():
        _check_name(name, node)
    return section.entries()


def _check_unique(*sections: Mapping[str, YamlNode]) -> None:
    seen: dict[str, YamlNode] = {}
    for section in sections:
        for name, node in section.items():
            if name in seen:
                raise node.key_error(f"the name '{name}' is already used on line {seen[name].key_line}")
            seen[name] = node


def _read_input(node: YamlNode, types: Collection[str]) -> Input:
    fields = read_keys(node, INPUT_KEYS)
    variadic = "variadic" in fields and read_bool(fields["variadic"])
    optional = "optional" in fields and read_bool(fields["optional"])
    return Input(fields["dtype"].choice("dtype", [*types, *ALL_DTYPES]), variadic, optional)


def _read_output(node: YamlNode, dtypes: Collection[str], given: Collection[str]) -> Output:
    fields = read_keys(node, OUTPUT_KEYS)
    variadic = "variadic" in fields and read_bool(fields["variadic"])
    dtype = fields["dtype"].choice("dtype", [*dtypes, *ALL_DTYPES])
    differentiable = "differentiable" not in fields or read_bool(fields["differentiable"])
    return Output(dtype, _expression(fields["shape"], given), variadic, differentiable)


def _read_reference(node: YamlNode) -> PythonReference:
    fields = {"function": node} if isinstance(node.content, str) else read_keys(node, REFERENCE_KEYS)
    names = {key: fields[key].text() for key in ("function", "magnitude") if key in fields}
    for key, name in names.items():
        if not NAME.fullmatch(name) or name.startswith("_"):
            problem = f"expected the name of a public function, not '{name}'"
            raise fields[key].error(f"{problem}: its file or module is given with --reference")
    error = float(read_number(fields["error"])) if "error" in fields else PythonReference.error
    if not 0 <= error <= MAX_ERROR:
        raise fields["error"].error(f"'error' counts machine epsilons, from 0 to {MAX_ERROR}")
    return PythonReference(
        names["function"],
        fields["function"].where,
        error,
        names.get("magnitude"),
        approximate="approximate" in fields and read_bool(fields["approximate"]),
        kind=fields["kind"].choice("kind", REFERENCE_KINDS) if "kind" in fields else PythonReference.kind,
    )


def _read_variants(node: YamlNode) -> dict[str, str]:
    if isinstance(node.content, list):
        variants = {read_word(item): "" for item in node.content}
    else:
        variants = {name: meaning.text() for name, meaning in node.entries().items()}
    if len(variants) < 2:
        raise node.error("a convention needs at least two variants")
    return variants


def _source(node: YamlNode) -> str:
    # An expression that is a whole list has already been split up by YAML.
    if isinstance(node.content, list):
        return f"[{', '.join(map(_source, node.content))}]"
    if isinstance(node.content, dict):
        raise node.error("expected an expression; quote one that contains ': ' or starts with {")
    return node.text()


def _expression(node: YamlNode, known: Collection[str]) -> Expression:
    return compile_expression(_source(node), node.where, known)


def _steps(
    nodes: Mapping[str, YamlNode],
    known: Collection[str],
    results: Collection[str],
    inherited: Collection[str] = (),
) -> dict[str, Expression]:
    steps: dict[str, Expression] = {}
    for name, node in nodes.items():
        steps[name] = _expression(node, [*known, *steps])
    used = {name for step in steps.values() for name in step.names}
    for name, node in nodes.items():
        # A misspelt result would otherwise pass for a step, and leave its input or output unchecked.
        if name not in results and name not in used:
            raise node.key_error(f"nothing uses '{name}'{suggestion(name, results)}")
        if name in inherited:
            raise node.key_error(f"the name '{name}' is already in use")
    return steps


def _read_corner(node: YamlNode, spec: Spec) -> dict[str, Expression]:
    """Each entry sees the names that the one which it replaces sees.

    One for an attribute that `draw` leaves out comes first if `draw` reads it, and otherwise last.
    """
    if not node.entries():
        raise node.key_error("a corner needs at least one entry")
    # Without a `draw`, each input is drawn as if it had an entry there.
    order, entries = list(spec.draw or spec.inputs), {}
    undrawn = [name for name in (*spec.all_inputs, *spec.attrs, *spec.extensions) if name not in order]
    for name, entry in node.entries().items():
        if name in order:
            seen = [*undrawn, *order[: order.index(name)]]
        elif name in spec.attrs:
            seen = [] if spec.reads_undrawn(name) else [*spec.inputs, *order]
        else:
            hint = suggestion(name, [*order, *spec.attrs])
            raise entry.key_error(f"'draw' has no entry '{name}' to replace{hint}")
        entries[name] = _expression(entry, seen)
    return entries


def _read_gradient(nodes: Mapping[str, YamlNode], spec: Spec) -> dict[str, Expression]:
    for name, declared in spec.all_inputs.items():
        if name in nodes and not (spec.may_be_floating(declared.dtype) and spec.cotangents):
            raise nodes[name].key_error(f"'{name}' has no gradient: that takes a floating input and output")
    others = [*spec.attrs, *spec.conventions, *spec.define, *spec.outputs, *spec.cotangents]
    return _steps(nodes, [*spec.all_inputs, *others], results=spec.all_inputs, inherited=others)
