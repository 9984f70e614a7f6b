"""A user's own ND4J op classes, and a custom op by name."""

import os
import re

import pytest

from opconform.backends.nd4j.download import nd4j_jars
from opconform.backends.protocol import Setup, UnavailableError

X = [[1, -2], [3, 5]]
RULE = "Minus.calculateOutputDataTypes"


@pytest.fixture(scope="module")
def ops(built, javac):
    try:
        jars = nd4j_jars(Setup())
    except UnavailableError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    javac("-proc:none", "-cp", jars[0].parent / "*", "-d", "classes", "Nd4jOps.java", cwd=built)
    return str(built / "nd4j_ops.yaml")


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "more", "verdict"),
    [
        ("elu", "forward", "elu/view", [X], {"alpha": 0.5}, "pass"),
        ("elu", "gradient", "elu_bp", [X], {"alpha": 0.5, "dy": X}, "pass"),
        ("subtract", "forward", "SameDiff.Minus", [X, X], {}, "pass"),
        ("subtract", "infer", RULE, [X, X], {}, "pass"),
        ("subtract", "invalid", f"infer: {RULE}", [X], {}, "accepted"),
        # SameDiff's own differentiation would run ND4J's class for "subtract", and pass.
        ("subtract", "gradient", "Minus.doDiff", [X, X], {"dy": X}, "wrong_value"),
        ("subtract", "gradient", "Minus.doDiff", [[1], [2]], {"dy": [0]}, "pass"),
        ("softmax", "forward", "Softmax", [X], {"axis": 1}, "pass"),
        ("softmax", "forward", "Softmax/prefilled", [X], {"axis": 0}, "wrong_value"),
        ("softmax", "infer", "Softmax.calculateOutputShape", [X], {"axis": 0}, "pass"),
    ],
)
def test_each_route_runs_the_users_own_code(try_case, ops, op, check, route, inputs, more, verdict):
    assert try_case(ops, op, check, route, *inputs, **more).verdict == verdict


def test_reproducers_show_the_faults(reproducer_of, run_reproducer, ops):
    done = run_reproducer(reproducer_of(ops, "subtract", "gradient", "Minus.doDiff", X, X, dy=X))
    assert done.returncode == 1
    assert re.search(r"got +db: .*\nFAIL: element 0 is 1.0, expected -1", done.stdout), done
    done = run_reproducer(reproducer_of(ops, "softmax", "forward", "Softmax", X, axis=0))
    assert done.returncode == 1
    assert "FAIL: element 0 is 0.95" in done.stdout, done
