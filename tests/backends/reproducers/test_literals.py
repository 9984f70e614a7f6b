import ml_dtypes
import numpy as np
import pytest

from opconform.backends.reproducers.literals import array_literal, literal
from opconform.spec.dtypes import ALL_DTYPES, BITS, FLOATS, NUMPY_DTYPES


def read_back(source):
    return eval(source, {"np": np, "ml_dtypes": ml_dtypes})


def assert_exact(array):
    copy = read_back(array_literal(array))
    assert (copy.dtype, copy.shape, copy.tobytes()) == (array.dtype, array.shape, array.tobytes())
    assert copy.flags.writeable


@pytest.mark.parametrize("dtype", ALL_DTYPES)
@pytest.mark.parametrize("shape", [(), (0, 3), (1,), (2, 1, 2), (300,), (20, 30)])
def test_random_bits_read_back_exactly(dtype, shape):
    bits = np.random.default_rng(0).integers(
        0, 2 if dtype == "bool" else min(1 << BITS[dtype], 256), 8 * 600, np.uint8
    )
    array = bits.view(NUMPY_DTYPES[dtype])[: int(np.prod(shape))].reshape(shape)
    assert_exact(array)
    with np.errstate(invalid="ignore"):
        assert_exact(np.where(array == array, array, np.zeros_like(array)))


@pytest.mark.parametrize("dtype", FLOATS)
def test_special_values_are_spelt_out(dtype):
    array = np.array([np.nan, -np.nan, np.inf, -np.inf, -0.0, 0.5], NUMPY_DTYPES[dtype])
    assert_exact(array)
    assert "[np.nan, -np.nan, np.inf, -np.inf, -0.0, 0.5]" in array_literal(array)


def test_a_float_has_no_more_digits_than_it_needs():
    assert array_literal(np.array([[0.1]], np.float32)) == "np.array([[0.1]], np.float32)"


def test_attributes_read_back():
    attrs = {"a": (1,), "b": [-np.inf, 0.1, True, None], "c": "'\"\n\\", "d": ({"size": (1, 2)},)}
    assert read_back(literal(attrs)) == attrs
