import numpy as np
import pytest

import opconform


@pytest.fixture(scope="module")
def conv1d():
    return opconform.load_specs()["conv1d"]


def signal(values, dtype=np.float32):
    return np.array(values, dtype, ndmin=3)


def test_a_sum_may_start_from_a_bias_that_swallows_its_terms(conv1d):
    x, w, bias = signal([0.03] * 16), signal([1] * 16), np.float32([2**20])
    assert np.cumsum([bias[0], *x.ravel()])[-1] == bias[0]
    assert conv1d.judge(signal(bias), x, w, bias=bias, strides=[2])
    assert not conv1d.judge(signal(bias + 4), x, w, bias=bias, strides=[2])


@pytest.mark.parametrize(("got", "good"), [(49, True), (48, True), (56, False)])
def test_a_16_bit_product_may_be_stored_before_its_bias_is_added(conv1d, got, good):
    x, w, bias = signal([2048, 1], np.float16), signal([1, 1], np.float16), np.float16([-2000])
    assert bool(conv1d.judge(signal([got], np.float16), x, w, bias=bias, strides=[2])) == good


def test_a_bias_of_another_group_is_wrong(conv1d):
    x, w, bias = signal([[1], [2]]), np.float32([[[3]], [[4]]]), np.float32([10, 20])
    assert conv1d.judge(signal([[13], [28]]), x, w, bias=bias, groups=2)
    assert not conv1d.judge(signal([[13], [18]]), x, w, bias=bias, groups=2)
