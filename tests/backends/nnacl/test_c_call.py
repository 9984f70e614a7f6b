"""Calls by prototype, tried on the C library."""

import ctypes

import numpy as np
import pytest

from opconform.backends.nnacl.c_call import CFunction, Native
from opconform.backends.nnacl.guarded import guarded_buffers
from opconform.backends.protocol import CorruptedError, RefusedError

LIBC = ctypes.CDLL(None)
COPY = CFunction("void memmove(float *out, const float *x, size_t bytes)")
X = np.array([1, 2, 3], np.float32)


def test_arguments_go_where_the_prototype_names_them():
    with guarded_buffers() as buffers:
        out = buffers.output("out", "float32", (3,))
        Native(LIBC, buffers).call(COPY, bytes=12, x=X, out=out, unused=1)
        assert out.read().tolist() == [1, 2, 3]


def test_an_array_is_read_only():
    with pytest.raises(CorruptedError, match="input out"), guarded_buffers() as buffers:
        Native(LIBC, buffers).call(COPY, out=-X, x=X, bytes=12)


def test_a_status_is_a_refusal():
    with pytest.raises(RefusedError, match="abs returned status 3"), guarded_buffers() as buffers:
        Native(LIBC, buffers).call(CFunction("int abs(int x)"), x=-3)


def test_an_array_of_the_wrong_dtype_never_reaches_the_function():
    with pytest.raises(TypeError, match="x points to float"), guarded_buffers() as buffers:
        Native(LIBC, buffers).call(COPY, out=X, x=X.astype(np.float64), bytes=0)


def test_a_parameter_needs_a_name():
    with pytest.raises(ValueError, match="not a C type and name: 'float'"):
        _ = CFunction("int f(float)").parameters
