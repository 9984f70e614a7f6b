from dataclasses import replace

import pytest

from opconform.cases.given import given_case
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants


@pytest.fixture(scope="session")
def expect(library):
    """The expectation of a case that counts as drawn, and the variant of a route with this accumulator."""

    def expect(op, inputs, accumulator="float32", drawn=True, **attrs):
        case = replace(given_case(library[op], inputs, attrs), values="normal" if drawn else "")
        return Expectation(library, case), variants(library.conventions(op, False), {}, accumulator)[0]

    return expect


@pytest.fixture(scope="session")
def judge(expect):
    return lambda op, inputs, got, **options: judge_values(*expect(op, inputs, **options), [got])
