"""Read a Java binding. Nothing here starts a JVM or opens the class path."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from opconform.backends.bindings.java.class_path import entries_of
from opconform.backends.bindings.java.classes import Home, Methods
from opconform.backends.bindings.java.dtype_names import DtypeNames, read_dtype_names
from opconform.backends.bindings.java.inference import InferMethod, read_rule
from opconform.backends.bindings.java.nd4j_entries import Nd4jEntry, read_nd4j_entry
from opconform.backends.bindings.java.scope import check_args_are_used
from opconform.backends.bindings.outline import (
    Outline,
    RouteOutline,
    RouteSettings,
    one_or_more,
    read_outline,
)
from opconform.backends.bindings.routes import Recipes, check_conventions, checked_recipes
from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.spec.combinations import mentioned
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_nodes import YamlNode

HOME_KEYS = ("class", "instance")
FILE_KEYS = (*HOME_KEYS, "buffers", "dtype_names", "jvm_options")
OP_KEYS = (*HOME_KEYS, "infer", "nd4j")
CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path", "-Djava.class.path")


@dataclass(frozen=True)
class BoundOp:
    home: Home
    settings: RouteSettings
    # None if it has no `infer` entry.
    rules: tuple[InferMethod, ...] | None
    nd4j: tuple[Nd4jEntry, ...]


@dataclass(frozen=True)
class JavaBinding:
    outline: Outline
    recipes: Recipes
    ops: Mapping[str, BoundOp]
    dtype_names: DtypeNames
    direct_buffers: bool
    jvm_options: tuple[str, ...]


def read_binding(root: YamlNode, library: SpecLibrary) -> JavaBinding:
    outline = read_outline(root, library, ["classpath"], FILE_KEYS, OP_KEYS)
    fields = outline.fields
    for route in outline.routes:
        if route.settings.cpu:
            raise route.settings.cpu.key_error("'cpu' is for C kernels")
        if lacking := sorted(mentioned(route.settings.dtypes) - JAVA_NAMES.keys()):
            raise route.calls[0].declaration.error(f"a Java binding cannot take {lacking[0]}")
    if not entries_of(fields["classpath"]) and not any("nd4j" in each for each in outline.extras.values()):
        raise fields["classpath"].key_error("'classpath' is empty: give the folder or jar of your classes")
    if "version" in fields and not fields["version"].text():
        raise fields["version"].error("'version' is empty")
    home, methods = Home().under(fields), Methods()
    ops = {op: _bound_op(op, node, outline, home, library) for op, node in fields["ops"].entries().items()}
    routes = [
        each
        for route in outline.routes
        for each in methods.rewritten(route, library[route.op], ops[route.op].home)
    ]
    outline = replace(outline, routes=tuple(routes))
    buffers = fields["buffers"].choice("kind of buffer", ["direct", "heap"]) if "buffers" in fields else ""
    return JavaBinding(
        outline,
        checked_recipes(outline, library, methods),
        ops,
        read_dtype_names(fields.get("dtype_names")),
        buffers != "heap",
        _jvm_options(fields["jvm_options"]) if "jvm_options" in fields else (),
    )


def _bound_op(op: str, node: YamlNode, outline: Outline, outer: Home, library: SpecLibrary) -> BoundOp:
    fields = node.entries() if isinstance(node.content, dict) else {}
    home, settings, spec = outer.under(fields), outline.settings.under(fields), library[op]
    rules = None
    if "infer" in fields:
        rules = tuple(read_rule(each, spec, settings, home) for each in one_or_more(fields["infer"]))
    entries = one_or_more(fields["nd4j"]) if "nd4j" in fields else []
    nd4j = tuple(read_nd4j_entry(each, spec, settings, home) for each in entries)
    if not any(route.op == op for route in outline.routes):
        if not (rules or nd4j):
            raise node.key_error(f"'{op}' has no route: add 'call' with the declaration of a method")
        names = [
            name for rule in rules or () for step in rule.steps for name in step.function.parameter_names
        ]
        names += [name for entry in nd4j if entry.constructor for name in entry.formulas]
        check_args_are_used(fields.get("args"), names)
    if in_nd4j := tuple(RouteOutline(op, "forward", "", entry.scope.settings, ()) for entry in nd4j):
        check_conventions(replace(outline, routes=in_nd4j), library)
    return BoundOp(home, settings, rules, nd4j)


def _jvm_options(node: YamlNode) -> tuple[str, ...]:
    words = (
        [YamlNode(each, node.where) for each in node.text().split()]
        if isinstance(node.content, str)
        else None
    )
    options = node.items() if words is None else words
    for option in options:
        text = option.text()
        if text.partition("=")[0].partition(" ")[0] in CLASS_PATH_OPTIONS:
            raise option.error("give the class path under 'classpath'")
        if not text.startswith("-") or not text.isprintable() or " " in text.partition("=")[0]:
            raise option.error(
                f"{text!r} is not an option of the JVM; join one to its value with =, "
                "as in --add-modules=jdk.incubator.vector"
            )
    return tuple(option.text() for option in options)
