"""Kernels in plain NumPy, as a backend. They are all correct: break one, and see what a run says.

opconform run --backend examples/numpy_kernels.py
"""

import numpy as np

DTYPES = ["float32", "float64"]
CONVENTIONS = {"tie_gradient": "first"}


def softmax(x, axis):
    e = np.exp(x - x.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)


def softmax_grad(x, dy, axis):
    if x.shape != dy.shape:
        raise ValueError("x and dy differ in shape")
    y = softmax(x, axis)
    return y * (dy - (y * dy).sum(axis, keepdims=True))


def softmax_vjp(dy, x, axis):
    return (softmax_grad(x, dy, axis),)


def _unbroadcast(gradient, shape):
    gradient = np.sum(gradient, tuple(range(np.ndim(gradient) - len(shape))))
    return np.sum(gradient, tuple(axis for axis, size in enumerate(shape) if size == 1), keepdims=True)


def subtract(a, b):
    return a - b


def divide(a, b):
    return a / b


def divide_vjp(dy, a, b):
    return _unbroadcast(dy / b, a.shape), _unbroadcast(-dy * (a / b) / b, b.shape)


def maximum(a, b):
    return np.maximum(a, b)


def maximum_vjp(dy, a, b):
    return _unbroadcast(dy * (a >= b), a.shape), _unbroadcast(dy * (a < b), b.shape)


def exp(x):
    return np.exp(x)


def reduce_sum(x, axes, keepdims):
    return x.sum(axes, keepdims=keepdims)


def reduce_max(x, axes, keepdims):
    return x.max(axes, keepdims=keepdims)
