"""Bindings with mistakes in them. Nothing here loads a library."""

import re
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.backends import bindings
from opconform.backends.bindings.c import adapter
from opconform.backends.bindings.c.lowering import lower
from opconform.backends.bindings.c.reproducer import reproducer
from opconform.backends.bindings.c.standalone import Host
from opconform.backends.protocol import Demonstration
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.checks import call_of, why_unsupported
from opconform.spec.errors import SpecError, UsageError
from opconform.spec.yaml_nodes import read_yaml

GOOD = """\
format: 1
library: k.so
dtypes: [float32]
types:
  Sizes: int rows, length;
ops:
  softmax:
    call: int softmax(const float *x, float *y, int axis, Sizes *sizes)
    args:
      axis: axis % rank(x)
      sizes:
        rows: outside(x, axis)
    limits:
      - only_if: not empty
  maximum:
    call: void largest(const float *a, const float *b, float *y)
    conventions: {tie_gradient: first}
"""


@pytest.fixture(scope="module")
def load(library, tmp_path_factory):
    path = tmp_path_factory.mktemp("bindings") / "k.yaml"

    def load(text):
        path.write_bytes(text.encode())
        bindings.check(path, library)
        return adapter.check(read_yaml(path), library).recipes

    return load


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("format: 1", "format: 2", 1, "reads binding format 1, not '2'"),
        ("library:", "Libary:", 2, "did you mean 'library'"),
        ("library: k.so", "op: relu", 1, "this is a spec"),
        ("dtypes:", "dtype:", 3, "did you mean 'dtypes'"),
        ("[float32]", "[flaot32]", 3, "did you mean 'float32'"),
        ("[float32]", "[int32]", 8, "this route's 'dtypes' are int32"),
        ("[float32]", "[float64]", 8, "x is float64, but the parameter is for float"),
        ("dtypes: [float32]", "alignment: 48", 3, "a power of two"),
        ("dtypes: [float32]", "success: ok", 3, "a status is a whole number"),
        ("dtypes: [float32]", "conventions: {tie_gradent: first}", 3, "did you mean 'tie_gradient'"),
        ("int rows, length;", "int rows[RANK];", 5, "must be a number"),
        ("int rows, length;", "int rows; // many int length;", 5, "// comment"),
        ("  softmax:", "  softmx:", 7, "did you mean 'softmax'"),
        ("  maximum:", "  softmax:", 15, "duplicate key 'softmax'"),
        ("call: int", "cal: int", 8, "did you mean 'call'"),
        ("int softmax(const float *x, float *y, int axis, Sizes *sizes)", "softmax", 8, "whole declaration"),
        ("int softmax(", "softmax(", 8, "no return type"),
        ("int softmax(", "float softmax(", 8, "'returns: y'"),
        ("Sizes *sizes", "Size *sizes", 8, "did you mean 'Sizes'"),
        ("const float *x", "const float *", 8, "nothing gives the parameter 'arg1'"),
        ("const float *x", "const float *src", 8, "nothing gives the parameter 'src'"),
        ("*x, float *y,", "*x,", 8, "no argument receives the result 'y'"),
        ("      axis: axis", "      axes: axis", 10, "no parameter is named 'axes'; did you mean 'axis'"),
        ("axis % rank", "axsi % rank", 10, "did you mean 'axis'"),
        ("rank(x)", "rank(x, 1)", 10, "rank(): too many"),
        ("rows: outside", "row: outside", 12, "did you mean 'rows'"),
        ("outside(", "outsde(", 12, "did you mean 'outside'"),
        ("\n        rows: outside(x, axis)", " {rows: outside(x, axis)}", 11, "quote an expression"),
        ("only_if: not empty", "not empty", 14, "'only_if: CONDITION'"),
        ("    limits:", "\tlimits:", 13, "a tab"),
        ("first", "frist", 17, "did you mean 'first'"),
        ("tie_gradient: first", "rounding: half_even", 17, "maximum has no convention 'rounding'"),
        (
            "conventions: {tie_gradient: first}",
            "forward: void largest(float *y)",
            17,
            "give this one a 'name'",
        ),
        (
            "call: void largest(const float *a,",
            "gradient: void largest(float *da,",
            16,
            "a forward route too",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(load, old, new, line, message):
    assert old in GOOD
    with pytest.raises(SpecError, match=rf"k\.yaml:{line}: .*{re.escape(message)}"):
        load(GOOD.replace(old, new))


def lowered(recipes, library):
    call = call_of(given_case(library["softmax"], [np.zeros((2, 3), np.float32)], {"axis": -1}, []))
    return lower(recipes.program(recipes.outlines[0], call).invocations[0])


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("2 ** 31", "int32 cannot hold 2147483648"),
        ("0.5", "int32 cannot hold 0.5"),
        ("shape(x)", "expected a number"),
        ("shape(x)[2]", "out of range"),
        ("x + 1", "no arithmetic on tensors"),
        ("size(axis)", "expected a tensor"),
    ],
)
def test_a_value_that_does_not_fit_never_reaches_the_kernel(load, library, value, message):
    with pytest.raises(SpecError, match=rf"k\.yaml:10: .*{message}"):
        lowered(load(GOOD.replace("axis % rank(x)", value)), library)


def test_a_file_as_windows_saves_it_means_the_same(load, library):
    *_, axis, sizes = lowered(load("\ufeff" + GOOD.replace("\n", " \r\n\r\n")), library)
    assert (axis, sizes.to.fields) == (1, {"rows": 2})


PROBES = yaml.load((Path(__file__).parent / "c" / "probes.yaml").read_text(), yaml.BaseLoader)
KEYS = [
    "call",
    "calls",
    "args",
    "let",
    "limits",
    "only_if",
    "returns",
    "for_each",
    "gradient",
    "x",
    "y",
    "n",
    "name",
]
WORDS = [
    "", "x", "y", "dy", "null", "-1", "1e400", "'a'", "results", "scratch(3)", "scratch(x)", "scratch(room)",
    "size()", "filled(y, 'a')", "filled(x, [1, 2])", "updated(y)", "permuted(x, 1)", "held_as(x, 'int8')",
    "offset(x, 1)", "inside(x, [9])", "[x, null]", "[[1]]", "{1: 2}", "status", "bool", "void f(void)",
    "float f(float x)", "int f(Job *y)", "void f(float **y, char *x)",
]  # fmt: skip
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2),
    max_leaves=3,
)


def places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


@st.composite
def damaged_bindings(draw):
    op = draw(st.sampled_from(sorted(PROBES["ops"])))
    entry = PROBES["ops"][op]
    entry = draw(st.sampled_from(entry)) if isinstance(entry, list) else entry
    tree = deepcopy({**PROBES, "ops": {op: entry}})
    holder, key = draw(st.sampled_from(list(places(draw(st.sampled_from([tree, tree["ops"], tree["ops"]]))))))
    holder[
        draw(st.sampled_from([key, *KEYS])) if isinstance(holder, dict) and draw(st.booleans()) else key
    ] = draw(VALUES)
    return yaml.safe_dump(tree, sort_keys=False)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(damaged_bindings() | st.text(max_size=30))
def test_any_binding_gives_calls_or_our_own_error(load, library, text):
    try:
        recipes = load(text)
        for route in recipes.routes(run=list):
            spec = library[route.op]
            case = valid_case(library, CaseId(0, route.op, route.kind, "float32", 3))
            if not why_unsupported(spec, route, case):
                labels = tuple(spec.input_labels(len(case.inputs)))
                demonstration = Demonstration(route, call_of(case), labels, (), "fault", "")
                assert compile(
                    reproducer(Host(Path("/k.so"), "k"), recipes, demonstration).source, "", "exec"
                )
    except UsageError as error:
        assert re.search(r"\.yaml:\d+: ", str(error))
