import ctypes
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.backends.bindings.c.declarations import read_prototype, read_types
from opconform.spec.errors import Location, SpecError
from opconform.spec.yaml_nodes import YamlNode

WHERE = Location(Path("k.yaml"), 1)


def types(**entries):
    return read_types(YamlNode({name: YamlNode(text, WHERE) for name, text in entries.items()}, WHERE))


@pytest.mark.parametrize(
    ("text", "element", "stars"),
    [
        ("unsigned n", "uint32", 0),
        ("long unsigned int n", "uint64", 0),
        ("signed char n", "int8", 0),
        ("long long n", "int64", 0),
        ("enum Mode n", "int32", 0),
        ("float const*__restrict__ n", "float32", 1),
        ("const\N{NO-BREAK SPACE}double n[static 4] /* (a, b) */", "float64", 1),
        ("const half *const *n", "float16", 2),
        ("handle *n", "void", 2),
    ],
)
def test_a_parameter_as_headers_write_it(text, element, stars):
    known = types(half="_Float16", handle="void *")
    (parameter,) = read_prototype(known, YamlNode(f"static inline void f({text});", WHERE)).parameters
    assert (parameter.name, parameter.element, parameter.stars) == ("n", element, stars)


def test_a_structure_has_the_padding_of_c():
    struct = types(Inner="char c; double d;", Outer="bool on; Inner inner; int *p, dims[3];")["Outer"].ctype
    assert (struct.inner.offset, struct.p.offset, struct.dims.offset, ctypes.sizeof(struct)) == (
        8,
        24,
        32,
        48,
    )


WORDS = ["int", "unsigned", "long", "void", "const", "enum", "struct", "S", "x", "_Float16", "é", "9"]
TEXT = st.lists(
    st.sampled_from([*WORDS, *"*(),;[]{}", "[2]", "/*", "*/", "//", "\n", "..."]), max_size=12
).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TEXT, TEXT, st.sampled_from(["{}", "int f({})", "{} f(int x)"]))
def test_any_text_is_a_callable_prototype_or_our_own_error(struct, text, frame):
    for entries in ({"S": struct}, {"S": "int x;"}):
        try:
            function = read_prototype(types(**entries), YamlNode(frame.format(text), WHERE))
        except SpecError as error:
            assert error.where == WHERE
        else:
            assert ctypes.CFUNCTYPE(function.result.ctype, *(each.ctype for each in function.parameters))
