import sys

import ml_dtypes
import numpy as np
import pytest

from opconform.backends.protocol import Setup, UnavailableError
from opconform.backends.torch.adapter import start
from opconform.cases.given import given_case
from tests.backends.torch.known_faults import matching_fault


def test_without_torch_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UnavailableError, match=r'pip install "\.\[torch\]"'):
        start(Setup())


def test_unbound_lists_only_ops_that_no_route_reaches(describe):
    unbound = set(describe("torch").unbound)
    assert {"digamma", "lgamma"} <= unbound
    assert not {"conv2d", "softmax", "amax"} & unbound


def test_bfloat16_goes_in_and_comes_back(try_case):
    x = np.array([1.5, -3e30], ml_dtypes.bfloat16)
    assert try_case("torch", "multiply", "gradient", "multiply", x, x[:1], dy=x).verdict == "pass"


def test_integer_results_keep_their_dtype(try_case):
    x = np.array([7, -7], np.int8)
    assert try_case("torch", "reduce_sum", "forward", "sum", x, axes=(0,)).verdict == "pass"
    assert try_case("torch", "divide", "forward", "div", x, np.array(2, np.int8)).verdict == "pass"


def test_a_fault_is_reported_and_excuses_only_its_own_cases(try_case, library):
    assert try_case("torch", "sign", "forward", "sign", [np.nan]).verdict == "special"
    nan, infinite = (given_case(library["sign"], [np.float32([x])], {}, []) for x in (np.nan, np.inf))
    assert matching_fault(nan, "forward", "special") == "sign_of_nan"
    assert matching_fault(nan, "forward", "wrong_value") is None
    assert matching_fault(infinite, "forward", "special") is None
