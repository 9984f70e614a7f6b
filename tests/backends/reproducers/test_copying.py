"""Different things that have one name stay different in a reproducer."""

import math

import pytest

from opconform.backends.reproducers.copying import Copies


@pytest.fixture
def function_in(tmp_path):
    """The function `f` of a new module of ours with this source."""

    def function_in(source):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        module = {"__name__": f"opconform.table{path.stem}"}
        exec(compile(source, path, "exec"), module)
        return module["f"]

    return function_in


def answers(functions, taken=(), after=""):
    """What the copies give for 4, in a program that goes on with the statements `after`."""
    copies = Copies(lambda _: None, taken)
    written = copies.expression(functions)
    program = {}
    exec("\n".join([*sorted(copies.imports), copies.source(), after]), program)
    return [function(4) for function in eval(written, program)]


CLOSURE = "def make(n):\n    def f(x): return x + n\n    return f\n"
PAIRS = {
    "functions": ("def f(x): return x + 1", "def f(x): return x + 2"),
    "helpers": [f"def g(x): return x + {n}\nf = lambda x: g(x)" for n in (1, 2)],
    "constants": [f"N = {n}\nf = lambda x: x + N" for n in (1, 2)],
    "closures": [f"{CLOSURE}f = make({n})" for n in (1, 2)],
    "defaults": [f"n = {n}\nf = lambda x, n=n, *, m=n: x + n * m" for n in (1, 2)],
    "imported functions": [f"from {m} import sqrt\nf = lambda x: repr(sqrt(x))" for m in ("math", "cmath")],
    "modules": [f"import {m} as m\nf = lambda x: repr(m.sqrt(x))" for m in ("math", "cmath")],
    "a constant and a module": ("math = 3\nf = lambda x: math", "import math\nf = lambda x: math.sqrt(x)"),
    "a helper and a built-in": ("def abs(x): return -x\nf = lambda x: abs(x)", "f = lambda x: abs(x)"),
    "recursion": [f"def f(x): return {n} + f(x - 1) if x else 0" for n in (1, 2)],
    "a local with the next name": ("N = 1\nf = lambda x: N", "N = 2\nf = lambda N_2: N + N_2"),
    "an inner parameter": ("N = 1\nf = lambda x: N", "N = 2\nf = lambda x: N + (lambda N: 10 * N)(x)"),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_two_of_one_name_are_kept_apart(function_in, kind):
    functions = list(map(function_in, PAIRS[kind]))
    assert answers(functions) == [function(4) for function in functions]


def test_the_names_of_the_program_are_left_to_it(function_in):
    function = function_in("weight = 2\ndef check(x): return x * weight\nf = lambda x: check(x)")
    assert answers([function], ["weight"], after="weight = check = None") == [8]


def test_one_thing_is_copied_once(function_in):
    function, copies = function_in("import math\ndef f(x): return math.sqrt(x)"), Copies(lambda _: None)
    assert copies.expression([function, function, math.sqrt]) == "[f, f, sqrt]"
    assert copies.source().count("def ") == 1
    assert copies.imports == {"import math", "from math import sqrt"}


def test_a_function_that_the_program_names_itself_keeps_its_name(function_in):
    first = function_in("def g(x): return 1\ndef f(x): return g(x)")
    second = function_in("def g(x): return 2\nf = g")
    copies, program = Copies(lambda _: None), {}
    copies.include([first, second])
    exec(copies.source(), program)
    assert (program["f"](0), program["g"](0)) == (1, 2)
