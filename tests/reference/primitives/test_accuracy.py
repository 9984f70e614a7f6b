"""The float64 reference against mpmath. It may use half of the float64 bound; the rest is the kernel's."""

import mpmath
import numpy as np
import pytest

from opconform.reference.primitives import exponentials, powers, trigonometry
from opconform.reference.registry import PRIMITIVES
from opconform.reference.value import Mode, from_array

RNG = np.random.default_rng(0)
COUNT = 150


def powers_of_ten(low, high):
    return 10 ** RNG.uniform(low, high, COUNT)


def both_signs(*arrays):
    sizes = np.concatenate(arrays)
    return np.concatenate([sizes, -sizes])


def up_to(limit):
    return both_signs(powers_of_ten(-300, 0), powers_of_ten(-3, 0), RNG.uniform(0, limit, COUNT), [limit, 0])


BELOW_ONE, ABOVE_ONE = 1 - powers_of_ten(-15.9, 0), 1 + powers_of_ten(-15.6, 0)
POSITIVE = np.concatenate([powers_of_ten(-307, 308), powers_of_ten(-2, 2), BELOW_ONE, ABOVE_ONE])
REAL = both_signs(POSITIVE)
UNIT = both_signs(powers_of_ten(-300, 0), BELOW_ONE)
# Beside the multiples of pi/2, range reduction cancels.
ANGLES = both_signs(POSITIVE, np.round(powers_of_ten(0, 15)) * (np.pi / 2))
BASES = POSITIVE[POSITIVE != 1]

EXACT = {
    "exp": (mpmath.exp, up_to(709)),
    "expm1": (mpmath.expm1, up_to(709)),
    "log": (mpmath.log, POSITIVE),
    "log2": (lambda x: mpmath.log(x, 2), POSITIVE),
    "log10": (mpmath.log10, POSITIVE),
    "log1p": (mpmath.log1p, np.concatenate([POSITIVE, UNIT])),
    "softplus": (lambda x: mpmath.log1p(mpmath.exp(x)), np.concatenate([up_to(50), up_to(2000)])),
    "sinh": (mpmath.sinh, up_to(710)),
    "cosh": (mpmath.cosh, up_to(710)),
    "tanh": (mpmath.tanh, np.concatenate([up_to(25), REAL])),
    "asinh": (mpmath.asinh, REAL),
    "acosh": (mpmath.acosh, POSITIVE[POSITIVE >= 1]),
    "atanh": (mpmath.atanh, UNIT),
    "erf": (mpmath.erf, up_to(7)),
    "erfc": (mpmath.erfc, np.concatenate([up_to(3), up_to(28)])),
    "sin": (mpmath.sin, ANGLES),
    "cos": (mpmath.cos, ANGLES),
    "tan": (mpmath.tan, ANGLES),
    "asin": (mpmath.asin, UNIT),
    "acos": (mpmath.acos, UNIT),
    "atan": (mpmath.atan, REAL),
    "atan2": (mpmath.atan2, REAL, RNG.permutation(REAL)),
    "square": (lambda x: x * x, REAL[np.abs(REAL) < 1e154]),
    "sqrt": (mpmath.sqrt, POSITIVE),
    "rsqrt": (lambda x: 1 / mpmath.sqrt(x), POSITIVE),
    "pow": (mpmath.power, BASES, RNG.uniform(-1, 1, BASES.size) ** 5 * 700 / np.log(BASES)),
}


def test_every_transcendental_primitive_is_listed():
    modules = {module.__name__ for module in (exponentials, powers, trigonometry)}
    assert {name for name, function in PRIMITIVES.items() if function.__module__ in modules} == set(EXACT)


@pytest.mark.parametrize("name", EXACT)
def test_the_reference_is_within_half_the_float64_bound(name):
    exact, *operands = EXACT[name]
    with np.errstate(all="ignore"):
        y = PRIMITIVES[name](Mode({}), *map(from_array, operands))
    with mpmath.workprec(200):
        for data, low, high, *point in zip(y.data, y.low, y.high, *operands, strict=True):
            error = exact(*map(mpmath.mpf, point)) - mpmath.mpf(data)
            assert 2 * abs(error) <= max(high - data, data - low) < np.inf, point
