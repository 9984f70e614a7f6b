import numpy as np


def cube_root(x):
    return np.cbrt(x)


def root_size(x):
    return 2 * abs(np.cbrt(x))


def windows(*xs, spans, gains, skip, to):
    return tuple(gains[0] * x[span["start"] : span["stop"]] for x, span in zip(xs, spans))
