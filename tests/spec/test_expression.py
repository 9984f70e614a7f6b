from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.spec.errors import Location, SpecError
from opconform.spec.expression import compile_expression

WHERE = Location(Path("op.yaml"), 7)
NAMES = {"n": 3, "dims": (2, 3, 4)}


def value_of(source):
    return compile_expression(source, WHERE, NAMES).evaluate(dict(NAMES))


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("-7 // 2", -4),
        ("dims[-1] + dims[:2][0]", 6),
        ("-n <= -3 < n", True),
        ("[*dims, 1] + [0] * 2", (2, 3, 4, 1, 0, 0)),
        ("[a * b for a, b in zip(dims, dims) if a != 3]", (4, 16)),
        ("[i for d in dims[:2] for i in range(d)]", (0, 1, 0, 1, 2)),
        ("[n for n in [1]] + [n]", (1, 3)),
        ("1 if n in dims and not false else 1 // 0", 1),
        ("{'a': 1e-5}['a']", 1e-5),
        ("reduced_shape(dims, [0, -1], keepdims=true)", (1, 3, 1)),
        ("broadcastable([3, 1], [0]) and not broadcastable([2], [0])", True),
    ],
)
def test_means_what_python_means(source, value):
    assert value_of(source) == value


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("dims.__class__", "no attribute access"),
        ("(lambda: 1)()", "not part of the expression language"),
        ("f'{n}'", "not part of the expression language"),
        ("(m := 1)", "not part of the expression language"),
        ("dim", "did you mean 'dims'"),
        ("n ^ 2", r"\*\*"),
        ("n +", "invalid syntax"),
        ("dims[3]", "out of range"),
        ("9 ** 9 ** 9", "limit"),
        ("[0] * 10 ** 9", "limit"),
        ("range(10 ** 12)", "limit"),
        ("[0 for a in range(9999) for b in range(9999)]", "limit"),
        ("[range(9999) for a in range(9999)]", "limit"),
        ("'%999999999d' % 1", "does not format"),
        ("-" * 100 + "1", "limit"),
        ("1 + " * 1000 + "1", "limit"),
    ],
)
def test_refusals_name_the_line(source, problem):
    with pytest.raises(SpecError, match=rf"op\.yaml:7: .*{problem}"):
        value_of(source)


WORDS = "n dims 0 2 1.5 'a' + - * / // % ** < == in and not if else for ( ) [ ] , : prod range max zip"


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_a_value_or_our_error(source):
    try:
        assert isinstance(value_of(source), int | float | str | tuple | dict)
    except SpecError as error:
        assert error.where == WHERE
