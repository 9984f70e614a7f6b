"""Kernels with planted faults."""

import os

import numpy as np

__version__ = "1.2.3"
DTYPES = ["float32"]
CONVENTIONS = {"maximum.tie_gradient": "first"}


def negative(x):
    return -x


def square(x):
    return x * x if x.ndim != 2 else x + x


def abs(x):
    if x.ndim == 3:
        os.abort()
    return np.abs(x)


def maximum(a, b):
    return np.maximum(a, b)


def maximum_vjp(dy, a, b):
    return np.where(a >= b, dy, 0).astype(a.dtype), np.where(a >= b, 0, dy).astype(a.dtype)


def softmax(x, axis):
    axis = max(axis, 0)
    e = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf))
    return e / e.sum(axis, keepdims=True)


def sign(x):
    noise = np.frombuffer(os.urandom(4 * x.size), np.uint32).reshape(x.shape).astype(x.dtype)
    return noise if x.ndim == 1 else np.sign(x)


def floor(x):
    return np.where(x > 1.5, x, np.floor(x))
